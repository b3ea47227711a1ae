//! The null-window search: does this position's margin reach `beta`?
//!
//! It is fail-soft negamax. A result of at least `beta` is a lower bound on the margin, and one below
//! `beta` is an upper bound. Each node looks at all its children, first by rule and then in the table,
//! before it searches any; most nodes end there.

use std::sync::Arc;

use unriddle_search::{Meter, Stop};

use super::children::{COLUMN_BITS, Children, Node, Survey};
use super::processor::{Expand, builds};
use super::table::{Evict, Interval, NEAR_CELLS, Stored, Table, Tables};
use super::team::Seat;
use crate::bitboard::Geometry;

/// The search is unwinding, for the reason in [`Worker::halt`].
pub(super) struct Halted;

/// Why a search unwinds.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Stopped(Stop),
    /// The job has grown large enough for more threads.
    NeedsHelp,
    /// Another thread has settled the node at this ply.
    Overtaken {
        ply: i64,
        margin: i64,
    },
}

/// One thread's search.
pub(super) struct Worker<'a, B: Stored, const LANES: usize> {
    pub(super) geometry: Geometry<B>,
    pub(super) expand: Expand<B, LANES>,
    /// The children of the node at each ply of the current path.
    plies: Vec<Children<B, LANES>>,
    near: &'a Table<B>,
    pub(super) far: Arc<Table<B>>,
    pub(super) tables: &'a Tables<B>,
    /// The most bytes that the far table may grow to.
    pub(super) ceiling: u64,
    pub(super) meter: &'a mut Meter,
    /// This thread's nodes, on the same scale as the meter's count of them.
    pub(super) nodes: u64,
    /// Counts that the meter and the far table have not yet been told.
    generated: u64,
    far_stores: u64,
    next_pause: u64,
    /// The node count at which to ask for more threads.
    pub(super) alone_until: u64,
    pub(super) seat: Seat<B>,
    pub(super) halt: Halt,
}

/// The columns in a set of them.
#[inline(always)]
fn columns<const LANES: usize>(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let column = (set != 0).then(|| set.trailing_zeros() as usize % LANES);
        set &= set.wrapping_sub(1);
        column
    })
}

impl<'a, B: Stored, const LANES: usize> Worker<'a, B, LANES> {
    /// Runs `work` with a worker that has borrowed a near table.
    pub(super) fn hire<T>(
        tables: &Tables<B>,
        ceiling: u64,
        meter: &mut Meter,
        work: impl FnOnce(&mut Worker<'_, B, LANES>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let near = tables.borrow_near(meter.memory())?;
        let mut worker = Worker {
            geometry: tables.geometry,
            expand: builds().next().expect("the portable build is always there"),
            plies: vec![Children::new(); tables.size.cells()],
            near: &near,
            far: tables.far(),
            tables,
            ceiling,
            nodes: meter.own_expanded(),
            meter,
            generated: 0,
            far_stores: 0,
            next_pause: 0,
            alone_until: u64::MAX,
            seat: Seat::alone(),
            halt: Halt::NeedsHelp,
        };
        let result = work(&mut worker);
        worker.hand_in_counts();
        tables.return_near(near);
        result
    }

    pub(super) fn search(&mut self, node: &Node<B>, beta: i64) -> Result<i64, Halted> {
        if self.nodes >= self.next_pause {
            self.pause()?;
        }
        let started = self.nodes;
        self.nodes += 1;

        // Bounds by rule. They are too cheap to be worth a table entry.
        let children = &mut self.plies[node.ply as usize];
        let mut survey = (self.expand)(&self.geometry, node, beta, children);
        self.generated += survey.count;
        if survey.assured >= beta {
            return Ok(survey.assured);
        }
        if survey.open == 0 {
            return Ok(survey.short);
        }

        let margin = match self.look_up_children(node.ply, beta, &mut survey) {
            Some(margin) => margin,
            None => self.search_children(node, beta, survey)?,
        };
        self.remember(node, beta, margin, self.nodes - started);
        Ok(margin)
    }

    /// Closes the children that the table shows to fall short, or finds one that reaches `beta`.
    #[inline(always)]
    fn look_up_children(&self, ply: i64, beta: i64, survey: &mut Survey) -> Option<i64> {
        let (table, keys) = (self.table(ply + 1), &self.plies[ply as usize].keys);
        if !self.is_near(ply + 1) {
            columns::<LANES>(survey.open).for_each(|column| table.prefetch(keys[column]));
        }
        for column in columns::<LANES>(survey.open) {
            let reply = table.find(keys[column]);
            let falls_short = -reply.least < beta;
            survey.assured = survey.assured.max(-reply.most);
            survey.short = survey.short.max(if falls_short { -reply.least } else { survey.short });
            survey.open ^= u64::from(falls_short) << column;
        }
        (survey.assured >= beta).then_some(survey.assured)
    }

    /// Searches the open children, highest rank first, until one reaches `beta`.
    #[inline(always)]
    fn search_children(
        &mut self,
        node: &Node<B>,
        beta: i64,
        survey: Survey,
    ) -> Result<i64, Halted> {
        let (mut best, mut open, mut deferred) = (survey.short, survey.open, 0);
        let mut may_defer = true;
        while open != 0 {
            let children = &self.plies[node.ply as usize];
            let rank = columns::<LANES>(open)
                .fold(i64::MIN, |top, column| top.max(children.ranks[column]));
            let column = (rank & ((1 << COLUMN_BITS) - 1)) as usize % LANES;
            let child = children.node(&self.geometry, node, column);
            let is_eldest = may_defer && open == survey.open;
            open ^= 1 << column;

            // The search of an elder sibling, or another thread, may have settled it since.
            let settled = if is_eldest {
                None
            } else {
                self.table(child.ply).find(child.key).settles(1 - beta)
            };
            let reply = match settled {
                Some(reply) => Some(reply),
                None if self.seat.shares(child.ply) => {
                    self.search_shared(&child, 1 - beta, may_defer && !is_eldest)?
                }
                None => Some(self.search(&child, 1 - beta)?),
            };
            match reply {
                Some(reply) if -reply >= beta => return Ok(-reply),
                Some(reply) => best = best.max(-reply),
                None => deferred |= 1 << column,
            }
            if open == 0 {
                (open, deferred, may_defer) = (deferred, 0, false);
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn remember(&mut self, node: &Node<B>, beta: i64, margin: i64, nodes: u64) {
        let known = if margin >= beta {
            Interval { least: margin, ..Interval::ANY }
        } else {
            Interval { most: margin, ..Interval::ANY }
        };
        if self.is_near(node.ply) {
            self.near.keep(node.key, known, 0, Evict::At(self.nodes as usize));
        } else {
            self.far_stores += 1;
            self.far.keep(node.key, known, (nodes | 1).ilog2().div_ceil(2), Evict::LeastWork);
        }
    }

    #[inline(always)]
    fn is_near(&self, ply: i64) -> bool {
        self.geometry.area - ply <= NEAR_CELLS
    }

    #[inline(always)]
    pub(super) fn table(&self, ply: i64) -> &Table<B> {
        if self.is_near(ply) { self.near } else { &self.far }
    }

    /// Passes the counts on, and says whether the far table is crowded.
    fn hand_in_counts(&mut self) -> bool {
        let expanded = self.nodes - self.meter.own_expanded();
        self.meter.record(expanded, std::mem::take(&mut self.generated));
        self.far.is_crowded_after(std::mem::take(&mut self.far_stores))
    }

    /// Everything that is done only once in many nodes.
    #[cold]
    fn pause(&mut self) -> Result<(), Halted> {
        self.halt = match self.refuel() {
            Err(stop) => Halt::Stopped(stop),
            Ok(()) if self.nodes >= self.alone_until => Halt::NeedsHelp,
            Ok(()) => match self.seat.overtaken(&self.far) {
                Some(halt) => halt,
                None => return Ok(()),
            },
        };
        Err(Halted)
    }

    fn refuel(&mut self) -> Result<(), Stop> {
        if self.hand_in_counts() {
            self.tables.grow(self.ceiling, self.meter)?;
            self.far = self.tables.far();
        }
        self.next_pause = self.nodes + self.meter.fuel()?;
        Ok(())
    }
}
