//! A verb of the catalogue, run on every puzzle of every input.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::iter::from_fn;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{ArgMatches, FromArgMatches};
use same_file::is_same_file;
use unriddle_api::engine::{self, Action, Call, Declaration, Setting, Task};
use unriddle_api::protocol::{Parameter, Product, Standing};
use unriddle_host::Backlog;
use unriddle_search::Limits;
use unriddle_text::{InputError, Lines, Place, decode, format_of_name, lines, printable};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::arguments::INPUTS;
use crate::exit::Fault;
use crate::flags::{CALLER, given, names_a_file};
use crate::inputs::{Input, is_prose, may_hold_puzzles, resolve};
use crate::output::{Form, Plan};
use crate::progress::Gauge;
use crate::run::{Item, Work, answer_all};

/// A text up to this long is read twice, the first time only to size the progress bar.
const LONGEST_COUNTED: usize = 4 << 20;
/// A file in a folder is no puzzle only if this many entries in a row are none.
const ENTRIES_TRIED: usize = 100;
const FORMAT: &str = "output_format";

pub fn run(declared: &'static Declaration, matches: &ArgMatches) -> Result<Standing, Fault> {
    let (form, mut given) =
        (Form::from_arg_matches(matches)?, given(declared.parameters(), matches)?);
    // A verb must know of a worksheet before it is split into tasks, since its problems have to differ.
    let prints = |it: &Parameter| it.name == FORMAT && it.values().iter().any(|it| it.0 == "pdf");
    let suffix = form.output.as_ref().and_then(|it| format_of_name(&it.to_string_lossy()));
    if suffix == Some("pdf") && declared.parameters().iter().any(prints) {
        given.0.entry(FORMAT.to_owned()).or_insert(suffix.map(str::to_owned));
    }
    let Call { action, options, .. } = declared.call(&given, CALLER)?;
    let mut inputs = match declared.input {
        None => vec![Input::Typed(declared.name.to_owned())],
        Some(typed) => {
            let arguments: Vec<OsString> =
                matches.get_many(INPUTS).into_iter().flatten().cloned().collect();
            match resolve(&arguments, |word| action.is_cell(word)) {
                inputs if !inputs.is_empty() => inputs,
                _ if !io::stdin().is_terminal() => vec![Input::Standard],
                _ => return Err(Fault::usage(format!("give a file, a folder, or {typed}"))),
            }
        }
    };
    let gauge = Gauge::new(form.quiet);
    let target = |&it: &Product| Some((it, matches.get_one::<PathBuf>(it.option())?.clone()));
    let mut plan = Plan {
        output: action.output(form.output.as_deref().and_then(Path::to_str)),
        form,
        verb: Some(declared),
        targets: declared.products.iter().filter_map(target).collect(),
        checkpoint: named(declared, matches, Parameter::is_checkpoint).next(),
    };
    // What an earlier run wrote into the folder is no input.
    let is_same = |one: &Path, other: &Path| is_same_file(one, other).unwrap_or(false);
    let is_target = |path: &Path| plan.paths().any(|it| is_same(it, path));
    inputs.retain(|input| match input {
        Input::Found(path) if is_target(path) => !input.bytes().is_ok_and(|it| is_report(&it)),
        Input::Found(path) => !plan.checkpoint.iter().any(|it| is_same(it, path)),
        _ => true,
    });
    plan.forgo_files_if(&mut inputs, |input| match input {
        Input::Typed(text) => {
            let may_be_a_name = is_prose(text) || !text.contains([' ', '/']);
            action.means_a_file(text) || may_be_a_name && action.refuses(text)
        }
        _ => input.is_unreadable(),
    });
    let engine = unriddle_host::engine(options);
    let limits = engine.reading_limits(&Setting { hooks: gauge.hooks(), ..Setting::default() });
    // A file that an option names, such as a book, is read too.
    let others = named(declared, matches, |it| names_a_file(it) && !it.is_checkpoint());
    let read: Vec<_> = others.map(Input::File).chain(inputs.iter().cloned()).collect();
    answer_all(&engine, &plan, &read, &gauge, |take| {
        let mut reader = Reader {
            action: &*action,
            limits: &limits,
            gauge: &gauge,
            backlog: Backlog::beside(engine.host.memory),
            take,
            origin: 0,
            inputs_left: inputs.len(),
            first: None,
            count: 0,
        };
        gauge.expect(inputs.len());
        if inputs.iter().try_for_each(|input| reader.read(input)).is_continue() {
            reader.finish(&inputs);
        }
    })
}

/// Whether a file begins as the tables, drawings and certificates do that this command writes.
fn is_report(bytes: &[u8]) -> bool {
    ["source,index,title,", "%PDF-", "<svg ", r#"{"kind":"unriddle certificate""#]
        .iter()
        .any(|start| bytes.starts_with(start.as_bytes()))
}

/// The files that are given to the options which `is_wanted` picks.
fn named<'a>(
    declared: &'a Declaration,
    matches: &'a ArgMatches,
    is_wanted: fn(&Parameter) -> bool,
) -> impl Iterator<Item = PathBuf> + 'a {
    let options = declared.parameters().iter().filter(move |it| is_wanted(it));
    options.filter_map(|it| matches.get_one::<String>(&it.name)).map(PathBuf::from)
}

struct Reader<'a> {
    action: &'a dyn Action,
    limits: &'a Limits,
    gauge: &'a Gauge,
    backlog: Backlog,
    take: &'a mut dyn FnMut(Item) -> ControlFlow<()>,
    /// The hash of the input that is being read with its name and place, and how many are still to come.
    origin: u64,
    inputs_left: usize,
    /// The first puzzle waits for the second, to learn whether it has the machine and the outputs to itself.
    first: Option<Item>,
    count: usize,
}

impl Reader<'_> {
    fn read(&mut self, input: &Input) -> ControlFlow<()> {
        let source = input.name();
        let name = input.path().and_then(|path| path.file_name()?.to_str());
        let may_skip =
            matches!(input, Input::Found(_)) && !name.is_some_and(|name| self.action.claims(name));
        let (started, mut bytes) = (Instant::now(), input.bytes());
        // A limit may end an earlier input at another puzzle in each run, and so shift this one's numbers.
        let place = xxh3_64_with_seed(source.as_bytes(), self.count as u64);
        self.origin = xxh3_64_with_seed(bytes.as_deref().unwrap_or_default(), place);
        self.inputs_left -= 1;
        if let Some(task) =
            bytes.as_mut().ok().and_then(|it| self.action.binary_task(&source, it, name))
        {
            return self.pass(task, None);
        }
        let text = match bytes.as_deref().map_err(Clone::clone).and_then(decode) {
            Ok(text) => text,
            Err(error) if may_skip && error.is_binary() => return self.skip(&source),
            Err(error) => return self.pass(Task::invalid(&source, error), None),
        };
        // The wait for a pipe is another program's time.
        let loading = Some(started.elapsed()).filter(|_| input.path().is_some_and(Path::is_file));
        let (action, limits) = (self.action, self.limits);
        let loading = loading.unwrap_or_default();
        let tasks = || action.tasks(&source, engine::Input { text: &text, name, limits, loading });
        // What is read to learn this is kept, since a large puzzle is slow to read.
        let (mut flawed, mut rest) = (Vec::new(), tasks().peekable());
        let mut has_no_puzzle = || {
            let leading = from_fn(|| rest.next_if(|task| task.error().is_some()));
            flawed = leading.take(ENTRIES_TRIED).collect();
            flawed.len() == ENTRIES_TRIED || rest.peek().is_none()
        };
        let is_foreign = || is_prose(&text) || !name.is_some_and(may_hold_puzzles);
        if may_skip && is_foreign() && has_no_puzzle() && !action.recognises(&text) {
            return self.skip(&source);
        }
        if matches!(input, Input::Typed(_)) && action.means_a_file(&text) {
            return self.pass(Task::invalid(&source, InputError::new("no such file")), None);
        }
        if self.gauge.is_shown() && text.len() <= LONGEST_COUNTED {
            self.gauge.expect(tasks().count() - 1);
        }
        let is_bare_word = matches!(input, Input::Typed(_))
            && is_prose(&text)
            && !text.trim().is_empty()
            && !text.contains([' ', '\n'])
            && !action.recognises(&text);
        let mut excerpts = Excerpts { text: &text, lines: lines(&text) };
        flawed.into_iter().chain(rest).try_for_each(|task| match task.error() {
            Some(error) if is_bare_word && error.place().is_some() => {
                let message = format!("{} (and there is no such file)", error.message());
                self.pass(Task::invalid(&source, InputError::new(message)), None)
            }
            error => {
                let excerpt =
                    error.and_then(InputError::place).and_then(|place| excerpts.at(place));
                self.pass(task, excerpt)
            }
        })
    }

    fn skip(&self, source: &str) -> ControlFlow<()> {
        self.gauge.advance();
        self.gauge.note(format_args!("skipped {source}, which is no puzzle"));
        ControlFlow::Continue(())
    }

    fn pass(&mut self, task: Task, excerpt: Option<String>) -> ControlFlow<()> {
        // A large one must not wait while the next is read, so it is taken to have company if it may have.
        let (origin, bytes) = (self.origin, task.weight.bytes);
        let cannot_wait =
            task.weight.is_followed || self.inputs_left > 0 && self.backlog.is_filled_by(bytes);
        let item = Item { work: Work::Task(task), origin, bytes, excerpt, is_one_of_many: true };
        self.count += 1;
        if self.count == 1 && !cannot_wait {
            self.first = Some(item);
            return ControlFlow::Continue(());
        }
        self.first.take().into_iter().chain([item]).try_for_each(&mut self.take)
    }

    fn finish(&mut self, inputs: &[Input]) {
        if self.count == 0 {
            let folder =
                inputs.first().and_then(|input| input.path()?.parent()).unwrap_or(".".as_ref());
            let _ = self.pass(
                Task::invalid(
                    &folder.display().to_string(),
                    InputError::new("no file here is a puzzle"),
                ),
                None,
            );
        }
        if let Some(only) = self.first.take() {
            let _ = (self.take)(Item { is_one_of_many: false, ..only });
        }
    }
}

/// Shows errors where they stand. They come in order, so one pass over the text serves them all.
struct Excerpts<'a> {
    text: &'a str,
    lines: Lines<'a>,
}

impl Excerpts<'_> {
    /// The line around `place`, and a caret under it.
    fn at(&mut self, place: Place) -> Option<String> {
        const REACH: usize = 36;
        if self.lines.clone().next().is_none_or(|next| next.line() > place.line) {
            self.lines = lines(self.text);
        }
        while self.lines.clone().next()?.line() < place.line {
            self.lines.next();
        }
        let before = (place.column - 1).min(REACH);
        let line = self.lines.clone().next()?.as_str();
        let shown: String = line.chars().skip(place.column - 1 - before).take(2 * REACH).collect();
        (!shown.trim().is_empty())
            .then(|| format!("  | {}\n  | {}^", printable(&shown), " ".repeat(before)))
    }
}
