//! The command, run as its users run it.

mod books;
mod connect4;
mod contract;
mod examples;
mod graph;
mod harness;
mod inputs;
mod laboratory;
mod manual;
mod nonogram;
mod peg;
mod requests;
mod stored;
mod tiles;
#[cfg(all(unix, not(portable)))]
mod tournament;
