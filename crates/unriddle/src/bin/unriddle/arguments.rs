//! The grammar: the catalogue's verbs, and beside them those that only the command has.

use clap::{Arg, Args, Command, value_parser};
use unriddle_api::engine::Declaration;
use unriddle_api::families::{FAMILIES, Family};
use unriddle_api::protocol::Parameter;
use unriddle_search::sort_by_key;
use unriddle_text::listed;

use crate::exit::Fault;
use crate::flags::{flag, heading};
use crate::local::{self, Local};
use crate::output::Form;

/// The name of the list of inputs.
pub const INPUTS: &str = "inputs";

const EXIT_CODES: &str = "Exit codes: 0 answered, 1 proved no or rejected, 2 bad input, 3 a limit came first or there is no certificate, \
4 could not write or an internal check failed, 130 interrupted";

/// The whole grammar.
pub fn command() -> Command {
    let commands = |it: &Family| match it.is_implied() {
        true => it.verbs.iter().map(|declared| verb(it, declared)).collect(),
        false => vec![family(it)],
    };
    root()
        .subcommands(FAMILIES.iter().flat_map(commands))
        .subcommands(local::verbs(None).map(local_verb))
}

/// As much of the grammar as this command line needs, which for a small puzzle saves most of the time.
pub fn needed() -> Command {
    let word = |place| std::env::args_os().nth(place).unwrap_or_default();
    let family = FAMILIES.iter().find(|it| word(1) == it.name && !it.is_implied());
    match family.and_then(|it| Some((it, it.verbs.iter().find(|verb| word(2) == verb.name)?))) {
        Some((family, declared)) => {
            root().subcommand(Command::new(family.name).subcommand(verb(family, declared)))
        }
        None => command(),
    }
}

fn root() -> Command {
    let first_steps = [
        "tiles solve '8 6 7 / 2 5 4 / 3 0 1'",
        "peg solve english",
        "connect4 analyze 4453",
        "serve",
    ];
    group(Command::new("unriddle"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solves puzzles, proves what cannot be solved, and shows how")
        .max_term_width(100)
        .after_help(format!("{}\n\n{EXIT_CODES}", examples("", &first_steps)))
}

/// The error for a command line that begins with a family's verb.
pub fn missing_family() -> Option<Fault> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    let has_it = |family: &&Family| {
        let own = local::verbs(Some(family.name)).map(|verb| verb.name);
        !family.is_implied()
            && family.verbs.iter().map(|verb| verb.name).chain(own).any(|name| name == word)
    };
    let families: Vec<_> = FAMILIES.iter().filter(has_it).map(|family| family.name).collect();
    let example = format!("unriddle {} {word}", families.first()?);
    Some(Fault::usage(format!(
        "`{word}` needs {} before it, as in `{example}`",
        listed(families, "or")
    )))
}

/// A command that only holds others.
fn group(command: Command) -> Command {
    command.subcommand_required(true).arg_required_else_help(true)
}

fn family(family: &Family) -> Command {
    group(Command::new(family.name))
        .about(family.about)
        .subcommands(family.verbs.iter().map(|declared| verb(family, declared)))
        .subcommands(local::verbs(Some(family.name)).map(local_verb))
}

fn local_verb(verb: &Local) -> Command {
    let prefix: String =
        verb.family.into_iter().chain([verb.name]).flat_map(|it| [it, " "]).collect();
    (verb.describe)(Command::new(verb.name)).after_help(examples(&prefix, verb.examples))
}

fn verb(family: &Family, declared: &Declaration) -> Command {
    let inputs = declared.input.map(|typed| {
        Arg::new(INPUTS)
            .value_name("INPUT")
            .value_parser(value_parser!(std::ffi::OsString))
            .num_args(1..)
            .help(format!("A file, a folder, - for standard input, or {typed}"))
    });
    // What a verb is named after, as `check-heuristic` is, is an everyday option there.
    let place = |it: &Parameter| heading(it).filter(|_| !declared.name.ends_with(&it.name));
    let mut options: Vec<_> = declared.parameters().iter().collect();
    sort_by_key(&mut options, |it| place(it));
    let (everyday, others) = options.split_at(options.partition_point(|it| place(it).is_none()));
    let everyday = everyday.iter().map(|it| flag(it).help_heading(None));
    Form::augment_args(Command::new(declared.name).args(everyday).args(inputs))
        .args(others.iter().copied().map(flag))
        .about(declared.about().to_owned())
        .after_help(examples(&format!("{} ", family.words(declared)), declared.examples))
}

pub fn examples(prefix: &str, endings: &[&str]) -> String {
    endings.iter().fold("Examples:".to_owned(), |text, ending| {
        format!("{text}\n  unriddle {prefix}{ending}").trim_end().to_owned()
    })
}
