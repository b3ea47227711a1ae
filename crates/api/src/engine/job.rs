//! What a verb has to hand while it answers one puzzle.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use unriddle_platform::now;
use unriddle_search::{Cancel, Limits, Stop};
use unriddle_text::InputError;

use super::lease::MemoryLease;
use super::reply::{Failure, Reply};
use crate::present::Wants;
use crate::protocol::{Head, LimitOptions, Origin, Progress, stop_name};

/// What an engine is given of the machine that it runs on. It asks for nothing else.
#[derive(Clone)]
pub struct Host {
    /// How many threads it may keep busy.
    pub threads: usize,
    /// The bytes that all its work may take together.
    pub memory: u64,
    /// Where large tables are kept between runs, if anywhere.
    pub cache_folder: Option<PathBuf>,
    /// The content of a file that an option names, or `None` if there is no such file.
    pub read_file: fn(&Path) -> Result<Option<Vec<u8>>, InputError>,
    /// Replaces such a file, whole or not at all.
    pub write_file: fn(&Path, &[u8]) -> io::Result<()>,
    /// A number that differs from run to run.
    pub entropy: fn() -> u64,
}

/// The solvers that keep tables from one puzzle to the next.
pub struct Solvers {
    /// With its pattern tables.
    pub tiles: unriddle_tiles::Solver,
    connect4: OnceLock<unriddle_connect4::Solver>,
}

impl Solvers {
    pub(super) fn new(host: &Host) -> Self {
        let tiles = host.cache_folder.clone().map(unriddle_tiles::Solver::with_cache);
        Self { tiles: tiles.unwrap_or_default(), connect4: OnceLock::new() }
    }

    /// With the standard book.
    pub fn connect4(&self) -> &unriddle_connect4::Solver {
        self.connect4.get_or_init(unriddle_connect4::Solver::new)
    }

    pub(super) fn release_idle_tables(&self) {
        self.tiles.release_idle_tables();
        self.connect4.get().inspect(|solver| solver.release_idle_tables());
    }
}

/// How a front end wants one task run.
#[derive(Clone, Default)]
pub struct Setting {
    /// Options that overrule the engine's own, within its threads and memory.
    pub options: LimitOptions,
    /// The caller's cancellation and progress hooks.
    pub hooks: Limits,
    /// Who hears what a verb finds out on its way.
    pub listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// The longest time limit that a task's options can ask for, and the switch that the caller throws
    /// once that has passed.
    pub deadline: Option<(Duration, Cancel)>,
    /// What to present at once.
    pub wants: Wants,
    /// Whether the answer keeps its puzzle and its result, so that it can be [drawn](super::Answer::draw) later.
    pub draws_later: bool,
    /// The name of the file that the output goes to, whose suffix may choose a format.
    pub output_name: Option<String>,
    /// Whether a document goes to a file of its own, and so not into the answer's fields.
    pub sets_documents_apart: bool,
    /// Whether other tasks run beside it, so that it gets one thread unless its options ask for more.
    pub is_one_of_many: bool,
}

/// One puzzle's limits and surroundings.
pub(crate) struct Job<'a> {
    pub host: &'a Host,
    pub solvers: &'a Solvers,
    pub setting: &'a Setting,
    pub origin: Origin,
    pub limits: Limits,
    pub seed: u64,
    /// Whether the user chose the seed.
    pub is_seeded: bool,
    /// The memory of the puzzle, which is free again once the answer is presented.
    pub puzzle_memory: MemoryLease,
    pub(super) answer_memory: MemoryLease,
}

impl Job<'_> {
    /// The seed of a verb that makes something random: the user's, or else a new one, short enough to
    /// type again. The verb prints it.
    pub fn fresh_seed(&self) -> u64 {
        if self.is_seeded { self.seed } else { (self.host.entropy)() % 1_000_000_000 }
    }

    /// Takes `bytes` of the memory limit for each of `count` items of the answer, until that is dropped. They
    /// stand for all the copies that an item has on its way out.
    pub fn reserve(&self, count: usize, bytes: usize) -> Result<(), Failure> {
        let taken = self.answer_memory.take(self.limits.memory(), count.saturating_mul(bytes));
        taken.map_err(|stop| Failure::stopped(stop, "there is no room to write the answer"))
    }

    /// Whether time or nodes are limited.
    pub fn is_limited(&self) -> bool {
        self.limits.time().is_some() || self.limits.nodes().is_some()
    }

    pub fn output_name(&self) -> Option<&str> {
        self.setting.output_name.as_deref()
    }

    /// What `work` gives, and how long it took.
    pub fn timed<T>(&self, work: impl FnOnce() -> T) -> (T, Duration) {
        let started = now();
        (work(), now().saturating_sub(started))
    }

    /// The head of `reply`, with this puzzle's origin. What the caller's deadline cut short was stopped by time.
    pub fn head(&self, reply: &Reply) -> Head {
        let is_late = self.setting.deadline.as_ref().is_some_and(|(_, alarm)| alarm.is_cancelled());
        let mut head = Head { origin: self.origin.clone(), ..reply.head.clone() };
        if is_late && reply.stop == Some(Stop::Cancelled) {
            head.reason = Some(stop_name(Stop::Time).to_owned());
        }
        head
    }
}

/// The seed of puzzle number `index`, from 1, of a series.
pub(crate) fn derived_seed(seed: u64, index: usize) -> u64 {
    seed.wrapping_add((index as u64).saturating_sub(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
