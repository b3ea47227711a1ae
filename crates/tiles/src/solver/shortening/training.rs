//! Learns the [weights](super::weights) from the beam's own games, by learning to rank (Xu and Fern, 2007).
//!
//! A beam only compares boards of one layer, so it needs their order and not their distances. In each
//! round it solves some scrambled boards of one shape. In each layer, the board that led to the solution
//! is then set against a few *rivals* from that layer, and the weights descend the gradient of a softmax
//! loss that prefers it. Early rounds use a narrow beam, which is quick. Later ones use a wider, whose
//! choices are more like those of a real search.
//!
//! Most blocks are rare, so a block's weight is learned as a sum, whose other parts it shares with
//! blocks that look alike. Gradients are whole numbers and the rest is exactly rounded, so a seed gives
//! the same weights on every machine.

use std::iter::{once, successors};

use unriddle_search::{Meter, Random, Stop, parallel_map};

use super::beam::{Beam, Rules};
use super::weights::{self, BLANK, Block, TERMS, UNIT, WALL, Weights};
use crate::Metric;
use crate::solver::standard::{Position, Shape};

/// The beam's width, and the rounds at that width.
const COURSE: [(usize, usize); 4] = [(64, 2000), (256, 4000), (1024, 2400), (3072, 600)];
/// The cells of all the boards of a round.
const ROUND_CELLS: usize = 800;
/// The rows and columns of the rounds, in turn.
#[rustfmt::skip]
const SIZES: [(usize, usize); 20] = [
    (7, 7), (6, 6), (7, 7), (5, 5), (7, 7), (6, 6), (14, 14), (7, 7), (6, 6), (9, 3),
    (7, 7), (6, 6), (7, 7), (8, 8), (7, 7), (6, 6), (11, 11), (7, 7), (6, 6), (14, 4),
];
/// The blank's home is in the corner but for one round in so many. Most goals have it there, but a
/// search from the goal back may end anywhere.
const ROUNDS_PER_OTHER_HOME: usize = 6;
/// The rivals in each layer.
const RIVALS: usize = 4;
/// Each unit of evaluation multiplies a board's odds of leading to the solution by this.
const ODDS_PER_UNIT: f32 = 0.92;
/// A probability of 1, in a gradient.
const CERTAIN: f32 = 256.0;
/// A part moves by this, times its gradient, over the root of the sum of its squared gradients so far
/// (AdaGrad: Duchi and others, 2011). That sum begins above zero.
const RATE: f32 = 0.08;
const FIRST_SQUARES: f32 = 100.0;
/// The parts of a block's weight.
const PARTS: usize = 8;
/// The likeness that both kinds of block share, since a puzzle is as hard backwards as forwards.
const EITHER_KIND: u8 = 4;

/// The content of `weights.bin`.
pub fn train(seed: u64, meter: &mut Meter) -> Result<Vec<u8>, Stop> {
    let (mut learner, mut random) = (Learner::new(), Random::new(seed));
    let (mut mean, mut rounds) = (learner.parts.clone(), 0);
    for (width, count) in COURSE {
        for (rows, columns) in SIZES.into_iter().cycle().take(count) {
            rounds += 1;
            let is_corner = random.below(ROUNDS_PER_OTHER_HOME) > 0;
            let blank_home = if is_corner { 0 } else { random.below(rows * columns) };
            learner.round(Shape { rows, columns, blank_home }, width, &mut random, meter)?;
            // The mean of the latest rounds is steadier than the last alone.
            let share = 8.0 / (8 + rounds) as f32;
            for (mean, part) in mean.iter_mut().zip(&learner.parts) {
                *mean += share * (part - *mean);
            }
        }
    }
    learner.parts = mean;
    Ok(bytemuck::cast_vec(learner.stored()))
}

struct Learner {
    /// The [`weights::block_numbers`].
    numbers: Vec<u32>,
    /// For each kind of block and each number, the places of its parts.
    parts_of: [Vec<Option<[u32; PARTS]>>; 2],
    /// In moves: the terms, and then the blocks' parts.
    parts: Vec<f32>,
    /// For each, the sum of its squared gradients.
    squares: Vec<f32>,
    /// The odds of a board that is so many units behind the best. Past the end they are nil.
    odds: Vec<f32>,
}

/// By how much the loss falls as each weight of one shape rises.
struct Gradient {
    /// For each kind of block and each number.
    blocks: [Vec<i32>; 2],
    /// For each tile and then each cell.
    placements: Vec<i32>,
}

impl Learner {
    fn new() -> Self {
        let (numbers, count) = weights::block_numbers();
        let mut blocks = vec![[0; 4]; count];
        for (index, &number) in numbers.iter().enumerate() {
            blocks[number as usize] = weights::block(index);
        }
        let mut places = hashbrown::HashMap::new();
        let parts_of = [0, 1].map(|kind| {
            let mut place = |(likeness, block): (u8, Block)| {
                let next = (TERMS + places.len()) as u32;
                *places
                    .entry((
                        likeness,
                        (likeness != EITHER_KIND).then_some(kind),
                        numbers[weights::index(block)],
                    ))
                    .or_insert(next)
            };
            blocks.iter().map(|&block| Some(likenesses(block)?.map(&mut place))).collect()
        });
        let size = TERMS + places.len();
        Self {
            numbers,
            parts_of,
            parts: vec![0.0; size],
            squares: vec![FIRST_SQUARES; size],
            odds: successors(Some(1.0), |it| Some(it * ODDS_PER_UNIT)).take(128).collect(),
        }
    }

    /// The weights in the order of `weights.bin`.
    fn stored(&self) -> Vec<i8> {
        let sum = |places: [u32; PARTS]| places.iter().map(|&it| self.parts[it as usize]).sum();
        let blocks = self.parts_of.iter().flatten().map(|places| places.map_or(0.0, sum));
        let weights = blocks.chain(self.parts[..TERMS].iter().copied());
        weights.map(|moves| (moves * UNIT as f32).round() as i8).collect()
    }

    /// Plays some games with a beam of `width`, and takes one step of gradient descent.
    fn round(
        &mut self,
        shape: Shape,
        width: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let weights = &Weights::new(&self.stored(), &self.numbers);
        let (metric, most_moves) = (Metric::SingleTile, usize::MAX);
        let beam = Beam { weights, metric, width, is_paced: false, most_moves, seed: 0 };
        let rules = Rules::new(shape, &beam);
        let seeds = (0..ROUND_CELLS / shape.cells()).map(|_| random.below(1 << 30)).collect();
        let games = parallel_map(seeds, meter, |seed, meter| {
            self.game(shape, (&beam, &rules), &mut Random::new(seed as u64), meter)
        })?;
        self.descend(shape, &games);
        Ok(())
    }

    /// The gradient of one game. If the beam stalls, the way to its best board counts as the solution.
    fn game(
        &self,
        shape: Shape,
        (beam, rules): (&Beam<'_>, &Rules<'_>),
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Gradient, Stop> {
        let (evaluation, cells) = (&rules.evaluation, shape.cells());
        let mut position = scrambled(shape, random);
        let (mut leader, mut rivals) = (evaluation.board(&position), Vec::new());
        let size = leader.len();
        let sample = |layer: &[u8]| {
            for _ in 0..RIVALS {
                rivals.extend_from_slice(&layer[random.below(layer.len() / size) * size..][..size]);
            }
        };
        let moves = beam.search_by(&position, rules, sample, meter)?;

        let mut gradient = Gradient {
            blocks: [0, 1].map(|kind| vec![0; self.parts_of[kind].len()]),
            placements: vec![0; cells * cells],
        };
        for (&tile, rivals) in moves.iter().zip(rivals.chunks(RIVALS * size)) {
            let to = position.blank();
            position.play(&[tile]);
            evaluation.slide(&mut leader, position.blank(), to);
            let boards = once(&leader[..]).chain(rivals.chunks(size));
            let scores: Vec<i32> = boards.clone().map(|board| evaluation.of(board)).collect();
            for (board, slope) in boards.zip(self.slopes(&scores)) {
                for (cell, &tile) in board[..cells].iter().enumerate() {
                    gradient.placements[usize::from(tile) * cells + cell] += slope;
                }
                evaluation.each_block(board, |kind, index| {
                    gradient.blocks[kind][self.numbers[index] as usize] += slope;
                });
            }
        }
        Ok(gradient)
    }

    /// By how much the softmax loss falls as each of `scores` rises, if the first should be the least.
    /// They add up to zero, so what all the boards have in common is left alone.
    fn slopes(&self, scores: &[i32]) -> Vec<i32> {
        let least = scores.iter().copied().min().unwrap_or(0);
        let odds = |&score: &i32| self.odds.get((score - least) as usize).copied().unwrap_or(0.0);
        let total: f32 = scores.iter().map(odds).sum();
        let rivals = scores[1..].iter().map(|it| (CERTAIN * odds(it) / total).round() as i32);
        once(-rivals.clone().sum::<i32>()).chain(rivals).collect()
    }

    /// Moves each part along the summed gradient of the weights that it is in.
    fn descend(&mut self, shape: Shape, games: &[Gradient]) {
        let (mut slopes, cells) = (vec![0; self.parts.len()], shape.cells());
        for (kind, blocks) in self.parts_of.iter().enumerate() {
            for (number, places) in blocks.iter().enumerate() {
                let slope: i32 = games.iter().map(|game| game.blocks[kind][number]).sum();
                places.iter().flatten().for_each(|&place| slopes[place as usize] += slope);
            }
        }
        for index in 0..cells * cells {
            let slope: i32 = games.iter().map(|game| game.placements[index]).sum();
            let (terms, _) = weights::terms(shape, index / cells, index % cells);
            terms.for_each(|term| slopes[term] += slope);
        }
        for ((part, squares), slope) in self.parts.iter_mut().zip(&mut self.squares).zip(slopes) {
            let slope = slope as f32 / CERTAIN;
            *squares += slope * slope;
            *part += RATE * slope / squares.sqrt();
        }
    }
}

/// Ways to look at a block, each numbered: whole, twice; by the directions home, by which tiles are at home,
/// and as each of its four sides. A settled block has none, and so weighs nothing.
fn likenesses(block: Block) -> Option<[(u8, Block); PARTS]> {
    let home = weights::class([0, 0]);
    let directions = block.map(|class| weights::changed(class, |way| way.map(i32::signum)));
    let unsettled = block.map(|class| match class {
        BLANK => BLANK,
        _ if class == home || class == WALL => home,
        _ => WALL,
    });
    let side = |corners: [usize; 2]| {
        (3, std::array::from_fn(|it| if corners.contains(&it) { block[it] } else { WALL }))
    };
    let [top, left, right, bottom] = [[0, 1], [0, 2], [1, 3], [2, 3]].map(side);
    (unsettled != [home; 4]).then_some([
        (0, block),
        (EITHER_KIND, block),
        (1, directions),
        (2, unsettled),
        top,
        left,
        right,
        bottom,
    ])
}

/// The goal after a random walk, which may be short or long enough to shuffle it.
fn scrambled(shape: Shape, random: &mut Random) -> Position {
    let longest = shape.cells() * if random.below(4) == 0 { 16 } else { 6 * shape.cells() };
    let (mut position, steps) = (Position::goal(shape), shape.cells() + random.below(longest));
    position.follow((0..steps).map(|_| random.below(4) as u8));
    position
}
