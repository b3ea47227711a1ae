//! The verbs of Connect-4 that are no requests.

mod book;
mod play;

use clap::{Args, FromArgMatches, Subcommand};

use crate::arguments::group;
use crate::local::Local;

pub const VERBS: &[Local] = &[
    Local {
        family: Some("connect4"),
        name: "play",
        examples: &["--level hard", "4453 --people"],
        describe: play::Play::augment_args,
        run: |matches| play::Play::from_arg_matches(matches)?.run(),
    },
    Local {
        family: Some("connect4"),
        name: "book",
        examples: book::EXAMPLES,
        describe: |command| group(book::Verb::augment_subcommands(command)),
        run: |matches| book::Verb::from_arg_matches(matches)?.run(),
    },
];
