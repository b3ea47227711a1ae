//! Graphs as text. Lisp and JSON share their shapes, which `lists` reads; CSV and DOT stand alone.

mod dot;
mod dot_tokens;
mod flaw;
mod json;
mod lisp;
mod lists;
mod rows;
mod sheet;
mod weights;
mod write;

use std::str::FromStr;
use std::time::Duration;

use unriddle_search::{Limits, Stop};
use unriddle_text::{Entries, Entry, InputError};

use self::flaw::{Locator, Reading, offset};
use super::format::{Shape, Syntax};
use super::watch::Watch;
use super::{FormatHint, Graph};

const EXPECTED: &str = "a graph in Lisp, JSON, CSV or DOT, such as ((A (B)) (B ()))";
/// Markdown's mark around code, which comes along when a graph is pasted.
const FENCE: &str = "```";
/// The most lines of prose above a graph.
const MOST_TITLE_LINES: usize = 10;

/// A graph that was read within limits.
#[derive(Debug)]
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
pub fn read(text: &str, hint: FormatHint) -> Entries<'_, Graph> {
    let bare = |loaded: Result<Loaded, Unread>| loaded.expect("there is no limit to stop it").graph;
    let entries = read_within(text, hint, Limits::new(), Duration::ZERO);
    Entries::new(entries.map(move |it| Entry::new(it.title, it.puzzle.map(bare))), EXPECTED)
}

/// As [`read`], with `limits` for each graph by itself. The first has already `spent` so much of its time,
/// and gets back the share of the others. It takes nothing from their memory.
pub fn read_within(
    text: &str,
    hint: FormatHint,
    limits: Limits,
    mut spent: Duration,
) -> Entries<'_, Result<Loaded, Unread>> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let (mut rest, mut locator) = (text, Locator::new(text));
    let mut syntax = hint.syntax;
    let entries = std::iter::from_fn(move || {
        // Rows of CSV whose first cell is empty can look like Lisp's comments.
        let is_padded =
            || syntax.is_none_or(|it| it == Syntax::Csv) && rest.trim_start().starts_with(';');
        let start = content(rest).next().or_else(|| is_padded().then_some(""))?;
        let opening = match syntax {
            Some(Syntax::Csv) => None,
            Some(syntax) if start.starts_with(['(', '[', '{']) => {
                Some(Opening { title: None, syntax, text: start })
            }
            Some(syntax) => {
                Opening::find(start).or(Some(Opening { title: None, syntax, text: start }))
            }
            None => Opening::find(start),
        };
        let spent = std::mem::take(&mut spent);
        let time = limits.time().map(|time| time.saturating_sub(spent));
        let watch = Watch::start(
            &time.into_iter().fold(limits.clone(), Limits::with_time),
            "reading the graph",
        );
        let found = match opening {
            None => sheet::read(rest, &watch),
            Some(opening) => {
                // CSV is a whole file, so what follows this graph is none.
                syntax = Some(opening.syntax);
                let found = next_graph(opening.text, hint, opening.syntax, &watch);
                Found { title: found.title.or(opening.title.map(str::to_owned)), ..found }
            }
        };
        rest = found.rest.trim_start_matches(['.', ',', ';']);
        let (is_followed, ends_the_text) = (content(rest).next().is_some(), watch.is_overdue());
        let read = match watch.finish() {
            Ok((bytes, time_left)) => {
                let own = spent.mul_f64(1.0 - rest.len() as f64 / text.len() as f64);
                let refund = limits.time().map(|time| time.min(spent).saturating_sub(own));
                let time_left = time_left.zip(refund).map(|(left, refund)| left + refund);
                found.graph.map(|graph| Ok(Loaded { graph, bytes, time_left, is_followed }))
            }
            Err(stop) => Ok(Err(Unread { stop, ends_the_text: ends_the_text && !is_followed })),
        };
        Some(Entry::new(found.title, read.map_err(|flaw| locator.place(flaw))))
    });
    Entries::new(entries, EXPECTED)
}

impl FromStr for Graph {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text, FormatHint::default()).single()
    }
}

/// The first graph of a text, and what follows it.
struct Found<'a> {
    title: Option<String>,
    graph: Reading<'a, Graph>,
    rest: &'a str,
}

impl<'a> Found<'a> {
    /// A flaw that leaves the end of the graph in doubt, so that nothing more is read.
    fn last(text: &'a str, graph: Reading<'a, Graph>) -> Self {
        Self { title: None, graph, rest: &text[text.len()..] }
    }
}

fn next_graph<'a>(text: &'a str, hint: FormatHint, seen: Syntax, watch: &Watch) -> Found<'a> {
    let as_json = |shape: Option<Shape>| {
        json::Json(watch).first_value(text).map(|value| Found {
            title: None,
            graph: lists::read(&json::Json(watch), value, shape, watch),
            rest: &text[value.len()..],
        })
    };
    match hint.syntax.unwrap_or(seen) {
        Syntax::Dot => dot::read(text, watch),
        Syntax::Json => as_json(hint.shape).unwrap_or_else(|flaw| {
            // Square brackets around bare or single-quoted names are Prolog's or Python's lists.
            let is_list = hint.syntax.is_none() && text.starts_with('[');
            let list = is_list.then(|| lisp::read(text, hint.shape, watch));
            list.filter(|list| !text[..offset(text, list.rest)].contains(['"', '{']))
                .unwrap_or_else(|| Found::last(text, Err(flaw)))
        }),
        _ => lisp::read(text, hint.shape, watch),
    }
}

fn first_line(text: &str) -> &str {
    &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

/// The rest of `text` from each line on that is no comment and is not blank.
fn content(text: &str) -> impl Iterator<Item = &str> {
    // The end of a line is found only on request, since one line may hold very many graphs.
    let (mut rest, mut is_given) = (text, false);
    std::iter::from_fn(move || {
        loop {
            if std::mem::replace(&mut is_given, true) {
                rest = &rest[first_line(rest).len()..];
            }
            rest = rest.trim_start();
            let closer = [("/*", "*/"), ("#|", "|#")].into_iter().find(|it| rest.starts_with(it.0));
            if let Some((_, after)) = closer.and_then(|(_, closer)| rest.split_once(closer)) {
                (rest, is_given) = (after, false);
            } else if ![";", "%", "#", "//", FENCE].iter().any(|mark| rest.starts_with(mark)) {
                return Some(rest).filter(|rest| !rest.is_empty());
            }
        }
    })
}

/// Where a graph in Lisp, JSON or DOT starts.
struct Opening<'a> {
    title: Option<&'a str>,
    syntax: Syntax,
    text: &'a str,
}

impl<'a> Opening<'a> {
    /// The first opening, if only comments and a title come before it.
    fn find(text: &'a str) -> Option<Self> {
        let mut title = None;
        for rest in content(text).take(MOST_TITLE_LINES + 1) {
            if let Some(opening) = Self::at(rest) {
                return Some(Self { title: opening.title.or(title), ..opening });
            }
            let line = first_line(rest).trim_end();
            if line.ends_with(['(', '[', '{']) || sheet::is_header(line) {
                return None;
            }
            title.get_or_insert(line);
        }
        None
    }

    /// The opening at the very start of `text`, which may be given a name: `roads = [`.
    fn at(text: &'a str) -> Option<Self> {
        if dot::opens(text) {
            return Some(Self { title: None, syntax: Syntax::Dot, text });
        }
        let after_name = text.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        let value = after_name.trim_start_matches(' ').strip_prefix('=').map(str::trim_start);
        let title = value.map(|_| &text[..offset(text, after_name)]).filter(|it| !it.is_empty());
        let text = value.unwrap_or(text).trim_start_matches(['\'', '`', '‘', '’']);
        let syntax = match text.chars().next()? {
            '(' => Syntax::Lisp,
            '[' | '{' => Syntax::Json,
            _ => return None,
        };
        // Every graph nests, is empty or goes on below. A bracketed name in a row of CSV does not.
        let inner = text[1..].trim_start();
        let next = inner.find(['(', '[', '{', ')', ']', '}', '"', ':', '\n', '\r']);
        let is_name = next.is_some_and(|at| at > 0 && inner[at..].starts_with([')', ']', '}']));
        (!is_name).then_some(Self { title, syntax, text })
    }
}
