//! How the beam judges a board. It is no lower bound, only a good guide.
//!
//! By Manhattan distance alone, a beam makes the easy moves first and is left with stragglers and
//! small tangles all over the board. So a tile costs more than in proportion to its distance, and more
//! the farther its home is from the blank's, which makes the board settle from the far corner inwards.
//! Two tiles that are in their home line in the wrong order cost extra. The weights were fitted on
//! random boards.

use crate::solver::standard::Shape;

pub(super) fn p(name: &str, default: f64) -> f64 { std::env::var(name).map_or(default, |it| it.parse().unwrap()) }

pub(super) struct Costs {
    shape: Shape,
    /// The row and column of each cell.
    places: Vec<[u8; 2]>,
    /// For each tile and then each cell.
    alone: Vec<u16>,
    /// Each tile's share of the cost of a conflict.
    conflict: Vec<u16>,
    pairs: Vec<[u8; 4]>,
    exits: Vec<[u8; 4]>,
}

impl Costs {
    pub(super) fn new(shape: Shape) -> Self {
        let cells = 0..shape.cells();
        let places: Vec<_> =
            cells.clone().map(|cell| [cell / shape.columns, cell % shape.columns].map(|it| it as u8)).collect();
        let gaps = |one: usize, other: usize| {
            [0, 1].map(|axis| f64::from(places[one][axis].abs_diff(places[other][axis])))
        };
        let (unit, away, square, straight, far, ring, conflict) = (16.0, p("AWAY", 0.0), p("SQUARE", 0.1), p("STRAIGHT", 0.0), p("FAR", 0.05), p("RING", 0.0), p("CONFLICT", 1.0));
        let (power, cross) = (p("POWER", 2.0), p("CONFAR", 1.0));
        let weight = |tile: usize| {
            let [down, across] = gaps(tile, shape.blank_home);
            1.0 + far * (down + across) + ring * down.max(across)
        };
        let cost = |tile: usize, cell: usize| {
            let [down, across] = gaps(tile, cell);
            let steps = down + across;
            let plain = steps + away * steps.min(1.0) + square * steps.powf(power) + straight * (down - across).abs();
            (unit * weight(tile) * plain).round() as u16
        };
        let alone = cells.clone().flat_map(|tile| cells.clone().map(move |cell| cost(tile, cell)));
        let share = |tile| if tile == shape.blank_home { 0 } else { (unit * conflict * weight(tile).powf(cross)) as u16 };
        let (pair, cap) = (p("PAIR", 0.1), p("CAP", 9.0));
        let strain = |one: usize, other: usize| [[-1.0, 0.0], [0.0, -1.0], [0.0, 1.0], [1.0, 0.0]].map(|step: [f64; 2]| {
            if one == shape.blank_home || other == shape.blank_home { return 0; }
            let off: f64 = [0, 1].map(|axis| (f64::from(places[other][axis]) - f64::from(places[one][axis]) - step[axis]).abs()).iter().sum();
            (unit * pair * off.min(cap) * (weight(one) + weight(other)) / 2.0).round() as u8
        });
        let pairs = cells.clone().flat_map(|one| cells.clone().map(move |other| strain(one, other))).collect();
        let exits = cells.clone().map(|cell| shape.neighbours(cell).map(|it| it.unwrap_or(cell) as u8)).collect();
        Self { pairs, exits, shape, alone: alone.collect(), conflict: cells.map(share).collect(), places }
    }

    /// The change in Manhattan distance when `tile` slides.
    #[inline]
    pub(super) fn step(&self, tile: u8, from: usize, to: usize) -> i16 {
        let costs = &self.alone[usize::from(tile) * self.places.len()..];
        if costs[to] < costs[from] { -1 } else { 1 }
    }

    /// The change in the score of `tiles` when the one in `from` slides.
    #[inline]
    pub(super) fn change(&self, tiles: &[u8], from: usize, to: usize) -> i32 {
        let tile = usize::from(tiles[from]);
        let costs = &self.alone[tile * self.places.len()..];
        let change = i32::from(costs[to]) - i32::from(costs[from]);
        let pairs = &self.pairs[tile * self.places.len()..];
        let strain = |cell: usize| (0..4).map(|way| { let other = usize::from(tiles[usize::from(self.exits[cell][way])]); if other == tile { 0 } else { i32::from(pairs[other][way]) } }).sum::<i32>();
        let change = change + strain(to) - strain(from);
        let axis = usize::from(from.abs_diff(to) == 1);
        let home = self.places[tile][axis];
        if home == self.places[to][axis] {
            change + self.conflicts(tiles, tile, to, axis)
        } else if home == self.places[from][axis] {
            change - self.conflicts(tiles, tile, from, axis)
        } else {
            change
        }
    }

    /// What `tile` in `cell` costs with the others of its home row (`axis` 0) or column.
    #[inline]
    fn conflicts(&self, tiles: &[u8], tile: usize, cell: usize, axis: usize) -> i32 {
        let Shape { rows, columns, blank_home } = self.shape;
        let line = self.places[tile][axis];
        let (first, stride, length) = match axis {
            0 => (usize::from(line) * columns, 1, columns),
            _ => (usize::from(line), columns, rows),
        };
        let mut sum = 0;
        for place in (0..length).map(|index| first + index * stride) {
            let other = usize::from(tiles[place]);
            let is_rival = (self.places[other][axis] == line) & (other != blank_home);
            let is_conflict = is_rival & ((place < cell) != (other < tile));
            sum += i32::from(is_conflict) * i32::from(self.conflict[tile] + self.conflict[other]);
        }
        sum
    }
}
