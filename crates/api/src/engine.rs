//! What lives long: the solvers with their tables and cache folder, the threads' number and the one memory budget.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use unriddle_search::{Limits, MemoryBudget, Mismatch};

use crate::room::Room;
use crate::verb::{Failure, Job};
use crate::{Answer, Listener, Options, Reply, Task, Wants, machine};

/// Answers tasks. Many threads may use one engine at once, and share its tables and its budget.
pub struct Engine {
    defaults: Options,
    threads: usize,
    memory: MemoryBudget,
    /// The size of that budget.
    bytes: u64,
    keepers: Arc<Keepers>,
}

/// The solvers that keep tables from one puzzle to the next.
struct Keepers {
    tiles: unriddle_tiles::Solver,
    connect4: OnceLock<unriddle_connect4::Solver>,
}

impl Keepers {
    fn release_idle_tables(&self) {
        self.tiles.release_idle_tables();
        self.connect4.get().inspect(|solver| solver.release_idle_tables());
    }
}

/// The seed of puzzle number `index`, from 1, of a series.
pub(crate) fn derived_seed(seed: u64, index: usize) -> u64 {
    seed.wrapping_add((index as u64).saturating_sub(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// How a front end wants one task run.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    /// Options that overrule the engine's own, within its threads and memory.
    pub options: Options,
    /// The caller's cancellation and progress hooks.
    pub hooks: Limits,
    /// Who hears what a verb finds out on its way.
    pub listener: Listener,
    /// The longest time limit that a task's options can ask for.
    pub most_time: Option<Duration>,
    /// What to draw.
    pub wants: Wants,
    /// The name of the file that the output goes to, if there is one.
    pub output_name: Option<String>,
    /// Whether other tasks run beside it, so that it gets one thread unless its options ask for more.
    pub is_one_of_many: bool,
}

impl Engine {
    /// An engine whose threads and memory are those of `defaults`, or else the machine's cores and half
    /// its memory.
    pub fn new(defaults: Options) -> Self {
        let wanted = defaults.threads.map_or_else(machine::cores, usize::from);
        // Whoever names a limit means the process to keep to it, which is worth some page faults.
        if defaults.memory_limit.is_some() {
            crate::allocator::return_freed_tables();
        }
        let bytes = defaults.memory_limit.unwrap_or_else(Self::usual_memory);
        // The tables hold the budget, so the budget must not hold them.
        let tiles =
            Self::cache_folder().map(unriddle_tiles::Solver::with_cache).unwrap_or_default();
        let keepers = Arc::new(Keepers { tiles, connect4: OnceLock::new() });
        let kept = Arc::downgrade(&keepers);
        let memory = MemoryBudget::with_relief(bytes, move || {
            kept.upgrade().iter().for_each(|keepers| keepers.release_idle_tables())
        });
        Self { defaults, threads: wanted.min(machine::most_threads()), memory, bytes, keepers }
    }

    /// The bytes of an engine that is given no limit: half of what the process may use.
    pub fn usual_memory() -> u64 {
        machine::memory() / 2
    }

    /// The budget that all its tasks share.
    pub fn memory(&self) -> &MemoryBudget {
        &self.memory
    }

    /// The size of that budget.
    pub fn memory_limit(&self) -> u64 {
        self.bytes
    }

    /// Where large tables are kept: `UNRIDDLE_CACHE_DIR`, or else in the platform's cache folder.
    pub fn cache_folder() -> Option<PathBuf> {
        let chosen = std::env::var_os("UNRIDDLE_CACHE_DIR").filter(|folder| !folder.is_empty());
        let usual = || Some(choose_native_strategy().ok()?.cache_dir().join("unriddle"));
        chosen.map(PathBuf::from).or_else(usual)
    }

    pub(crate) fn tiles(&self) -> &unriddle_tiles::Solver {
        &self.keepers.tiles
    }

    /// How many threads it may keep busy.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Its Connect-4 solver, with the standard book.
    pub fn connect4(&self) -> &unriddle_connect4::Solver {
        self.keepers.connect4.get_or_init(unriddle_connect4::Solver::new)
    }

    /// The limits of a search that is run as `setting` says.
    pub fn limits(&self, setting: &Setting) -> Limits {
        let usual = if setting.is_one_of_many { 1 } else { self.threads };
        let threads = setting.options.threads.map_or(usual, usize::from).min(self.threads);
        let memory = setting
            .options
            .memory_limit
            .map_or_else(|| self.memory.clone(), |bytes| self.memory.share(bytes));
        let options = setting.options.or(self.defaults);
        let mut limits = setting.hooks.clone().with_threads(threads).with_memory(memory);
        if let Some(time) = options.time_limit {
            limits = limits.with_time(setting.most_time.map_or(time, |most| most.min(time)));
        }
        if let Some(nodes) = options.node_limit {
            limits = limits.with_nodes(nodes);
        }
        limits
    }

    /// The same for reading a puzzle, with a budget of its own. Puzzles are read ahead of their turn, and
    /// whether one can be read must not depend on what else runs just then.
    pub fn reading_limits(&self, setting: &Setting) -> Limits {
        let bytes = setting.options.memory_limit.map_or(self.bytes, |own| own.min(self.bytes));
        self.limits(setting).with_memory(MemoryBudget::new(bytes))
    }

    /// Runs `task`. Whatever goes wrong, even a bug, is an answer, so that a batch goes on.
    pub fn answer(&self, task: Task, setting: &Setting) -> Answer {
        let started = Instant::now();
        let Task { source, index, title, work, .. } = task;
        // A task's own seed is taken as given. Of the engine's, each later puzzle derives one.
        let seed =
            setting.options.seed.unwrap_or(derived_seed(self.defaults.seed.unwrap_or(0), index));
        let (wants, output_name) = (setting.wants, setting.output_name.as_deref());
        let is_seeded = setting.options.or(self.defaults).seed.is_some();
        let (limits, listener) = (self.limits(setting), &setting.listener);
        let room = Room::new(limits.memory());
        let job = Job { engine: self, limits, room, listener, seed, is_seeded, wants, output_name };
        let result = work.map_err(Failure::Input).and_then(|work| {
            catch_unwind(AssertUnwindSafe(|| work(&job)))
                .unwrap_or_else(|_| Err(Mismatch::new("a solver panicked").into()))
        });
        let reply = match result {
            Ok(reply) => reply,
            Err(Failure::Input(error)) => Reply::invalid(&source, &error),
            Err(Failure::Mismatch(mismatch)) => Reply::failed(&mismatch),
            Err(Failure::Stop(stop)) => {
                Reply::stopped(stop, Some("there is no room to write the answer".to_owned()))
            }
        };
        let mut answer = Answer::new(reply, source, index, title, started.elapsed());
        answer.room = Some(job.room);
        answer
    }
}
