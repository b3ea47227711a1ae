//! `connect4 move`.

use std::time::Duration;

use clap::{Args, ValueEnum};
use unriddle_connect4::{Basis, Board, Choice, Fate, Format, Level, Record, draw, to_lisp};
use unriddle_search::{Limits, Mismatch};
use unriddle_text::counted;

use super::{Setup, board_text, ending, reads_positions, side};
use crate::verb::{Failure, Job, Verb};
use crate::{ANSWER_FORMATS, Reply};

const USUAL_TIME: Duration = Duration::from_secs(2);

/// Choose a move within the time limit (default 2s), and say whether it is proven
#[derive(Args)]
pub(crate) struct Move {
    #[command(flatten)]
    setup: Setup,
    /// How well to play: random, easy, medium, hard, perfect, or a number of stones to look ahead
    #[arg(long, default_value_t)]
    level: Level,
    /// How to write the answer; lisp gives only the new board, as a list of columns
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    output_format: Form,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Form {
    #[default]
    Text,
    Lisp,
}

/// `limits`, with the usual time for a move if they would let it take for ever.
pub fn with_deadline(limits: Limits) -> Limits {
    if limits.time().is_none() && limits.nodes().is_none() {
        limits.with_time(USUAL_TIME)
    } else {
        limits
    }
}

impl Verb for Move {
    reads_positions!();

    fn answer(&self, record: Record, job: &Job<'_>) -> Result<Reply, Failure> {
        let before = record.board();
        let choice = self.setup.solver(job.engine).choose(
            before,
            self.level,
            job.seed,
            &with_deadline(job.limits.clone()),
        )?;
        let column = choice.map(|choice| choice.column);
        let after = column
            .map_or(Ok(before.clone()), |column| before.after(column))
            .map_err(|illegal| Mismatch::new(illegal.to_string()))?;
        let reply = match choice {
            Some(choice) => {
                Reply::solved(format!("{} plays {}", before.to_move(), in_words(before, &choice)))
                    .stats(choice.stats)
            }
            None => Reply::solved(ending(before)).field("winner", before.winner().map(side)),
        };
        let list = (record.format() == Format::Lisp || self.output_format == Form::Lisp)
            .then(|| to_lisp(&after));
        Ok(reply
            .field("column", column)
            .field("proven", choice.is_none_or(|choice| choice.fate.is_some()))
            .optional("basis", choice.map(|choice| basis_name(choice.basis)))
            .optional("outcome", choice.and_then(|choice| choice.fate).map(|fate| fate.to_string()))
            .optional("score", choice.and_then(|choice| choice.value).map(|value| value.score()))
            .optional("lisp", list.as_ref())
            .field("finished", before.is_finished())
            .details(job.wants, || list.clone().unwrap_or_default())
            .drawn(job.wants, || board_text(&after), || draw::svg(&after, column))
            .verbatim(list.filter(|_| self.output_format == Form::Lisp)))
    }

    fn formats(&self) -> Vec<&'static str> {
        let lisp = (self.output_format == Form::Lisp).then_some("lisp");
        ANSWER_FORMATS.iter().copied().chain(lisp).collect()
    }
}

fn basis_name(basis: Basis) -> &'static str {
    match basis {
        Basis::Book => "book",
        Basis::Proof => "proof",
        Basis::Chance => "chance",
        _ => "search",
    }
}

/// A move on `board` and what is known of it: `column 4 (proven; from the book): it is a draw`.
pub fn in_words(board: &Board, choice: &Choice) -> String {
    let origin = match choice.basis {
        Basis::Book => "from the book".to_owned(),
        Basis::Chance => "at random".to_owned(),
        Basis::Search(0) => "with no time to search".to_owned(),
        Basis::Search(depth) => format!("looking {} ahead", counted(depth, "stone")),
        _ => "by exact search".to_owned(),
    };
    let after = board.after(choice.column).ok().filter(Board::is_finished);
    let result = match (choice.value, choice.fate) {
        _ if after.as_ref().and_then(Board::winner).is_some() => {
            "this move wins the game".to_owned()
        }
        _ if after.is_some() => "this move fills the board, and the game is a draw".to_owned(),
        (Some(value), _) => value.to_string(),
        (None, Some(Fate::Win)) => "it wins".to_owned(),
        (None, Some(Fate::Draw)) => "it holds the draw".to_owned(),
        (None, Some(Fate::Loss)) => "every move loses".to_owned(),
        (None, None) => return format!("column {} (not proven; {origin})", choice.column),
    };
    format!("column {} (proven; {origin}): {result}", choice.column)
}
