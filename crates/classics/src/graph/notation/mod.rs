//! Graphs as text. `lists` reads Lisp and JSON, `table` CSV, `lines` arrows and DIMACS, and `dot` DOT.
//! All of them fill a `Draft`, which gives each edge its weight and its direction.

mod dot;
mod dot_tokens;
mod draft;
mod estimates;
mod foreign;
mod lines;
mod lists;
mod rows;
mod table;
mod weights;
mod write;

use std::str::FromStr;
use std::time::Duration;

use unriddle_search::{Limits, Stop};
use unriddle_text::syntax::{OPENERS, after_comments};
use unriddle_text::{Entries, Entry, InputError, Locator, Reading, first_line, offset};

use self::draft::Draft;
pub use self::draft::ReadOptions;
pub use self::estimates::read_heuristic;
pub(super) use self::foreign::named_by_suffix;
use super::format::Syntax;
use super::watch::Watch;
use super::{Format, FormatHint, Graph};

const EXPECTED: &str = "a graph in Lisp, JSON, CSV or DOT, such as ((A (B)) (B ()))";
/// Markdown's mark around code, which comes along when a graph is pasted.
const FENCE: &str = "```";
/// How many lines are looked at to tell a format and its layout.
const LINES_SAMPLED: usize = 30;

/// A graph that was read within limits.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The graph.
    pub graph: Graph,
    /// About what it takes.
    pub bytes: usize,
    /// What reading has left of the time limit.
    pub time_left: Option<Duration>,
    /// Whether its text holds another entry after it.
    pub is_followed: bool,
}

/// A graph whose reading a limit stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unread {
    /// That limit.
    pub stop: Stop,
    /// Whether there was no time to find even its end, and so any graph after it.
    pub ends_the_text: bool,
}

/// The graphs of `text`. What `hint` leaves open is told from the content.
pub fn read<'a>(text: &'a str, hint: FormatHint, options: &ReadOptions) -> Entries<'a, Graph> {
    let bare = |loaded: Result<Loaded, Unread>| loaded.expect("there is no limit to stop it").graph;
    let entries = read_within(text, hint, options.clone(), Limits::new(), Duration::ZERO);
    Entries::new(entries.map(move |it| it.and_then(|loaded| Ok(bare(loaded)))), EXPECTED)
}

/// As [`read`], with `limits` for each graph by itself. The first has already `spent` so much of its time,
/// and gets back the share of the others. It takes nothing from their memory.
pub fn read_within(
    text: &str,
    hint: FormatHint,
    options: ReadOptions,
    limits: Limits,
    mut spent: Duration,
) -> Entries<'_, Result<Loaded, Unread>> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let (mut rest, mut locator) = (text, Locator::new(text));
    let entries = std::iter::from_fn(move || {
        let is_first = rest.len() == text.len();
        // Rows of CSV whose first cell is empty look like Lisp's comments.
        if content(rest).is_none() && !(is_first && text.trim_start().starts_with(';')) {
            return None;
        }
        let spent = std::mem::take(&mut spent);
        let time = limits.time().map(|time| time.saturating_sub(spent));
        let own_limits = time.into_iter().fold(limits.clone(), Limits::with_time);
        let watch = Watch::start(&own_limits, "reading the graph");
        let mut draft = Draft::new(&options, &watch);
        let format = next_graph(&mut rest, is_first, hint, &mut draft);
        let title = draft.title.take();
        let format = format.map_err(|flaw| locator.place(flaw));
        let graph = format.and_then(|format| draft.finish(format, &mut locator));
        rest = rest.trim_start_matches(['.', ',', ';', '\'', '"']);
        let (is_followed, ends_the_text) = (content(rest).is_some(), watch.is_overdue());
        let read = match watch.finish() {
            Ok((bytes, time_left)) => {
                let own = spent.mul_f64(1.0 - rest.len() as f64 / text.len() as f64);
                let refund = limits.time().map(|time| time.min(spent).saturating_sub(own));
                let time_left = time_left.zip(refund).map(|(left, refund)| left + refund);
                graph.map(|graph| Ok(Loaded { graph, bytes, time_left, is_followed }))
            }
            Err(stop) => Ok(Err(Unread { stop, ends_the_text: ends_the_text && !is_followed })),
        };
        Some(Entry::new(title, read))
    });
    Entries::new(entries, EXPECTED)
}

impl FromStr for Graph {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text, FormatHint::default(), &ReadOptions::default()).single()
    }
}

/// Takes a graph from `rest`. Where its end is in doubt, nothing is left there.
fn next_graph<'a>(
    rest: &mut &'a str,
    is_first: bool,
    hint: FormatHint,
    draft: &mut Draft<'a, '_>,
) -> Reading<'a, Format> {
    let text = std::mem::replace(rest, &rest[rest.len()..]);
    if is_first && hint.shape.is_none() && draft.options.header != Some(false) {
        foreign::refuse(text, hint.foreign)?;
    }
    let start = match opening(text).filter(|_| hint.syntax != Some(Syntax::Csv)) {
        Some((title, start)) => {
            draft.title = title.map(str::to_owned);
            start
        }
        // Lines of edges fill a whole file, so they cannot follow another graph.
        None if is_first && matches!(hint.syntax, None | Some(Syntax::Csv)) => {
            let read = lines::reader(text).unwrap_or(table::read);
            return read(text, draft).map(|()| Format::Csv);
        }
        None => content(text).unwrap_or(text),
    };
    match hint.syntax.map_or_else(|| dot::opens(start), |syntax| syntax == Syntax::Dot) {
        true => dot::read(start, rest, draft).map(|()| Format::Dot),
        false => lists::read(start, rest, hint, draft),
    }
}

/// `text` from its first line that is no comment and is not blank, if it has one.
fn content(text: &str) -> Option<&str> {
    Some(after_comments(text, &[";", "%", "#", "//", FENCE])).filter(|rest| !rest.is_empty())
}

/// The title and the start of a graph in Lisp, JSON or DOT, if only comments and prose come before it.
fn opening(text: &str) -> Option<(Option<&str>, &str)> {
    const MOST_TITLE_LINES: usize = 10;
    let (mut title, mut rest) = (None, content(text)?);
    for _ in 0..=MOST_TITLE_LINES {
        // A list may be given a name: `roads = [`.
        let after_name = rest.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        let value = after_name.trim_start_matches(' ').strip_prefix('=').map(str::trim_start);
        let name = value.map(|_| &rest[..offset(rest, after_name)]).filter(|it| !it.is_empty());
        let start = value.unwrap_or(rest).trim_start_matches(['\'', '`', '‘', '’']);
        // Every graph nests, is empty or goes on below. A bracketed name in a row of CSV does not.
        let is_graph = |inner: &str| {
            let inner = inner.trim_start();
            let next = inner.find(['(', '[', '{', ')', ']', '}', '"', ':', '\n', '\r']);
            !next.is_some_and(|at| at > 0 && inner[at..].starts_with([')', ']', '}']))
        };
        if dot::opens(start) || start.strip_prefix(OPENERS).is_some_and(is_graph) {
            return Some((name.or(title), start));
        }
        let line = first_line(rest).trim_end();
        if line.ends_with(OPENERS) || line.starts_with("from,to") {
            return None;
        }
        (title, rest) = (title.or(Some(line)), content(&rest[line.len()..])?);
    }
    None
}
