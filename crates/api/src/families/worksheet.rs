//! What the verbs that make problems share: the options of a worksheet, and a set of problems as one answer.
//!
//! `--count` usually asks for a task and an answer for each problem, and the command binds their texts into
//! one file. With `--output-format`, which a worksheet always has, one task makes them all.

use std::collections::BTreeSet;
use std::fmt::Display;

use std::time::Duration;

use unriddle_draw::Svg;
use unriddle_draw::worksheet::{Problem, Worksheet};

use super::prelude::*;
use crate::engine::derived_seed;
use crate::protocol::{Head, Work};

/// Drawing all of n problems by chance takes about ln n tries for each.
const REPEATS_PER_PROBLEM: usize = 50;

/// A size of paper.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Paper {
    A3,
    A4,
    A5,
    Letter,
}

impl Paper {
    /// The width and the height of `paper`, or else of A4.
    pub fn points(paper: Option<Self>) -> (f64, f64) {
        match paper {
            Some(Self::A3) => (841.89, 1190.55),
            Some(Self::A4) | None => (595.28, 841.89),
            Some(Self::A5) => (419.53, 595.28),
            Some(Self::Letter) => (612.0, 792.0),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Form {
    Txt,
    Pdf,
}

/// The options of a worksheet.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Printing {
    /// Write the problems as text that the other verbs read, or as a worksheet with its key [default: told
    /// from the suffix of --output, or else txt]
    output_format: Option<Form>,
    /// Leave the key out of a worksheet
    no_answers: bool,
    /// The size of a worksheet's pages [default: a4]
    paper: Option<Paper>,
}

impl Printing {
    /// Whether one task makes all the problems that are asked for.
    pub fn is_one_task(&self) -> bool {
        self.output_format.is_some()
    }

    /// What the verb writes, which without `--output-format` has the `usual` delivery.
    pub fn output(&self, usual: Delivery) -> Output {
        match self.output_format {
            None => Output::new(usual, ["txt", "pdf"]),
            Some(Form::Txt) => Output::new(Delivery::Documents, ["txt"]),
            Some(Form::Pdf) => Output::new(Delivery::Documents, ["pdf"]),
        }
    }

    /// Whether a worksheet is to be made.
    pub fn is_wanted(&self) -> bool {
        self.output_format == Some(Form::Pdf)
    }

    /// Whether it is to have a key.
    pub fn has_key(&self) -> bool {
        !self.no_answers
    }

    /// The worksheet of `problems`. A `legend` is drawn beside the `instructions`.
    pub fn worksheet(
        &self,
        title: &str,
        (instructions, legend): (&str, Option<Svg>),
        problems: impl Iterator<Item = Problem>,
    ) -> Document {
        let keyed = |it: Problem| Problem { key: it.key.filter(|_| self.has_key()), ..it };
        Document::worksheet(Worksheet {
            paper: Paper::points(self.paper),
            title: title.to_owned(),
            instructions: instructions.to_owned(),
            legend,
            problems: problems.map(keyed).collect(),
        })
    }
}

/// The seeds of a set of problems: those that so many tasks would have. A worksheet gets another for each
/// problem that repeats an earlier one.
pub(super) struct Seeds {
    seed: u64,
    wanted: usize,
    drawn: usize,
    repeats: usize,
    /// The problems of a worksheet so far.
    printed: Option<BTreeSet<String>>,
}

impl Seeds {
    pub fn new(seed: u64, count: Option<u32>, is_printed: bool) -> Self {
        let (wanted, printed) = (count.unwrap_or(1) as usize, is_printed.then(BTreeSet::new));
        Self { seed, wanted, drawn: 0, repeats: 0, printed }
    }

    pub fn draw(&mut self) -> Option<u64> {
        (self.drawn < self.wanted + self.repeats).then(|| {
            self.drawn += 1;
            derived_seed(self.seed, self.drawn)
        })
    }

    /// Whether the last seed's `problem` is to be left out. It fails once new ones have become too rare.
    pub fn is_repeat(&mut self, problem: impl Display) -> Result<bool, Failure> {
        let Some(printed) = &mut self.printed else { return Ok(false) };
        if printed.insert(problem.to_string()) {
            return Ok(false);
        }
        self.repeats += 1;
        if self.repeats > REPEATS_PER_PROBLEM * printed.len() {
            let found = counted(printed.len(), "different problem");
            return Err(Failure::unsuitable(format!(
                "found only {found} for this worksheet; expected a --count of at most that"
            )));
        }
        Ok(true)
    }
}

/// The fields around problem number `index` of a set, which is in its answer's `runs`. Its `seconds` are 0
/// unless the caller has timed it; the whole answer has the set's.
pub(super) fn around(reply: &Reply, index: usize, job: &Job) -> (Head, Work) {
    let mut head = job.head(reply);
    head.origin.index = index;
    (head, Work::new(reply.stats, false, Some(Duration::ZERO)))
}
