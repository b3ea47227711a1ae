//! The null-window search: does this position's margin reach `beta`?
//!
//! It is fail-soft negamax. A result of at least `beta` (a fail high) is a lower bound on the
//! margin, and one below `beta` (a fail low) is an upper bound. Before a node searches any child,
//! it bounds them all by static rules and then looks them all up in the transposition table. Most
//! nodes end there.

use std::sync::Arc;

use unriddle_search::{Meter, Stop};

use super::checkpoint::{Checkpoint, Moment};
use super::children::{ChildBounds, Children, Node, slots};
use super::cpu_dispatch::{Build, builds};
use super::move_ordering::Refutations;
use super::parallel::ParallelState;
use super::transposition::{ENDGAME_CELLS, Interval, Replacement, Table, TableKey, Tables};
use crate::bitboard::{Bits, Geometry};

/// This close to its horizon, a node's children are searched sooner than they are looked up.
const TABLELESS_STONES: i64 = 5;

/// The search is unwinding, for the reason in [`Worker::unwind_cause`].
pub(super) struct Unwinding;

/// Why a search unwinds.
#[derive(Clone, Copy)]
pub(super) enum UnwindCause {
    Stopped(Stop),
    /// The job has grown large enough for more threads.
    NeedsThreads,
    /// Another thread has settled the node at this ply.
    SettledElsewhere {
        ply: i64,
        margin: i64,
    },
}

/// How much of what a search proves is kept, and where.
#[derive(Clone, Copy)]
pub(super) struct Storage<'a> {
    /// The most bytes that the main table may grow to.
    pub(super) table_bytes: u64,
    pub(super) checkpoint: Option<&'a Checkpoint>,
}

/// One thread's search.
pub(super) struct Worker<'a, B: TableKey, const SLOTS: usize> {
    pub(super) geometry: Geometry<B>,
    pub(super) build: Build<B, SLOTS>,
    /// The children of the node at each ply of the current path.
    plies: Vec<Children<B, SLOTS>>,
    refutations: Refutations<B>,
    endgame_table: &'a Table<B>,
    pub(super) main_table: Arc<Table<B>>,
    pub(super) tables: &'a Tables<B>,
    pub(super) storage: Storage<'a>,
    pub(super) meter: &'a mut Meter,
    /// This thread's nodes, on the same scale as the meter's count of them.
    pub(super) nodes: u64,
    /// Counts that have not yet been passed on to the meter and the main table.
    generated: u64,
    main_stores: u64,
    next_poll: u64,
    /// The node count at which to ask for more threads.
    pub(super) parallel_from: u64,
    pub(super) parallel: ParallelState<B>,
    pub(super) unwind_cause: UnwindCause,
}

/// Enhanced transposition cutoffs: tightens `bounds` by what `table` knows of the open children.
#[inline(always)]
fn look_up<B: TableKey, const SLOTS: usize>(
    table: &Table<B>,
    keys: &[B; SLOTS],
    beta: i64,
    bounds: &mut ChildBounds,
) {
    for slot in slots::<SLOTS>(bounds.open) {
        let reply = table.find(keys[slot]);
        let fails_low = -reply.least < beta;
        bounds.lower = bounds.lower.max(-reply.most);
        bounds.fail_low =
            bounds.fail_low.max(if fails_low { -reply.least } else { bounds.fail_low });
        bounds.open ^= u64::from(fails_low) << slot;
    }
}

impl<'a, B: TableKey, const SLOTS: usize> Worker<'a, B, SLOTS> {
    /// Runs `work` with a new worker, which borrows an endgame table for that time.
    pub(super) fn run<T>(
        tables: &Tables<B>,
        storage: Storage<'_>,
        meter: &mut Meter,
        work: impl FnOnce(&mut Worker<'_, B, SLOTS>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let endgame_table = tables.borrow_endgame_table(meter.memory())?;
        let mut worker = Worker {
            geometry: tables.geometry,
            build: builds(&tables.geometry)[0],
            plies: vec![Children::new(); tables.size.cells()],
            endgame_table: &endgame_table,
            main_table: tables.main_table(),
            tables,
            storage,
            nodes: meter.own_expanded(),
            meter,
            generated: 0,
            main_stores: 0,
            next_poll: 0,
            refutations: Refutations::new(),
            parallel_from: u64::MAX,
            parallel: ParallelState::single_threaded(),
            unwind_cause: UnwindCause::NeedsThreads,
        };
        let result = work(&mut worker);
        worker.flush_counts();
        tables.return_endgame_table(endgame_table);
        result
    }

    #[inline(always)]
    pub(super) fn search(&mut self, node: &Node<B>, beta: i64) -> Result<i64, Unwinding> {
        (self.build)(self, node, beta)
    }

    /// The source of every [`Build`]. `USUAL` is what [`Geometry::is_usual`] says.
    #[inline(always)]
    pub(super) fn search_with<const LANES: usize, const USUAL: bool>(
        &mut self,
        node: &Node<B>,
        beta: i64,
    ) -> Result<i64, Unwinding> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        let started = self.nodes;
        self.nodes += 1;
        // Each stage makes its own copy, which then has only the masks that it needs.
        let geometry = || self.geometry.assuming(USUAL);
        let is_endgame = self.is_endgame(node.ply + 1);
        let table = if is_endgame { self.endgame_table } else { &self.main_table };
        let children = &mut self.plies[node.ply as usize];

        // The static bounds. They are too cheap to be worth a table entry.
        let mut bounds = children.bound::<LANES>(&geometry(), node, beta);
        self.generated += children.count as u64;
        if bounds.lower >= beta {
            return Ok(bounds.lower);
        }
        if bounds.open == 0 {
            return Ok(bounds.fail_low);
        }

        let has_keys = node.horizon(&self.geometry, beta) > TABLELESS_STONES;
        if has_keys {
            children.identify::<LANES>(&geometry(), node);
            slots::<SLOTS>(bounds.open).for_each(|slot| table.prefetch(children.keys[slot]));
        }
        // Ranking passes the time while the table's entries arrive. One open move needs no rank.
        if bounds.open.without_lowest().any() {
            children.rank::<LANES>(&geometry(), node, beta, self.refutations.of(node));
        }
        if has_keys {
            look_up(table, &children.keys, beta, &mut bounds);
        }
        let margin = match bounds.lower {
            lower if lower >= beta => lower,
            _ => self.search_children(node, beta, bounds, has_keys)?,
        };
        if node.key.any() {
            self.store(node, beta, margin, self.nodes - started);
        }
        Ok(margin)
    }

    /// Searches the open children, highest rank first, until one reaches `beta`.
    #[inline(always)]
    fn search_children(
        &mut self,
        node: &Node<B>,
        beta: i64,
        bounds: ChildBounds,
        has_keys: bool,
    ) -> Result<i64, Unwinding> {
        let (mut best, mut open, mut deferred) = (bounds.fail_low, bounds.open, 0);
        let mut may_defer = true;
        while open != 0 {
            let children = &self.plies[node.ply as usize];
            let slot = children.best(open);
            let mut child = children.node(node, slot);
            child.key = child.key.only_if(has_keys);
            let is_first = may_defer && open == bounds.open;
            open ^= 1 << slot;

            // The search of an earlier sibling, or another thread, may have settled it since.
            let settled = if is_first || !has_keys {
                None
            } else {
                self.table(child.ply).find(child.key).cutoff(1 - beta)
            };
            let reply = match settled {
                Some(reply) => Some(reply),
                None if has_keys && self.parallel.shares(child.ply) => {
                    self.search_shared(&child, 1 - beta, may_defer && !is_first)?
                }
                None => Some(self.search(&child, 1 - beta)?),
            };
            match reply {
                Some(reply) if -reply >= beta => {
                    if node.moves.without_lowest().any() {
                        self.refutations.record(node, child.last);
                    }
                    return Ok(-reply);
                }
                Some(reply) => best = best.max(-reply),
                None => deferred |= 1 << slot,
            }
            if open == 0 {
                (open, deferred, may_defer) = (deferred, 0, false);
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn store(&mut self, node: &Node<B>, beta: i64, margin: i64, nodes: u64) {
        let known = if margin >= beta {
            Interval { least: margin, ..Interval::ANY }
        } else {
            Interval { most: margin, ..Interval::ANY }
        };
        if self.is_endgame(node.ply) {
            self.endgame_table.store(node.key, known, 0, Replacement::At(self.nodes as usize));
        } else {
            self.main_stores += 1;
            let work = (nodes | 1).ilog2().div_ceil(2);
            self.main_table.store(node.key, known, work, Replacement::LeastWork);
            if let Some(checkpoint) = self.storage.checkpoint.filter(|it| it.wants(work)) {
                checkpoint.note(&self.geometry, node.stones, known, work);
            }
        }
    }

    #[inline(always)]
    fn is_endgame(&self, ply: i64) -> bool {
        self.geometry.area - ply <= ENDGAME_CELLS
    }

    #[inline(always)]
    pub(super) fn table(&self, ply: i64) -> &Table<B> {
        if self.is_endgame(ply) { self.endgame_table } else { &self.main_table }
    }

    /// Passes the counts on, and says whether the main table is crowded.
    fn flush_counts(&mut self) -> bool {
        let expanded = self.nodes - self.meter.own_expanded();
        self.storage.checkpoint.inspect(|it| it.count(expanded));
        self.meter.record(expanded, std::mem::take(&mut self.generated));
        self.main_table.is_crowded_after(std::mem::take(&mut self.main_stores))
    }

    /// The periodic work of a search. It checks the limits, grows the main table, saves a checkpoint,
    /// and unwinds if it is time for more threads or another thread has settled an ancestor.
    #[cold]
    fn poll(&mut self) -> Result<(), Unwinding> {
        self.unwind_cause = match self.renew_node_budget() {
            Err(stop) => UnwindCause::Stopped(stop),
            Ok(()) if self.nodes >= self.parallel_from => UnwindCause::NeedsThreads,
            Ok(()) => match self.parallel.settled_ancestor(&self.main_table) {
                Some(cause) => cause,
                None => return Ok(()),
            },
        };
        Err(Unwinding)
    }

    /// Counts a node that is expanded outside a search.
    pub(super) fn count_node(&mut self) -> Result<(), Stop> {
        if self.nodes >= self.next_poll {
            self.renew_node_budget()?;
        }
        self.nodes += 1;
        Ok(())
    }

    fn renew_node_budget(&mut self) -> Result<(), Stop> {
        if self.flush_counts() {
            self.tables.grow(self.storage.table_bytes, self.meter)?;
            self.main_table = self.tables.main_table();
        }
        self.storage.checkpoint.inspect(|it| it.save_if_due(Moment::Searching));
        self.next_poll = self.nodes + self.meter.fuel()?;
        Ok(())
    }
}
