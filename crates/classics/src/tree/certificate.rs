//! The certificate of a tree's value.

use serde_json::value::RawValue;
use unriddle_check::{self as check, Claim, Step};
use unriddle_search::{Halt, Meter};
use unriddle_store::{Certificate, Uncertified};

use super::{Side, Solution};

/// That the tree of `solution` has its value. The evidence is the principal variation.
pub fn certificate(solution: &Solution, meter: &mut Meter) -> Result<Certificate, Uncertified> {
    let Solution { tree, line, record } = solution;
    let root = RawValue::from_string(tree.root().to_string())
        .map_err(|_| Halt::bug("a tree is no JSON"))?;
    let stated = check::tree::Tree { root, max: tree.side() == Side::Max };
    let mut certificate =
        Certificate::new(check::Puzzle::Tree(stated), Claim::Value(record.root.value), meter)?;
    certificate.add_list(Step::Moves, line.iter().map(|&it| it as u64), meter).map(|()| certificate)
}
