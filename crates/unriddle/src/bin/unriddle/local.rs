//! The verbs that only the command has, since they touch files, programs or the terminal.

use clap::{ArgMatches, Args, Command};
use unriddle_api::protocol::Standing;

use crate::exit::Fault;
use crate::{cache, connect4, peg, reference, requests, serve};

/// The options of one such verb, whose comment is its help.
pub trait Run: Args {
    /// What follows its name in a few typical commands.
    const EXAMPLES: &[&str];

    fn run(self) -> Result<Standing, Fault>;
}

/// One such verb.
pub struct Local {
    /// The family that it stands under, if any.
    pub family: Option<&'static str>,
    pub name: &'static str,
    pub examples: &'static [&'static str],
    /// Adds its help and its options to a command.
    pub describe: fn(Command) -> Command,
    pub run: fn(&ArgMatches) -> Result<Standing, Fault>,
}

const fn local<Verb: Run>(family: Option<&'static str>, name: &'static str) -> Local {
    let run = |matches: &ArgMatches| Verb::from_arg_matches(matches)?.run();
    Local { family, name, examples: Verb::EXAMPLES, describe: Verb::augment_args, run }
}

const VERBS: &[Local] = &[
    local::<peg::Play>(Some("peg"), "play"),
    local::<connect4::Play>(Some("connect4"), "play"),
    local::<connect4::Books>(Some("connect4"), "book"),
    local::<connect4::Ugi>(Some("connect4"), "engine"),
    #[cfg(all(unix, not(portable)))]
    local::<connect4::Qualify>(Some("connect4"), "qualify"),
    #[cfg(all(unix, not(portable)))]
    local::<connect4::Tournament>(Some("connect4"), "tournament"),
    local::<serve::Serve>(None, "serve"),
    local::<requests::Batch>(None, "batch"),
    local::<cache::Tables>(None, "cache"),
    local::<reference::Schema>(None, "schema"),
    local::<reference::Completions>(None, "completions"),
    local::<reference::Man>(None, "man"),
];

/// Those of `family`, or else those that stand beside the families.
pub fn verbs(family: Option<&str>) -> impl Iterator<Item = &'static Local> {
    VERBS.iter().filter(move |verb| verb.family == family)
}
