//! Sliding tiles, tested through the crate's public interface.

mod corpus;
mod drawing;
mod examples;
mod limits;
mod notation;
mod solving;
mod tables;
