//! The conformance kit passes a sound puzzle, and names each kind of fault.

use unriddle_search::{Conformance, Heuristic, Reversible, Space, Symmetry};

use crate::spaces::{Knight, Square, is_origin, leaps_at_least};

/// The numbers up to 9, stepping up by one or two, with every promise broken.
struct Careless;

impl Space for Careless {
    type State = i32;
    type Move = i32;

    fn moves(&self, number: &i32, visit: impl FnMut(i32)) {
        [1, 2].into_iter().filter(|step| number + step <= 9).for_each(visit);
    }

    fn apply(&self, number: &i32, step: &i32) -> i32 {
        number + step
    }

    fn undoes(&self, &step: &i32, &previous: &i32) -> bool {
        (step, previous) == (2, 2)
    }
}

impl Reversible for Careless {}

impl Symmetry for Careless {
    fn images(&self, number: &i32, mut visit: impl FnMut(i32)) {
        visit(9 - number);
    }
}

/// Forgets to change its estimate when it is updated.
struct Stale;

impl Heuristic<Knight> for Stale {
    type Memo = u64;

    fn estimate(&self, square: &Square) -> (u64, u64) {
        (leaps_at_least(square), leaps_at_least(square))
    }

    fn update(&self, &memo: &u64, _: &Square, _: &Square) -> (u64, u64) {
        (memo, memo)
    }
}

#[test]
fn a_sound_puzzle_passes_on_all_its_states() {
    let kit = Conformance::new(&Knight(4), (4, 3), is_origin);
    assert_eq!(kit.reversible().symmetry().heuristic(&leaps_at_least).check(), Ok(81));
}

#[test]
fn each_broken_promise_is_named() {
    let knight = || Conformance::new(&Knight(4), (4, 3), is_origin);
    let careless = |start| Conformance::new(&Careless, start, |_: &i32| false);
    for (verdict, expected) in [
        (careless(0).check(), "2 is said to undo 2 from 0, but leads to 4"),
        (careless(7).reversible().check(), "missing from the predecessors"),
        (careless(7).symmetry().check(), "7 and its image 2 have moves that do not match"),
        (
            Conformance::new(&Knight(4), (4, 3), |&square: &Square| square == (1, 0))
                .symmetry()
                .check(),
            "not both goals",
        ),
        (knight().heuristic(&|_: &Square| 1).check(), "not admissible"),
        (
            knight().heuristic(&|square: &Square| 2 * leaps_at_least(square)).check(),
            "not consistent",
        ),
        (knight().heuristic(&Stale).check(), "update of the heuristic differs"),
    ] {
        assert!(
            verdict.as_ref().is_err_and(|violation| violation.to_string().contains(expected)),
            "{verdict:?}"
        );
    }
}
