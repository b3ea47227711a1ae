//! Game trees: two sides choose in turn, one the highest value and the other the lowest.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Claim, Evidence, Fault, expect, index, unsuited_claim};

/// A tree that is written out whole.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    /// A leaf is a number, and any other node is the list of its children.
    pub root: Value,
    /// Whether the side that chooses at the root takes the highest value.
    pub max: bool,
}

/// The minimax value of `node`, unless it is no tree. The parser's own limit bounds the depth.
fn minimax(node: &Value, is_max: bool) -> Option<f64> {
    let Value::Array(children) = node else { return node.as_f64() };
    let values: Vec<f64> = children.iter().map(|it| minimax(it, !is_max)).collect::<Option<_>>()?;
    values.into_iter().reduce(if is_max { f64::max } else { f64::min })
}

impl Tree {
    /// The evidence is the moves to a leaf of that value.
    pub(crate) fn check(&self, claim: &Claim, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let &Claim::Value(value) = claim else { return Err(unsuited_claim()) };
        let (mut node, found) = (&self.root, minimax(&self.root, self.max));
        expect(found.is_some(), "nested lists of numbers, of which none is empty")?;
        evidence.replay(&mut |number| {
            let children = node.as_array().map_or(&[][..], Vec::as_slice);
            node = &children[index(number, children.len(), "move")?];
            Ok(())
        })?;
        require!(found == Some(value), "minimax gives another value");
        require!(node.as_f64() == Some(value), "the moves do not end at a leaf of that value");
        Ok(())
    }
}
