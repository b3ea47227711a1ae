//! Merging images saves work and still gives a real path.

use unriddle_search::*;

use crate::spaces::{Knight, Square, is_origin, leaps_at_least};

const BOARD: Knight = Knight(9);

/// The length and the states held, once the path is seen to run from `start` by legal leaps.
fn checked(start: Square, report: Report<PathIn<Knight>>) -> (usize, u64) {
    let path = report.solution().unwrap();
    assert_eq!((path.states()[0], *path.end()), (start, (0, 0)));
    for (leap, ends) in path.moves().iter().zip(path.states().windows(2)) {
        assert_eq!(((leap.0 * leap.1).abs(), BOARD.apply(&ends[0], leap)), (2, ends[1]));
    }
    (path.moves().len(), report.stats().peak_states)
}

#[test]
fn every_algorithm_that_stores_states_merges_them() {
    let limits = Limits::new();
    for start in [(9, 8), (-7, 9), (3, -9), (-8, -8), (0, 1)] {
        macro_rules! merged {
            ($algorithm:expr) => {
                checked(
                    start,
                    $algorithm.with_symmetry(true).search(&BOARD, start, is_origin).run(&limits),
                )
            };
        }
        let plain =
            checked(start, BreadthFirst::new().search(&BOARD, start, is_origin).run(&limits));
        let both_ends =
            Bidirectional::new().with_symmetry(true).search(&BOARD, [start], [(0, 0)]).run(&limits);
        let optimal = [
            merged!(BreadthFirst::new()),
            merged!(Dijkstra::new()),
            merged!(AStar::new(leaps_at_least)),
            checked(start, both_ends),
        ];
        assert_eq!(optimal.map(|found| found.0), [plain.0; 4]);
        let others = [
            merged!(DepthFirst::new()),
            merged!(Greedy::new(leaps_at_least)),
            merged!(WeightedAStar::new(leaps_at_least, 3.0)),
        ];
        // The 19 x 19 squares fall into 55 classes.
        assert!(
            optimal[..3].iter().chain(&others).all(|found| found.1 <= 55) && optimal[0].1 < plain.1
        );
        assert!(merged!(Beam::new(leaps_at_least, 8)).0 >= plain.0);
    }
}
