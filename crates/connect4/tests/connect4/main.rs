//! Connect-4 through its public interface, against published figures and a brute-force twin.

mod book;
mod checkpoints;
mod counting;
mod explaining;
mod notation;
mod playing;
mod signature;
mod solving;
mod tactics;
mod twin;
