//! Reads a certificate a line at a time, and keeps the check within its limits.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Fault, Header, KIND, Step, VERSION, expect, unsuited_step};

/// It is told the work since its last call and the bytes now needed in all, and says whether to go on.
pub type Limits<'a> = &'a mut dyn FnMut(u64, u64) -> bool;

/// The work between two calls of the limits. A unit takes some nanoseconds.
const WORK_PER_CALL: u64 = 1 << 14;
/// The most that a byte of JSON takes once it is parsed.
const BYTES_PER_BYTE: u64 = 32;
/// How much of a parser's message is kept, since it may quote the input.
const LONGEST_CAUSE: usize = 200;

/// The steps that are still to be read.
pub struct Evidence<'a> {
    rest: &'a str,
    /// The line on which `rest` begins.
    next_line: usize,
    /// That of the value which was read last, until the end is reached.
    line: Option<usize>,
    limits: Limits<'a>,
    untold_work: u64,
    /// The bytes that the check has taken, and those that the limits have allowed.
    held: u64,
    allowed: u64,
}

/// What every version of the format begins with.
#[derive(Deserialize)]
#[serde(expecting = "an object with kind, version, puzzle and claim")]
struct Envelope {
    kind: String,
    version: u64,
}

impl<'a> Evidence<'a> {
    pub(crate) fn new(rest: &'a str, limits: Limits<'a>) -> Self {
        Self { rest, next_line: 1, line: None, limits, untold_work: 0, held: 0, allowed: 0 }
    }

    pub(crate) fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn header(&mut self) -> Result<Header, Fault> {
        let malformed = |error| Fault::Malformed(cause(&error));
        let json = self.next_value().map_err(malformed)?.unwrap_or("null");
        self.hold(json.len(), BYTES_PER_BYTE)?;
        let Envelope { kind, version } = serde_json::from_str(json).map_err(malformed)?;
        expect(kind == KIND, &format!("the kind \"{KIND}\""))?;
        expect(version == VERSION, &format!("version {VERSION}, and found {version}"))?;
        serde_json::from_str(json).map_err(malformed)
    }

    /// The next step, or `None` at the end.
    pub(crate) fn step(&mut self) -> Result<Option<Step>, Fault> {
        let flawed = |error| Fault::Flawed(format!("this is no step: {}", cause(&error)));
        let Some(json) = self.next_value().map_err(flawed)? else { return Ok(None) };
        self.make_room(json.len() as u64 * BYTES_PER_BYTE)?;
        self.work(json.len())?;
        serde_json::from_str(json).map(Some).map_err(flawed)
    }

    /// Hands `play` each of the moves that are all the evidence, and counts them. There may be none,
    /// but a step must say so.
    pub(crate) fn replay(
        &mut self,
        play: &mut dyn FnMut(u64) -> Result<(), Fault>,
    ) -> Result<u64, Fault> {
        let mut count = None;
        while let Some(step) = self.step()? {
            let Step::Moves(moves) = step else { return Err(unsuited_step()) };
            *count.get_or_insert(0) += moves.len() as u64;
            moves.into_iter().try_for_each(&mut *play)?;
        }
        count.ok_or_else(|| Fault::Flawed("there are no moves".to_owned()))
    }

    /// Takes one JSON value off the text, whatever lines it is spread over.
    fn next_value(&mut self) -> Result<Option<&'a str>, serde_json::Error> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        self.line = (!self.rest.is_empty()).then_some(self.next_line);
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter::<IgnoredAny>();
        Ok(values.next().transpose()?.map(|_| self.take(values.byte_offset())))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.next_line += taken.matches('\n').count();
        taken
    }

    /// Counts so many units of work.
    #[inline]
    pub(crate) fn work(&mut self, units: usize) -> Result<(), Fault> {
        self.untold_work += units as u64;
        if self.untold_work < WORK_PER_CALL { Ok(()) } else { self.ask() }
    }

    /// Takes `bytes` for each of `count` items, until the end of the check.
    pub(crate) fn hold(&mut self, count: usize, bytes: u64) -> Result<(), Fault> {
        self.held += count as u64 * bytes;
        self.make_room(0)
    }

    /// Makes sure of room for `bytes` beside those that are held.
    pub(crate) fn make_room(&mut self, bytes: u64) -> Result<(), Fault> {
        let needed = self.held + bytes;
        if needed <= self.allowed {
            return Ok(());
        }
        self.allowed = needed + needed / 16;
        self.ask()
    }

    fn ask(&mut self) -> Result<(), Fault> {
        let may_go_on = (self.limits)(std::mem::take(&mut self.untold_work), self.allowed);
        if may_go_on { Ok(()) } else { Err(Fault::Stopped) }
    }
}

/// The parser's message without its place, which counts from the start of the value.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    cause.chars().take(LONGEST_CAUSE).collect()
}
