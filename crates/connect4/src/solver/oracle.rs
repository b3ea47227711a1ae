//! A search that stays ready for many small questions, which are put without the cost of a [`Board`](crate::Board).

use unriddle_search::{Stop, sort};

use super::children::{Children, Node};
use super::search::Worker;
use super::transposition::TableKey;
use crate::bitboard::Stones;

/// A position is the stones of the side to move and of the other, with `rows + 1` bits for each column. The
/// side to move cannot win at once.
pub(crate) trait Oracle {
    /// The cells of the moves that do not lose at once, in the order of a search for `margin`.
    fn safe_moves(&mut self, position: [u128; 2], margin: i64) -> Result<Vec<u128>, Stop>;

    /// Whether the move to `cell` gets at least `margin`.
    fn reaches(&mut self, position: [u128; 2], cell: u128, margin: i64) -> Result<bool, Stop>;
}

impl<B: TableKey, const SLOTS: usize> Worker<'_, B, SLOTS> {
    fn node(&self, position: [u128; 2]) -> Result<Node<B>, i64> {
        let [own, other] = position.map(|cells| self.geometry.unpacked(cells));
        Node::root(&self.geometry, Stones { own, other })
    }
}

impl<B: TableKey, const SLOTS: usize> Oracle for Worker<'_, B, SLOTS> {
    fn safe_moves(&mut self, position: [u128; 2], margin: i64) -> Result<Vec<u128>, Stop> {
        self.count_node()?;
        let Ok(node) = self.node(position) else { return Ok(Vec::new()) };
        let mut children = Children::<B, SLOTS>::new();
        children.bound::<1>(&self.geometry, &node, margin);
        children.rank::<1>(&self.geometry, &node, margin, [B::zero(); 2]);
        let ranked =
            |slot: usize| (-children.ranks[slot], self.geometry.packed(children.cells[slot]));
        let mut moves: Vec<_> = (0..children.count).map(ranked).collect();
        sort(&mut moves);
        Ok(moves.into_iter().map(|(_, cell)| cell).collect())
    }

    fn reaches(&mut self, [own, other]: [u128; 2], cell: u128, margin: i64) -> Result<bool, Stop> {
        let reply = match self.node([other, own | cell]) {
            Ok(node) => match self.table(node.ply).find(node.key).cutoff(1 - margin) {
                Some(reply) => reply,
                None => self.probe(&node, 1 - margin)?,
            },
            Err(reply) => reply,
        };
        Ok(-reply >= margin)
    }
}
