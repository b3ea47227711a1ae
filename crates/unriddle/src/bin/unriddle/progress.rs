//! A line of progress on standard error: only on a terminal, and only once work has taken a while.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use anstyle::AnsiColor;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use unriddle_search::Limits;

use crate::exit::{INTERRUPT, tell};

const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
const ONE_JOB: &str = "{spinner} {elapsed} {msg}";
const MANY_JOBS: &str = "[{bar:24}] {human_pos}/{human_len}, about {eta} left";
const UNCOUNTED_JOBS: &str = "{spinner} {human_pos} done in {elapsed}";

/// What the searches report, and the bar that a thread of its own draws from it.
struct Shared {
    bar: ProgressBar,
    expanded: AtomicU64,
    stage: Mutex<String>,
    is_over: AtomicBool,
}

/// The progress of one command. Where none is shown, every method does next to nothing.
pub struct Gauge {
    shared: Option<Arc<Shared>>,
    quiet: bool,
}

impl Gauge {
    pub fn new(quiet: bool) -> Self {
        let shared = (!quiet && io::stderr().is_terminal()).then(|| {
            let (expanded, stage, is_over) = Default::default();
            let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden());
            let shared = Arc::new(Shared { bar, expanded, stage, is_over });
            let watched = Arc::downgrade(&shared);
            // With no thread to draw it, the work simply goes on unseen.
            let _ = thread::Builder::new().spawn(move || draw(&watched));
            shared
        });
        Self { shared, quiet }
    }

    pub fn is_shown(&self) -> bool {
        self.shared.is_some()
    }

    /// Limits that hold only Ctrl-C and the reporting of progress.
    pub fn hooks(&self) -> Limits {
        let hooks = Limits::new().with_cancel(INTERRUPT.clone());
        let Some(shared) = self.shared.clone() else { return hooks };
        hooks.with_progress(move |progress| {
            shared.expanded.store(progress.stats.expanded, Relaxed);
            if let Ok(mut stage) = shared.stage.try_lock() {
                progress.stage.clone_into(&mut stage);
            }
        })
    }

    /// Adds to the jobs that there are.
    pub fn expect(&self, jobs: usize) {
        self.with_bar(|bar| bar.inc_length(jobs as u64));
    }

    /// Counts one job as done.
    pub fn advance(&self) {
        self.with_bar(|bar| bar.inc(1));
    }

    /// Runs `print` with the line out of its way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.shared {
            Some(shared) => shared.bar.suspend(print),
            None => print(),
        }
    }

    /// A remark on standard error, unless the command is to be quiet.
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.aside(|| tell("note", AnsiColor::Cyan, message));
        }
    }

    /// Takes the line away for good.
    pub fn clear(&self) {
        if let Some(shared) = &self.shared {
            let _no_drawing = shared.stage.lock();
            shared.is_over.store(true, Relaxed);
            shared.bar.finish_and_clear();
        }
    }

    fn with_bar(&self, change: impl FnOnce(&ProgressBar)) {
        if let Some(shared) = &self.shared {
            change(&shared.bar);
        }
    }
}

fn draw(watched: &Weak<Shared>) {
    thread::sleep(PATIENCE);
    while let Some(shared) = watched.upgrade() {
        let stage = shared.stage.lock().unwrap_or_else(PoisonError::into_inner);
        if shared.is_over.load(Relaxed) {
            return;
        }
        let (bar, nodes) = (&shared.bar, HumanCount(shared.expanded.load(Relaxed)));
        let (template, message) = match (bar.position(), bar.length().unwrap_or(0)) {
            (0, _) if stage.is_empty() => (ONE_JOB, format!("{nodes} nodes")),
            (0, _) => (ONE_JOB, format!("{nodes} nodes; {stage}")),
            (done, jobs) if done < jobs => (MANY_JOBS, String::new()),
            _ => (UNCOUNTED_JOBS, String::new()),
        };
        bar.set_style(
            ProgressStyle::with_template(template)
                .expect("the templates are fixed")
                .progress_chars("=> "),
        );
        bar.set_message(message);
        if bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.tick();
        drop(stage);
        thread::sleep(TICK);
    }
}
