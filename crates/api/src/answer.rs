//! The answer to one puzzle, and its JSON object.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use unriddle_search::{Reservation, Stats};

use crate::laboratory::Origin;
use crate::room::Room;
use crate::{Comparison, Document, Product, Reply, Summary};

/// The `status` field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    pub(crate) room: Option<Room>,
    /// Whether its document goes to a file of its own.
    is_document_apart: bool,
    /// The products that have been [drawn](Self::draw), by the names of their options.
    pub(crate) pictures: BTreeMap<String, String>,
    /// The JSON object of an answer that was saved by an earlier run, in the place of its reply's fields.
    pub(crate) saved: Option<Box<RawValue>>,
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
        let (id, files, room, is_document_apart, pictures, saved) = Default::default();
        Self {
            reply,
            source,
            index,
            title,
            time,
            id,
            files,
            room,
            is_document_apart,
            pictures,
            saved,
        }
    }

    /// How it ended.
    pub fn status(&self) -> Status {
        self.reply.status
    }

    /// How it bears on the run.
    pub fn standing(&self) -> Standing {
        self.reply.standing
    }

    /// Whether it is only an error, and says nothing of a puzzle.
    pub fn is_error(&self) -> bool {
        self.reply.is_error
    }

    /// Whether a limit has kept the rest of its input from being read.
    pub fn ends_its_input(&self) -> bool {
        self.reply.ends_its_input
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

    /// Gives the time limit as the reason of whatever was interrupted, for a caller whose own clock
    /// threw the switch.
    pub fn blame_time(&mut self) {
        self.reply.blame_time();
    }

    /// Frees it, and keeps up to `bytes` of its share of the memory limit for a copy that outlives it.
    pub fn into_room(mut self, bytes: usize) -> Option<Reservation> {
        let mut held = self.room.take()?.into_reservation()?;
        drop(self);
        held.resize(held.bytes().min(bytes as u64)).ok().map(|()| held)
    }

    /// Its runs, if it is the answer of `compare`.
    pub fn comparison(&self) -> Option<&Comparison> {
        self.reply.comparison.as_ref()
    }

    /// The file that its verb is for, if it made one.
    pub fn document(&self) -> Option<&Document> {
        self.reply.document.as_ref()
    }

    /// Keeps that out of `files` and `output`, since it goes to a file of its own.
    pub fn set_document_apart(&mut self) {
        self.reply.fields.retain(|field| field.0 != "output");
        self.is_document_apart = true;
    }

    /// One of its JSON fields, or null.
    pub(crate) fn field(&self, name: &str) -> Value {
        let field = self.raw_field(name);
        field.and_then(|field| serde_json::from_str(field.get()).ok()).unwrap_or_default()
    }

    fn raw_field(&self, name: &str) -> Option<&RawValue> {
        let Some(object) = &self.saved else {
            return self.reply.fields.iter().find(|field| field.0 == name).map(|field| &*field.1);
        };
        serde_json::from_str::<BTreeMap<&str, &RawValue>>(object.get()).ok()?.remove(name)
    }

    /// Its drawings and tables by name. One that is no text is in Base64.
    fn files(&self) -> BTreeMap<String, String> {
        let products = self
            .files
            .iter()
            .filter_map(|&it| Some((it.file_name().to_owned(), self.product(it)?)));
        let drawing = self.document().filter(|it| it.is_drawing() && !self.is_document_apart).map(
            |document| {
                let content = match document.is_binary() {
                    true => BASE64_STANDARD.encode(document.bytes()),
                    false => String::from_utf8_lossy(&document.bytes()).into_owned(),
                };
                (format!("answer.{}", document.suffix()), content)
            },
        );
        products.chain(drawing).collect()
    }

    /// Makes the files of those `products` that are its own, to be had from [`picture`](Self::picture).
    pub fn draw(&mut self, products: &[Product]) {
        let own = products.iter().filter(|product| !product.is_shared());
        let drawn = own.filter_map(|&it| Some((it.option().to_owned(), self.product(it)?)));
        self.pictures = drawn.collect();
    }

    /// A product that has been [drawn](Self::draw).
    pub fn picture(&self, product: Product) -> Option<&str> {
        self.pictures.get(product.option()).map(String::as_str)
    }

    /// The content of a product, if it was wanted and this answer has one.
    pub fn product(&self, product: Product) -> Option<String> {
        match product {
            Product::Svg => self.document().and_then(Document::page).or_else(|| {
                self.reply.svg.as_ref().map(|svg| svg.finish(self.title(), &self.text().sentence))
            }),
            Product::Trace | Product::Chart => {
                let drawing =
                    if product == Product::Trace { &self.reply.trace } else { &self.reply.chart };
                drawing.as_ref().map(|(svg, caption)| svg.finish(self.title(), caption))
            }
            Product::Table(fields) => {
                let mut summary = Summary::new(fields);
                summary.add(self);
                Some(summary.csv())
            }
            Product::Log => self.reply.log.clone(),
            Product::Csv => self.comparison().map(Comparison::csv),
            Product::Plot => self.comparison().map(Comparison::plot),
        }
    }

    /// Writes it as a line of JSON or, if `splits_runs` and it has several runs, as a line for each.
    pub fn write_json(&self, sink: impl Write, splits_runs: bool) -> io::Result<()> {
        // JSON comes a token at a time, and `sink` may be behind a dynamic call.
        let mut sink = io::BufWriter::new(sink);
        fn lines(sink: &mut impl Write, objects: &[impl Serialize]) -> io::Result<()> {
            objects.iter().try_for_each(|object| {
                serde_json::to_writer(&mut *sink, object)?;
                writeln!(sink)
            })
        }
        match splits_runs.then(|| self.raw_field("runs")) {
            Some(Some(saved)) => {
                lines(&mut sink, &serde_json::from_str::<Vec<&RawValue>>(saved.get())?)
            }
            Some(None) if !self.reply.parts.is_empty() => lines(&mut sink, &self.parts()),
            _ => lines(&mut sink, &[self]),
        }?;
        sink.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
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
        match &self.saved {
            Some(object) => object.serialize(serializer),
            None => self.whole().serialize(serializer),
        }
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
        let files = if self.is_whole { answer.files() } else { BTreeMap::new() };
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

#[cfg(test)]
mod tests {
    use unriddle_draw::Svg;

    use super::*;
    use crate::Wants;

    #[test]
    fn a_chart_is_made_only_if_it_is_wanted() {
        let chart = |products: &[Product]| {
            let drawing = || (Svg::new(1.0, 1.0), "the best of each round".to_owned());
            let reply = Reply::done("").charted(Wants::new(false, products), drawing);
            Answer::new(reply, "-".into(), 1, None, Duration::ZERO).product(Product::Chart)
        };
        assert!(chart(&[Product::Chart]).unwrap().contains("the best of each round"));
        assert_eq!(chart(&[Product::Svg]), None);
    }
}
