//! The plain rules. Every answer of the solver is replayed here before it is returned.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use unriddle_text::{InputError, Span};

use crate::shape::{Lattice, Shape};
use crate::{Goal, Hole, Jump};

/// A peg solitaire board: holes, some of which hold pegs.
///
/// It is written as rows of `O` (peg), `_` (hole) and `X` (no hole) with `/` between them, and
/// reads back the same.
#[derive(Clone)]
pub struct Board {
    shape: Arc<Shape>,
    pegs: Pegs,
    /// The goal that an unchanged preset has by tradition, or that a board's text names. It plays no part in
    /// comparing boards.
    usual_goal: Option<Arc<Goal>>,
}

/// A bit for each hole. Only a long line spills into `rest`, so other boards copy without
/// allocating.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pegs {
    first: u128,
    rest: Box<[u128]>,
}

impl Pegs {
    const WORD: usize = u128::BITS as usize;

    fn none(holes: usize) -> Self {
        Self { first: 0, rest: vec![0; holes.saturating_sub(1) / Self::WORD].into() }
    }

    fn contains(&self, index: usize) -> bool {
        let word = (index / Self::WORD).checked_sub(1).map_or(self.first, |it| self.rest[it]);
        word >> (index % Self::WORD) & 1 == 1
    }

    fn toggle(&mut self, index: usize) {
        let word = match (index / Self::WORD).checked_sub(1) {
            Some(later) => &mut self.rest[later],
            None => &mut self.first,
        };
        *word ^= 1 << (index % Self::WORD);
    }

    fn count(&self) -> usize {
        self.rest.iter().chain([&self.first]).map(|word| word.count_ones() as usize).sum()
    }
}

impl Board {
    /// The board of `cells`: each hole in reading order, and whether it holds a peg.
    pub(crate) fn new(lattice: Lattice, cells: &[(Hole, bool)]) -> Self {
        let shape = Shape::new(lattice, cells.iter().map(|&(hole, _)| hole).collect());
        Self::on_shape(Arc::new(shape), |index| cells[index].1)
    }

    fn on_shape(shape: Arc<Shape>, has_peg: impl Fn(usize) -> bool) -> Self {
        let mut pegs = Pegs::none(shape.holes().len());
        (0..shape.holes().len()).filter(|&it| has_peg(it)).for_each(|it| pegs.toggle(it));
        Self { shape, pegs, usual_goal: None }
    }

    /// The same holes, with pegs at the indices that `has_peg` picks.
    pub(crate) fn with_pegs(&self, has_peg: impl Fn(usize) -> bool) -> Self {
        Self::on_shape(Arc::clone(&self.shape), has_peg)
    }

    /// The same holes, with one peg, at the index `hole`.
    pub(crate) fn with_lone_peg(&self, hole: usize) -> Self {
        self.with_pegs(|index| index == hole)
    }

    pub(crate) fn with_usual_goal(self, goal: Goal) -> Self {
        Self { usual_goal: Some(Arc::new(goal)), ..self }
    }

    /// The same holes, all filled but the one named, such as `d4`. A triangle's holes also have numbers,
    /// from 1 in reading order.
    pub fn with_vacancy(&self, name: &str) -> Result<Self, InputError> {
        let hole = self.numbered_hole(name).unwrap_or_else(|| name.parse())?;
        let vacancy = self.locate(hole, "vacancy")?;
        Ok(self.with_pegs(|index| index != vacancy))
    }

    /// The hole that `text` numbers; `None` unless it is a number and this is a triangle.
    pub(crate) fn numbered_hole(&self, text: &str) -> Option<Result<Hole, InputError>> {
        let digits = Span::new(text.trim(), 1).without_decimals().as_str();
        let number =
            digits.parse::<usize>().ok().filter(|_| self.is_triangle() && digits.len() <= 3)?;
        let rows = self.shape.rows();
        let mut holes =
            (0..rows).flat_map(|row| (0..=row).map(move |column| Hole::new(row, column)));
        Some(number.checked_sub(1).and_then(|index| holes.nth(index)).ok_or_else(|| {
            let last = rows * (rows + 1) / 2;
            InputError::new(format!(
                "found hole {number}; expected a number from 1, the apex, to {last}"
            ))
        }))
    }

    /// The index of a hole that the user gave in the role of `what`.
    pub(crate) fn locate(&self, hole: Hole, what: &str) -> Result<usize, InputError> {
        self.shape.index_of(hole).ok_or_else(|| {
            let (first, last) = (self.holes()[0], self.holes()[self.holes().len() - 1]);
            InputError::new(format!(
                "found the {what} {hole}, where the board has no hole; \
                 expected one of its holes, which run from {first} to {last}"
            ))
        })
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

    pub(crate) fn usual_goal(&self) -> Option<&Goal> {
        self.usual_goal.as_deref()
    }

    /// Every hole, filled or not, in reading order.
    pub fn holes(&self) -> &[Hole] {
        self.shape.holes()
    }

    /// Whether pegs jump in six directions, and not only along rows and columns.
    pub fn is_triangle(&self) -> bool {
        self.shape.lattice() == Lattice::Triangular
    }

    /// Whether `hole` is on the board and holds a peg.
    pub fn has_peg(&self, hole: Hole) -> bool {
        self.cell(hole) == Some(true)
    }

    /// Whether `hole` holds a peg; `None` off the board.
    pub(crate) fn cell(&self, hole: Hole) -> Option<bool> {
        self.shape.index_of(hole).map(|index| self.has_peg_at(index))
    }

    pub(crate) fn has_peg_at(&self, index: usize) -> bool {
        self.pegs.contains(index)
    }

    pub(crate) fn peg_indices(&self) -> impl Iterator<Item = usize> {
        (0..self.holes().len()).filter(|&index| self.has_peg_at(index))
    }

    /// The holes that hold pegs, in reading order.
    pub fn pegs(&self) -> impl Iterator<Item = Hole> {
        self.peg_indices().map(|index| self.holes()[index])
    }

    /// How many pegs there are.
    pub fn peg_count(&self) -> usize {
        self.pegs.count()
    }

    /// The jumps that are legal now.
    pub fn jumps(&self) -> impl Iterator<Item = Jump> {
        let legal = self.shape.directed_triples().filter(|&it| self.allows(it));
        legal.map(|[from, _, to]| Jump::new(self.holes()[from], self.holes()[to]))
    }

    /// The board after each legal jump.
    pub(crate) fn children(&self) -> impl Iterator<Item = Self> {
        self.jumps().filter_map(|jump| {
            let mut child = self.clone();
            child.play(jump).ok().map(|()| child)
        })
    }

    /// Fills the empty ones among the holes of `jump`, and empties the others. That makes a legal jump,
    /// or takes it back.
    pub(crate) fn toggle(&mut self, jump: Jump) {
        let holes = [jump.from(), jump.over(), jump.to()].map(|hole| self.shape.index_of(hole));
        holes.into_iter().flatten().for_each(|index| self.pegs.toggle(index));
    }

    fn allows(&self, [from, over, to]: [usize; 3]) -> bool {
        self.has_peg_at(from) && self.has_peg_at(over) && !self.has_peg_at(to)
    }

    /// Makes `jump`. An illegal one leaves the board as it was.
    pub fn play(&mut self, jump: Jump) -> Result<(), IllegalJump> {
        let is_straight = self.shape.lattice().is_straight(jump.to().offset_from(jump.from()), 2);
        let illegal = |flaw| IllegalJump { jump, flaw };
        let locate = |hole| self.shape.index_of(hole).ok_or(illegal(Flaw::NoHole(hole)));
        let (from, to) = (locate(jump.from())?, locate(jump.to())?);
        if from == to {
            return Err(illegal(Flaw::Nowhere));
        }
        if !is_straight {
            return Err(illegal(Flaw::Crooked));
        }
        let over = locate(jump.over())?;
        match [from, over, to].map(|index| self.has_peg_at(index)) {
            [false, ..] => Err(illegal(Flaw::NoPeg)),
            [_, false, _] => Err(illegal(Flaw::NothingToJump)),
            [.., true] => Err(illegal(Flaw::Occupied)),
            _ => {
                [from, over, to].into_iter().for_each(|index| self.pegs.toggle(index));
                self.usual_goal = None;
                Ok(())
            }
        }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.pegs == other.pegs && self.shape == other.shape
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.pegs.hash(hasher);
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Board({self})")
    }
}

/// A jump that the rules do not allow on the board where it was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalJump {
    jump: Jump,
    flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    NoHole(Hole),
    Nowhere,
    Crooked,
    NoPeg,
    NothingToJump,
    Occupied,
}

impl fmt::Display for IllegalJump {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { jump, flaw } = *self;
        write!(formatter, "{jump} is illegal: ")?;
        match flaw {
            Flaw::NoHole(hole) => write!(formatter, "the board has no hole at {hole}"),
            Flaw::Nowhere => formatter.write_str("the peg lands in no other hole of the board"),
            Flaw::Crooked => formatter.write_str("a peg lands two holes away, in a straight line"),
            Flaw::NoPeg => write!(formatter, "there is no peg at {}", jump.from()),
            Flaw::NothingToJump => {
                write!(formatter, "there is no peg at {} to jump over", jump.over())
            }
            Flaw::Occupied => write!(formatter, "{} is not empty", jump.to()),
        }
    }
}

impl std::error::Error for IllegalJump {}
