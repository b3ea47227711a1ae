//! Playouts: games played a jump at a time, greedily by the [`Rules`] or at random. Nothing here
//! looks further ahead than the next position.

use unriddle_search::Random;

use super::Rules;
use crate::shape::MAX_HOLES;
use crate::solver::bits::Bits;
use crate::solver::layout::{Layout, Step};
use crate::{Board, Jump};

/// A jump's place among the shape's directed triples.
pub type JumpNumber = u16;

/// Legal jumps from some start, and the position that they lead to.
#[derive(Clone, Debug)]
pub struct Play<B> {
    jumps: [JumpNumber; MAX_HOLES],
    length: usize,
    pub position: B,
}

impl<B> Play<B> {
    pub fn jumps(&self) -> &[JumpNumber] {
        &self.jumps[..self.length]
    }
}

/// How jumps are chosen.
#[derive(Clone, Copy)]
pub struct Policy {
    pub rules: Rules,
    /// The chance that a jump follows the rules. The others are drawn evenly from the legal ones.
    pub guidance: f64,
}

impl Policy {
    pub fn random() -> Self {
        Self { rules: Rules::default(), guidance: 0.0 }
    }
}

/// Plays games on one shape, with the tables that the rules need.
pub struct Player<'a, B> {
    pub layout: Layout<'a, B>,
    /// For each jump, the pegs that it lifts.
    lifted: Vec<B>,
    /// The holes that nothing can jump over.
    corners: B,
    /// Where each bit's hole lies, across and down.
    places: [[f64; 2]; MAX_HOLES],
    /// A game is over once it is down to this many pegs.
    last_pegs: u32,
}

impl<'a, B: Bits> Player<'a, B> {
    pub fn new(board: &'a Board, last_pegs: usize) -> Self {
        let (layout, shape) = (Layout::<B>::new(board.shape()), board.shape());
        let bits = |holes: &[usize]| B::from_ones(holes.iter().map(|&hole| layout.bit(hole)));
        let middles: Vec<usize> = shape.triples().iter().map(|triple| triple[1]).collect();
        let mut places = [[0.0; 2]; MAX_HOLES];
        for (index, hole) in shape.holes().iter().enumerate() {
            let (row, column) = (f64::from(hole.row()), f64::from(hole.column()));
            places[layout.bit(index) as usize] = if board.is_triangle() {
                [column - row / 2.0, row * 0.75_f64.sqrt()]
            } else {
                [column, row]
            };
        }
        Self {
            lifted: shape.directed_triples().map(|triple| bits(&triple[..2])).collect(),
            corners: layout.complement(bits(&middles)),
            places,
            last_pegs: last_pegs as u32,
            layout,
        }
    }

    pub fn begin(&self, position: B) -> Play<B> {
        Play { jumps: [0; _], length: 0, position }
    }

    #[inline]
    pub fn is_legal(&self, position: B, jump: JumpNumber) -> bool {
        let holes = self.layout.triples()[usize::from(jump / 2)];
        position & holes == self.lifted[usize::from(jump)] && position.count() > self.last_pegs
    }

    /// Makes a legal jump.
    #[inline]
    pub fn make(&self, play: &mut Play<B>, jump: JumpNumber) {
        play.position = play.position ^ self.layout.triples()[usize::from(jump / 2)];
        play.jumps[play.length] = jump;
        play.length += 1;
    }

    /// Goes on until no jump is left. Each of `preferred` is made in its turn if it is legal then, and is
    /// replaced if not.
    pub fn finish(
        &self,
        play: &mut Play<B>,
        preferred: &[JumpNumber],
        policy: Policy,
        random: &mut Random,
    ) {
        let mut preferred = preferred.iter().copied();
        while let Some(jump) = preferred
            .next()
            .filter(|&jump| self.is_legal(play.position, jump))
            .or_else(|| self.choose(play.position, None, policy, random))
        {
            self.make(play, jump);
        }
    }

    /// A whole game from `start`.
    pub fn game(&self, start: B, policy: Policy, random: &mut Random) -> Play<B> {
        let mut play = self.begin(start);
        self.finish(&mut play, &[], policy, random);
        play
    }

    /// A legal jump other than `barred`, if there is one. Chance decides among the equally good.
    pub fn choose(
        &self,
        position: B,
        barred: Option<JumpNumber>,
        policy: Policy,
        random: &mut Random,
    ) -> Option<JumpNumber> {
        /// Scores that differ by less are equal but for rounding.
        const TIE: f64 = 1e-9;
        if position.count() <= self.last_pegs {
            return None;
        }
        let sum = random.chance(policy.guidance).then(|| self.sum_of_places(position));
        let (mut best, mut chosen, mut ties) = (f64::NEG_INFINITY, None, 0);
        self.layout.steps(position, position, |step| {
            let jump = (2 * step.triple + usize::from(step.is_backwards)) as JumpNumber;
            let score = sum.map_or(0.0, |sum| self.score(step, sum, &policy.rules));
            if Some(jump) != barred && score > best - TIE {
                (best, ties) = if score > best + TIE { (score, 1) } else { (best, ties + 1) };
                if ties == 1 || random.below(ties) == 0 {
                    chosen = Some(jump);
                }
            }
        });
        chosen
    }

    fn sum_of_places(&self, position: B) -> [f64; 2] {
        let places = position.ones().map(|bit| self.places[bit as usize]);
        places.fold([0.0; 2], |sum, place| [sum[0] + place[0], sum[1] + place[1]])
    }

    /// The weighted rules after `step`, less a part that is the same for all its siblings. `sum` is that
    /// of the places of the pegs before it.
    #[inline(always)]
    fn score(&self, step: Step<B>, sum: [f64; 2], rules: &Rules) -> f64 {
        /// Brings compactness to the scale of the other rules, which a jump changes by one or two.
        const SPREAD_SCALE: f64 = 0.25;
        let [from, to] = self.layout.ends(step).map(|bit| self.places[bit as usize]);
        // The pegs' squared distances from their middle are their squares less their sum's square over
        // their number.
        let spread = |axis: usize| {
            let (from, to) = (from[axis], to[axis]);
            let over = from.midpoint(to);
            let sum = sum[axis] + to - from - over;
            to * to - from * from - over * over - sum * sum / f64::from(step.child.count())
        };
        let measures = [
            self.layout.mobility(step.child).into(),
            self.layout.isolated(step.child).count().into(),
            (step.child & self.corners).count().into(),
            -SPREAD_SCALE * (spread(0) + spread(1)),
        ];
        measures
            .into_iter()
            .zip(rules.weights)
            .map(|(measure, weight): (f64, f64)| measure * weight)
            .sum()
    }

    /// The jumps of `play` by the names of their holes.
    pub fn named(&self, play: &Play<B>) -> Vec<Jump> {
        play.jumps().iter().map(|&jump| self.name(jump)).collect()
    }

    /// The play of `jumps`, which are legal from `start`.
    pub fn numbered(&self, start: B, jumps: &[Jump]) -> Play<B> {
        let (mut play, all) = (self.begin(start), 0..self.lifted.len() as JumpNumber);
        let number = |&jump: &Jump| all.clone().find(|&number| self.name(number) == jump);
        jumps.iter().filter_map(number).for_each(|jump| self.make(&mut play, jump));
        play
    }

    fn name(&self, jump: JumpNumber) -> Jump {
        let shape = self.layout.shape();
        let [first, _, last] =
            shape.triples()[usize::from(jump / 2)].map(|hole| shape.holes()[hole]);
        if jump.is_multiple_of(2) { Jump::new(first, last) } else { Jump::new(last, first) }
    }
}
