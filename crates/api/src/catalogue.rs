//! Every family and verb. A line in a family's `FAMILY` adds a verb to the command and to requests.

use std::sync::Arc;

use clap::{ArgMatches, Command};

use crate::verb::Verb;
use crate::{Action, Product, connect4, frogs, graph, nonogram, peg, tiles};

/// A kind of puzzle.
pub struct Family {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// Its verbs.
    pub verbs: &'static [Declaration],
}

/// A verb, as a front end meets it.
pub struct Declaration {
    /// Its name on the command line.
    pub name: &'static str,
    /// What its input is, or `None` if it takes none.
    pub input: Option<&'static str>,
    /// What follows the verb in a few typical commands.
    pub examples: &'static [&'static str],
    /// The files that it can make.
    pub products: &'static [Product],
    /// Adds its help and its own options to a command.
    pub describe: fn(Command) -> Command,
    /// The verb with the options that were given to such a command.
    pub prepare: fn(&ArgMatches) -> Result<Box<dyn Action>, clap::Error>,
}

pub(crate) const fn declare<V: Verb>(
    name: &'static str,
    input: Option<&'static str>,
    examples: &'static [&'static str],
) -> Declaration {
    Declaration {
        name,
        input,
        examples,
        products: V::PRODUCTS,
        describe: V::augment_args,
        prepare: |matches| Ok(Box::new(Arc::new(V::from_arg_matches(matches)?))),
    }
}

/// Every family.
pub static FAMILIES: &[Family] =
    &[peg::FAMILY, tiles::FAMILY, nonogram::FAMILY, connect4::FAMILY, frogs::FAMILY, graph::FAMILY];
