//! The `unriddle` command: arguments in, answers and an exit code out.

mod arguments;
mod cache;
mod connect4;
mod exit;
mod flags;
mod game;
mod inputs;
mod local;
mod output;
mod peg;
mod progress;
mod reference;
mod requests;
mod run;
mod serve;
mod verbs;

use clap::ArgMatches;
use unriddle_api::families::FAMILIES;
use unriddle_api::protocol::Standing;

use crate::exit::Fault;

fn main() {
    exit::watch_for_interrupt();
    if let Some(fault) = arguments::missing_family() {
        exit::with(fault.report());
    }
    let matches = arguments::needed().get_matches();
    exit::with(dispatch(&matches).unwrap_or_else(Fault::report))
}

fn dispatch(matches: &ArgMatches) -> Result<Standing, Fault> {
    let (name, matches) = matches.subcommand().expect("the parser requires a command");
    let family = FAMILIES.iter().find(|family| family.name == name);
    let (name, matches) = family.and(matches.subcommand()).unwrap_or((name, matches));
    let owner = family.or_else(|| FAMILIES.iter().find(|family| family.is_implied()));
    if let Some(declared) = owner.and_then(|it| it.verbs.iter().find(|verb| verb.name == name)) {
        return verbs::run(declared, matches);
    }
    let local = local::verbs(family.map(|it| it.name)).find(|verb| verb.name == name);
    (local.expect("the parser knows no other verb").run)(matches)
}
