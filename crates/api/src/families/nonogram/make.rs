//! `nonogram make`.

use std::path::Path;

use unriddle_nonogram::{
    self as nonogram, Format, Grade, Grid, Picture, Puzzle, Solver, Treatment, present,
};

use super::convert::Writing;
use super::design::{Change, Credits, Design, Mending, designed, graded};
use super::reading::Reading;
use super::unsolved::unsolved;
use crate::families::prelude::*;

/// Turn a picture (PNG, JPEG, GIF, PBM), a typed grid or an ambiguous puzzle into a puzzle that has
/// one solution and needs no guessing, changing as few cells as it can
#[derive(Deserialize, JsonSchema)]
pub(super) struct MakeOptions {
    /// Scale to this many columns [default: the picture's own size up to 100, and else 40 on the longer side]
    width: Option<usize>,
    /// Scale to this many rows. Given one side, the other keeps the picture's shape
    height: Option<usize>,
    /// Keep up to this many colours besides the background [default: an image is black and white]
    #[schemars(extend("x-alias" = "colors"))]
    colours: Option<usize>,
    /// Fill the cells that are darker than this, from 0 to 255 [default: chosen to suit the picture]
    #[schemars(extend("x-conflicts" = "colours"))]
    threshold: Option<u8>,
    /// Fill the light cells, and not the dark ones
    #[schemars(extend("x-conflicts" = "colours"))]
    invert: bool,
    /// Trim the empty border before scaling, so that the picture fills its grid
    crop: bool,
    /// Change as few cells as it can to reach this grade [default: any that needs no guessing]
    #[schemars(extend("x-conflicts" = "no_mending"))]
    grade: Option<Spelled<Grade>>,
    /// Change no cell: give the picture's own clues, though they may have other solutions too
    no_mending: bool,
    #[schemars(flatten)]
    reading: Reading,
    #[schemars(flatten)]
    credits: Credits,
    #[schemars(flatten)]
    pub writing: Writing,
}

#[derive(Clone)]
pub(super) enum Source {
    /// With its title.
    Picture(Picture, Option<String>),
    /// Its goal is the picture, or else one of its solutions.
    Puzzle(Puzzle),
}

impl MakeOptions {
    /// The entry of a picture, which is called after its file if it has no title.
    fn entry(&self, picture: Result<Picture, InputError>, name: Option<&str>) -> Entry<Source> {
        let stem = name.and_then(|name| Path::new(name).file_stem()?.to_str());
        let own = picture.as_ref().ok().and_then(Picture::title);
        let title = self.credits.title.as_deref().or(own).or(stem).map(str::to_owned);
        Entry::new(title.clone(), picture.map(|picture| Source::Picture(picture, title)))
    }
}

/// The format of a text that holds clues, and so no picture.
fn format_of_clues(text: &str, name: Option<&str>) -> Option<Format> {
    let is_bare =
        |it: &Format| matches!(it, Format::Nin | Format::Mk | Format::Cwd | Format::Olsak);
    let reads = |format: &Format| nonogram::read(text, Some(*format)).single().is_ok();
    let has_clues = |format: &Format| match format {
        Format::Json => text.contains("\"rows\"") || reads(format),
        // A typed grid may declare its colours as such a file does.
        Format::Non => text.to_ascii_lowercase().contains("columns") || reads(format),
        Format::Prolog => reads(format),
        // A picture of ones and blanks may leave a corner empty too, but hardly so that its totals agree.
        Format::Csv => {
            let is_balanced = |puzzle: Puzzle| {
                let total =
                    |clue: &[nonogram::Run]| clue.iter().map(|run| run.length()).sum::<usize>();
                puzzle.rows().map(total).sum::<usize>()
                    == puzzle.columns().map(total).sum::<usize>()
            };
            let is_count = |cell: &str| cell.trim().parse::<u32>().is_ok_and(|count| count > 1);
            text.split([',', ';', '\t', '\n']).any(is_count)
                || nonogram::read(text, Some(*format)).single().is_ok_and(is_balanced)
        }
        format => !is_bare(format),
    };
    name.and_then(Format::of_file_name)
        .filter(is_bare)
        .or(Format::of_content(text).filter(has_clues))
}

impl Reader for MakeOptions {
    type Puzzle = Source;
    const INPUT: Option<&str> = Some("a picture's rows, such as '#.#/.#./#.#'");

    fn read<'a>(
        &'a self,
        Input { text, name, .. }: Input<'a>,
    ) -> impl Iterator<Item = Entry<Source>> + 'a {
        let format = self.reading.format.map(|it| it.0).or_else(|| format_of_clues(text, name));
        let puzzles = format.into_iter().flat_map(|format| nonogram::read(text, Some(format)));
        let picture = format.is_none().then(|| self.entry(Picture::from_text(text), name));
        puzzles.map(|it| it.and_then(|puzzle| Ok(Source::Puzzle(puzzle)))).chain(picture)
    }

    fn read_bytes(&self, bytes: &mut Vec<u8>, name: Option<&str>) -> Option<Entry<Source>> {
        Picture::take_image(bytes).map(|picture| self.entry(picture, name))
    }

    fn claims(name: &str) -> bool {
        let suffix = Path::new(name).extension().unwrap_or_default();
        ["png", "jpg", "jpeg", "gif", "pbm"].iter().any(|it| suffix.eq_ignore_ascii_case(it))
            || Reading::claims(name)
    }

    fn weigh(source: &Source) -> Weight {
        match source {
            Source::Picture(picture, _) => Weight { bytes: picture.bytes(), ..Weight::default() },
            Source::Puzzle(puzzle) => Reading::weigh(puzzle),
        }
    }
}

pub(super) fn answer(options: &MakeOptions, source: Source, job: &Job) -> Answered<Design> {
    let (format, clock) = (options.writing.format(job)?, Meter::start(&job.limits));
    let (picture, title, model) = match source {
        Source::Picture(picture, title) => (picture, title, None),
        Source::Puzzle(puzzle) if let Some(goal) = puzzle.goal() => {
            (goal.into(), None, Some(puzzle))
        }
        Source::Puzzle(puzzle) => {
            let report = Solver::new().solve(&puzzle, &job.limits)?;
            let Some(grid) = report.solution().cloned() else {
                let (reply, unsolved) = unsolved(puzzle, &report, None, &clock)?;
                return Ok((reply, Design { unsolved, ..Design::default() }));
            };
            (grid.into(), None, Some(puzzle))
        }
    };
    let mut treatment = Treatment::default();
    (treatment.width, treatment.height, treatment.colours) =
        (options.width, options.height, options.colours);
    (treatment.threshold, treatment.invert, treatment.crop) =
        (options.threshold, options.invert, options.crop);
    let (before, plain) = picture.cells(treatment, &clock.limits_left())??;
    let model = model.unwrap_or(plain);
    let advised = |reply: Reply| {
        let advice = present::cropping_advice(&before).filter(|_| !options.crop);
        advice.into_iter().fold(reply, Reply::warning)
    };
    if options.no_mending {
        let puzzle = options.credits.sign(&before.puzzle().credited_as(&model), title.as_deref());
        let (reply, answer) = designed(Reply::done(None), &puzzle, &before, format, job)?;
        let reply = advised(reply)
            .saying(format!("made a puzzle of {}, unchecked", present::size(&puzzle)));
        return Ok((reply.presented(move |out| present::draw_grid(&puzzle, &before, out)), answer));
    }
    let (grade, limits) = (options.grade.map(|it| it.0), clock.limits_left());
    let report = match grade {
        Some(grade) => Solver::new().make_graded(&before, grade, job.seed, &limits)?,
        None => Solver::new().make(&before, job.seed, &limits)?,
    };
    let reply = Reply::of(&report);
    let Outcome::Solved(design) = report.into_outcome() else {
        let words = grade.map(|it| {
            format!(
                "could not reach the grade {it} with this picture at {}",
                present::size(&before.puzzle())
            )
        });
        let reply = words
            .into_iter()
            .fold(reply, |reply, words| reply.explained(words.clone()).saying(words));
        return Ok((reply, Design::default()));
    };
    let design = design.credited_as(&model);
    let puzzle = options.credits.sign(design.puzzle(), title.as_deref());
    let (reply, answer) = designed(reply, &puzzle, design.grid(), format, job)?;
    let reply = advised(reply);
    let changes = changes(&before, design.grid());
    let mending =
        Some(Mending { changed_cells: changes.len(), changes, optimal: design.is_optimal() });
    let answer = Design { mending, graded: graded(&design), ..answer };
    Ok((reply.presented(move |out| present::design(&puzzle, &before, &design, out)), answer))
}

fn changes(before: &Grid, after: &Grid) -> Vec<Change> {
    let [old, new] = [before, after]
        .map(|grid| Vec::from_iter(grid.rows().iter().map(|row| Vec::from_iter(row.chars()))));
    let change = |(row, column): (usize, usize)| Change {
        row: row + 1,
        column: column + 1,
        from: old[row][column],
        to: new[row][column],
    };
    before.differing_cells(after).into_iter().map(change).collect()
}
