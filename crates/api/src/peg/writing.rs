//! The forms that a play is written in.

use clap::{Args, ValueEnum};
use unriddle_peg::{Goal, Puzzle, Solution, draw};
use unriddle_text::{InputError, counted, format_of_name};

use super::{goal_in_words, jump_names, names};
use crate::document::Passage;
use crate::reply::labelled_list;
use crate::verb::{Failure, Job};
use crate::{ANSWER_FORMATS, Delivery, Document, Reply, Status};

/// The boards whose answers always list their positions.
const MOST_LISTED_HOLES: usize = 128;
/// The symbols of a Lisp list, which then takes 100 MB.
const MOST_SYMBOLS: usize = 50_000_000;
const BYTES_PER_SYMBOL: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    /// Moves by the names of their holes: d2-d4
    Names,
    /// Each jump as its peg's row and column, from 0, and a direction: (2 0) UR
    Triangle,
    /// Only the list of positions from start to goal, or false if there is none
    Lisp,
    /// Only an animated picture
    Svg,
}

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct Writing {
    /// How to write the play [default: names, or what the suffix of --output says]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    output_format: Option<Form>,
}

impl Writing {
    /// Animations need a file each, and a file of Lisp must hold no words.
    pub fn delivery(&self, output_name: Option<&str>) -> Delivery {
        match self.form(output_name) {
            Form::Svg => Delivery::Documents,
            Form::Lisp if output_name.is_some() => Delivery::Documents,
            _ => Delivery::Answers,
        }
    }

    pub fn formats(&self) -> Vec<&'static str> {
        match self.output_format {
            None => [ANSWER_FORMATS, &["svg", "lisp"]].concat(),
            Some(Form::Names | Form::Triangle) => ANSWER_FORMATS.to_vec(),
            Some(Form::Lisp) => vec!["lisp", "txt"],
            Some(Form::Svg) => vec!["svg"],
        }
    }

    fn form(&self, output_name: Option<&str>) -> Form {
        self.output_format.unwrap_or(match output_name.and_then(format_of_name) {
            Some("svg") => Form::Svg,
            Some("lisp") => Form::Lisp,
            _ => Form::Names,
        })
    }

    /// `reply`, with `play` in the form that is wanted. A reply without a play keeps its words, unless the
    /// Lisp answer to it is `false`.
    pub fn written(
        &self,
        reply: Reply,
        puzzle: &Puzzle,
        play: Option<&Solution>,
        job: &Job<'_>,
    ) -> Result<Reply, Failure> {
        let (start, is_unsolvable) = (puzzle.start(), reply.status == Status::Unsolvable);
        let lisp = |reply: Reply, list: String| {
            let reply = reply.field("lisp", &list);
            if job.output_name.is_none() {
                return reply.verbatim(job.wants.text.then_some(list));
            }
            let passage = Passage::divided(list + "\n", "");
            reply.document(Document::text("scm", passage))
        };
        Ok(match (self.form(job.output_name), play) {
            (Form::Lisp, _) if is_unsolvable => lisp(reply, "false".to_owned()),
            (Form::Lisp, Some(play)) if reply.status != Status::Stopped => {
                let symbols = start.holes().len().saturating_mul(play.jumps().len());
                if symbols > MOST_SYMBOLS {
                    return Err(InputError::new(
                        "the list of positions would pass the limit of 100 MB; ask for the jumps by name",
                    ).into());
                }
                job.room.take(symbols, BYTES_PER_SYMBOL)?;
                let list = format!(
                    "({})",
                    play.positions().map(|it| it.to_lisp()).collect::<Vec<_>>().join("\n ")
                );
                lisp(reply, list)
            }
            (Form::Svg, Some(play)) => {
                let body = draw::animation(start, play.jumps());
                let reply = reply.field("animation", &body);
                reply.document(Document::text("svg", Passage { body, ..Passage::default() }))
            }
            (Form::Triangle, Some(play)) => reply
                .field("directed_jumps", names(play.directed_jumps()))
                .details(job.wants, || directed(play)),
            (_, Some(play)) => reply.details(job.wants, || labelled_list("moves", play.moves())),
            (_, None) => reply,
        })
    }
}

fn directed(play: &Solution) -> String {
    // The spaces within a jump are hidden from the breaking of lines.
    labelled_list("jumps", play.directed_jumps().map(|jump| jump.replace(' ', "_") + ","))
        .trim_end_matches(',')
        .replace('_', " ")
}

/// A play under a label, as its board's players write it.
pub fn moves_in_words(play: &Solution) -> String {
    if play.final_board().is_triangle() {
        directed(play)
    } else {
        labelled_list("moves", play.moves())
    }
}

/// How long a play is, and what it leaves: `2 jumps (1 move), leaving one peg at d4`.
pub fn result_in_words(goal: &Goal, play: &Solution) -> String {
    let end = play.final_board();
    let left = match (goal, end.pegs().next().filter(|_| end.peg_count() == 1)) {
        (Goal::Any, Some(hole)) => format!("one peg at {hole} (the goal was any hole)"),
        _ if goal.is_met_by(end) => goal_in_words(goal),
        (_, Some(hole)) => format!("one peg at {hole}"),
        _ => counted(end.peg_count(), "peg"),
    };
    format!(
        "{} ({}), leaving {left}",
        counted(play.jumps().len(), "jump"),
        counted(play.move_count(), "move")
    )
}

/// `reply`, with the fields that describe a play.
pub(super) fn with_play(reply: Reply, play: &Solution) -> Reply {
    let is_listed = play.final_board().holes().len() <= MOST_LISTED_HOLES;
    reply
        .field("jumps", jump_names(play.jumps()))
        .field("length", play.jumps().len())
        .field("move_count", play.move_count())
        .optional("boards", is_listed.then(|| names(play.positions())))
}
