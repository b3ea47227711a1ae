//! The grammar: the catalogue's verbs, and beside them those that only the command has.

use std::any::TypeId;
use std::str::FromStr;

use clap::{Arg, Args, Command, ValueHint, value_parser};
use unriddle_api::{Declaration, FAMILIES, Family, Options};
use unriddle_text::{InputError, listed};

use crate::exit::Fault;
use crate::inputs;
use crate::local::{self, Local};
use crate::output::{Form, products};

/// The name of the list of inputs.
pub const INPUTS: &str = "inputs";

const EXIT_CODES: &str = "Exit codes: 0 answered, 1 proved no, 2 bad input, 3 a limit came first, \
4 could not write or an internal check failed, 130 interrupted";

pub fn command() -> Command {
    let first_steps =
        ["tiles solve '8 6 7 / 2 5 4 / 3 0 1'", "peg solve english", "connect4 analyze 4453"];
    group(Command::new("unriddle"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solves puzzles, proves what cannot be solved, and shows how")
        .max_term_width(100)
        .after_help(format!("{}\n\n{EXIT_CODES}", examples("", &first_steps)))
        .subcommands(FAMILIES.iter().map(family))
        .subcommands(local::verbs(None).map(local_verb))
}

/// The error for a command line that begins with a family's verb.
pub fn missing_family() -> Option<Fault> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    let has_it = |family: &&Family| {
        let own = local::verbs(Some(family.name)).map(|verb| verb.name);
        family.verbs.iter().map(|verb| verb.name).chain(own).any(|name| name == word)
    };
    let families: Vec<_> = FAMILIES.iter().filter(has_it).map(|family| family.name).collect();
    let example = format!("unriddle {} {word}", families.first()?);
    Some(Fault::usage(format!(
        "`{word}` needs {} before it, as in `{example}`",
        listed(families, "or")
    )))
}

/// A command that only holds others.
pub fn group(command: Command) -> Command {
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
    let command = (verb.describe)(Command::new(verb.name)).mut_args(as_second_input);
    command.after_help(examples(&prefix, verb.examples))
}

fn verb(family: &Family, declared: &Declaration) -> Command {
    let inputs = declared.input.map(|typed| {
        Arg::new(INPUTS)
            .value_name("INPUT")
            .value_parser(value_parser!(std::ffi::OsString))
            .num_args(1..)
            .help(format!("A file, a folder, - for standard input, or {typed}"))
    });
    let command =
        (declared.describe)(Command::new(declared.name)).mut_args(as_second_input).args(inputs);
    let products = declared.products.iter().map(|&product| products::argument(product));
    Options::augment_args(Form::augment_args(command.clone()).args(products))
        .about(command.get_about().cloned().unwrap_or_default())
        .after_help(examples(&format!("{} {} ", family.name, declared.name), declared.examples))
}

/// An option that is hinted as any path holds a text, such as a player's moves. Here, though not in a
/// request, it may also name a file or standard input.
fn as_second_input(arg: Arg) -> Arg {
    if arg.get_value_hint() != ValueHint::AnyPath {
        return arg;
    }
    match arg.get_value_parser().type_id() {
        kind if kind == TypeId::of::<unriddle_peg::Goal>() => parsed::<unriddle_peg::Goal>(arg),
        kind if kind == TypeId::of::<unriddle_tiles::Goal>() => parsed::<unriddle_tiles::Goal>(arg),
        kind if kind == TypeId::of::<String>() => arg.value_parser(inputs::second),
        // Clap gives this hint to every option that holds a path, too.
        _ => arg,
    }
}

/// A second input that is read as a `T`. Its default is never taken for a file's name.
fn parsed<T: FromStr<Err = InputError> + Clone + Send + Sync + 'static>(arg: Arg) -> Arg {
    let defaults = arg.get_default_values().to_vec();
    arg.value_parser(move |word: &str| match defaults.iter().any(|default| default == word) {
        true => word.parse::<T>(),
        false => inputs::second(word)?.parse(),
    })
}

pub fn examples(prefix: &str, endings: &[&str]) -> String {
    endings
        .iter()
        .fold("Examples:".to_owned(), |text, ending| format!("{text}\n  unriddle {prefix}{ending}"))
}
