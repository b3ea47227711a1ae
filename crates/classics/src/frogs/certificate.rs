//! Certificates: the moves of a solution, or every row that can be reached.

use foldhash::HashSet;
use unriddle_check::frogs::Frogs;
use unriddle_check::{self as check, Claim, Step};
use unriddle_search::{Halt, Meter, Reservation};
use unriddle_store::{Certificate, List, Uncertified};

use super::{Puzzle, Row, Solution};

/// What a row takes in a hash table that is growing and on the stack, besides a byte for every four holes.
const BYTES_PER_ROW: usize = 300;

/// That `solution` solves `puzzle`, or without one that nothing does.
pub fn certificate(
    puzzle: &Puzzle,
    solution: Option<&Solution>,
    meter: &mut Meter,
) -> Result<Certificate, Uncertified> {
    let stated =
        Frogs { start: puzzle.start().to_string(), forward_only: puzzle.is_forward_only() };
    let claim = solution.map_or(Claim::Unsolvable, |it| Claim::Length(it.length()));
    let mut certificate = Certificate::new(check::Puzzle::Frogs(stated), claim, meter)?;
    match solution {
        Some(solution) => {
            certificate.add_list(Step::Moves, solution.moves().map(|it| it as u64 + 1), meter)?;
            certificate.omission = solution.is_optimal().then_some("that the solution is shortest");
        }
        None => list_reachable(puzzle, List::new(Step::Dead, &mut certificate), meter)?,
    }
    Ok(certificate)
}

/// Lists each row after all that it leads to. Only a game that goes forward is ever lost, so there is no cycle.
fn list_reachable(
    puzzle: &Puzzle,
    mut dead: List<'_, String>,
    meter: &mut Meter,
) -> Result<(), Uncertified> {
    let (mut listed, mut path) = (HashSet::default(), vec![puzzle.start().clone()]);
    let (goal, mut room) = (puzzle.goal(), Reservation::new(meter.memory(), 0)?);
    while let Some(row) = path.pop() {
        if row == goal || !puzzle.is_forward_only() {
            return Err(Halt::bug("a row that is lost can be solved").into());
        }
        meter.expand()?;
        room.resize((listed.len() + path.len()) as u64 * (BYTES_PER_ROW + row.holes() / 4) as u64)?;
        let next = row.0.moves(true).map(|it| Row(row.0.after(it))).find(|it| !listed.contains(it));
        match next {
            Some(next) => path.extend([row, next]),
            None => dead.push(row.to_string()).map(|()| _ = listed.insert(row))?,
        }
    }
    dead.finish()
}
