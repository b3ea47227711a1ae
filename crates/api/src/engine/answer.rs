//! The answer to one puzzle: its JSON object, its words and its files.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::value::RawValue;
use unriddle_draw::Text;
use unriddle_draw::document::Document;
use unriddle_search::Reservation;

use super::reply::Reply;
use crate::present::{Binder, Columns, Unbound, Wants, comparison};
use crate::protocol::{Comparison, Head, Identity, Origin, Product, Run, Standing, Tail, Work};

/// A verb's fields as one JSON object, which takes far less room than a tree of values.
pub struct Fields(pub(super) String);

impl Fields {
    /// Those of an answer struct.
    pub fn of(answer: &impl Serialize) -> Self {
        Self(serde_json::to_string(answer).expect("fields are numbers, strings and lists of them"))
    }

    /// The object.
    pub(crate) fn into_json(self) -> String {
        self.0
    }

    /// None at all.
    pub fn none() -> Self {
        Self("{}".to_owned())
    }
}

/// Everything that is said about one puzzle.
pub struct Answer {
    pub(super) reply: Reply,
    pub(super) fields: Fields,
    /// `None` if an earlier run saved it, so that `fields` is its whole object.
    pub(super) envelope: Option<(Identity, Tail)>,
    pub(super) text: Text,
    /// The products that were wanted and that it has to itself, by the names of their options.
    pub(super) pictures: BTreeMap<String, String>,
    pub(super) memory: Option<Reservation>,
}

impl Answer {
    /// The answer to the puzzle from `origin`, which took `time`, presented as far as that is wanted.
    pub fn new(
        (mut reply, fields): (Reply, Fields),
        origin: Origin,
        time: Duration,
        wants: &Wants,
    ) -> Self {
        reply.head.origin = origin;
        let stats = Work::new(reply.stats, reply.counts_states, Some(time));
        let envelope = Some((Identity::default(), Tail { stats, ..Tail::default() }));
        let (text, mut pictures) = render(&reply, wants);
        pictures.extend(
            reply.certificate.take().map(|it| (Product::Certificate.option().to_owned(), it)),
        );
        Self { reply, fields, envelope, text, pictures, memory: None }
    }

    /// Its status, its origin and the like.
    pub fn head(&self) -> &Head {
        &self.reply.head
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

    /// The words and the drawing for a terminal.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The file that its verb is for, if it made one.
    pub fn document(&self) -> Option<&Document> {
        self.reply.document.as_ref()
    }

    /// Takes away its share of the memory limit.
    pub fn take_memory(&mut self) -> Option<Reservation> {
        self.memory.take()
    }

    /// Frees all that [`draw`](Self::draw) does not need, and its share of the memory limit.
    pub fn keep_only_drawing(&mut self) {
        (self.envelope, self.memory, self.text) = Default::default();
        self.reply.document.take_if(|it| !it.is_drawing());
        if !self.reply.has_runs {
            self.fields = Fields::none();
        }
    }

    /// Its runs, if it is the answer of `compare`.
    pub fn runs(&self) -> Option<Vec<Run>> {
        let Comparison { runs } = serde_json::from_str(&self.fields.0).ok()?;
        Some(runs).filter(|runs| !runs.is_empty())
    }

    /// A product that was wanted, and that it has to itself.
    pub fn picture(&self, product: Product) -> Option<&str> {
        self.pictures.get(product.option()).map(String::as_str)
    }

    /// Draws a product that need not have been wanted. See [`Setting::draws_later`](super::Setting).
    pub fn draw(&self, product: Product) -> Option<String> {
        match product {
            Product::Runs => Some(comparison::csv(&[self.runs()?])),
            Product::Plot => Some(comparison::plot(&[self.runs()?])),
            _ => render(&self.reply, &Wants { text: false, products: vec![product] })
                .1
                .remove(product.option()),
        }
    }

    /// A line of CSV for it, or for each of its runs.
    pub fn rows(&self, columns: &Columns) -> String {
        let row = |object: &str| columns.row(object, &self.text.sentence);
        self.parts().map_or_else(
            || row(&self.json()),
            |runs| runs.iter().map(|run| row(run.get())).collect(),
        )
    }

    /// The objects of its runs, if it has any.
    fn parts(&self) -> Option<Vec<&RawValue>> {
        let json = Some(&self.fields.0).filter(|_| self.reply.has_runs)?;
        let members: BTreeMap<&str, &RawValue> = serde_json::from_str(json).ok()?;
        serde_json::from_str(members.get("runs")?.get()).ok()
    }

    /// Puts `products` in its `files`.
    pub(crate) fn enclose(&mut self, products: &[Product], columns: Option<&Columns>) {
        for &product in products {
            let content = match product {
                Product::Table => columns.map(|it| it.heading() + &self.rows(it)),
                _ if product.is_shared() => self.draw(product),
                _ => self.pictures.remove(product.option()),
            };
            self.add_file(product.file_name().to_owned(), content);
        }
    }

    /// Puts its document in its `files` if that is a drawing. A part of a book is laid out by `binder`, alone.
    pub fn enclose_document(&mut self, binder: Option<&dyn Binder>) {
        let Some(document) = self.document().filter(|it| it.is_drawing()).cloned() else { return };
        match binder
            .zip(document.part())
            .map(|(it, part)| it.bind(std::slice::from_ref(part), false))
        {
            Some(Ok(book)) => {
                self.enclose_pdf(&book.bytes);
                book.warnings.into_iter().for_each(|words| self.reply.head.warn(words));
            }
            // Its warning names the flaw already.
            Some(Err(Unbound::Flawed(..))) => {}
            Some(Err(Unbound::Failed(words))) => self.reply.head.warn(words),
            None if document.is_binary() => self.enclose_pdf(&document.bytes()),
            None => self.add_file(format!("answer.{}", document.suffix()), document.page()),
        }
    }

    pub(super) fn enclose_pdf(&mut self, bytes: &[u8]) {
        self.add_file("answer.pdf".to_owned(), Some(BASE64_STANDARD.encode(bytes)));
    }

    fn add_file(&mut self, name: String, content: Option<String>) {
        if let (Some((_, tail)), Some(content)) = (&mut self.envelope, content) {
            tail.files.insert(name, content);
        }
    }

    /// The same with another time, for work that was done beforehand.
    pub(crate) fn lasting(mut self, time: Duration) -> Self {
        self.envelope
            .iter_mut()
            .for_each(|(_, tail)| tail.stats = Work::new(self.reply.stats, false, Some(time)));
        self
    }

    /// Gives it the place of its request in a stream.
    pub(crate) fn number(&mut self, index: usize) {
        self.reply.head.origin.index = index;
    }

    pub(crate) fn identify(&mut self, identity: Identity) {
        if let Some(envelope) = &mut self.envelope {
            envelope.0 = identity;
        }
    }

    /// Its object.
    pub fn json(&self) -> String {
        let mut json = Vec::with_capacity(self.fields.0.len() + 256);
        self.write_object(&mut json).expect("memory can be written");
        String::from_utf8(json).expect("JSON is text")
    }

    /// Writes it as a line of JSON or, if `splits_runs` and it has runs, as a line for each.
    pub fn write_json(&self, sink: &mut dyn Write, splits_runs: bool) -> io::Result<()> {
        match splits_runs.then(|| self.parts()).flatten() {
            Some(runs) => runs.iter().try_for_each(|run| writeln!(sink, "{run}")),
            _ => self.write_object(sink).and_then(|()| sink.write_all(b"\n")),
        }
    }

    /// Joins the members of its parts into one object.
    fn write_object(&self, sink: &mut dyn Write) -> io::Result<()> {
        let Some((identity, tail)) = &self.envelope else {
            return sink.write_all(self.fields.0.as_bytes());
        };
        let parts =
            [&Fields::of(identity), &Fields::of(self.head()), &self.fields, &Fields::of(tail)];
        let mut opening = "{";
        for members in
            parts.map(|Fields(it)| &it[1..it.len() - 1]).iter().filter(|it| !it.is_empty())
        {
            sink.write_all(std::mem::replace(&mut opening, ",").as_bytes())?;
            sink.write_all(members.as_bytes())?;
        }
        sink.write_all(b"}")
    }
}

fn render(reply: &Reply, wants: &Wants) -> (Text, BTreeMap<String, String>) {
    let (out, title) = (reply.present(wants), reply.head.origin.title.as_deref());
    let page = reply.document.as_ref().filter(|_| wants.has(Product::Svg)).and_then(Document::page);
    let picture =
        page.or(out.page).or(out.picture.map(|svg| svg.finish(title, &out.text.sentence)));
    let [tree, chart] =
        [out.tree, out.chart].map(|it| it.map(|(svg, caption)| svg.finish(title, &caption)));
    let all = [Product::Svg, Product::Trace, Product::Chart, Product::Log]
        .into_iter()
        .zip([picture, tree, chart, out.log]);
    (out.text, all.filter_map(|(product, it)| Some((product.option().to_owned(), it?))).collect())
}
