//! The `unriddle` command: arguments in, answers and an exit code out.

mod arguments;
mod book;
mod destinations;
mod documents;
mod exit;
mod inputs;
mod output;
mod play;
mod progress;
mod requests;
mod run;
mod verbs;

use clap::{ArgMatches, FromArgMatches};
use unriddle_api::{FAMILIES, Standing};

use crate::exit::Fault;

fn main() {
    exit::watch_for_interrupt();
    let matches = arguments::command().get_matches();
    exit::with(dispatch(&matches).unwrap_or_else(Fault::report))
}

fn dispatch(matches: &ArgMatches) -> Result<Standing, Fault> {
    let (name, matches) = matches.subcommand().expect("the parser requires a command");
    let Some((verb, matches)) = matches.subcommand() else {
        return requests::Batch::from_arg_matches(matches)?.run();
    };
    let family = FAMILIES.iter().filter(|family| family.name == name);
    match family.flat_map(|family| family.verbs).find(|declared| declared.name == verb) {
        Some(declared) => verbs::run(declared, matches),
        None if verb == arguments::PLAY => play::Play::from_arg_matches(matches)?.run(),
        None => book::Verb::from_arg_matches(matches)?.run(),
    }
}
