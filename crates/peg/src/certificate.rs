//! Certificates: the jumps of a solution, or a proof in the checker's terms.

use foldhash::HashSet;
use unriddle_check::peg::{LISTED_HOLES, Peg};
use unriddle_check::{self as check, BYTES_PER_POSITION, Claim, Step};
use unriddle_search::{Halt, Meter, Reservation};
use unriddle_store::{Certificate, List, Uncertified};

use crate::{Board, Hole, Parity, Proof, Puzzle, Solution};

/// That `solution` solves `puzzle`.
pub fn solved(
    puzzle: &Puzzle,
    solution: &Solution,
    meter: &mut Meter,
) -> Result<Certificate, Uncertified> {
    let mut certificate = Certificate::new(stated(puzzle), Claim::Solvable, meter)?;
    let jumps = solution.jumps().iter().map(|it| [it.from(), it.to()].map(|it| number(puzzle, it)));
    certificate.add_list(Step::Jumps, jumps, meter).map(|()| certificate)
}

/// That `puzzle` has no solution, by `proof`.
pub fn unsolvable(
    puzzle: &Puzzle,
    proof: &Proof,
    meter: &mut Meter,
) -> Result<Certificate, Uncertified> {
    let mut certificate = Certificate::new(stated(puzzle), Claim::Unsolvable, meter)?;
    let parity =
        |it: &Parity| Step::Parity(it.holes().iter().map(|&it| number(puzzle, it)).collect());
    let steps = match proof {
        Proof::PegCount { .. } => vec![Step::Argument("count".to_owned())],
        Proof::PositionClass { parities } => parities.iter().map(parity).collect(),
        Proof::Pagoda { pagoda, parities, .. } => {
            parities.iter().map(parity).chain([Step::Pagoda(pagoda.weights().to_vec())]).collect()
        }
        Proof::Exhaustion => {
            list_reachable(puzzle, &mut certificate, meter).map(|()| Vec::new())?
        }
    };
    steps.iter().try_for_each(|step| certificate.add(step)).map(|()| certificate)
}

fn stated(puzzle: &Puzzle) -> check::Puzzle {
    let rows = |board: &Board| board.to_string().split('/').map(str::to_owned).collect();
    check::Puzzle::Peg(Peg {
        triangular: puzzle.start().is_triangle(),
        start: rows(puzzle.start()),
        goal: puzzle.goal_board().as_ref().map(rows),
    })
}

fn number(puzzle: &Puzzle, hole: Hole) -> u64 {
    puzzle.start().shape().index_of(hole).map_or(0, |index| index as u64 + 1)
}

/// Lists every position that can be reached, each after all that it leads to.
fn list_reachable(
    puzzle: &Puzzle,
    certificate: &mut Certificate,
    meter: &mut Meter,
) -> Result<(), Uncertified> {
    let start = puzzle.start();
    if start.holes().len() > LISTED_HOLES {
        return Err(Uncertified::Because("positions of over 128 holes cannot be listed"));
    }
    let position = |board: &Board| board.peg_indices().map(|hole| 1 << hole).sum();
    let masks =
        |[from, over, to]: [usize; 3]| [1 << from | 1 << over, 1 << from | 1 << over | 1 << to];
    let jumps: Vec<[u128; 2]> = start.shape().directed_triples().map(masks).collect();
    let mut walk = Walk {
        jumps: &jumps,
        goals: puzzle.goal_boards().iter().map(position).collect(),
        seen: HashSet::default(),
        room: Reservation::new(meter.memory(), 0)?,
        dead: List::new(Step::Dead, certificate),
    };
    walk.visit(position(start), meter)?;
    walk.dead.finish()
}

/// A depth-first search of positions, which have a bit for each hole.
struct Walk<'a> {
    /// The holes that each jump empties, and all three that it changes.
    jumps: &'a [[u128; 2]],
    goals: Vec<u128>,
    seen: HashSet<u128>,
    room: Reservation,
    dead: List<'a, String>,
}

impl Walk<'_> {
    fn visit(&mut self, pegs: u128, meter: &mut Meter) -> Result<(), Uncertified> {
        if !self.seen.insert(pegs) {
            return Ok(());
        }
        if self.goals.contains(&pegs) {
            return Err(Halt::bug("a goal that is out of reach has been reached").into());
        }
        meter.expand()?;
        self.room.resize(self.seen.len() as u64 * BYTES_PER_POSITION)?;
        for [_, changed] in
            self.jumps.iter().filter(|[emptied, changed]| pegs & changed == *emptied)
        {
            self.visit(pegs ^ changed, meter)?;
        }
        self.dead.push(format!("{pegs:x}"))
    }
}
