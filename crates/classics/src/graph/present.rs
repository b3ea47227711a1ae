//! Answers for people: sentences, tables and the choice of drawings. Nothing here searches.

use unriddle_draw::Presentation;
use unriddle_draw::table::labelled_list;
use unriddle_search::Outcome;
use unriddle_text::{counted, grouped, printable};

use super::{Graph, Proof, Route, draw};

/// The graph, and the route if there is one. `least` is what the search for the cheapest came to.
pub fn route(
    graph: &Graph,
    route: Option<&Route>,
    least: &Outcome<Route, Proof, ()>,
    out: &mut Presentation,
) {
    if let Some(route) = route {
        let cost = graph.is_weighted().then(|| format!(" at a cost of {}", route.cost()));
        let best = if graph.is_weighted() { "least" } else { "fewest" };
        let standing = match least {
            Outcome::Solved(it) if it.cost() == route.cost() => format!(", the {best} possible"),
            Outcome::Solved(it) => format!("; the {best} possible is {}", it.cost()),
            _ => String::new(),
        };
        out.say(format!(
            "solved in {}{}{standing}",
            counted(route.length(), "edge"),
            cost.unwrap_or_default()
        ));
        let names =
            route.vertices().iter().flat_map(|name| ["->".to_owned(), printable(name)]).skip(1);
        out.details(|| labelled_list("route", names));
    } else if let Outcome::Solved(least) = least {
        out.say(format!("it missed a route that costs {}", least.cost()));
    }
    out.draw(String::new, || draw::svg(graph, route));
}

/// The graph, and how large it is.
pub fn size(graph: &Graph, out: &mut Presentation) {
    let (vertices, edges) = (graph.vertices().len(), graph.edges().len());
    let noun = if vertices == 1 { "vertex" } else { "vertices" };
    out.say(format!("{} {noun} and {}", grouped(vertices), counted(edges, "edge")));
    out.draw(String::new, || draw::svg(graph, None));
}
