//! `nonogram fillings`.

use unriddle_nonogram::RowClues;

use crate::families::prelude::*;

const USUAL_LIST: usize = 100;
/// Unless a number is asked for, the list holds about so many cells at most.
const USUAL_CELLS: usize = 1 << 20;
/// No limit can cut short the writing of an answer, so a list of more cells is refused.
const MOST_CELLS: usize = 10_000_000;
/// What a listed cell and a listed row take, as fields and as text.
const BYTES_PER_CELL: usize = 6;
const BYTES_PER_ROW: usize = 128;

/// Count and list the ways to fill a line that has a clue, or the images of several rows without column clues
#[derive(Deserialize, JsonSchema)]
pub(super) struct FillingsOptions {
    /// The cells in a line
    #[schemars(range(min = 1, max = 1000), extend("x-alias" = "width"))]
    length: usize,
    /// List the first so many [default: 100]
    list: Option<usize>,
}

/// The ways to fill some rows.
#[derive(Serialize, JsonSchema)]
pub(super) struct Fillings {
    /// How many there are.
    count: Digits,
    /// Whether all are listed.
    complete: bool,
    /// For one clue, its first fillings, with `#` for a filled cell and `.` for an empty one.
    #[serde(skip_serializing_if = "Option::is_none")]
    fillings: Option<Vec<String>>,
    /// For a list of clues, the first images, each with a string for each row.
    #[serde(skip_serializing_if = "Option::is_none")]
    images: Option<Vec<Vec<String>>>,
    /// The fillings of each row, whose product is `count`.
    row_counts: Vec<Digits>,
}

impl Reader for FillingsOptions {
    type Puzzle = RowClues;
    const INPUT: Option<&str> =
        Some("a clue such as [1,1], or those of several rows, such as [[2],[1,1]]");

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<RowClues>> + 'a {
        std::iter::once(RowClues::read(input.text, self.length))
    }

    fn is_cell(&self, word: &str) -> bool {
        word == "/" || word.trim_matches(',').parse::<u32>().is_ok()
    }
}

pub(super) fn answer(options: &FillingsOptions, clues: RowClues, job: &Job) -> Answered<Fillings> {
    let (mut meter, (row_counts, count)) = (Meter::start(&job.limits), clues.counts());
    let most = options.list.unwrap_or((USUAL_CELLS / clues.cells()).clamp(1, USUAL_LIST));
    let room = MOST_CELLS / clues.cells();
    if most.min(count.parse().unwrap_or(usize::MAX)) > room {
        return Err(Failure::unsuitable(format!(
            "a list holds at most 10 million cells, which is {room} of these; ask for no more"
        )));
    }
    let (mut listed, mut stop) = (Vec::new(), None);
    for image in clues.images().take(most) {
        let room = job.reserve(image.len(), BYTES_PER_ROW + options.length * BYTES_PER_CELL);
        stop = room.map_err(|_| Stop::Memory).and(meter.poll()).and_then(|()| meter.expand()).err();
        if stop.is_some() {
            break;
        }
        listed.push(image);
    }
    let answer = Fillings {
        count: digits(&count),
        complete: listed.len().to_string() == count,
        fillings: clues.is_line().then(|| listed.concat()),
        images: (!clues.is_line()).then(|| listed.clone()),
        row_counts: row_counts.iter().map(digits).collect(),
    };
    let reply = Reply::done(stop).stats(meter.stats());
    Ok((reply.presented(move |out| clues.present(&count, &listed, out)), answer))
}
