//! Graphviz's DOT. Of all its attributes only an edge's `weight` is kept or, failing that, a `label`
//! that is a number.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use unriddle_text::MAX_DEPTH;

use super::Found;
use super::dot_tokens::Tokens;
use super::flaw::{At, Flaw, Reading};
use crate::graph::Format;
use crate::graph::decimal::Decimal;
use crate::graph::digraph::{Builder, Vertex};
use crate::graph::watch::Watch;

/// An edge between two subgraphs stands for one between each two of their vertices, so a short text
/// could fill the memory. It may state this many edges, and one more for each of its bytes.
const SPARE_EDGES: usize = 100_000;
/// An edge of [`Strict`] with its marks, and its place in a table that grows.
const BYTES_PER_STRICT_EDGE: usize = 100;

/// Whether `text` starts with the head of a graph. `graph` alone could start a title.
pub(super) fn opens(text: &str) -> bool {
    let starts =
        |word: &str| text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    let has_brace = || head(text).is_ok_and(|head| head.tokens.is("{"));
    starts("digraph ") || ["strict", "graph", "digraph"].into_iter().any(starts) && has_brace()
}

/// The first graph of `text`.
pub(super) fn read<'a>(text: &'a str, watch: &Watch) -> Found<'a> {
    let found = head(text).and_then(|Head { tokens, title, is_strict, is_directed }| {
        let mut reader = Reader {
            tokens,
            watch,
            builder: Builder::new(watch),
            is_directed,
            strict: is_strict.then(Strict::default),
            mentions: Vec::new(),
            allowance: SPARE_EDGES + text.len(),
        };
        reader.block(Marks::default(), 0)?;
        for (ends, marks) in reader.strict.take().map(|strict| strict.edges).unwrap_or_default() {
            reader.builder.link(ends, marks.weight(), is_directed).at(text)?;
        }
        let graph = Ok(reader.builder.finish(Format::Dot));
        Ok(Found { title, graph, rest: reader.tokens.rest })
    });
    found.unwrap_or_else(|flaw| {
        let passed = (!watch.allows()).then(|| pass_over(text, watch).ok()).flatten();
        let (title, rest) = passed.unwrap_or((None, &text[text.len()..]));
        Found { title, graph: Err(flaw), rest }
    })
}

/// The title of the first graph of `text`, and what follows that graph.
fn pass_over<'a>(text: &'a str, watch: &Watch) -> Reading<'a, (Option<String>, &'a str)> {
    let (Head { mut tokens, title, .. }, mut depth) = (head(text)?, 0);
    // Most files have one closing brace, which is found far sooner than their tokens.
    let after_brace = memchr::memchr(b'}', text.as_bytes()).map(|at| &text[at + 1..]);
    if let Some(rest) = after_brace.filter(|rest| rest.trim_start().is_empty()) {
        return Ok((title, rest));
    }
    while !(tokens.next.is_empty() || tokens.is("}") && depth == 1) {
        watch.skim(1).at(text)?;
        let token = tokens.advance()?;
        depth += i64::from(token == "{") - i64::from(token == "}");
    }
    Ok((title, tokens.rest))
}

struct Head<'a> {
    tokens: Tokens<'a>,
    title: Option<String>,
    is_strict: bool,
    is_directed: bool,
}

fn head(text: &str) -> Reading<'_, Head<'_>> {
    let mut tokens = Tokens::new(text)?;
    let is_strict = tokens.skip("strict")?;
    let is_directed = tokens.skip("digraph")?;
    if !is_directed && !tokens.skip("graph")? {
        return Err(Flaw::found(tokens.next, "`digraph` or `graph`"));
    }
    let title = if tokens.is("{") { None } else { Some(tokens.name("`{`")?.into_owned()) };
    Ok(Head { tokens, title, is_strict, is_directed })
}

/// The attributes that can give an edge its weight.
#[derive(Clone, Default)]
struct Marks<'a> {
    weight: Option<Cow<'a, str>>,
    /// Empty for a label that is no number, which still hides an inherited one.
    label: Option<Cow<'a, str>>,
}

impl Marks<'_> {
    fn or(self, other: &Self) -> Self {
        let weight = self.weight.or_else(|| other.weight.clone());
        Self { weight, label: self.label.or_else(|| other.label.clone()) }
    }

    fn weight(&self) -> Option<Decimal<'_>> {
        Decimal::parse(self.weight.as_ref().or(self.label.as_ref())?.trim()).ok()
    }
}

/// The edges of a strict graph, where naming an edge again changes it and adds none.
#[derive(Default)]
struct Strict<'a> {
    edges: Vec<([Vertex; 2], Marks<'a>)>,
    places: HashMap<[Vertex; 2], usize>,
}

struct Reader<'a, 'w> {
    tokens: Tokens<'a>,
    watch: &'w Watch,
    builder: Builder<'w>,
    is_directed: bool,
    strict: Option<Strict<'a>>,
    /// The vertices named in the present outermost statement. Each end of an edge is a run of them.
    mentions: Vec<Vertex>,
    /// How many more edges it may state.
    allowance: usize,
}

impl<'a> Reader<'a, '_> {
    /// Reads from an opening brace up to its closing one, which is left next.
    fn block(&mut self, mut defaults: Marks<'a>, depth: usize) -> Reading<'a, ()> {
        let brace = self.tokens.next;
        if depth == MAX_DEPTH {
            let message = format!("subgraphs are nested past the limit of {MAX_DEPTH} deep");
            return Err(Flaw::new(brace, message));
        }
        self.tokens.expect("{")?;
        while !self.tokens.is("}") {
            self.watch.step().at(brace)?;
            if self.tokens.next.is_empty() {
                return Err(Flaw::new(brace, "this brace is never closed"));
            } else if self.tokens.skip("edge")? {
                defaults = self.attributes()?.or(&defaults);
            } else if self.tokens.skip("node")? || self.tokens.skip("graph")? {
                self.attributes()?;
            } else if !self.tokens.skip(";")? {
                self.statement(&defaults, depth)?;
            }
            if depth == 0 {
                self.mentions.clear();
            }
        }
        Ok(())
    }

    /// A vertex, a subgraph, a chain of edges between those, or a setting such as `rankdir=LR`.
    fn statement(&mut self, defaults: &Marks<'a>, depth: usize) -> Reading<'a, ()> {
        let start = self.tokens.next;
        let mut bounds = vec![self.mentions.len()];
        loop {
            self.end(defaults, depth)?;
            bounds.push(self.mentions.len());
            let (arrow, other) = if self.is_directed { ("->", "--") } else { ("--", "->") };
            if self.tokens.is(other) {
                let kind = if self.is_directed { "digraph" } else { "graph" };
                return Err(Flaw::found(self.tokens.next, &format!("`{arrow}` in a `{kind}`")));
            }
            if !self.tokens.skip(arrow)? {
                break;
            }
        }
        let marks = self.attributes()?;
        if let ([first, last], 0) = (&bounds[..], depth) {
            self.mentions[*first..*last].iter().for_each(|&it| self.builder.single_out(it));
        }
        for run in bounds.windows(3) {
            let [tails, heads] =
                [run[0]..run[1], run[1]..run[2]].map(|it| distinct(&self.mentions[it], self.watch));
            let waiting = self.strict.as_ref().map_or(0, |strict| strict.edges.len());
            let count = tails.len().saturating_mul(heads.len()).saturating_add(waiting);
            self.builder.make_room(count).at(start)?;
            self.allowance = self.allowance.checked_sub(count - waiting).ok_or_else(|| {
                Flaw::new(start, "edges between subgraphs come to more than the limit of 100,000")
            })?;
            for ends in tails.iter().flat_map(|&from| heads.iter().map(move |&to| [from, to])) {
                self.join(ends, &marks, defaults).at(start)?;
            }
        }
        Ok(())
    }

    /// One end of an edge: a subgraph, or vertices with commas between them.
    fn end(&mut self, defaults: &Marks<'a>, depth: usize) -> Reading<'a, ()> {
        if self.tokens.skip("subgraph")? && !self.tokens.is("{") {
            self.tokens.name("`{`")?;
        }
        if self.tokens.is("{") {
            self.block(defaults.clone(), depth + 1)?;
            return self.tokens.expect("}");
        }
        loop {
            let at = self.tokens.next;
            let name = self.tokens.name("the name of a vertex")?;
            if self.tokens.skip("=")? {
                return self.tokens.name("a value").map(drop);
            }
            self.mentions.push(self.builder.mention(&name).at(at)?);
            while self.tokens.skip(":")? {
                self.tokens.name("a port")?;
            }
            let is_attached = self.tokens.next.as_ptr() == at.as_bytes().as_ptr_range().end;
            let is_arrow = matches!(self.tokens.next, "->" | "--");
            if is_attached && !is_arrow && self.tokens.next.starts_with('-') {
                return Err(Flaw::new(at, "found a name with a hyphen; put it in double quotes"));
            }
            if !self.tokens.skip(",")? {
                return Ok(());
            }
        }
    }

    fn attributes(&mut self) -> Reading<'a, Marks<'a>> {
        let mut marks = Marks::default();
        while self.tokens.skip("[")? {
            while !self.tokens.skip("]")? {
                self.watch.step().at(self.tokens.next)?;
                let key = self.tokens.name("an attribute or `]`")?;
                if self.tokens.skip("=")? {
                    let at = self.tokens.next;
                    let value = self.tokens.name("a value")?;
                    if key.eq_ignore_ascii_case("weight") && !value.is_empty() {
                        Decimal::parse(value.trim()).at(at)?;
                        marks.weight = Some(value);
                    } else if key.eq_ignore_ascii_case("label") {
                        let is_number = Decimal::parse(value.trim()).is_ok();
                        marks.label = Some(if is_number { value } else { "".into() });
                    }
                }
                let _ = self.tokens.skip(",")? || self.tokens.skip(";")?;
            }
        }
        Ok(marks)
    }

    fn join(
        &mut self,
        ends @ [from, to]: [Vertex; 2],
        marks: &Marks<'a>,
        defaults: &Marks<'a>,
    ) -> Result<(), String> {
        let Some(Strict { edges, places }) = &mut self.strict else {
            return self.builder.link(ends, marks.clone().or(defaults).weight(), self.is_directed);
        };
        let key = if self.is_directed { ends } else { [from.min(to), from.max(to)] };
        let place = *places.entry(key).or_insert_with(|| {
            edges.push((ends, defaults.clone()));
            self.watch.keep(BYTES_PER_STRICT_EDGE);
            edges.len() - 1
        });
        edges[place].1 = marks.clone().or(&edges[place].1);
        self.watch.step()
    }
}

/// It ends early at a limit.
fn distinct(vertices: &[Vertex], watch: &Watch) -> Vec<Vertex> {
    if vertices.len() == 1 {
        return vertices.to_vec();
    }
    let mut seen = HashSet::default();
    vertices
        .iter()
        .copied()
        .take_while(|_| watch.allows())
        .filter(|&vertex| seen.insert(vertex))
        .collect()
}
