//! Game trees: two sides choose in turn, one the highest value and the other the lowest.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Claim, Evidence, Fault, expect, index, unsuited_claim};

/// The most moves from the root to a leaf.
const MOST_DEPTH: usize = 64;

/// A tree that is written out whole.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    /// A leaf is a number, and any other node is the list of its children. It stays text, which takes far less room.
    pub root: Box<RawValue>,
    /// Whether the side that chooses at the root takes the highest value.
    pub max: bool,
}

fn children(node: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(node.get()).unwrap_or_default()
}

impl Tree {
    /// The evidence is the moves to a leaf of that value.
    pub(crate) fn check(&self, claim: &Claim, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let &Claim::Value(value) = claim else { return Err(unsuited_claim()) };
        let (mut node, found) = (&*self.root, self.minimax(&self.root, 0, evidence)?);
        evidence.replay(&mut |number| {
            let children = children(node);
            index(number, children.len(), "move").map(|index| node = children[index])
        })?;
        require!(found == value, "minimax gives {found}");
        require!(node.get().parse() == Ok(value), "the moves do not end at a leaf of that value");
        Ok(())
    }

    fn minimax(
        &self,
        node: &RawValue,
        depth: usize,
        evidence: &mut Evidence<'_>,
    ) -> Result<f64, Fault> {
        evidence.work(node.get().len())?;
        let better = if self.max == depth.is_multiple_of(2) { f64::max } else { f64::min };
        // Both functions pass over a NaN, which is thus left only by what is no number and has no children.
        let mut value = node.get().parse().unwrap_or(f64::NAN);
        for child in children(node) {
            expect(depth < MOST_DEPTH, "a tree of up to 64 moves")?;
            value = better(value, self.minimax(child, depth + 1, evidence)?);
        }
        expect(value.is_finite(), "nested lists of numbers, of which none is empty").map(|()| value)
    }
}
