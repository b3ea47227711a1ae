//! Boards and solutions as terminal text and as SVG.

mod picture;
mod terminal;

pub use picture::svg;
pub(crate) use terminal::bare;
pub use terminal::text;
