//! The one writer behind every option that names an output, and behind standard output.
//!
//! A file that exists is replaced only by a complete result. A stream gets what there is as it comes, and
//! a reader that has had enough is no fault.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
use unriddle_store::{OutputFile, is_written_in_place};
use unriddle_text::counted;

use crate::exit::{Fault, tell};

/// How a run has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Every puzzle has had its turn.
    Whole,
    /// The same, but each gave only an error.
    OnlyErrors,
    /// A limit has kept the rest of an input from being read.
    Unread,
    /// By Ctrl-C or a fault.
    Early,
}

enum Sink {
    Stream(BufWriter<Box<dyn Write + Send>>),
    File(BufWriter<OutputFile>),
    /// A pipe that nobody reads any more.
    Closed,
}

pub struct Writer {
    /// `None` is standard output.
    path: Option<PathBuf>,
    sink: Sink,
    has_content: bool,
}

impl Writer {
    pub fn standard(stream: impl Write + Send + 'static) -> Self {
        let sink = Sink::Stream(BufWriter::new(Box::new(stream)));
        Self { path: None, sink, has_content: false }
    }

    pub fn create(path: &Path) -> Result<Self, Fault> {
        let file = OutputFile::create(path).map_err(|error| Fault::unwritable(path, &error))?;
        let sink = match is_written_in_place(path) {
            true => Sink::Stream(BufWriter::new(Box::new(file))),
            false => Sink::File(BufWriter::new(file)),
        };
        Ok(Self { path: Some(path.to_owned()), sink, has_content: false })
    }

    /// Writes a whole file at once.
    pub fn save(path: &Path, content: &[u8]) -> Result<(), Fault> {
        unriddle_store::write_atomically(path, content).or_else(|error| fault(Some(path), &error))
    }

    /// Whether what it is given is seen only once it is [finished](Self::finish).
    pub fn is_file(&self) -> bool {
        matches!(self.sink, Sink::File(_))
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.sink, Sink::Closed)
    }

    /// Whether it was named by an option, and is still of use.
    pub fn is_open_target(&self) -> bool {
        self.path.is_some() && !self.is_closed()
    }

    /// Adds what `write` gives.
    pub fn add(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Fault> {
        self.has_content = true;
        let written = match &mut self.sink {
            Sink::Stream(stream) => write(stream).and_then(|()| stream.flush()),
            Sink::File(file) => write(file),
            Sink::Closed => Ok(()),
        };
        written.or_else(|error| {
            self.sink = Sink::Closed;
            fault(self.path.as_deref(), &error)
        })
    }

    /// Puts a file in its place if it may be, and says whether all that it was given has been kept.
    /// `gaps` counts the puzzles that an error or a limit has kept out of it.
    pub fn finish(self, ending: Ending, gaps: usize) -> Result<bool, Fault> {
        let (Sink::File(file), Some(path)) = (self.sink, &self.path) else { return Ok(true) };
        let lacking = match ending {
            Ending::Unread => Some("the rest of an input that a limit cut short".to_owned()),
            _ => (gaps > 0).then(|| counted(gaps, "puzzle")),
        };
        let flaw = match ending {
            Ending::Early => return Ok(false),
            Ending::OnlyErrors => Some("no puzzle was answered".to_owned()),
            _ if !self.has_content => Some("no puzzle gave anything for it".to_owned()),
            _ => lacking
                .as_ref()
                .map(|it| format!("the new one would lack {it}; remove it to get that one")),
        };
        let name = path.display();
        if let Some(flaw) = flaw.filter(|_| path.metadata().is_ok_and(|old| old.len() > 0)) {
            tell("warning", AnsiColor::Yellow, format!("{name} is left as it was, since {flaw}"));
            return Ok(!self.has_content);
        }
        if self.has_content {
            let file = file.into_inner().map_err(io::IntoInnerError::into_error);
            file.and_then(OutputFile::commit).map_err(|error| Fault::unwritable(path, &error))?;
            if let Some(lacking) = lacking {
                tell("warning", AnsiColor::Yellow, format!("{name} lacks {lacking}"));
            }
        }
        Ok(true)
    }
}

fn fault(path: Option<&Path>, error: &io::Error) -> Result<(), Fault> {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(Fault::unwritable(path.unwrap_or("the output".as_ref()), error)),
    }
}
