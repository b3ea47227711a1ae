//! `verify`, which hands a certificate to the crate `check`.

mod statement;

use std::sync::Arc;

use unriddle_check::{self as check, Fault};
use unriddle_search::Reservation;

use self::statement::{Statement, visible};
use super::prelude::*;

/// It is no family of puzzles, and the command has its verb without it.
pub const NAME: &str = "certificate";

/// Its verb.
pub fn family() -> Family {
    let verify = verb("verify", answer, |it| it)
        .products(&[Product::Table])
        .examples(&["proof.jsonl", "proofs/ --quiet --csv checked.csv"]);
    Family { name: NAME, about: "Proofs that can be checked without a solver", verbs: vec![verify] }
}

/// Check what --certificate wrote, by the plain rules and with no solver, and say what it proves
#[derive(Deserialize, JsonSchema)]
struct VerifyOptions {}

impl Reader for VerifyOptions {
    type Puzzle = Arc<str>;
    const INPUT: Option<&str> = Some("the text of a certificate");

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Arc<str>>> + 'a {
        let text = match input.text.trim_start().starts_with('{') {
            true => Ok(input.text.into()),
            false => {
                Err(no_certificate("expected an object with kind, version, puzzle and claim", 1))
            }
        };
        std::iter::once(Entry::new(None, text))
    }

    fn claims(name: &str) -> bool {
        unriddle_text::format_of_name(name) == Some("json")
    }

    fn weigh(text: &Arc<str>) -> Weight {
        Weight { bytes: text.len(), ..Weight::default() }
    }
}

fn no_certificate(cause: &str, line: usize) -> InputError {
    InputError::new(format!("this is no certificate: {}", visible(cause))).at(line, 1)
}

/// What a certificate claims, and whether its evidence holds. If it does not, the status is `rejected`.
#[derive(Serialize, JsonSchema)]
struct Verification {
    /// Whether the claim is proved.
    verified: bool,
    /// The family of the puzzle.
    family: &'static str,
    /// The claim, in words.
    claim: String,
    /// The puzzle that it is about, in words and in the family's notation.
    puzzle: String,
    /// The line of the first step that fails, from 1. It is absent if each holds and they fall short.
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_line: Option<usize>,
}

fn answer(_: &VerifyOptions, text: Arc<str>, job: &Job) -> Answered<Verification> {
    let (mut meter, mut stop) = (Meter::start(&job.limits), None);
    let mut room = Reservation::new(meter.memory(), text.len() as u64)?;
    meter.stage(format_args!("checking the evidence"));
    let mut limits = |work, bytes| {
        stop = meter.spend(work, 0).and_then(|()| room.resize(text.len() as u64 + bytes)).err();
        stop.is_none()
    };
    let (header, checked) = match check::open(&text, &mut limits) {
        Ok((header, evidence)) => {
            let checked = check::check(&header, evidence);
            (Some(header), checked)
        }
        Err(failure) => (None, Err(failure)),
    };
    let (mut reply, failed_line) = match checked {
        Ok(()) => (Reply::done(None), None),
        Err(check::Failure { fault: Fault::Malformed(cause), line }) => {
            return Err(no_certificate(&cause, line.unwrap_or(1)).into());
        }
        Err(check::Failure { fault: Fault::Stopped, .. }) => {
            (Reply::stopped(stop.unwrap_or(Stop::Memory)), None)
        }
        Err(check::Failure { fault: Fault::Flawed(cause), line }) => {
            let place = line.map_or("at its end".to_owned(), |line| format!("in line {line}"));
            let words = format!("the evidence fails {place}: {}", visible(&cause));
            (Reply::rejected().saying(format!("rejected: {words}")).explained(words), line)
        }
    };
    reply = reply.stats(meter.stats());
    let header = header.ok_or(stop.unwrap_or(Stop::Memory))?;
    let verified = reply.head.status == crate::protocol::Status::Done;
    let statement = Statement::of(&header);
    job.reserve(statement.puzzle.len(), 4)?;
    let Statement { family, claim, puzzle, .. } = statement.clone();
    let reply = reply.presented(move |out| statement.present(verified, out));
    Ok((reply, Verification { verified, family, claim, puzzle, failed_line }))
}
