//! The web page, and the HTTP server that carries it and answers its requests.
//!
//! One thread handles all connections. Each request that is admitted gets a thread of its own, on
//! which it is read, answered and written out as JSON.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

mod admission;
mod bundle;
mod connections;
mod guard;
mod job;
mod page;
mod refusal;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener};
use std::time::Duration;

use unriddle_api::engine::Engine;
use unriddle_search::Reservation;

use crate::admission::Admission;
use crate::job::Workshop;

/// As deep as a command's main thread, for the solvers that recurse.
const STACK_BYTES: usize = 8 << 20;
/// The part of the memory limit that is set aside for the program, its connections and its jobs' small change.
const OWN_BYTES: u64 = 64 << 20;

/// A server that is ready to run.
pub struct Server {
    /// Where it listens.
    pub listener: TcpListener,
    /// What answers, within its own threads and memory.
    pub engine: Engine,
    /// How many requests it works on at once.
    pub jobs: usize,
    /// How long one request may be worked on.
    pub time_limit: Duration,
    /// The names that it answers to, besides `localhost` and its own addresses.
    pub hosts: Vec<String>,
}

impl Server {
    /// Where a browser on this machine finds the page.
    pub fn address(&self) -> io::Result<String> {
        let mut address = self.listener.local_addr()?;
        match address.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(ip) if ip.is_unspecified() => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        Ok(format!("http://{address}"))
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<Infallible> {
        let Self { listener, engine, jobs, time_limit, hosts } = self;
        let memory = &engine.memory;
        let _own = Reservation::new(memory, OWN_BYTES.min(memory.available() / 4));
        let admission = Admission::new(jobs, memory.clone());
        let router = routes::router(Workshop { engine, admission, time_limit }, hosts);
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(jobs)
            .thread_stack_size(STACK_BYTES)
            .build()?;
        runtime.block_on(connections::serve(listener, router, time_limit))
    }
}
