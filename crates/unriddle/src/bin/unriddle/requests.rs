//! `unriddle batch`: a JSON request on each line in, an answer on each line out.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use unriddle_api::engine::Task;
use unriddle_api::present::Output;
use unriddle_api::protocol::{LimitOptions, Standing};
use unriddle_api::request::{MAX_REQUEST_BYTES, Request};
use unriddle_text::{InputError, Span, decode, lines};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::exit::Fault;
use crate::flags::Flags;
use crate::inputs::{Input, resolve};
use crate::local::Run;
use crate::output::{Form, Plan};
use crate::progress::Gauge;
use crate::run::{Item, Work, answer_all};

/// Answer JSON requests, one on each line, such as {"family": "peg", "verb": "solve", "input": "english"}
#[derive(Args)]
pub struct Batch {
    /// Files of requests [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Write the answers here, and not to standard output. A run that ends early goes on from FILE.partial
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
    /// Accepted for symmetry: the answers are always JSON
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    options: Flags<LimitOptions>,
}

impl Run for Batch {
    const EXAMPLES: &[&str] = &["requests.jsonl"];

    fn run(self) -> Result<Standing, Fault> {
        let mut inputs = if self.inputs.is_empty() {
            vec![Input::Standard]
        } else {
            resolve(&self.inputs, |_| false)
        };
        let mut plan = Plan {
            form: Form { json: true, quiet: self.quiet, output: self.output },
            output: Output::answers(&[]),
            verb: None,
            targets: Vec::new(),
            checkpoint: None,
        };
        plan.forgo_files_if(&mut inputs, |input| input.is_unreadable() || is_no_request(input));
        answer_all(
            &unriddle_host::engine(*self.options),
            &plan,
            &inputs,
            &Gauge::new(self.quiet),
            |take| {
                // Each request's hash covers those before it too.
                let mut origin = 0;
                let mut pass = |json: &str, work| {
                    origin = xxh3_64_with_seed(json.as_bytes(), origin);
                    let bytes = json.len() * Request::BYTES_PER_BYTE;
                    take(Item { work, origin, bytes, excerpt: None, is_one_of_many: true })
                };
                let _ = inputs.iter().try_for_each(|input| {
                    let source = input.name();
                    each_request(input, &source, |json, request| pass(json, Work::Request(request)))
                        .unwrap_or_else(|error| pass("", Work::Task(Task::invalid(&source, error))))
                });
            },
        )
    }
}

/// Whether an argument is neither a file nor a request that is typed in place.
fn is_no_request(input: &Input) -> bool {
    matches!(input, Input::Typed(text) if !text.trim_start().starts_with('{'))
}

/// Hands over each request as soon as its line has arrived, so that a program can hold a dialogue.
fn each_request(
    input: &Input,
    source: &str,
    mut take: impl FnMut(&str, Request) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, InputError> {
    let unreadable = |error: io::Error| InputError::unreadable(&error);
    let mut stream: Box<dyn BufRead> = match input {
        Input::Standard => Box::new(io::stdin().lock()),
        Input::File(path) | Input::Found(path) => {
            Box::new(BufReader::new(File::open(path).map_err(unreadable)?))
        }
        _ if is_no_request(input) => return Err(InputError::new("no such file")),
        _ => Box::new(io::Cursor::new(input.text()?)),
    };
    // A byte-order mark tells the encoding of all the lines, so such a file is decoded whole.
    if matches!(stream.fill_buf().map_err(unreadable)?, [0xfe | 0xff, ..]) {
        stream =
            Box::new(io::Cursor::new(decode(&unriddle_host::read_all(stream, 0)?)?.into_owned()));
    }
    let (mut index, mut number) = (0, 0);
    loop {
        let mut bytes = Vec::new();
        let longest = MAX_REQUEST_BYTES as u64 + 3;
        if (&mut stream).take(longest).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
            return Ok(ControlFlow::Continue(()));
        }
        let is_cut = !bytes.ends_with(b"\n") && bytes.len() > MAX_REQUEST_BYTES;
        if is_cut {
            stream.skip_until(b'\n').map_err(unreadable)?;
        }
        let text = decode(&bytes).unwrap_or("\0".into());
        // A lone CR ends a line too. What was cut stays whole, so that it is refused.
        let whole = is_cut.then(|| Span::new(&text, 1));
        for line in whole.into_iter().chain(lines(&text).take_while(|_| !is_cut)) {
            number += 1;
            // A program in a dialogue waits for an answer to whatever it sends, so only files have titles.
            let is_title = number == 1
                && input.path().is_some_and(Path::is_file)
                && !line.as_str().contains(['{', '['])
                && line.reads_as_title("")
                && !stream.fill_buf().map_err(unreadable)?.is_empty();
            if is_title || line.before('#').trim().is_empty() {
                continue;
            }
            index += 1;
            let json = line.trim_matches(|it| it == '\u{a0}').as_str();
            if take(json, Request::read(json, source, index, number)).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
}
