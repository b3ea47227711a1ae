//! Sliding tiles, tested through the crate's public interface.

mod cache;
mod corpus;
mod counting;
mod drawing;
mod examples;
mod limits;
mod moves;
mod notation;
mod partial_goals;
mod signature;
mod solving;
mod stages;
mod tables;
mod teaching;
