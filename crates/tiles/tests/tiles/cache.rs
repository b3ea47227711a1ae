//! Large tables in a cache folder. Those of the 2x5 are small enough to build many times.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use unriddle_search::{Limits, MemoryBudget, Stop};
use unriddle_tiles::{Puzzle, Settings, Solver, TableSize};

use crate::examples::{puzzle, replayed, stopped};
use crate::limits::cancelled_at;

/// One of the two deepest boards of the 2x5.
fn deepest() -> Puzzle {
    puzzle("0 5 3 2 1/9 4 8 7 6", "blank-last")
}
const DEEPEST: u64 = 55;

fn large() -> Settings {
    Settings::new().with_tables(TableSize::Large)
}

/// Solves the board rightly, and says whether that took a build of tables of eight tiles.
fn builds(solver: &Solver, settings: Settings) -> bool {
    let built = Arc::new(AtomicBool::new(false));
    let seen = Arc::clone(&built);
    let limits = Limits::new().with_progress(move |progress| {
        seen.fetch_or(progress.stage.starts_with("building pattern tables of 8"), Relaxed);
    });
    assert_eq!(
        replayed(&deepest(), &solver.solve_with(&deepest(), settings, &limits).unwrap()).length(),
        DEEPEST
    );
    built.load(Relaxed)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.filter(|path| path.extension().unwrap() != "lock").collect();
    files.sort_by_key(|path| std::cmp::Reverse(path.metadata().unwrap().len()));
    files
}

#[test]
fn stored_tables_serve_the_next_solver_whether_or_not_it_asks() {
    let folder = tempfile::tempdir().unwrap();
    let nodes = |settings| {
        let report =
            Solver::with_cache(folder.path()).solve_with(&deepest(), settings, &Limits::new());
        report.unwrap().stats().expanded
    };
    let cold = nodes(Settings::new());
    assert_eq!(files(folder.path()), [] as [PathBuf; 0], "small tables are not stored");
    assert!(builds(&Solver::with_cache(folder.path()), large()));
    assert!(!builds(&Solver::with_cache(folder.path()), large()));
    assert!(nodes(Settings::new()) < cold);
    assert!(nodes(large()) < nodes(Settings::new().with_tables(TableSize::Small)));
}

#[test]
fn a_damaged_file_is_passed_over_and_then_built_again() {
    let folder = tempfile::tempdir().unwrap();
    builds(&Solver::with_cache(folder.path()), large());
    let path = &files(folder.path())[0];
    let sound = fs::read(path).unwrap();
    let flipped = |at: usize| [&sound[..at], &[sound[at] ^ 4], &sound[at + 1..]].concat();
    let cuts = [0, sound.len() - 1].map(|length| sound[..length].to_vec());
    for damaged in [16, 30, sound.len() / 2, sound.len() - 1].map(flipped).into_iter().chain(cuts) {
        fs::remove_file(path).and_then(|()| fs::write(path, damaged)).unwrap();
        assert!(!builds(&Solver::with_cache(folder.path()), Settings::new()));
        assert!(builds(&Solver::with_cache(folder.path()), large()));
        assert!(fs::read(path).unwrap() == sound);
    }
}

#[test]
fn a_sound_file_under_another_patterns_name_is_not_believed() {
    let [ours, theirs] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    builds(&Solver::with_cache(ours.path()), large());
    let other = puzzle("1 2 3 4 5/6 0 7 8 9", "1 2 3 4 5/6 7 0 8 9");
    assert!(Solver::with_cache(theirs.path()).solve_with(&other, large(), &Limits::new()).is_ok());
    let (target, impostor) = (&files(ours.path())[0], &files(theirs.path())[0]);
    assert_eq!(target.metadata().unwrap().len(), impostor.metadata().unwrap().len());
    fs::rename(impostor, target).unwrap();
    assert!(builds(&Solver::with_cache(ours.path()), large()));
}

#[test]
fn a_file_that_is_cut_short_while_it_is_mapped_is_given_up() {
    let folder = tempfile::tempdir().unwrap();
    builds(&Solver::with_cache(folder.path()), large());
    let solver = Solver::with_cache(folder.path());
    assert!(!builds(&solver, large()));
    if fs::write(&files(folder.path())[0], "").is_ok() {
        assert!(builds(&solver, large()));
    }
}

#[test]
fn a_folder_that_cannot_be_made_only_costs_the_storing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let solver = Solver::with_cache(file.path().join("cache"));
    assert!(builds(&solver, large()) && !builds(&solver, large()));
}

#[test]
fn solvers_that_start_together_leave_only_whole_files() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| builds(&Solver::with_cache(folder.path()), large()));
        }
    });
    assert!(files(folder.path()).iter().all(|path| path.extension().unwrap() == "table"));
    assert!(!builds(&Solver::with_cache(folder.path()), large()));
}

#[test]
fn a_build_that_meets_a_limit_stores_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let cramped = Limits::new().with_memory(MemoryBudget::new(1 << 20));
    for (limits, reason) in [(cancelled_at("building"), Stop::Cancelled), (cramped, Stop::Memory)] {
        let answer = Solver::with_cache(folder.path()).solve_with(&deepest(), large(), &limits);
        assert_eq!(stopped(&answer.unwrap()).0, reason);
        assert_eq!(files(folder.path()), [] as [PathBuf; 0]);
    }
}
