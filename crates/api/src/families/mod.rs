//! The catalogue of families and verbs. A line in a family's list adds a verb to every front end.

pub mod certificate;
mod checkpoint;
pub mod connect4;
pub mod frogs;
pub mod graph;
mod laboratory;
pub mod nonogram;
pub mod own;
pub mod peg;
pub mod tiles;
pub mod tree;
mod worksheet;

use std::sync::LazyLock;

use unriddle_text::{InputError, listed, quoted};

pub(crate) use self::laboratory::{HeuristicCheck, Step};
use crate::engine::Declaration;

/// What nearly every verb's file uses.
mod prelude {
    pub(super) use schemars::{JsonSchema, json_schema};
    pub(super) use serde::{Deserialize, Serialize};
    pub(super) use unriddle_draw::document::{Document, Passage};
    pub(super) use unriddle_draw::table::labelled_list;
    pub(super) use unriddle_search::{Limits, Meter, Mismatch, Outcome, Report, Stop};
    pub(super) use unriddle_text::{Entry, InputError, counted, grouped, listed, quoted};

    pub(super) use super::Family;
    pub(super) use crate::engine::{
        Answered, Failure, Input, Job, Reader, Refutation, Reply, Weight, best, known, so_far, verb,
    };
    pub(super) use crate::present::{Delivery, Output};
    pub(super) use crate::protocol::{
        Amount, Comparison, Digits, Product, Run, SecondInput, Spelled, digits, named, names,
        spelling,
    };
}

/// A kind of puzzle.
pub struct Family {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// Its verbs.
    pub verbs: Vec<Declaration>,
}

impl Family {
    /// Whether the command has its verbs by themselves, with no family's name before them.
    pub fn is_implied(&self) -> bool {
        self.name == certificate::NAME
    }

    /// The words that call `verb` on the command line.
    pub fn words(&self, verb: &Declaration) -> String {
        if self.is_implied() {
            verb.name.to_owned()
        } else {
            format!("{} {}", self.name, verb.name)
        }
    }
}

/// Every family.
pub static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    vec![
        peg::family(),
        tiles::family(),
        nonogram::family(),
        connect4::family(),
        frogs::family(),
        graph::family(),
        tree::family(),
        certificate::family(),
    ]
});

/// The verb of that name.
pub fn find(family: &str, verb: &str) -> Result<&'static Declaration, InputError> {
    find_among(&FAMILIES, family, verb)
}

/// The same, for a program that is linked with only some `families`.
pub fn find_among<'f>(
    families: &'f [Family],
    family: &str,
    verb: &str,
) -> Result<&'f Declaration, InputError> {
    fn among<'a, T>(
        items: &'a [T],
        name: fn(&T) -> &str,
        kind: &str,
        wanted: &str,
    ) -> Result<&'a T, InputError> {
        items.iter().find(|item| name(item) == wanted).ok_or_else(|| {
            let (found, expected) = (quoted(wanted), listed(items.iter().map(name), "or"));
            InputError::new(format!("found the {kind} {found}; expected {expected}"))
        })
    }
    among(&among(families, |it| it.name, "family", family)?.verbs, |it| it.name, "verb", verb)
}

/// `error`, as one in the text that was given to `option`.
pub fn in_option(option: &str, error: &InputError) -> InputError {
    let mark = if error.place().is_some() { "," } else { ":" };
    InputError::new(format!("in --{option}{mark} {error}"))
}
