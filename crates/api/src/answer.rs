//! The answer to one puzzle, and its JSON object.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::value::RawValue;

use crate::Reply;

/// The `status` field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// There is an answer.
    Solved,
    /// A verb that counts or describes has finished.
    Done,
    /// It is proved that there is none.
    Unsolvable,
    /// A limit came first.
    Stopped,
    /// The input is bad.
    Invalid,
}

impl Status {
    /// The word in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Done => "done",
            Self::Unsolvable => "unsolvable",
            Self::Stopped => "stopped",
            Self::Invalid => "invalid",
        }
    }
}

/// How an answer bears on a whole run, which ends with the gravest of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Answered.
    #[default]
    Answered,
    /// Proved no.
    ProvedNo,
    /// A limit came before an answer.
    Stopped,
    /// Bad input or usage.
    Invalid,
    /// A file could not be written, or an internal check failed.
    Failed,
}

/// An answer for people.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// The board.
    pub drawing: Option<String>,
    /// The result in one sentence; always there.
    pub sentence: String,
    /// Moves or a table, to go under the sentence.
    pub details: Option<String>,
    /// If set, this alone is the output.
    pub verbatim: Option<String>,
}

/// Everything that is said about one puzzle. It serialises as the JSON object.
pub struct Answer {
    reply: Reply,
    source: Arc<str>,
    index: usize,
    title: Option<String>,
    seconds: f64,
    svg: Option<String>,
    /// A request's `id`, and whether it wants its drawings in `files`.
    pub(crate) id: Option<Box<RawValue>>,
    pub(crate) has_files: bool,
}

impl Answer {
    /// The answer for puzzle number `index` of `source`, which took `time`.
    pub fn new(
        mut reply: Reply,
        source: Arc<str>,
        index: usize,
        title: Option<String>,
        time: Duration,
    ) -> Self {
        let svg = reply.svg.take().map(|svg| svg.finish(title.as_deref(), &reply.text.sentence));
        let seconds = time.as_micros() as f64 / 1e6;
        Self { reply, source, index, title, seconds, svg, id: None, has_files: false }
    }

    /// How it ended.
    pub fn status(&self) -> Status {
        self.reply.status
    }

    /// How it bears on the run.
    pub fn standing(&self) -> Standing {
        self.reply.standing
    }

    /// The input that the puzzle came from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The puzzle's place in its input, from 1.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The puzzle's title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The words and the drawing for a terminal.
    pub fn text(&self) -> &Text {
        &self.reply.text
    }

    /// The picture, if one was wanted and there is something to draw.
    pub fn svg(&self) -> Option<&str> {
        self.svg.as_deref()
    }
}

#[derive(Serialize)]
struct Work {
    expanded: u64,
    generated: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Files<'a> {
    #[serde(rename = "answer.svg")]
    svg: &'a str,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        if let Some(id) = &self.id {
            object.serialize_entry("id", id)?;
        }
        object.serialize_entry("status", self.status().name())?;
        object.serialize_entry("source", self.source())?;
        object.serialize_entry("index", &self.index)?;
        if let Some(title) = &self.title {
            object.serialize_entry("title", title)?;
        }
        for (name, value) in &self.reply.fields {
            object.serialize_entry(name, value)?;
        }
        if let Some(svg) = self.svg().filter(|_| self.has_files) {
            object.serialize_entry("files", &Files { svg })?;
        }
        let stats = self.reply.stats;
        object.serialize_entry(
            "stats",
            &Work { expanded: stats.expanded, generated: stats.generated, seconds: self.seconds },
        )?;
        object.end()
    }
}
