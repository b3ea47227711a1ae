//! Adjacency lists and edge lists, in whichever syntax nests them.
//!
//! A value is a slice of the text, and is opened one level at a time. No tree is built, so memory
//! stays near the size of the input, and each level is scanned a fixed number of times.

use std::borrow::Cow;
use std::collections::HashSet;

use super::flaw::{At, Flaw, Reading};
use crate::graph::decimal::Decimal;
use crate::graph::digraph::{Builder, Vertex};
use crate::graph::format::{Shape, Syntax};
use crate::graph::watch::{Watch, growing_table_bytes};
use crate::graph::{Format, Graph};

pub(super) const EDGE_KEYS: [&str; 3] = ["edges", "links", "arcs"];
const VERTEX_KEYS: [&str; 2] = ["vertices", "nodes"];
const NAME_KEYS: [&str; 4] = ["id", "key", "name", "label"];
const FROM_KEYS: [&str; 4] = ["from", "source", "src", "u"];
const TO_KEYS: [&str; 7] = ["to", "target", "dst", "v", "node", "vertex", "id"];
const WEIGHT_KEYS: [&str; 6] = ["weight", "cost", "distance", "length", "w", "value"];

const A_GRAPH: &str = "an adjacency list or an edge list";
const A_ROW: &str = "a vertex and the list of its neighbours";
const AN_EDGE: &str = "an edge: two vertices, and perhaps a weight";
const A_NEIGHBOUR: &str = "a neighbour: a vertex, or a vertex and a weight";
const TWO_READINGS: &str = "this is either an edge with a weight or a vertex with two neighbours; say which with --format edges or --format adjacency";

/// One level of a value.
pub(super) enum Node<'a> {
    Atom(Cow<'a, str>),
    List(Vec<&'a str>),
    /// Keys and their values, in order.
    Object(Vec<(&'a str, &'a str)>),
    /// `null` or `nil`.
    Nothing,
}

/// A syntax whose values nest.
pub(super) trait Nesting {
    const SYNTAX: Syntax;

    /// Opens `value`, whose brackets are known to match.
    fn open<'a>(&self, value: &'a str) -> Reading<'a, Node<'a>>;
}

/// The graph that `value` holds, in the given shape or else the one that it shows.
pub(super) fn read<'a, N: Nesting>(
    nesting: &N,
    value: &'a str,
    shape: Option<Shape>,
    watch: &Watch,
) -> Reading<'a, Graph> {
    let mut reader = Reader { nesting, watch, builder: Builder::new(watch), is_directed: true };
    let (shape, is_nested) = match nesting.open(value)? {
        Node::List(items) => reader.list(&items, shape)?,
        Node::Object(members) => (reader.object(value, &members, shape)?, false),
        _ => return Err(Flaw::found(value, A_GRAPH)),
    };
    let mut graph = reader.builder.finish(Format::new(N::SYNTAX, shape));
    graph.prefers_arrays = is_nested && N::SYNTAX == Syntax::Json;
    Ok(graph)
}

fn is_nested(value: &str) -> bool {
    value.starts_with(['(', '[', '{'])
}

/// The value of the first of `keys` that is there, in either letter case.
fn member<'a>(members: &[(&'a str, &'a str)], keys: &[&str]) -> Option<&'a str> {
    let named = |key| members.iter().find(|it| it.0.trim_matches('"').eq_ignore_ascii_case(key));
    keys.iter().copied().find_map(named).map(|&(_, value)| value)
}

struct Reader<'n, N> {
    nesting: &'n N,
    watch: &'n Watch,
    builder: Builder<'n>,
    is_directed: bool,
}

impl<'a, N: Nesting> Reader<'_, N> {
    /// Reads an outermost list. Gives its shape, and whether it declared its vertices.
    fn list(&mut self, items: &[&'a str], shape: Option<Shape>) -> Reading<'a, (Shape, bool)> {
        let is_row = match items.first().map(|first| self.nesting.open(first)).transpose()? {
            Some(Node::List(head)) => match head[..] {
                [name, neighbours] => !is_nested(name) && !self.is_atom(neighbours)?,
                _ => false,
            },
            first => first.is_none(),
        };
        if shape == Some(Shape::Adjacency)
            || shape.is_none() && (is_row || self.are_flat_rows(items)?)
        {
            let mut rows = Vec::new();
            for &item in items {
                self.watch.list(size_of_val(items) + size_of_val(&rows[..])).at(item)?;
                rows.push(self.row(item)?);
            }
            self.adjacency(&rows)?;
            return Ok((Shape::Adjacency, true));
        }
        match *items {
            [vertices, edges] if self.holds_edges(edges)? => {
                self.edge_list(Some(vertices), edges)?;
                Ok((Shape::Edges, true))
            }
            _ => self.edges(items, false).map(|()| (Shape::Edges, false)),
        }
    }

    /// Whether `items` are vertices with their neighbours, `(A B C)`, and not edges. It is an error if
    /// they can be read in both ways, as two different graphs.
    fn are_flat_rows(&self, items: &[&'a str]) -> Reading<'a, bool> {
        let (mut heads, mut may_be_edges, mut triple) = (HashSet::new(), true, None);
        for &item in items {
            let head_bytes = growing_table_bytes::<Cow<str>>(heads.len());
            self.watch.list(size_of_val(items) + head_bytes).at(item)?;
            let Some(mut names) = self.flat_row(item)? else { return Ok(false) };
            if names.is_empty() || !heads.insert(names.remove(0)) {
                return Ok(false);
            }
            match &names[..] {
                [_] => {}
                [_, weight] if Decimal::parse(weight).is_ok() => triple = triple.or(Some(item)),
                _ => may_be_edges = false,
            }
        }
        if may_be_edges && triple.is_none() {
            return Ok(false);
        }
        // The rows are opened again, since all their names at once would outweigh the graph.
        for &item in items {
            if !self.flat_row(item)?.iter().flatten().all(|name| heads.contains(name)) {
                return Ok(false);
            }
        }
        triple.filter(|_| may_be_edges).map_or(Ok(true), |item| Err(Flaw::new(item, TWO_READINGS)))
    }

    /// The names in `value`, if it is a list of nothing else.
    fn flat_row(&self, value: &'a str) -> Reading<'a, Option<Vec<Cow<'a, str>>>> {
        let Node::List(row) = self.nesting.open(value)? else { return Ok(None) };
        Ok(row.iter().map(|it| self.name(it).ok()).collect())
    }

    fn object(
        &mut self,
        whole: &'a str,
        members: &[(&'a str, &'a str)],
        shape: Option<Shape>,
    ) -> Reading<'a, Shape> {
        let (vertices, edges) = (member(members, &VERTEX_KEYS), member(members, &EDGE_KEYS));
        // In an adjacency list, `edges` would be a vertex with plain neighbours or none.
        let is_edge_list = match (shape, edges.map(|it| self.nesting.open(it)).transpose()?) {
            (Some(shape), _) => shape == Shape::Edges,
            (None, Some(Node::List(edges))) => match edges.first() {
                Some(edge) => is_nested(edge),
                None => vertices.is_some() || members.len() == 1,
            },
            (None, _) => false,
        };
        if !is_edge_list {
            self.adjacency(members)?;
            return Ok(Shape::Adjacency);
        }
        let edges = edges.ok_or_else(|| Flaw::found(whole, "an object with the key `edges`"))?;
        self.is_directed = member(members, &["directed"]) != Some("false");
        self.edge_list(vertices, edges)?;
        Ok(Shape::Edges)
    }

    fn is_atom(&self, value: &'a str) -> Reading<'a, bool> {
        Ok(!is_nested(value) && matches!(self.nesting.open(value)?, Node::Atom(_)))
    }

    /// Whether `value` is a list of edges, and not one edge.
    fn holds_edges(&self, value: &'a str) -> Reading<'a, bool> {
        Ok(match self.nesting.open(value)? {
            Node::List(items) => items.first().is_none_or(|first| is_nested(first)),
            node => matches!(node, Node::Nothing),
        })
    }

    /// A row's vertex and its neighbours. In a flat row, `(A B C)`, the row stands for the neighbours.
    fn row(&self, row: &'a str) -> Reading<'a, (&'a str, &'a str)> {
        match self.items(row, A_ROW)?[..] {
            [name, neighbours] if !self.is_atom(neighbours)? => Ok((name, neighbours)),
            [name, ref rest @ ..] if !rest.iter().any(|it| is_nested(it)) => Ok((name, row)),
            _ => Err(Flaw::found(row, A_ROW)),
        }
    }

    fn adjacency(&mut self, rows: &[(&'a str, &'a str)]) -> Reading<'a, ()> {
        for &(name, _) in rows {
            self.builder.declare(&self.name(name)?).at(name)?;
        }
        for (from, &(name, neighbours)) in (0..).zip(rows) {
            match self.nesting.open(neighbours)? {
                Node::Nothing => {}
                Node::Atom(_) => return Err(Flaw::found(neighbours, "a list of neighbours")),
                Node::List(items) => {
                    for item in items.into_iter().filter(|&item| !std::ptr::eq(item, name)) {
                        let (to, weight) = self.neighbour(item)?;
                        self.join(from, to, weight, true)?;
                    }
                }
                Node::Object(members) => {
                    for (to, weight) in members {
                        self.join(from, to, Some(weight), true)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn neighbour(&self, item: &'a str) -> Reading<'a, (&'a str, Option<&'a str>)> {
        if !is_nested(item) {
            return Ok((item, None));
        }
        let parts = match self.nesting.open(item)? {
            Node::List(parts) if matches!(parts.len(), 1 | 2) => {
                Some((parts[0], parts.get(1).copied()))
            }
            Node::Object(members) => member(&members, &TO_KEYS).map(|to| (to, Some(item))),
            _ => None,
        };
        parts.ok_or_else(|| Flaw::found(item, A_NEIGHBOUR))
    }

    fn edge_list(&mut self, vertices: Option<&'a str>, edges: &'a str) -> Reading<'a, ()> {
        if let Some(vertices) = vertices {
            for vertex in self.items(vertices, "a list of vertices")? {
                self.builder.declare(&self.name(vertex)?).at(vertex)?;
            }
        }
        self.edges(&self.items(edges, "a list of edges")?, vertices.is_some())
    }

    fn edges(&mut self, edges: &[&'a str], is_declared: bool) -> Reading<'a, ()> {
        for &edge in edges {
            let (from, to, weight) = self.edge(edge)?;
            let from = self.vertex(from, is_declared)?;
            self.join(from, to, weight, is_declared)?;
        }
        Ok(())
    }

    fn edge(&self, edge: &'a str) -> Reading<'a, (&'a str, &'a str, Option<&'a str>)> {
        let parts = match self.nesting.open(edge)? {
            Node::List(parts) if matches!(parts.len(), 2 | 3) => {
                Some((parts[0], parts[1], parts.get(2).copied()))
            }
            Node::Object(members) => member(&members, &FROM_KEYS)
                .zip(member(&members, &TO_KEYS[..4]))
                .map(|(from, to)| (from, to, member(&members, &WEIGHT_KEYS))),
            _ => None,
        };
        parts.ok_or_else(|| Flaw::found(edge, AN_EDGE))
    }

    fn vertex(&mut self, value: &'a str, is_declared: bool) -> Reading<'a, Vertex> {
        let name = self.name(value)?;
        if is_declared { self.builder.declared(&name) } else { self.builder.mention(&name) }
            .at(value)
    }

    fn join(
        &mut self,
        from: Vertex,
        to: &'a str,
        weight: Option<&'a str>,
        is_declared: bool,
    ) -> Reading<'a, ()> {
        let ends = [from, self.vertex(to, is_declared)?];
        let value = weight.map(|it| self.unwrapped(it, &WEIGHT_KEYS)).transpose()?.flatten();
        let text = match value.map(|it| self.nesting.open(it).map(|node| (it, node))).transpose()? {
            None | Some((_, Node::Nothing)) => None,
            Some((value, Node::Atom(text))) => Some((value, text)),
            Some((value, _)) => return Err(Flaw::found(value, "a weight, such as 3 or 2.5")),
        };
        let weight =
            text.as_ref().map(|(value, text)| Decimal::parse(text).at(value)).transpose()?;
        self.builder.link(ends, weight, self.is_directed).at(to)
    }

    /// `value` itself or, if it is an object, what it holds under one of `keys`.
    fn unwrapped(&self, value: &'a str, keys: &[&str]) -> Reading<'a, Option<&'a str>> {
        Ok(match value.starts_with('{').then(|| self.nesting.open(value)).transpose()? {
            Some(Node::Object(members)) => member(&members, keys),
            _ => Some(value),
        })
    }

    fn name(&self, value: &'a str) -> Reading<'a, Cow<'a, str>> {
        match self.nesting.open(self.unwrapped(value, &NAME_KEYS)?.unwrap_or(value))? {
            Node::Atom(name) => Ok(name),
            _ => Err(Flaw::found(value, "the name of a vertex")),
        }
    }

    fn items(&self, value: &'a str, expected: &str) -> Reading<'a, Vec<&'a str>> {
        match self.nesting.open(value)? {
            Node::List(items) => Ok(items),
            Node::Nothing => Ok(Vec::new()),
            _ => Err(Flaw::found(value, expected)),
        }
    }
}
