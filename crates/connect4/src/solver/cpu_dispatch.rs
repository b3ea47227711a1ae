//! Run-time dispatch to the widest vector instructions (SIMD) that the processor has.
//!
//! There is one source for the search. Compiled with vectors it works on four or eight children at
//! once; without them it visits them in turn.
#![allow(unsafe_code)]

use super::children::Node;
use super::search::{Unwinding, Worker};
use super::transposition::TableKey;
use crate::bitboard::Geometry;

/// A build of [`Worker::search`].
pub(super) type Build<B, const SLOTS: usize> =
    fn(&mut Worker<'_, B, SLOTS>, &Node<B>, i64) -> Result<i64, Unwinding>;

/// The builds for `geometry` that this processor can run, fastest first. The last is portable.
pub(super) fn builds<B: TableKey, const SLOTS: usize>(
    geometry: &Geometry<B>,
) -> Vec<Build<B, SLOTS>> {
    if geometry.is_usual() {
        builds_for::<B, SLOTS, true>()
    } else {
        builds_for::<B, SLOTS, false>()
    }
}

#[allow(clippy::vec_init_then_push, reason = "other processors have only the portable build")]
fn builds_for<B: TableKey, const SLOTS: usize, const USUAL: bool>() -> Vec<Build<B, SLOTS>> {
    let mut builds: Vec<Build<B, SLOTS>> = Vec::with_capacity(3);
    /// Adds a build with so many lanes, if the processor has all the listed features.
    #[cfg(all(target_arch = "x86_64", not(portable)))]
    macro_rules! add {
        ($lanes:literal, $($feature:tt),+) => {{
            $(#[target_feature(enable = $feature)])+
            fn special<B: TableKey, const SLOTS: usize, const USUAL: bool>(
                worker: &mut Worker<'_, B, SLOTS>,
                node: &Node<B>,
                beta: i64,
            ) -> Result<i64, Unwinding> {
                worker.search_with::<$lanes, USUAL>(node, beta)
            }
            if $(is_x86_feature_detected!($feature))&&+ {
                // SAFETY: each of the function's features has just been detected.
                builds.push(|worker, node, beta| unsafe {
                    special::<B, SLOTS, USUAL>(worker, node, beta)
                });
            }
        }};
    }
    // A board of 128 bits with an unusual shape is too rare to be worth two more builds.
    #[cfg(all(target_arch = "x86_64", not(portable)))]
    if const { size_of::<B>() == 8 || USUAL } {
        add!(
            8,
            "avx512f",
            "avx512vl",
            "avx512bw",
            "avx512dq",
            "avx512vpopcntdq",
            "avx512vbmi2",
            "bmi1",
            "bmi2",
            "popcnt"
        );
        add!(4, "avx2", "bmi1", "bmi2", "popcnt");
    }
    builds.push(|worker, node, beta| worker.search_with::<1, USUAL>(node, beta));
    builds
}
