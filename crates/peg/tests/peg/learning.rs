//! The learning machine.

use unriddle_peg::{Gene, Genes, Learner, Lesson, Rules};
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

#[test]
fn a_lesson_on_the_triangle_shows_learning_for_most_seeds() {
    let (start, mut late_wins) = (puzzle("triangle5", None, "any").start().clone(), 0);
    let mut improved = 0;
    for seed in 0..20 {
        let learner = Learner::for_lesson(Genes::Plays, &start).with_seed(seed);
        let Lesson { history, first_win, .. } = lesson(learner, "triangle5", "any", 1);
        assert!(history.len() >= 10);
        late_wins += usize::from(first_win.unwrap() > history[0].games_played);
        improved += usize::from(history.last().unwrap().mean + 0.5 < history[0].mean);
    }
    assert!(late_wins >= 14 && improved >= 16, "{late_wins} and {improved}");
}

#[test]
fn without_mutation_and_crossover_nothing_new_is_born() {
    let learner = Learner::new(Genes::Plays).with_population(30).with_generations(12);
    let gain = |mutation, crossover| {
        let learner = learner.with_mutation(mutation).with_crossover(crossover);
        let history = lesson(learner, "english", "any", 1).history;
        history[0].best - history.last().unwrap().best
    };
    assert!(gain(0.0, 0.0) == 0.0 && gain(1.0, 0.0) > 0.0 && gain(0.0, 1.0) > 0.0);
}

#[test]
fn each_jump_of_a_child_has_the_origin_that_is_told() {
    let (puzzle, mut repairs) = (puzzle("triangle6", None, "any"), 0);
    for seed in 0..60 {
        let parents = [puzzle.play_at_random(seed), puzzle.play_at_random(seed + 100)];
        let parents = &parents[..1 + seed as usize % 2];
        let child =
            Learner::new(Genes::Plays).with_seed(seed).breed(&puzzle, parents, None).unwrap();
        let steps = child.play.positions().zip(child.play.jumps()).zip(&child.genes);
        for (index, ((mut board, &jump), &gene)) in steps.enumerate() {
            let own = parents[0].jumps().get(index).copied();
            assert!(match gene {
                Gene::First => own == Some(jump),
                Gene::Second(number) => parents[1].jumps()[number - 1] == jump,
                Gene::Mutated(old) => own == Some(old) && old != jump && index + 1 == child.at,
                Gene::Repaired(old) => board.play(old).is_err() && index >= child.at,
                Gene::Added => parents.len() == 2 || own.is_none(),
            });
            repairs += usize::from(matches!(gene, Gene::Repaired(_)));
        }
        assert_eq!(child.play.final_board().jumps().count(), 0);
    }
    assert!(repairs > 60);
}
