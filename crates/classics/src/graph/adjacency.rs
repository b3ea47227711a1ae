//! The edges of a graph, grouped by the vertex that they leave.

use super::Graph;
use super::digraph::Vertex;

/// The edges that leave vertex `v` are `edges[starts[v]..starts[v + 1]]`, in the order of the graph.
pub(super) struct Adjacency {
    starts: Vec<u32>,
    edges: Vec<u32>,
}

impl Adjacency {
    pub(super) fn new(graph: &Graph) -> Self {
        Self::by_end(graph, 0)
    }

    /// That of the graph with every edge turned round.
    pub(super) fn entering(graph: &Graph) -> Self {
        Self::by_end(graph, 1)
    }

    /// Groups them by a counting sort, which is linear and stable.
    fn by_end(graph: &Graph, end: usize) -> Self {
        let mut starts = vec![0_u32; graph.vertices().len() + 1];
        for from in graph.ends.iter().map(|ends| ends[end]) {
            starts[from as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        // Each entry now holds the end of its group, and falls to the start as the group fills.
        let mut edges = vec![0; graph.ends.len()];
        for (edge, from) in graph.ends.iter().map(|ends| ends[end]).enumerate().rev() {
            starts[from as usize] -= 1;
            edges[starts[from as usize] as usize] = edge as u32;
        }
        Self { starts, edges }
    }

    /// The edges that leave `vertex`, each by its place in the graph.
    pub(super) fn leaving(&self, vertex: Vertex) -> impl Iterator<Item = usize> {
        let [start, end] = [vertex, vertex + 1].map(|it| self.starts[it as usize] as usize);
        self.edges[start..end].iter().map(|&edge| edge as usize)
    }
}
