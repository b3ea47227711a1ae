//! `graph convert` and `graph reverse`.

use unriddle_classics::graph::{Format, FormatHint, Graph, present};

use super::reading::{Read, Reading, admitted};
use crate::families::prelude::*;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Writing {
    #[schemars(flatten)]
    pub reading: Reading,
    /// Write lisp, json, csv or dot, adjacency or edges, or both: json-edges [default: told from the
    /// suffix of --output, or else from the input]
    output_format: Option<Spelled<FormatHint>>,
}

/// A graph as text.
#[derive(Serialize, JsonSchema)]
pub(super) struct Conversion {
    /// How many vertices it has.
    vertices: usize,
    /// How many edges it has.
    edges: usize,
    /// The format of the text.
    format: String,
    /// The text, unless it went to a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-csv" = false))]
    output: Option<String>,
}

fn suffix(format: Format) -> &'static str {
    match format {
        Format::LispAdjacency | Format::LispEdges => "lisp",
        Format::JsonAdjacency | Format::JsonEdges => "json",
        Format::Csv => "csv",
        _ => "dot",
    }
}

impl Writing {
    pub fn output(&self) -> Output {
        let asked = self.output_format.unwrap_or_default();
        let syntaxes = [Format::LispEdges, Format::JsonEdges, Format::Csv, Format::Dot].into_iter();
        let allowed =
            syntaxes.filter(|&it| suffix(asked.or(it.into()).applied_to(it)) == suffix(it));
        Output::new(Delivery::Documents, allowed.map(suffix).chain(["txt"]).collect::<Vec<_>>())
    }

    /// Writes `graph` in the format that is asked for, or else as `usual`.
    fn write(
        &self,
        graph: Graph,
        usual: Format,
        limits: &Limits,
        job: &Job,
    ) -> Answered<Conversion> {
        let (input, named) =
            (graph.format(), job.output_name().map(FormatHint::of_file_name).unwrap_or_default());
        let format = match self.output_format {
            Some(asked) => asked.or(named).applied_to(input),
            // A suffix that suits the input as it is does not say that its shape should stay.
            None if named.applied_to(input) == input => named.applied_to(usual),
            None => named.applied_to(input),
        };
        // The text is held as a document, as a field and as JSON, and an edge list repeats every name.
        job.reserve(graph.edges().map(|edge| edge.from.len() + edge.to.len() + 8).sum(), 4)?;
        let text = graph.write_within(format, limits);
        let text =
            text.map_err(|stop| Failure::stopped(stop, "the graph was read, but not written"))?;
        // Lisp and JSON have an escape for it. In any other file it would be the mark of a binary one.
        if text.contains('\0') {
            let name =
                quoted(graph.vertices().find(|name| name.contains('\0')).unwrap_or_default());
            return Err(Failure::unsuitable(format!(
                "the name {name} holds a NUL, and {format} has no way to write one; expected json or lisp"
            )));
        }
        let (vertices, edges) = (graph.vertices().len(), graph.edges().len());
        let output = (!job.setting.sets_documents_apart).then(|| text.clone());
        let document = Document::text(suffix(format), Passage::divided(text + "\n", ""));
        let reply =
            Reply::done(None).document(document).presented(move |out| present::size(&graph, out));
        Ok((reply, Conversion { vertices, edges, format: format.to_string(), output }))
    }
}

/// Turn an adjacency list into an edge list and back, or write a graph in another format
#[derive(Deserialize, JsonSchema)]
pub(super) struct ConvertOptions {
    #[schemars(flatten)]
    pub writing: Writing,
}

pub(super) fn convert(options: &ConvertOptions, read: Read, job: &Job) -> Answered<Conversion> {
    let (graph, limits) = admitted(read, job)?;
    let usual = graph.format().counterpart();
    options.writing.write(graph, usual, &limits, job)
}

/// Turn every edge round
#[derive(Deserialize, JsonSchema)]
pub(super) struct ReverseOptions {
    #[schemars(flatten)]
    pub writing: Writing,
}

pub(super) fn reverse(options: &ReverseOptions, read: Read, job: &Job) -> Answered<Conversion> {
    let (graph, limits) = admitted(read, job)?;
    let usual = graph.format();
    options.writing.write(graph.reversed(), usual, &limits, job)
}
