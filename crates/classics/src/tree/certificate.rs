//! The certificate of a tree's value.

use serde_json::Value;
use unriddle_check::{self as check, Claim, Step};
use unriddle_search::Meter;
use unriddle_store::{Certificate, Uncertified};

use super::{Node, Side, Solution};

/// That the tree of `solution` has its value. The evidence is the principal variation.
pub fn certificate(solution: &Solution, meter: &mut Meter) -> Result<Certificate, Uncertified> {
    let Solution { tree, line, record } = solution;
    let stated = check::tree::Tree { root: json(tree.root()), max: tree.side() == Side::Max };
    let mut certificate =
        Certificate::new(check::Puzzle::Tree(stated), Claim::Value(record.root.value), meter)?;
    certificate.add_list(Step::Moves, line.iter().map(|&it| it as u64), meter).map(|()| certificate)
}

fn json(node: &Node) -> Value {
    match node {
        Node::Leaf(value) => (*value).into(),
        Node::Choice(children) => children.iter().map(json).collect(),
    }
}
