//! The answer to one puzzle, and its JSON object.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::value::RawValue;
use unriddle_search::Stats;

use crate::laboratory::Origin;
use crate::{Comparison, Product, Reply};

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

/// Everything that is said about one puzzle. It serialises as one JSON object.
pub struct Answer {
    reply: Reply,
    source: Arc<str>,
    index: usize,
    title: Option<String>,
    time: Duration,
    /// A request's `id`, and the products that it wants in `files`.
    pub(crate) id: Option<Box<RawValue>>,
    pub(crate) files: Vec<Product>,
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
        if let Some(comparison) = &mut reply.comparison {
            comparison.set_origin(&Origin {
                source: source.to_string(),
                index,
                title: title.clone(),
            });
        }
        Self { reply, source, index, title, time, id: None, files: Vec::new() }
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

    /// Its runs, if it is the answer of `compare`.
    pub fn comparison(&self) -> Option<&Comparison> {
        self.reply.comparison.as_ref()
    }

    /// The content of a product, if it was wanted and this answer has one.
    pub fn product(&self, product: Product) -> Option<String> {
        match product {
            Product::Svg => {
                self.reply.svg.as_ref().map(|svg| svg.finish(self.title(), &self.text().sentence))
            }
            Product::Trace => {
                self.reply.trace.as_ref().map(|(svg, caption)| svg.finish(self.title(), caption))
            }
            Product::Csv => self.comparison().map(Comparison::csv),
            Product::Plot => self.comparison().map(Comparison::plot),
        }
    }

    /// The objects that the command prints: one for each run of an answer that has several, or else the
    /// answer's own.
    pub fn lines(&self) -> Vec<impl Serialize> {
        if self.reply.parts.is_empty() { vec![self.whole()] } else { self.parts() }
    }

    fn whole(&self) -> Object<'_> {
        Object { answer: self, reply: &self.reply, time: self.time, is_whole: true }
    }

    fn parts(&self) -> Vec<Object<'_>> {
        self.reply
            .parts
            .iter()
            .map(|(reply, time)| Object { answer: self, reply, time: *time, is_whole: false })
            .collect()
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.whole().serialize(serializer)
    }
}

/// An answer, or one of its runs.
struct Object<'a> {
    answer: &'a Answer,
    reply: &'a Reply,
    time: Duration,
    is_whole: bool,
}

#[derive(Serialize)]
struct Work {
    expanded: u64,
    generated: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_states: Option<u64>,
    seconds: f64,
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self { answer, reply, .. }, mut object) = (self, serializer.serialize_map(None)?);
        if let Some(id) = answer.id.as_ref().filter(|_| self.is_whole) {
            object.serialize_entry("id", id)?;
        }
        object.serialize_entry("status", reply.status.name())?;
        object.serialize_entry("source", answer.source())?;
        object.serialize_entry("index", &answer.index)?;
        if let Some(title) = &answer.title {
            object.serialize_entry("title", title)?;
        }
        for (name, value) in &reply.fields {
            object.serialize_entry(name, value)?;
        }
        if !reply.parts.is_empty() {
            object.serialize_entry("runs", &answer.parts())?;
        }
        let wanted = answer.files.iter().filter(|_| self.is_whole);
        let files: BTreeMap<_, _> = wanted
            .filter_map(|&product| Some((product.file_name(), answer.product(product)?)))
            .collect();
        if !files.is_empty() {
            object.serialize_entry("files", &files)?;
        }
        let Stats { expanded, generated, peak_states, .. } = reply.stats;
        let (peak_states, seconds) =
            (reply.counts_states.then_some(peak_states), self.time.as_micros() as f64 / 1e6);
        object.serialize_entry("stats", &Work { expanded, generated, peak_states, seconds })?;
        object.end()
    }
}
