//! How the verbs of graphs read their input.

use unriddle_classics::graph::{self, Format, FormatHint, Graph, Loaded, ReadOptions, Unread};

use crate::families::prelude::*;

/// A graph, or the limit that came while it was read.
pub(super) type Read = Result<Loaded, Unread>;

spelling! {
    FormatHint => json_schema!({"type": "string", "title": "FORMAT", "examples": [
        "adjacency", "edges", "lisp", "json", "csv", "dot", "lisp-adjacency", "lisp-edges", "json-adjacency", "json-edges"
    ]});
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Reading {
    /// Read the input as lisp, json, csv or dot, as adjacency or edges, or as both: json-edges
    /// [default: told from its name and content]
    format: Option<Spelled<FormatHint>>,
    /// The column, key or attribute that holds the weights, or none [default: weight, or a usual name
    /// such as cost or km]
    weight: Option<String>,
    /// Let every edge go both ways
    undirected: bool,
    /// In a table, take names that differ only in letter case or spaces for different vertices
    exact_names: bool,
    /// The first row of a table is a header, a title or a line of counts
    header: bool,
    /// The first row of a table is an edge
    #[schemars(extend("x-conflicts" = "header"))]
    no_header: bool,
}

impl Reader for Reading {
    type Puzzle = Read;
    const INPUT: Option<&str> = Some("a graph in Lisp, JSON, CSV or DOT, such as ((A (B)) (B ()))");

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Read>> + 'a {
        let named = input.name.map(FormatHint::of_file_name).unwrap_or_default();
        let mut options = ReadOptions::default();
        options.weight.clone_from(&self.weight);
        (options.undirected, options.exact_names) = (self.undirected, self.exact_names);
        options.header = (self.header || self.no_header).then_some(self.header);
        let hint = self.format.unwrap_or_default().or(named);
        graph::read_within(input.text, hint, options, input.limits.clone(), input.loading)
    }

    /// Only DOT files hold nothing but graphs.
    fn claims(name: &str) -> bool {
        FormatHint::of_file_name(name).applied_to(Format::Csv) == Format::Dot
    }

    fn weigh(read: &Read) -> Weight {
        let weigh =
            |it: &Loaded| Weight { bytes: it.bytes, drawn_bytes: 0, is_followed: it.is_followed };
        read.as_ref().map(weigh).unwrap_or_default()
    }
}

/// The graph, now that the job holds its memory, and the limits that reading has left.
pub(super) fn admitted(read: Read, job: &Job) -> Result<(Graph, Limits), Failure> {
    let Loaded { graph, bytes, time_left, .. } = read.map_err(|it| match it.ends_the_text {
        true => {
            Failure::Unread(it.stop, "the graph was not read to its end, nor was anything after it")
        }
        false => Failure::stopped(it.stop, "the graph was not read to its end"),
    })?;
    let held = job.puzzle_memory.take(job.limits.memory(), bytes);
    held.map_err(|stop| Failure::stopped(stop, "there is no room for the graph"))?;
    Ok((graph, time_left.into_iter().fold(job.limits.clone(), Limits::with_time)))
}
