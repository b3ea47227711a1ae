//! The verbs of Connect-4 that are no requests.

mod book;
#[cfg(all(unix, not(portable)))]
mod contest;
mod engine;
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
    Local {
        family: Some("connect4"),
        name: "engine",
        examples: &["--level hard"],
        describe: engine::Ugi::augment_args,
        run: |matches| engine::Ugi::from_arg_matches(matches)?.run(),
    },
    #[cfg(all(unix, not(portable)))]
    Local {
        family: Some("connect4"),
        name: "qualify",
        examples: &["examples/starter.scm", "examples/starter.py --move-time 2s --trials 20"],
        describe: contest::Qualify::augment_args,
        run: |matches| contest::Qualify::from_arg_matches(matches)?.run(),
    },
    #[cfg(all(unix, not(portable)))]
    Local {
        family: Some("connect4"),
        name: "tournament",
        examples: &[
            "class/ builtin:easy --output results",
            "builtin:easy builtin:random --games 10",
        ],
        describe: contest::Tournament::augment_args,
        run: |matches| contest::Tournament::from_arg_matches(matches)?.run(),
    },
];
