//! The command, run as its users run it.

mod books;
#[cfg(unix)]
mod catalogue;
mod connect4;
mod contract;
mod examples;
mod graph;
mod harness;
mod inputs;
mod laboratory;
mod manual;
mod nonogram;
#[cfg(unix)]
mod outputs;
mod peg;
mod requests;
#[cfg(unix)]
mod resuming;
mod statuses;
mod stored;
mod tiles;
#[cfg(all(unix, not(portable)))]
mod tournament;
