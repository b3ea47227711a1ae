//! The learning machine.

use unriddle_peg::{Genes, Learner, Lesson, Rules};
use unriddle_search::{Limits, Outcome};

use crate::puzzle;

fn lesson(learner: Learner, name: &str, goal: &str, threads: usize) -> Lesson {
    match learner
        .learn(&puzzle(name, None, goal), &Limits::new().with_threads(threads))
        .unwrap()
        .into_outcome()
    {
        Outcome::Solved(lesson) | Outcome::Stopped { best: Some(lesson), .. } => lesson,
        Outcome::Stopped { reason, .. } => panic!("{reason}"),
    }
}

#[test]
fn plays_win_the_triangle_for_each_of_100_seeds() {
    for seed in 0..100 {
        let lesson = lesson(Learner::new(Genes::Plays).with_seed(seed), "triangle5", "any", 1);
        assert_eq!(lesson.play.final_board().peg_count(), 1, "seed {seed}");
    }
}

#[test]
fn evolution_leaves_fewer_pegs_than_the_same_rules_without_it() {
    let learner = Learner::new(Genes::Plays).with_population(300).with_generations(8);
    let mean = |learner| lesson(learner, "wiegleb", "e5", 1).history.last().unwrap().mean;
    assert!(mean(learner) + 1.0 < mean(learner.without_evolution()));
}

#[test]
fn random_play_wins_the_triangle_as_often_as_the_exact_count_says() {
    let sample = lesson(Learner::new(Genes::Rules), "triangle5", "any", 1).random_play;
    let puzzle = puzzle("triangle5", None, "any");
    let wins =
        (0..sample.games).filter(|&seed| puzzle.play_at_random(seed).jumps().len() == 13).count();
    let expected = sample.games as f64 / 145.74;
    assert!(
        [sample.wins as f64, wins as f64]
            .iter()
            .all(|it| (it - expected).abs() < 4.0 * expected.sqrt())
    );
}

#[test]
fn a_seed_gives_the_same_lesson_on_any_threads_and_every_game_is_shown() {
    for genes in [Genes::Plays, Genes::Rules] {
        let learner = Learner::new(genes).with_population(20).with_generations(5).with_seed(3);
        let (alone, mut games) = (lesson(learner, "english", "d4", 1), 0);
        assert_eq!(alone, lesson(learner, "english", "d4", 3));
        let _ = learner.learn_observed(&puzzle("english", None, "d4"), &Limits::new(), |_, it| {
            games += it.len()
        });
        assert_eq!(games as u64, alone.games_played());
    }
}

#[test]
fn rules_learnt_on_one_board_beat_chance_on_another() {
    let learnt = lesson(Learner::new(Genes::Rules).with_generations(8), "english", "any", 1).rules;
    let (saved, other): (Rules, _) =
        (learnt.to_string().parse().unwrap(), puzzle("french", None, "any"));
    assert_eq!(saved, learnt);
    let by_rules: usize =
        (0..30).map(|seed| saved.play(&other, seed).unwrap().final_board().peg_count()).sum();
    let by_chance: usize =
        (0..30).map(|seed| other.play_at_random(seed).final_board().peg_count()).sum();
    assert!(3 * by_rules < 2 * by_chance, "{by_rules} against {by_chance}");
}

#[test]
fn rules_of_version_1_open_and_flawed_ones_are_refused_with_their_place() {
    let file = "unriddle peg rules 1\nmobility +0.21\nisolated -0.99 # alone\ncorners -0.53\ncompactness 0.49\n";
    let weights: Vec<_> =
        file.parse::<Rules>().unwrap().weights().map(|(_, weight)| weight).collect();
    assert_eq!(weights, [0.21, -0.99, -0.53, 0.49]);
    assert_eq!(format!("My rules\n{file}").parse::<Rules>(), file.parse());
    for (old, new, line, cause) in [
        ("rules 1", "rules 2", Some(1), "newer"),
        ("unriddle", "other", Some(1), "saved rules"),
        ("-0.53", "NaN", Some(4), "a weight"),
        ("corners", "mobility", Some(4), "once each"),
        ("corners -0.53", "", None, "no weight for corners"),
    ] {
        let error = file.replace(old, new).parse::<Rules>().unwrap_err();
        assert!(
            error.message().contains(cause) && error.place().map(|it| it.line) == line,
            "{error}"
        );
    }
}
