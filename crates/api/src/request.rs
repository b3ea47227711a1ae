//! A request as JSON: `{"family": ..., "verb": ..., "input": ..., "options": {...}, "id": ...}`.
//!
//! Its options go through the same parser as the command's flags, so the two cannot drift apart.

use std::collections::BTreeMap;
use std::error::Error;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine as _};
use clap::{Arg, Args, Command, FromArgMatches, ValueHint};
use serde::Deserialize;
use serde_json::value::RawValue;
use unriddle_text::{InputError, decode, listed, quoted};

use crate::{
    Action, Answer, Declaration, Engine, FAMILIES, Options, Product, Setting, Task, Wants,
};

/// The longest request that is read.
pub const MAX_REQUEST_BYTES: usize = 16 << 20;

/// Options by name. Values stay as they were written, so that a long number keeps its digits.
type Given = BTreeMap<String, Box<RawValue>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with family, verb and input")]
struct Body {
    #[serde(rename = "id")]
    _id: Option<serde::de::IgnoredAny>,
    family: String,
    verb: String,
    input: Option<Box<RawValue>>,
    input_base64: Option<String>,
    options: Option<Given>,
}

/// Read by itself, so that even a request that is otherwise bad has its `id` echoed.
#[derive(Deserialize)]
struct Identity {
    id: Option<Box<RawValue>>,
}

/// A request that has been read. A bad one is a request too, whose answer is `invalid`.
pub struct Request {
    id: Option<Box<RawValue>>,
    task: Task,
    options: Options,
    files: Vec<Product>,
}

impl Request {
    /// Reads request number `index` of `source`, which stands on line `line` there.
    pub fn read(json: &str, source: &str, index: usize, line: usize) -> Self {
        let refused = |error| Self {
            id: None,
            task: Task::invalid(source, error),
            options: Options::default(),
            files: Vec::new(),
        };
        let mut request = if json.len() > MAX_REQUEST_BYTES {
            refused(InputError::new("the request is past the limit of 16 MB").at(line, 1))
        } else {
            let id = serde_json::from_str::<Identity>(json).ok().and_then(|identity| identity.id);
            Self {
                id,
                ..Self::understand(json, source, line)
                    .unwrap_or_else(|error| refused(error.at(line, 1)))
            }
        };
        request.task.index = index;
        request
    }

    fn understand(json: &str, source: &str, line: usize) -> Result<Self, InputError> {
        let body: Body = serde_json::from_str(json).map_err(|error| {
            let message = error.to_string();
            let cause =
                message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
            let cause: String = cause.chars().take(200).collect();
            let column = json.floor_char_boundary(error.column());
            InputError::new(format!("this is no request: {cause}"))
                .at(line, json[..column].chars().count().max(1))
        })?;
        let family = named(FAMILIES, |family| family.name, "family", &body.family)?;
        let verb = named(family.verbs, |verb| verb.name, "verb", &body.verb)?;
        let mut given = body.options.unwrap_or_default();
        let mut files = Vec::new();
        for &product in verb.products {
            match given.remove(product.option()).as_deref().map(RawValue::get) {
                None | Some("null" | "false") => {}
                Some("true") => files.push(product),
                Some(_) => {
                    let option = product.option();
                    return Err(InputError::new(format!(
                        "option `{option}` names no file here; give true, and it comes back in `files`"
                    )));
                }
            }
        }
        let (action, options) = prepare(verb, &given)?;
        let mut binary = None;
        let text = match (body.input, body.input_base64, verb.input) {
            (None, None, Some(input)) => {
                return Err(InputError::new(format!("`input` is missing; expected {input}")));
            }
            (Some(_), Some(_), _) => {
                return Err(InputError::new("found both `input` and `input_base64`; expected one"));
            }
            (None, Some(encoded), _) => {
                let bytes = from_base64(&encoded)?;
                binary = action.binary_task(source, &bytes, None);
                if binary.is_some() { String::new() } else { decode(bytes)? }
            }
            (input, None, _) => input.as_deref().map(as_text).unwrap_or_default(),
        };
        let mut tasks = match binary {
            Some(task) => Box::new(std::iter::once(task)),
            None => action.tasks(source, &text, None),
        };
        let (Some(mut task), second) = (tasks.next(), tasks.next()) else {
            return Err(InputError::new("`input` holds no puzzle"));
        };
        // A place within the input would be taken for a place within the stream of requests.
        if let Some(error) = task.error().or(second.as_ref().and_then(Task::error)) {
            task.work = Err(InputError::new(format!("in `input`, {error}")).at(line, 1));
        } else if second.is_some() {
            let is_asked =
                verb.input.is_none() || given.contains_key("count") && verb.name == "generate";
            let cause = if is_asked { "the options ask for" } else { "`input` holds" };
            return Err(InputError::new(format!(
                "{cause} several puzzles; send one request for each"
            )));
        }
        Ok(Self { id: None, task, options, files })
    }

    /// Runs it as `setting` says, but with its own options.
    pub fn answer(self, engine: &Engine, setting: &Setting) -> Answer {
        let mut setting = Setting { options: self.options, ..setting.clone() };
        setting.wants = Wants::new(setting.wants.text, &self.files);
        let mut answer = engine.answer(self.task, &setting);
        (answer.id, answer.files) = (self.id, self.files);
        answer
    }
}

fn named<'a, T>(
    items: &'a [T],
    name: fn(&T) -> &'static str,
    kind: &str,
    wanted: &str,
) -> Result<&'a T, InputError> {
    items.iter().find(|item| name(item) == wanted).ok_or_else(|| {
        InputError::new(format!(
            "found the {kind} {}; expected {}",
            quoted(wanted),
            listed(items.iter().map(name), "or")
        ))
    })
}

/// A string as it stands; a number or a list as it is written in JSON, which the readers take too.
fn as_text(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}

/// Reads Base64, with or without its padding, line breaks and the head of a `data:` address.
fn from_base64(text: &str) -> Result<Vec<u8>, InputError> {
    let digits = text.split_once(";base64,").map_or(text, |(_, digits)| digits);
    let digits = digits.replace(char::is_whitespace, "");
    BASE64_STANDARD_NO_PAD
        .decode(digits.trim_end_matches('='))
        .map_err(|error| InputError::new(format!("`input_base64` is not Base64: {error}")))
}

fn prepare(verb: &Declaration, given: &Given) -> Result<(Box<dyn Action>, Options), InputError> {
    let command =
        Options::augment_args((verb.describe)(Command::new(verb.name).no_binary_name(true)));
    let allowed: Vec<&Arg> =
        command.get_arguments().filter(|arg| arg.get_value_hint() != ValueHint::FilePath).collect();
    let mut flags = Vec::new();
    for (name, value) in given {
        let flag = name.replace('_', "-");
        let Some(arg) = allowed.iter().find(|arg| arg.get_long() == Some(&flag)) else {
            let names =
                allowed.iter().filter_map(|arg| arg.get_long()).map(|long| long.replace('-', "_"));
            return Err(InputError::new(format!(
                "found the option {}; expected {}",
                quoted(name),
                listed(names.chain(verb.products.iter().map(|it| it.option().to_owned())), "or")
            )));
        };
        match (value.get(), arg.get_action().takes_values()) {
            ("null", _) | ("false", false) => {}
            ("true", false) => flags.push(format!("--{flag}")),
            (other, false) => {
                return Err(InputError::new(format!(
                    "option `{name}` is {}; expected true or false",
                    quoted(other)
                )));
            }
            (text, true) => {
                let several = arg
                    .get_value_delimiter()
                    .and_then(|_| serde_json::from_str::<Vec<String>>(text).ok());
                flags.push(format!(
                    "--{flag}={}",
                    several.map_or_else(|| as_text(value), |names| names.join(","))
                ));
            }
        }
    }
    let matches = command.try_get_matches_from(flags).map_err(as_input_error)?;
    Ok((
        (verb.prepare)(&matches).map_err(as_input_error)?,
        Options::from_arg_matches(&matches).map_err(as_input_error)?,
    ))
}

fn as_input_error(error: clap::Error) -> InputError {
    let flag = error
        .get(clap::error::ContextKind::InvalidArg)
        .map(ToString::to_string)
        .unwrap_or_default();
    let name = flag.trim_start_matches('-').split(' ').next().unwrap_or_default().replace('-', "_");
    let rendered = error.to_string();
    let summary = rendered.lines().next().unwrap_or_default().trim_start_matches("error: ");
    let cause =
        error.source().map_or_else(|| summary.chars().take(200).collect(), ToString::to_string);
    InputError::new(format!("option `{name}`: {cause}"))
}
