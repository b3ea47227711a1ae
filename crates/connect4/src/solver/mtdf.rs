//! The root driver, which narrows the bounds on a position's margin by a series of null-window
//! searches (*probes*).
//!
//! A probe for a quick win searches only as deep as that win lies, so it is cheap. Those come
//! first, out to half the empty cells. Then the probes start from a draw and follow each result, as
//! in Plaat's MTD(f).

use unriddle_search::Stop;

use super::children::Node;
use super::search::Worker;
use super::transposition::{Interval, TableKey};
use crate::value::win_with;

/// Quick wins are looked for no further ahead than this many stones, however large the board.
const QUICK_STONES: i64 = 18;

impl<B: TableKey, const SLOTS: usize> Worker<'_, B, SLOTS> {
    /// Narrows `known` until it is one margin, or lies at or beyond an end of `window`. After a stop
    /// it holds what had been proved.
    pub(super) fn narrow(
        &mut self,
        root: &Node<B>,
        window: Interval,
        known: &mut Interval,
    ) -> Result<(), Stop> {
        let area = self.geometry.area;
        let win_in = |stones: i64| win_with(root.ply + stones, area);
        let remembered = self.table(root.ply).find(root.key);
        known.least = known.least.max(remembered.least);
        known.most = known.most.min(remembered.most);
        // The values of `beta` that would tell something new and wanted.
        let useful =
            |known: &Interval| known.least.max(window.least) + 1..=known.most.min(window.most);

        // A quick win also answers a question that does not ask for one, so half of them are tried for any.
        let reach = ((area - root.ply) / 2).min(QUICK_STONES);
        for stones in (4..=reach).step_by(2) {
            for beta in [win_in(stones + 1), 1 - win_in(stones)] {
                let is_open = (known.least + 1..=known.most).contains(&beta);
                let is_cheap = 2 * stones <= reach && is_open && !useful(known).is_empty();
                if is_cheap || useful(known).contains(&beta) {
                    self.narrow_at(root, beta, known)?;
                }
            }
        }
        let mut guess = 1;
        while !useful(known).is_empty() {
            let (lowest, highest) = useful(known).into_inner();
            guess = self.narrow_at(root, guess.clamp(lowest, highest), known)?;
        }
        Ok(())
    }

    /// Probes at `beta`, narrows `known` by the result, and returns it.
    fn narrow_at(&mut self, root: &Node<B>, beta: i64, known: &mut Interval) -> Result<i64, Stop> {
        let candidates = known.most - known.least + 1;
        self.meter.stage(format_args!("{candidates} scores still possible"));
        let margin = self.probe(root, beta)?;
        if margin >= beta {
            known.least = margin;
        } else {
            known.most = margin;
        }
        Ok(margin)
    }
}
