//! The flags of an options struct, made from its schema, and what they were given as a request has it.

use std::ffi::OsStr;
use std::ops::Deref;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use unriddle_api::protocol::{Caller, Given, Group, Kind, LimitOptions, Parameter, Product};
use unriddle_text::InputError;

use crate::inputs;

pub const CALLER: Caller = Caller { uses_flags: true, read_file: Some(unriddle_host::read_file) };

/// The headings of the help after the everyday options, in order, each with the names of the options that go
/// under it in any verb. The products go under the first, and the limits under the last.
const HEADINGS: [(&str, &str); 6] = [
    ("Output", "output_format"),
    (
        "Reading the input",
        "format symbols first_column first_player weight exact_names header no_header",
    ),
    ("Textbook algorithms", "algorithm heuristic no_precheck steps"),
    ("Pages", "paper no_answers gutter margin per_page sort show_titles font no_bookmarks"),
    (
        "Tuning",
        "tables max_length checkpoint no_book book table_size population generations guidance mutation_rate crossover_rate",
    ),
    ("Limits", ""),
];

/// The place of the heading of `option` among [`HEADINGS`], unless it is an everyday one.
pub fn heading(option: &Parameter) -> Option<usize> {
    match option.group {
        Group::Verb => {
            HEADINGS.iter().position(|it| it.1.split(' ').any(|name| name == option.name))
        }
        Group::Product(_) => Some(0),
        Group::Limits => Some(HEADINGS.len() - 1),
    }
}

/// Offers named values in the help and to a shell, but leaves their reading to the verb.
#[derive(Clone)]
struct Named(Vec<PossibleValue>);

impl TypedValueParser for Named {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().cloned()) as _)
    }
}

pub fn flag(option: &Parameter) -> Arg {
    let (name, word) = (&option.name, |keyword| option.words(keyword).next().map(str::to_owned));
    let arg = Arg::new(name).long(name.replace('_', "-")).visible_aliases(word("x-alias"));
    let arg = arg.help(word("description").unwrap_or_default().replace('\n', " "));
    // A request gives a file's bytes, where the command has an option that names the file.
    let arg = arg.hide(option.schema["contentEncoding"] == "base64");
    let arg = arg.help_heading(heading(option).map(|place| HEADINGS[place].0));
    let value = |(name, help): (&str, Option<&str>)| {
        help.into_iter()
            .fold(PossibleValue::new(name.to_owned()), |it, help| it.help(help.to_owned()))
    };
    let placeholder = word("title").unwrap_or_else(|| match option.kind {
        Kind::List => "A,B,...".to_owned(),
        _ if word("type").is_some_and(|kind| kind == "integer") => "N".to_owned(),
        _ => name.rsplit('_').next().unwrap_or(name).to_uppercase(),
    });
    match (option.group, option.kind) {
        (Group::Product(product), _) => product_flag(arg, product),
        (_, Kind::Switch) => arg.action(ArgAction::SetTrue),
        _ if let Some(bare) = word("x-bare") => arg
            .value_name(placeholder)
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value(bare),
        (_, kind) => arg
            .value_name(placeholder)
            .value_parser(Named(option.values().into_iter().map(value).collect()))
            .action(if kind == Kind::List { ArgAction::Append } else { ArgAction::Set })
            .required(option.is_required)
            .allow_negative_numbers(true)
            .allow_hyphen_values(option.schema["x-hyphen"] == true)
            .value_hint(if names_a_file(option) {
                ValueHint::FilePath
            } else {
                ValueHint::Unknown
            }),
    }
}

/// A request gets a product back, but here its option names the file to write.
fn product_flag(arg: Arg, product: Product) -> Arg {
    let file = |path: std::path::PathBuf| match path.as_os_str() == "-" {
        true => Err("expected a file, since standard output has the answer"),
        false => Ok(path),
    };
    let several = if product.is_shared() { "" } else { "; with several puzzles, to this folder" };
    arg.value_name("FILE")
        .value_parser(clap::builder::PathBufValueParser::new().try_map(file))
        .help(format!(
            "Write {} to this file, as {}{several}",
            product.content(),
            product.formats()[0].to_uppercase()
        ))
}

/// Whether its value may be the name of a file that is read.
pub fn names_a_file(option: &Parameter) -> bool {
    matches!(option.kind, Kind::File | Kind::SecondInput)
}

/// The values of all `options` but the products. A second input's file is read here.
pub fn given(options: &[Parameter], matches: &ArgMatches) -> Result<Given, InputError> {
    let mut given = Given::default();
    for option in options.iter().filter(|it| !matches!(it.group, Group::Product(_))) {
        let name = &option.name;
        let text = match option.kind {
            Kind::Switch => matches.get_flag(name).then(|| "true".to_owned()),
            _ => matches
                .get_many::<String>(name)
                .map(|all| all.cloned().collect::<Vec<_>>().join(",")),
        };
        let text = match text {
            Some(text) if option.kind == Kind::SecondInput => {
                inputs::second(&text).map_err(|it| CALLER.error(name, format!("{text}: {it}")))?
            }
            Some(text) => text,
            None => continue,
        };
        given.0.insert(name.clone(), Some(text));
    }
    Ok(given)
}

/// One of the catalogue's groups of options, for a verb that only the command has.
pub struct Flags<T>(pub T);

impl<T: JsonSchema> Flags<T> {
    fn options() -> Vec<Parameter> {
        let is_limits = T::schema_id() == LimitOptions::schema_id();
        Parameter::all::<T>(if is_limits { Group::Limits } else { Group::Verb })
    }
}

impl<T> Deref for Flags<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: DeserializeOwned + JsonSchema> FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let options = Self::options();
        let given = given(&options, matches).and_then(|it| it.check(&options, CALLER).map(|()| it));
        let read = given.and_then(|it| it.read(&options, CALLER));
        read.map(Self).map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl<T: DeserializeOwned + JsonSchema> Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::options().iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
