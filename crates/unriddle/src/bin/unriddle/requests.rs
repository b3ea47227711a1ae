//! `unriddle batch`: a JSON request on each line in, an answer on each line out.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use unriddle_api::{Engine, MAX_REQUEST_BYTES, Options, Request, Standing, Task};
use unriddle_text::{InputError, Span, decode, lines};

use crate::destinations::Products;
use crate::exit::Fault;
use crate::inputs::{Input, resolve};
use crate::output::{Output, Printer};
use crate::progress::Gauge;
use crate::run::{Item, Work, answer_all};

/// Answer JSON requests, one on each line, such as {"family": "peg", "verb": "solve", "input": "english"}
#[derive(Args)]
pub struct Batch {
    /// Files of requests [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Write the answers here, and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
    /// Accepted for symmetry: the answers are always JSON
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

impl Batch {
    pub fn run(self) -> Result<Standing, Fault> {
        let inputs = if self.inputs.is_empty() {
            vec![Input::Standard]
        } else {
            resolve(&self.inputs, |_| false)
        };
        let printer =
            Printer::open(Output::json(self.output), Products::default(), &inputs)?.line_for_line();
        Ok(answer_all(&Engine::new(self.options), printer, &Gauge::new(self.quiet), |take| {
            let mut pass = |work| take(Item { work, excerpt: None, is_one_of_many: true });
            let _ = inputs.iter().try_for_each(|input| {
                let source = input.name();
                each_request(input, &source, |request| pass(Work::Request(request)))
                    .unwrap_or_else(|error| pass(Work::Task(Task::invalid(&source, error))))
            });
        }))
    }
}

/// Hands over each request as soon as its line has arrived, so that a program can hold a dialogue.
fn each_request(
    input: &Input,
    source: &str,
    mut take: impl FnMut(Request) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, InputError> {
    let unreadable = |error: io::Error| InputError::unreadable(&error);
    let mut stream: Box<dyn BufRead> = match input {
        Input::Standard => Box::new(io::stdin().lock()),
        Input::File(path) | Input::Found(path) => {
            Box::new(BufReader::new(File::open(path).map_err(unreadable)?))
        }
        Input::Typed(text) if !text.trim_start().starts_with('{') => {
            return Err(InputError::new("no such file"));
        }
        _ => Box::new(io::Cursor::new(input.text()?)),
    };
    // UTF-16 cannot be cut at newline bytes, so it is read whole.
    if stream.fill_buf().map_err(unreadable)?.iter().take(4).any(|&byte| byte == 0) {
        let mut bytes = Vec::new();
        stream
            .take(unriddle_text::MAX_INPUT_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        stream = Box::new(io::Cursor::new(decode(bytes)?));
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
        let text = decode(bytes).unwrap_or_else(|_| "\0".to_owned());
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
            if take(Request::read(json, source, index, number)).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
}
