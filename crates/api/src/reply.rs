//! What a verb says about one puzzle: fields for programs, and words and drawings for people.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use unriddle_draw::Svg;
use unriddle_search::{Mismatch, Stats, Stop};
use unriddle_text::InputError;

use crate::{Comparison, Document, Product, Standing, Status, Text};

/// The width that lists of moves are broken to.
const LINE_WIDTH: usize = 80;
/// The items of a list that are printed.
pub(crate) const MOST_ITEMS: usize = 5000;

/// The parts of an answer that cost something to make, and are made only on request.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wants {
    /// The drawing and the details for a terminal.
    pub text: bool,
    /// An SVG picture.
    pub svg: bool,
    /// The tree of the search.
    pub trace: bool,
    /// A chart.
    pub chart: bool,
    /// A row for each game.
    pub log: bool,
    /// The picture and the chart too, if the answer comes later than this. A caller who learns only
    /// afterwards that they are wanted can repeat a quick search, but not a slow one.
    pub drawings_after: Option<Instant>,
}

impl Wants {
    /// These products, and the text if `text`.
    pub fn new(text: bool, products: &[Product]) -> Self {
        Self {
            text,
            svg: products.contains(&Product::Svg),
            trace: products.contains(&Product::Trace),
            chart: products.contains(&Product::Chart),
            log: products.contains(&Product::Log),
            drawings_after: None,
        }
    }

    fn is_late(self) -> bool {
        self.drawings_after.is_some_and(|moment| Instant::now() >= moment)
    }
}

/// An answer before it is told where its puzzle came from.
pub struct Reply {
    pub(crate) status: Status,
    pub(crate) standing: Standing,
    /// See [`Answer::is_error`](crate::Answer::is_error).
    pub(crate) is_error: bool,
    /// See [`Answer::ends_its_input`](crate::Answer::ends_its_input).
    pub(crate) ends_its_input: bool,
    /// Why it is `stopped`.
    pub(crate) stop: Option<Stop>,
    pub(crate) stats: Stats,
    /// Already JSON, which takes far less room than a tree of values.
    pub(crate) fields: Vec<(&'static str, Box<RawValue>)>,
    pub(crate) text: Text,
    pub(crate) svg: Option<Svg>,
    /// The tree of the search, and its caption.
    pub(crate) trace: Option<(Svg, String)>,
    /// A chart, and its caption.
    pub(crate) chart: Option<(Svg, String)>,
    /// The CSV of [`Product::Log`].
    pub(crate) log: Option<String>,
    pub(crate) document: Option<Document>,
    /// Whether `stats.peak_states` was counted.
    pub(crate) counts_states: bool,
    /// The runs that it is made of, with their times. The command prints a line of JSON for each.
    pub(crate) parts: Vec<(Reply, Duration)>,
    pub(crate) comparison: Option<Comparison>,
}

impl Reply {
    pub(crate) fn new(status: Status, standing: Standing, sentence: String) -> Self {
        let text = Text { sentence, ..Text::default() };
        let (stats, fields, svg, trace, parts, comparison) = Default::default();
        Self {
            status,
            standing,
            is_error: standing >= Standing::Invalid,
            ends_its_input: false,
            stop: None,
            stats,
            fields,
            text,
            svg,
            trace,
            chart: None,
            log: None,
            document: None,
            counts_states: false,
            parts,
            comparison,
        }
    }

    /// The puzzle has this answer.
    pub fn solved(sentence: impl Into<String>) -> Self {
        Self::new(Status::Solved, Standing::Answered, sentence.into())
    }

    /// The counting or describing is done.
    pub fn done(sentence: impl Into<String>) -> Self {
        Self::new(Status::Done, Standing::Answered, sentence.into())
    }

    /// It is proved that there is no answer. `reason` is the proof's stable name.
    pub fn unsolvable(reason: &str, explanation: impl ToString) -> Self {
        let explanation = explanation.to_string();
        Self::new(
            Status::Unsolvable,
            Standing::ProvedNo,
            format!("unsolvable ({reason}): {explanation}"),
        )
        .field("reason", reason)
        .field("explanation", explanation)
    }

    /// A limit came first. `so_far` says in words what is known, if anything.
    pub fn stopped(stop: Stop, so_far: Option<String>) -> Self {
        let sentence = format!(
            "stopped: {stop}{}",
            so_far.map(|words| format!("; {words}")).unwrap_or_default()
        );
        Self { stop: Some(stop), ..Self::new(Status::Stopped, Standing::Stopped, sentence) }
            .field("reason", stop_name(stop))
    }

    /// The input is bad, as `message` says.
    pub fn refused(message: String) -> Self {
        Self::new(Status::Invalid, Standing::Invalid, message.clone()).field("error", message)
    }

    /// The input from `source` is bad.
    pub fn invalid(source: &str, error: &InputError) -> Self {
        let sentence =
            format!("{source}{} {error}", if error.place().is_some() { "," } else { ":" });
        Self { ends_its_input: error.ends_the_input(), ..Self::refused(sentence) }
            .optional("line", error.place().map(|place| place.line))
            .optional("column", error.place().map(|place| place.column))
    }

    /// An answer failed its check, and is withheld.
    pub fn failed(mismatch: &Mismatch) -> Self {
        Self::new(Status::Stopped, Standing::Failed, mismatch.to_string())
            .field("reason", "internal check")
            .field("error", mismatch.to_string())
    }

    /// Records the work done.
    #[must_use]
    pub fn stats(mut self, stats: Stats) -> Self {
        self.stats = stats;
        self
    }

    /// Adds a JSON field.
    #[must_use]
    pub fn field(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.fields.push((name, raw(value)));
        self
    }

    /// Adds a JSON field if it has a value.
    #[must_use]
    pub fn optional(self, name: &'static str, value: Option<impl Serialize>) -> Self {
        match value {
            Some(value) => self.field(name, value),
            None => self,
        }
    }

    /// The sum of several runs. It is as grave as the gravest, and `stopped` if a limit cut any short.
    pub(crate) fn in_parts(sentence: String, parts: Vec<(Self, Duration)>) -> Self {
        let mut whole = Self::done(sentence);
        let mut limits =
            parts.iter().filter_map(|(part, _)| part.stop).filter(|&it| it != Stop::GaveUp);
        if let Some(stop) = limits.next_back() {
            whole = Self { text: whole.text, ..Self::stopped(stop, None) };
        }
        for (part, _) in &parts {
            whole.stats += part.stats;
            whole.standing = whole.standing.max(part.standing);
        }
        Self { parts, ..whole }
    }

    /// See [`Answer::blame_time`](crate::Answer::blame_time).
    pub(crate) fn blame_time(&mut self) {
        let [interrupted, late] = [Stop::Cancelled, Stop::Time].map(|it| raw(stop_name(it)));
        for (name, value) in &mut self.fields {
            if *name == "reason" && value.get() == interrupted.get() {
                value.clone_from(&late);
            }
        }
        self.parts.iter_mut().for_each(|(part, _)| part.blame_time());
    }

    /// Makes a solved puzzle count as a "no" for the exit code.
    #[must_use]
    pub fn fails_if(mut self, condition: bool) -> Self {
        if condition {
            self.standing = self.standing.max(Standing::ProvedNo);
        }
        self
    }

    /// Adds the drawings that are wanted.
    pub(crate) fn drawn(
        mut self,
        wants: Wants,
        text: impl FnOnce() -> String,
        svg: impl FnOnce() -> Svg,
    ) -> Self {
        self.text.drawing = wants.text.then(text).filter(|drawing| !drawing.is_empty());
        self.svg = (wants.svg || wants.is_late()).then(svg);
        self
    }

    /// Adds a chart and its caption, if [`Product::Chart`] is wanted.
    #[must_use]
    pub fn charted(mut self, wants: Wants, chart: impl FnOnce() -> (Svg, String)) -> Self {
        self.chart = (wants.chart || wants.is_late()).then(chart);
        self
    }

    /// Adds the CSV of [`Product::Log`].
    pub(crate) fn logged(self, log: Option<String>) -> Self {
        Self { log, ..self }
    }

    /// Adds the file that the verb is for. Its warning joins the sentence.
    pub(crate) fn document(mut self, document: Document) -> Self {
        self.text.sentence.extend(document.warning().map(|warning| format!("; {warning}")));
        self = self.optional("warning", document.warning());
        self.document = Some(document);
        self
    }

    /// Adds lines under the sentence, if text is wanted and there are any.
    #[must_use]
    pub fn details(mut self, wants: Wants, lines: impl FnOnce() -> String) -> Self {
        self.text.details = wants.text.then(lines).filter(|lines| !lines.is_empty());
        self
    }

    /// Puts `output` in the place of all the text, for a form that another program reads.
    #[must_use]
    pub fn verbatim(mut self, output: Option<String>) -> Self {
        self.text.verbatim = output;
        self
    }
}

fn raw(value: impl Serialize) -> Box<RawValue> {
    to_raw_value(&value).expect("fields are numbers, strings and lists of them")
}

/// The `reason` of a stopped answer.
pub(crate) fn stop_name(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "time limit",
        Stop::Nodes => "node limit",
        Stop::Memory => "memory limit",
        Stop::Cancelled => "interrupted",
        _ => "gave up",
    }
}

/// `items` after a label, broken into lines. A list too long to read is cut short, and says so.
pub(crate) fn labelled_list(label: &str, items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter();
    let mut words: Vec<String> =
        items.by_ref().take(MOST_ITEMS).map(|item| item.to_string()).collect();
    if words.is_empty() {
        return String::new();
    }
    words.extend(items.next().map(|_| "... (--json gives them all)".to_owned()));
    let layout = textwrap::Options::new(LINE_WIDTH)
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&format!("{label}: {}", words.join(" ")), layout)
}
