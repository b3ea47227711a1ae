//! How a verb's work on one puzzle ended, and the functions that present it.

use std::convert::Infallible;

use unriddle_draw::document::Document;
use unriddle_draw::{Presentation, Text};
use unriddle_search::{Exhausted, Halt, Mismatch, Outcome, Report, Stats, Stop, Unsupported};
use unriddle_text::InputError;

use crate::present::Wants;
use crate::protocol::{Head, Standing, Status, stop_name};

/// Why a puzzle gets none of its verb's fields.
pub enum Failure {
    /// It is flawed, or does not suit the options.
    Input(InputError),
    /// A limit came or a check failed. The words say what a limit left undone.
    Halt(Halt, Option<&'static str>),
    /// A limit has kept the puzzle, and all that follows it in its input, from being read.
    Unread(Stop, &'static str),
}

impl Failure {
    pub(crate) fn unsuitable(cause: impl Into<String>) -> Self {
        Self::Input(InputError::new(cause))
    }

    pub(crate) fn stopped(stop: Stop, undone: &'static str) -> Self {
        Self::Halt(stop.into(), Some(undone))
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Halt(stop.into(), None)
    }
}

impl From<Mismatch> for Failure {
    fn from(mismatch: Mismatch) -> Self {
        Self::Halt(mismatch.into(), None)
    }
}

impl From<Unsupported> for Failure {
    fn from(unsupported: Unsupported) -> Self {
        match unsupported {
            Unsupported::Unsuitable(cause) => Self::unsuitable(cause),
            Unsupported::Mismatch(mismatch) => mismatch.into(),
        }
    }
}

/// A proof that a puzzle has no solution.
pub trait Refutation {
    /// Its stable name, which is the answer's `reason`, and its `explanation`.
    fn words(&self) -> (&'static str, String);
}

impl Refutation for Infallible {
    fn words(&self) -> (&'static str, String) {
        match *self {}
    }
}

impl Refutation for Exhausted {
    fn words(&self) -> (&'static str, String) {
        ("exhaustion", "a complete search did not meet a goal".to_owned())
    }
}

/// The best that a stopped search has.
pub(crate) fn best<Found, Proof, Best>(report: &Report<Found, Proof, Best>) -> Option<&Best> {
    if let Outcome::Stopped { best, .. } = report.outcome() { best.as_ref() } else { None }
}

/// A search's result, or else its best so far.
pub(crate) fn known<Found, Proof>(report: &Report<Found, Proof>) -> Option<&Found> {
    report.solution().or(best(report))
}

/// The same, for a search that proves nothing and whose answer has no fields without a result.
pub(crate) fn so_far<Found>(report: &Report<Found, Infallible>) -> Result<&Found, Stop> {
    match report.outcome() {
        Outcome::Solved(found) => Ok(found),
        Outcome::Stopped { reason, best } => best.as_ref().ok_or(*reason),
        Outcome::Unsolvable(never) => match *never {},
    }
}

type Presenter = dyn Fn(&mut Presentation) + Send + Sync;

/// All of an answer but its verb's own fields and its origin.
#[derive(Default)]
#[must_use]
pub struct Reply {
    pub(crate) head: Head,
    pub(crate) standing: Standing,
    /// Why it is `stopped`.
    pub(crate) stop: Option<Stop>,
    pub(crate) stats: Stats,
    /// Whether `stats.peak_states` was counted.
    pub(crate) counts_states: bool,
    /// Whether it says nothing of a puzzle.
    pub(crate) is_error: bool,
    /// Whether a limit has kept the rest of its input from being read.
    pub(crate) ends_its_input: bool,
    /// Whether its fields have `runs`, each an answer of its own.
    pub(crate) has_runs: bool,
    pub(crate) document: Option<Document>,
    pub(crate) certificate: Option<String>,
    pub(crate) presenters: Vec<Box<Presenter>>,
}

impl Reply {
    fn new(status: Status, standing: Standing, reason: Option<&str>) -> Self {
        let head = Head { status, reason: reason.map(str::to_owned), ..Head::default() };
        Self { head, standing, is_error: standing >= Standing::Invalid, ..Self::default() }
    }

    /// The puzzle has an answer.
    pub fn solved() -> Self {
        Self::default()
    }

    /// The counting or describing is done, unless `stop` came first.
    pub fn done(stop: Option<Stop>) -> Self {
        stop.map_or_else(|| Self::new(Status::Done, Standing::Answered, None), Self::stopped)
    }

    /// It is proved that there is no answer.
    pub fn unsolvable(proof: &impl Refutation) -> Self {
        let (reason, explanation) = proof.words();
        Self::new(Status::Unsolvable, Standing::ProvedNo, Some(reason)).explained(explanation)
    }

    /// The evidence of a certificate does not hold.
    pub(crate) fn rejected() -> Self {
        Self::new(Status::Rejected, Standing::ProvedNo, None)
    }

    /// A limit came first.
    pub fn stopped(stop: Stop) -> Self {
        Self {
            stop: Some(stop),
            ..Self::new(Status::Stopped, Standing::Stopped, Some(stop_name(stop)))
        }
    }

    /// The input is bad, as `message` says.
    pub fn refused(message: String) -> Self {
        let mut reply = Self::new(Status::Invalid, Standing::Invalid, None);
        reply.head.error = Some(message);
        reply
    }

    /// An answer failed its check, and is withheld.
    pub fn failed(mismatch: &Mismatch) -> Self {
        let mut reply = Self::new(Status::Stopped, Standing::Failed, Some("internal check"));
        reply.head.error = Some(mismatch.to_string());
        reply
    }

    /// The status and the work of a search.
    pub fn of<Found, Best>(report: &Report<Found, impl Refutation, Best>) -> Self {
        let reply = match report.outcome() {
            Outcome::Solved(_) => Self::solved(),
            Outcome::Unsolvable(proof) => Self::unsolvable(proof),
            Outcome::Stopped { reason, .. } => Self::stopped(*reason),
        };
        reply.stats(report.stats())
    }

    /// The same for work that is `done` where a search is `solved`.
    pub fn of_count<Found, Best>(report: &Report<Found, impl Refutation, Best>) -> Self {
        Self::done(Self::of(report).stop).stats(report.stats())
    }

    /// Records the work done.
    pub fn stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    /// Sets the `explanation`.
    pub fn explained(mut self, explanation: String) -> Self {
        self.head.explanation = Some(explanation);
        self
    }

    /// Adds to the `warning`.
    pub(crate) fn warning(mut self, words: String) -> Self {
        self.head.warn(words);
        self
    }

    /// Makes it count as a "no" for the exit code, whatever its status.
    pub fn fails_if(mut self, condition: bool) -> Self {
        if condition {
            self.standing = self.standing.max(Standing::ProvedNo);
        }
        self
    }

    /// Adds the file that the verb is for.
    pub(crate) fn document(self, document: Document) -> Self {
        Self { document: Some(document), ..self }
    }

    /// Adds a function that presents it. That owns the puzzle and the result, and borrows no limits to search
    /// under, so it can be called at any time and more than once.
    pub fn presented(mut self, by: impl Fn(&mut Presentation) + Send + Sync + 'static) -> Self {
        self.presenters.push(Box::new(by));
        self
    }

    /// Adds a clause to its sentence.
    pub fn saying(self, clause: impl AsRef<str> + Send + Sync + 'static) -> Self {
        self.presented(move |out| out.say(&clause))
    }

    pub(super) fn present(&self, wants: &Wants) -> Presentation {
        let Head { status, reason, explanation, error, warning, .. } = &self.head;
        let sentence = match (self.stop, reason, explanation) {
            (Some(stop), ..) => format!("stopped: {stop}"),
            (_, Some(reason), Some(words)) => format!("{} ({reason}): {words}", status.name()),
            _ => error.clone().unwrap_or_default(),
        };
        let text = Text { sentence, ..Text::default() };
        let mut out = Presentation { wants: wants.parts(), text, ..Presentation::default() };
        self.presenters.iter().for_each(|present| present(&mut out));
        warning.iter().for_each(|warning| out.say(warning));
        out
    }
}
