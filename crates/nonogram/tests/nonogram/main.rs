//! The nonogram crate, through its public interface.

mod corpus;
mod drawing;
mod limits;
mod reading;
mod solving;
mod twin;
