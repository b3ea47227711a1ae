//! The genetic algorithm, on the problem of setting all of 64 bits.

use std::collections::HashMap;

use unriddle_search::{Evolution, Genome, Limits, MemoryBudget, Origin, Outcome, Random, Stop};

struct Ones;

impl Genome for Ones {
    type Genes = u64;

    fn random(&self, random: &mut Random) -> u64 {
        (0..64).fold(0, |bits, _| bits << 1 | u64::from(random.chance(0.5)))
    }

    fn fitness(&self, bits: &u64, _: &mut Random) -> f64 {
        bits.count_ones().into()
    }

    fn mutate(&self, bits: &mut u64, random: &mut Random) {
        *bits ^= 1 << random.below(64);
    }

    fn cross(&self, first: &u64, second: &u64, random: &mut Random) -> u64 {
        let mask = self.random(random);
        first & mask | second & !mask
    }

    fn is_solution(&self, &bits: &u64, _: f64) -> bool {
        bits == u64::MAX
    }
}

#[test]
fn evolution_finds_what_chance_never_would_and_the_elite_keep_the_best() {
    for seed in 0..10 {
        let report = Evolution::new().with_seed(seed).run(&Ones, &Limits::new());
        let evolved = report.solution().unwrap();
        assert_eq!(evolved.best.genes, u64::MAX);
        assert!(evolved.history.windows(2).all(|pair| pair[0].best <= pair[1].best));
        assert_eq!(evolved.history.last().unwrap().evaluations, report.stats().expanded);
    }
}

#[test]
fn a_seed_gives_the_same_run_on_any_number_of_threads() {
    let run = |seed, threads, nodes| {
        Evolution::new()
            .with_population(31)
            .with_seed(seed)
            .run(&Ones, &Limits::new().with_threads(threads).with_nodes(nodes))
    };
    for nodes in [200, u64::MAX] {
        assert!([2, 3, 64].iter().all(|&threads| run(5, threads, nodes) == run(5, 1, nodes)));
    }
    assert_ne!(run(5, 1, 200), run(6, 1, 200));
}

#[test]
fn each_individual_is_what_its_record_says() {
    let (mut known, mut kinds) = (HashMap::<u64, u64>::new(), [0; 3]);
    let evolution = Evolution::new().with_population(40).with_generations(8).with_elite(3);
    let report = evolution.run_observed(&Ones, &Limits::new(), |record, members| {
        let survivors = members.iter().filter(|member| known.contains_key(&member.number)).count();
        assert_eq!((members.len(), survivors), (40, if known.is_empty() { 0 } else { 3 }));
        assert_eq!(record.mean, members.iter().map(|member| member.fitness).sum::<f64>() / 40.0);
        for member in members {
            let (kind, inherited): (usize, u64) = match member.origin {
                Origin::Copy(parent) => (1, !(member.genes ^ known[&parent])),
                Origin::Crossover(one, other) => {
                    (2, !(member.genes ^ known[&one]) | !(member.genes ^ known[&other]))
                }
                _ => (0, u64::MAX),
            };
            assert!(inherited.count_zeros() <= u32::from(member.is_mutated));
            kinds[kind] += 1;
            known.insert(member.number, member.genes);
        }
    });
    assert!(kinds[0] >= 40 && kinds[2] > kinds[1] && kinds[1] > 40, "{kinds:?}");
    let Outcome::Stopped { reason: Stop::GaveUp, best: Some(evolved) } = report.outcome() else {
        panic!("{report:?}")
    };
    assert_eq!((evolved.history.len(), report.stats().expanded), (8, 40 + 7 * 37));
}

#[test]
fn without_selection_the_mean_does_not_climb() {
    let final_mean = |entrants| {
        let report = Evolution::new()
            .with_tournament(entrants)
            .with_elite(0)
            .with_generations(10)
            .run(&Ones, &Limits::new());
        let Outcome::Stopped { best: Some(evolved), .. } = report.into_outcome() else {
            panic!("solved too soon")
        };
        evolved.history[9].mean
    };
    assert!(final_mean(1) < 36.0 && final_mean(3) > 48.0);
}

#[test]
fn each_generation_is_reported_as_progress() {
    let stages = std::sync::Arc::new(std::sync::Mutex::new(Vec::new()));
    let seen = stages.clone();
    let limits =
        Limits::new().with_progress(move |it| seen.lock().unwrap().push(it.stage.to_owned()));
    let mut expected = vec![String::new()];
    let _ = Evolution::new().with_generations(3).run_observed(&Ones, &limits, |record, _| {
        expected.push(format!(
            "generation {}: best {:.2}, mean {:.2}",
            expected.len() - 1,
            record.best,
            record.mean
        ));
    });
    stages.lock().unwrap().dedup();
    assert_eq!((stages.lock().unwrap().clone(), expected.len()), (expected, 4));
}

#[test]
fn newcomers_have_no_parents() {
    let evolution = Evolution::new().with_newcomers(1.0).with_elite(0).with_generations(3);
    let report = evolution.run_observed(&Ones, &Limits::new(), |_, members| {
        assert!(members.iter().all(|member| member.origin == Origin::Random));
    });
    assert_eq!(report.stats().expanded, 300);
}

#[test]
fn a_population_past_the_memory_limit_is_never_born() {
    let limits = Limits::new().with_memory(MemoryBudget::new(1 << 20));
    let report = Evolution::new().with_population(usize::MAX).run(&Ones, &limits);
    assert_eq!(report.outcome(), &Outcome::Stopped { reason: Stop::Memory, best: None });
}
