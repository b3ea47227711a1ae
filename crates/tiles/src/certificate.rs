//! Certificates. The evidence is only the moves or the name of an argument, and the checker does the rest.

use unriddle_check::tiles::{SEARCHED_CELLS, Tiles};
use unriddle_check::{self as check, Claim, Step};
use unriddle_search::Meter;
use unriddle_store::{Certificate, Uncertified};

use crate::{Metric, Proof, Puzzle};

/// That `moves` solve `puzzle`, and if the checker can show it, that they are the fewest `in_metric`.
pub fn solved(
    puzzle: &Puzzle,
    moves: &[u16],
    in_metric: Option<Metric>,
    meter: &mut Meter,
) -> Result<Certificate, Uncertified> {
    let is_searched = puzzle.start().tiles().len() <= SEARCHED_CELLS && !puzzle.is_partial();
    let is_proved = is_searched && in_metric == Some(Metric::SingleTile);
    let claim = if is_proved { Claim::Shortest } else { Claim::Length };
    let mut certificate = Certificate::new(stated(puzzle), claim(moves.len() as u64), meter)?;
    certificate.add_list(Step::Moves, moves.iter().map(|&tile| tile.into()), meter)?;
    certificate.omission = (in_metric.is_some() && !is_proved).then_some(
        "that the solution is shortest, which it can only for single moves, up to 16 cells and no `?`",
    );
    Ok(certificate)
}

/// That `puzzle` has no solution.
pub fn unsolvable(puzzle: &Puzzle, meter: &Meter) -> Result<Certificate, Uncertified> {
    let argument = match Proof::against(puzzle) {
        None => {
            return Err(Uncertified::Because("the board can be solved, though not in this way"));
        }
        Some(Proof::Parity { .. }) => "parity",
        Some(_) => "order",
    };
    let mut certificate = Certificate::new(stated(puzzle), Claim::Unsolvable, meter)?;
    certificate.add(&Step::Argument(argument.to_owned())).map(|()| certificate)
}

fn stated(puzzle: &Puzzle) -> check::Puzzle {
    let mut goal: Vec<_> = puzzle.goal().tiles().iter().copied().map(Some).collect();
    puzzle.open_cells().iter().for_each(|&cell| goal[cell] = None);
    let (start, columns) = (puzzle.start().tiles(), puzzle.start().columns());
    check::Puzzle::Tiles(Tiles {
        start: start.chunks(columns).map(<[_]>::to_vec).collect(),
        goal: goal.chunks(columns).map(<[_]>::to_vec).collect(),
    })
}
