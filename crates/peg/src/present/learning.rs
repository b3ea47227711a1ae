//! What the learning machine did, in words, tables and charts.

use std::fmt::Write;

use unriddle_draw::curves::curves;
use unriddle_draw::table::{left, right, table};
use unriddle_draw::{Presentation, Svg};
use unriddle_text::{counted, grouped};

use super::{goal_in_words, moves_in_words, result_in_words};
use crate::{Gene, Jump, Lesson, Offspring, Puzzle, RandomPlay, Round, Solution, draw};

/// The table of a longer run shows only some generations.
const MOST_ROWS: usize = 25;

/// What evolved, and the way there.
pub fn lesson(
    puzzle: &Puzzle,
    lesson: &Lesson,
    is_won: bool,
    shows_rules: bool,
    out: &mut Presentation,
) {
    let (games, result) = (lesson.games_played(), result_in_words(puzzle.goal(), &lesson.play));
    out.say(match is_won {
        true => format!(
            "won game {} of {}, in {result}",
            grouped(lesson.first_win.unwrap_or(0)),
            grouped(games)
        ),
        false => format!(
            "none of {} left {}, and the best had {result}",
            counted(games, "game"),
            goal_in_words(puzzle.goal())
        ),
    });
    let last = lesson.history.len() - 1;
    let shown = lesson
        .history
        .iter()
        .enumerate()
        .filter(|(it, _)| it % (last / MOST_ROWS + 1) == 0 || *it == last);
    out.details(|| {
        table(shown.map(|(number, round)| {
            let [best, mean] = [round.best, round.mean].map(|it| format!("{it:.2}"));
            vec![
                right("generation", number),
                right("best", best),
                right("mean", mean),
                right("games", grouped(round.games_played)),
            ]
        }))
    });
    if shows_rules {
        out.details(|| "rules (make the jump after which the weighted sum is highest):".to_owned());
        out.details(|| lesson.rules.explanation().trim_end().to_owned());
    }
    if let RandomPlay { games: games @ 1.., wins, mean_pegs_left, .. } = lesson.random_play {
        let won = match games.checked_div(wins) {
            Some(each) => format!(
                "{} of {}, about 1 in {}",
                grouped(wins),
                counted(games, "game"),
                grouped(each)
            ),
            None => format!("none of {}", counted(games, "game")),
        };
        out.details(|| {
            format!("random play won {won}, and left {mean_pegs_left:.2} pegs on average")
        });
    }
    out.details(|| moves_in_words(&lesson.play));
    out.draw(|| draw::text(puzzle.start()), || draw::svg(puzzle, Some(&lesson.play)));
    out.chart = out.wants.chart.then(|| chart(lesson));
}

/// A row for each game, from the pegs that the games of each generation left.
pub fn games_csv(generations: &[Vec<u8>]) -> String {
    let mut text = "game,generation,pegs_left\n".to_owned();
    let games = generations
        .iter()
        .enumerate()
        .flat_map(|(number, games)| games.iter().map(move |pegs| (number, pegs)));
    for (game, (generation, pegs)) in (1u64..).zip(games) {
        let _ = writeln!(text, "{game},{generation},{pegs}");
    }
    text
}

fn chart(lesson: &Lesson) -> (Svg, String) {
    let curve = |value: &dyn Fn(&Round) -> f64| lesson.history.iter().map(value).collect();
    let mut series = vec![("best", curve(&|it| it.best)), ("mean", curve(&|it| it.mean))];
    let (random, games) = (lesson.random_play, counted(lesson.games_played(), "game"));
    series.extend((random.games > 0).then(|| ("random play", curve(&|_| random.mean_pegs_left))));
    (
        curves(&series, "generation", "pegs left"),
        format!("Fitness by generation, over {games}. Lower is better."),
    )
}

/// One mutation or crossover: the `parents` and their child, jump by jump.
pub fn offspring(puzzle: &Puzzle, parents: &[Solution], child: &Offspring, out: &mut Presentation) {
    let (at, is_cross) = (child.at, parents.len() > 1);
    let repaired = child.genes.iter().filter(|it| matches!(it, Gene::Repaired(_))).count();
    let pegs = |play: &Solution| play.final_board().peg_count();
    let (change, before) = match parents {
        [first, second] => {
            ("crossover", format!("parents left {} and {}", pegs(first), pegs(second)))
        }
        _ => ("mutation", format!("parent left {}", pegs(&parents[0]))),
    };
    out.say(format!(
        "a {change} at jump {at}, with {} repaired; the child leaves {}, where its {before}",
        counted(repaired, "later jump"),
        counted(pegs(&child.play), "peg"),
    ));
    let name = |play: &Solution, index: usize| {
        play.jumps().get(index).map(Jump::to_string).unwrap_or_default()
    };
    let story = |gene: &Gene| match *gene {
        Gene::First if is_cross => "from the first parent".to_owned(),
        Gene::First => "kept".to_owned(),
        Gene::Second(number) => format!("jump {number} of the second parent"),
        Gene::Mutated(old) => format!("the mutation, in place of {old}"),
        Gene::Repaired(old) => format!("a repair, since {old} is illegal now"),
        Gene::Added => "added, since the game was not over".to_owned(),
    };
    let length = parents.iter().chain([&child.play]).map(|it| it.jumps().len()).max().unwrap_or(0);
    let row = |index: usize| {
        let headings = if is_cross { ["first parent", "second parent"] } else { ["parent", ""] };
        let mut cells = vec![right("jump", index + 1)];
        cells.extend(
            parents.iter().zip(headings).map(|(it, heading)| left(heading, name(it, index))),
        );
        cells.push(left("child", name(&child.play, index)));
        cells.push(left("", child.genes.get(index).map_or("the game is over".to_owned(), story)));
        cells
    };
    out.details(|| table((0..length).map(row)));
    out.draw(|| draw::text(puzzle.start()), || draw::offspring_svg(puzzle.start(), child));
}
