//! Subgoal schedules.

use unriddle_search::{
    BreadthFirst, Goal, Limits, Outcome, Search, Space, Stop, Subgoal, Subgoals,
};

/// Three dials of ten digits. A move turns one dial, and those after it, up by one.
struct Lock;

impl Space for Lock {
    type State = [u8; 3];
    type Move = usize;

    fn moves(&self, _: &[u8; 3], visit: impl FnMut(usize)) {
        (0..3).for_each(visit);
    }

    fn apply(&self, dials: &[u8; 3], &first: &usize) -> [u8; 3] {
        std::array::from_fn(|dial| (dials[dial] + u8::from(dial >= first)) % 10)
    }
}

/// Brings one dial to 0, seeing only that dial and making only one kind of move.
struct Zero {
    dial: usize,
    with_move: usize,
}

impl Space for Zero {
    type State = u8;
    type Move = usize;

    fn moves(&self, _: &u8, mut visit: impl FnMut(usize)) {
        visit(self.with_move);
    }

    fn apply(&self, digit: &u8, &first: &usize) -> u8 {
        (digit + u8::from(self.dial >= first)) % 10
    }
}

impl Goal<u8> for Zero {
    fn is_reached(&self, &digit: &u8) -> bool {
        digit == 0
    }
}

impl Subgoal<Lock> for Zero {
    fn view(&self, dials: &[u8; 3]) -> u8 {
        dials[self.dial]
    }
}

#[test]
fn each_stage_starts_where_the_last_ended() {
    let schedule = [0, 1, 2].map(|dial| Zero { dial, with_move: dial });
    let report =
        Subgoals::new(BreadthFirst::new()).search(&Lock, [7, 2, 2], &schedule).run(&Limits::new());
    let staged = report.solution().unwrap();
    assert_eq!(staged.stages().iter().map(|stage| stage.length).collect::<Vec<_>>(), [3, 5, 0]);
    assert_eq!(
        (staged.path().states()[3], *staged.path().end(), report.stats().expanded),
        ([0, 5, 5], [0; 3], 8)
    );
}

#[test]
fn a_dead_end_gives_up_and_shows_which_stage_it_was() {
    let schedule = [Zero { dial: 0, with_move: 0 }, Zero { dial: 1, with_move: 2 }];
    let report =
        Subgoals::new(BreadthFirst::new()).search(&Lock, [7, 2, 2], &schedule).run(&Limits::new());
    let Outcome::Stopped { reason: Stop::GaveUp, best: Some(staged) } = report.outcome() else {
        panic!("{report:?}")
    };
    assert_eq!((staged.stages().len(), *staged.path().end()), (1, [0, 5, 5]));
}
