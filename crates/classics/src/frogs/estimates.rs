//! Heuristics. Each counts something that is 0 at the goal and that one move changes by at most 1. So
//! each is consistent, and never too high.

use super::Piece;
use super::line::{Line, Words};

type Estimate<W> = fn(&Line<W>) -> u64;

/// By name, the default first.
pub(super) fn heuristics<W: Words>() -> [(&'static str, Estimate<W>); 3] {
    [("distance", distance), ("crossings", crossings), ("misplaced", misplaced)]
}

/// Half the holes that the pieces still have to travel, rounded up. Pieces of one kind are alike, so
/// the least travel takes them to their final holes in order. A move carries one piece at most two holes.
fn distance(row: &Line<impl Words>) -> u64 {
    // The next final hole of a frog, and of a toad.
    let mut ends = [0, row.frogs() + 1];
    let travel = (0..row.holes()).filter_map(|hole| {
        let end = &mut ends[usize::from(row.piece(hole)? == Piece::Toad)];
        *end += 1;
        Some(hole.abs_diff(*end - 1) as u64)
    });
    travel.sum::<u64>().div_ceil(2)
}

/// The pairs of a toad and a frog to its right. Only a jump of one over the other parts such a pair.
fn crossings(row: &Line<impl Words>) -> u64 {
    let pieces = (0..row.holes()).filter_map(|hole| row.piece(hole));
    let count = |(toads, pairs), piece| {
        if piece == Piece::Toad { (toads + 1, pairs) } else { (toads, pairs + toads) }
    };
    pieces.fold((0, 0), count).1
}

/// The pieces that are not on their final side. Each must move.
fn misplaced(row: &Line<impl Words>) -> u64 {
    let last_gap = row.frogs();
    let is_misplaced = |&hole: &usize| match row.piece(hole) {
        Some(Piece::Toad) => hole <= last_gap,
        Some(Piece::Frog) => hole >= last_gap,
        None => false,
    };
    (0..row.holes()).filter(is_misplaced).count() as u64
}

#[cfg(test)]
mod tests {
    use unriddle_search::Conformance;
    use unriddle_text::Span;

    use super::*;
    use crate::frogs::notation::row;
    use crate::frogs::{Frogs, Row};

    #[test]
    fn the_rules_and_every_heuristic_conform_on_the_whole_space() {
        for (is_forward_only, states) in [(false, 2772), (true, 476)] {
            let frogs = Frogs::new(5).unwrap().with_forward_only(is_forward_only);
            let kit = Conformance::new(&frogs, frogs.start(), |row: &Row| *row == frogs.goal())
                .reversible()
                .symmetry();
            assert_eq!(
                heuristics()
                    .into_iter()
                    .fold(kit, |kit, (_, estimate)| kit.heuristic(&|row: &Row| estimate(&row.0)))
                    .check(),
                Ok(states)
            );
        }
    }

    #[test]
    fn every_heuristic_conforms_with_unequal_numbers() {
        for (start, states) in [("TT_TFFFFF", 9 * 56), ("FTTTT_", 6 * 5), ("T_TT", 4)] {
            let (rules, start) = (Frogs::new(1).unwrap(), row(Span::new(start, 1)).unwrap());
            let goal = Row(start.0.goal());
            let kit = Conformance::new(&rules, start, |row: &Row| *row == goal).reversible();
            let kit = heuristics()
                .into_iter()
                .fold(kit, |kit, (_, estimate)| kit.heuristic(&|row: &Row| estimate(&row.0)));
            assert_eq!(kit.check(), Ok(states));
        }
    }

    #[test]
    fn the_start_has_the_estimates_worked_by_hand() {
        assert_eq!(
            heuristics().map(|(_, estimate)| estimate(&Frogs::new(3).unwrap().start().0)),
            [12, 9, 6]
        );
    }
}
