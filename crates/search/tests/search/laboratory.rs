//! Named algorithms on a puzzle that has neither symmetries nor backward moves.

use unriddle_search::{Instance, Label, Limits, Method, Space, Unsupported};

/// From 1 to 10, by adding one or doubling. The shortest way is 1, 2, 4, 5, 10.
struct Doubling;

impl Space for Doubling {
    type State = u32;
    type Move = u32;

    fn moves(&self, &number: &u32, visit: impl FnMut(u32)) {
        [number + 1, number * 2].into_iter().filter(|&next| next <= 10).for_each(visit);
    }

    fn apply(&self, _: &u32, &next: &u32) -> u32 {
        next
    }
}

impl Instance for Doubling {
    fn start(&self) -> u32 {
        1
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == 10
    }

    fn label(&self, number: &u32) -> Label {
        number.to_string().into()
    }
}

fn states(name: &str) -> Result<Vec<u32>, Unsupported> {
    let method: Method = name.parse().unwrap();
    let (report, _) = method.run(&Doubling, |_: &u32| 0, &Limits::new(), 0)?;
    Ok(report.solution().unwrap().states().to_vec())
}

#[test]
fn forward_algorithms_need_only_the_moves() {
    for name in ["bfs", "iddfs", "dijkstra", "astar", "weighted-astar", "idastar", "beam"] {
        assert_eq!(states(name), Ok(vec![1, 2, 4, 5, 10]), "{name}");
    }
    for name in ["dfs", "greedy"] {
        assert_eq!(states(name).unwrap().last(), Some(&10), "{name}");
    }
}

#[test]
fn an_algorithm_that_needs_more_is_refused_with_what_is_missing() {
    let refusal = |message: &str| Err(Unsupported::Unsuitable(message.to_owned()));
    assert_eq!(states("bfs:symmetry"), refusal("bfs:symmetry needs a puzzle with symmetries"));
    assert_eq!(
        states("bidirectional"),
        refusal(
            "bidirectional needs a puzzle with a list of its goals, and moves that can be reversed"
        )
    );
}
