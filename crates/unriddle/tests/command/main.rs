//! The command, run as its users run it.

mod books;
mod cases;
#[cfg(all(unix, not(portable)))]
mod catalogue;
mod certificates;
#[cfg(all(target_os = "linux", not(portable)))]
mod confinement;
mod connect4;
mod contract;
#[cfg(all(unix, not(portable)))]
mod entries;
mod examples;
mod frogs;
mod graph;
#[cfg_attr(any(not(unix), portable), allow(dead_code))]
mod harness;
mod homework;
mod inputs;
mod laboratory;
mod manual;
mod manual_names;
mod nonogram;
mod nonogram_book;
#[cfg(all(unix, not(portable)))]
mod outputs;
mod peg;
mod requests;
#[cfg(all(unix, not(portable)))]
mod resuming;
mod statuses;
mod steps;
mod stored;
mod tiles;
#[cfg(all(unix, not(portable)))]
mod tournament;
mod tree;
#[cfg(all(unix, not(portable)))]
mod ugi;
mod worksheets;
