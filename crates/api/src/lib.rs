//! One request in, one answer out. Each verb is declared here once, with its options, and every front
//! end reaches it through the [`FAMILIES`] catalogue. Nothing here solves anything.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

mod allocator;
mod answer;
pub mod books;
mod call;
mod catalogue;
pub mod connect4;
mod document;
mod engine;
mod frogs;
mod graph;
mod laboratory;
mod listener;
mod machine;
mod nonogram;
mod options;
pub mod own;
pub mod peg;
mod pipeline;
mod product;
mod reply;
mod request;
mod room;
mod saved;
mod summary;
pub mod table;
mod tiles;
mod verb;
mod weight;

pub use answer::{Answer, Standing, Status, Text};
pub use call::{Call, Content, Given, Grammar};
pub use catalogue::{Declaration, FAMILIES, Family};
pub use document::{ANSWER_FORMATS, Binder, Delivery, Document};
pub use engine::{Engine, Setting};
pub use laboratory::Comparison;
pub use listener::Listener;
pub use options::Options;
pub use pipeline::{Backlog, Lease, in_order};
pub use product::Product;
pub use reply::{Reply, Wants};
pub use request::{MAX_REQUEST_BYTES, Request};
pub use summary::Summary;
pub use tiles::split::SplitBoard;
pub use verb::{Action, Task};
