//! Writes a certificate, within its limit of size and the memory budget. The crate `check` reads it.

use std::io::{self, Write};

use unriddle_check::{Claim, Header, KIND, Puzzle, Step, VERSION};
use unriddle_search::{Halt, Meter, Reservation, Stop};

/// The most bytes of a certificate, which is the most that any input may have.
const MOST_BYTES: usize = 256 << 20;
const TOO_LARGE: &str = "it would be past the limit of 256 MB";
/// The items of a list that go on one line.
const ITEMS_PER_LINE: usize = 256;

/// Why an answer gets no certificate.
#[derive(Debug)]
pub enum Uncertified {
    /// A limit came first, or the evidence contradicts the answer.
    Halt(Halt),
    /// The reason, in words.
    Because(&'static str),
}

impl From<Halt> for Uncertified {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<Stop> for Uncertified {
    fn from(stop: Stop) -> Self {
        Self::Halt(stop.into())
    }
}

/// A certificate, as far as it is written.
pub struct Certificate {
    text: Text,
    /// What the answer says and the claim does not, and why.
    pub omission: Option<&'static str>,
}

struct Text {
    bytes: Vec<u8>,
    room: Reservation,
    /// Why the last write failed.
    refusal: Option<Uncertified>,
}

impl Certificate {
    /// One with no evidence yet.
    pub fn new(puzzle: Puzzle, claim: Claim, meter: &Meter) -> Result<Self, Uncertified> {
        let room = Reservation::new(meter.memory(), 0)?;
        let mut text = Text { bytes: Vec::new(), room, refusal: None };
        let header = Header { kind: KIND.to_owned(), version: VERSION, puzzle, claim };
        let written = serde_json::to_writer(&mut text, &header);
        text.end_line(written).map(|()| Self { text, omission: None })
    }

    /// Adds a line of evidence.
    pub fn add(&mut self, step: &Step) -> Result<(), Uncertified> {
        let written = serde_json::to_writer(&mut self.text, step);
        self.text.end_line(written)
    }

    /// Adds `items` in steps of this `kind`, of which there is at least one.
    pub fn add_list<T>(
        &mut self,
        kind: fn(Vec<T>) -> Step,
        items: impl IntoIterator<Item = T>,
        meter: &mut Meter,
    ) -> Result<(), Uncertified> {
        let mut list = List::new(kind, self);
        for (number, item) in items.into_iter().enumerate() {
            if number.is_multiple_of(16 * ITEMS_PER_LINE) {
                meter.poll()?;
            }
            list.push(item)?;
        }
        list.finish()
    }

    /// The whole file, and the memory that it holds.
    pub fn into_text(self) -> (String, Reservation) {
        (String::from_utf8(self.text.bytes).expect("JSON is text"), self.text.room)
    }
}

/// Evidence that is a list, and is written as it is found.
pub struct List<'a, T> {
    kind: fn(Vec<T>) -> Step,
    waiting: Vec<T>,
    certificate: &'a mut Certificate,
}

impl<'a, T> List<'a, T> {
    /// One that goes into `certificate` in steps of this `kind`.
    pub fn new(kind: fn(Vec<T>) -> Step, certificate: &'a mut Certificate) -> Self {
        Self { kind, waiting: Vec::new(), certificate }
    }

    /// Adds an item.
    pub fn push(&mut self, item: T) -> Result<(), Uncertified> {
        if self.waiting.len() == ITEMS_PER_LINE {
            self.certificate.add(&(self.kind)(std::mem::take(&mut self.waiting)))?;
        }
        self.waiting.push(item);
        Ok(())
    }

    /// Writes the last step.
    pub fn finish(self) -> Result<(), Uncertified> {
        self.certificate.add(&(self.kind)(self.waiting))
    }
}

impl Text {
    fn end_line(&mut self, written: serde_json::Result<()>) -> Result<(), Uncertified> {
        match written.is_ok() && self.write_all(b"\n").is_ok() {
            true => Ok(()),
            false => Err(self.refusal.take().unwrap_or(Halt::bug("a step is no JSON").into())),
        }
    }

    fn grow(&mut self, length: usize) -> Result<(), Uncertified> {
        if length > MOST_BYTES {
            return Err(Uncertified::Because(TOO_LARGE));
        }
        let capacity = (length + length / 2).min(MOST_BYTES);
        self.room.resize(capacity as u64)?;
        Ok(self.bytes.try_reserve_exact(capacity - self.bytes.len()).map_err(|_| Stop::Memory)?)
    }
}

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.bytes.len() + bytes.len();
        if length > self.bytes.capacity()
            && let Err(refusal) = self.grow(length)
        {
            self.refusal = Some(refusal);
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
