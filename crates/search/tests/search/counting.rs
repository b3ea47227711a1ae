//! Layers and components.

use unriddle_search::{Components, Layers, Limits, Outcome, Search};

use crate::spaces::{Graph, Knight};

#[test]
fn a_knight_reaches_the_published_number_of_squares_in_each_number_of_leaps() {
    let report = Layers::new().search(&Knight(20), [(0, 0)]).run(&Limits::new());
    // OEIS A018842.
    assert_eq!(report.solution().unwrap()[..7], [1, 8, 32, 68, 96, 120, 148]);
    assert_eq!(report.solution().unwrap().iter().sum::<u64>(), 41 * 41);
    let merged =
        Layers::new().with_symmetry(true).search(&Knight(20), [(0, 0)]).run(&Limits::new());
    assert_eq!(merged.solution().unwrap().iter().sum::<u64>(), 21 * 22 / 2);
}

#[test]
fn a_stopped_count_gives_only_whole_layers() {
    for (nodes, layers) in [(0, &[1][..]), (8, &[1, 8]), (9, &[1, 8, 32]), (40, &[1, 8, 32])] {
        let report =
            Layers::new().search(&Knight(20), [(0, 0)]).run(&Limits::new().with_nodes(nodes));
        assert!(
            matches!(report.outcome(), Outcome::Stopped { best: Some(so_far), .. } if so_far == layers),
            "{report:?}"
        );
    }
}

#[test]
fn components_join_states_whichever_way_their_moves_point() {
    let graph = Graph(vec![(1, 0, 1), (1, 2, 1), (5, 3, 1), (6, 6, 1)]);
    let report = Components::new().search(&graph, 0..7).run(&Limits::new());
    let found: Vec<_> = report
        .solution()
        .unwrap()
        .iter()
        .map(|component| (component.first, component.size))
        .collect();
    assert_eq!(found, [(0, 3), (3, 2), (4, 1), (6, 1)]);
}

#[test]
fn a_knight_cannot_reach_the_middle_of_three_by_three() {
    let squares = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
    let report = Components::new().search(&Knight(1), squares).run(&Limits::new());
    assert_eq!(
        report.solution().unwrap().iter().map(|component| component.size).collect::<Vec<_>>(),
        [8, 1]
    );
}
