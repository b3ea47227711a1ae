//! The orders in which a pattern's tiles can stand, read row by row, numbered lexicographically.
//! Order 0 is the goal's.

use unriddle_search::{MemoryBudget, Slab, Stop};

/// The most tiles in a pattern.
pub(super) const MAX_TILES: usize = 6;

/// How many orders `tiles` tiles have.
pub(super) const fn count(tiles: usize) -> usize {
    if tiles == 0 { 1 } else { tiles * count(tiles - 1) }
}

/// The number of the order in which these distinct items stand.
pub(super) fn rank(items: &[u8]) -> u16 {
    let digits = items.iter().enumerate().map(|(slot, item)| {
        (items.len() - slot, items[slot + 1..].iter().filter(|&later| later < item).count())
    });
    digits.fold(0, |rank, (base, digit)| rank * base + digit) as u16
}

fn unrank(mut rank: usize, tiles: usize) -> [u8; MAX_TILES] {
    let mut items = std::array::from_fn(|slot| slot as u8);
    for slot in 0..tiles {
        let weight = count(tiles - 1 - slot);
        items[slot..=slot + rank / weight].rotate_right(1);
        rank %= weight;
    }
    items
}

/// Where, in the table of [`rotations`], to find what becomes of each order when the tile in slot
/// `from` moves to slot `to`. It is 0 if the tile passes no other.
pub(super) fn rotation_start(tiles: usize, from: usize, to: usize) -> u16 {
    if from == to { 0 } else { ((from * tiles + to) * count(tiles)) as u16 }
}

/// The new order for each rotation and old order, where a tile passes fewer than `columns` others.
pub(super) fn rotations(
    tiles: usize,
    columns: usize,
    budget: &MemoryBudget,
) -> Result<Slab<u16>, Stop> {
    let mut table = Slab::zeroed(tiles * tiles * count(tiles), budget)?;
    for order in 0..count(tiles) {
        table[order] = order as u16;
        let before = unrank(order, tiles);
        for from in 0..tiles {
            let mut items = before;
            for to in from + 1..tiles.min(from + columns) {
                items.swap(to - 1, to);
                let after = rank(&items[..tiles]);
                table[usize::from(rotation_start(tiles, from, to)) + order] = after;
                table[usize::from(rotation_start(tiles, to, from) + after)] = order as u16;
            }
        }
    }
    Ok(table)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_are_numbered_as_a_dictionary_would() {
        let all: Vec<_> = (0..720).map(|order| unrank(order, 6)).collect();
        assert!(all.is_sorted_by(|earlier, later| earlier < later));
        assert!(all.iter().map(|items| rank(items)).eq(0..720));
    }
}
