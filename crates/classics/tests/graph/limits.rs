//! Reading and writing within limits.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use unriddle_classics::graph::{Format, Graph, Loaded, read_within};
use unriddle_search::{Cancel, Limits, MemoryBudget, Stop};

use crate::graph;

const FORMATS: [Format; 6] = [
    Format::LispAdjacency,
    Format::LispEdges,
    Format::JsonAdjacency,
    Format::JsonEdges,
    Format::Csv,
    Format::Dot,
];

fn chain() -> Graph {
    graph(&(0..20_000).map(|it| format!("v{it},v{},2\n", it + 1)).collect::<String>())
}

fn all_read(text: &str, limits: Limits) -> Vec<Result<Loaded, Stop>> {
    read_within(text, Default::default(), limits).map(|entry| entry.puzzle.unwrap()).collect()
}

/// Limits that are cancelled at the poll of this number.
fn cancelled_at(poll: usize) -> Limits {
    let (cancel, polls) = (Cancel::new(), AtomicUsize::new(0));
    Limits::new().with_cancel(cancel.clone()).with_progress(move |_| {
        if polls.fetch_add(1, Relaxed) == poll {
            cancel.cancel();
        }
    })
}

#[test]
fn wherever_it_is_cancelled_a_graph_is_whole_or_stopped() {
    let chain = chain();
    for format in FORMATS {
        let text = chain.write(format);
        let reads = (0..).step_by(3).map(|poll| all_read(&text, cancelled_at(poll)).remove(0));
        let (stops, whole) = reads.enumerate().find_map(|(at, it)| Some((at, it.ok()?))).unwrap();
        assert!(stops > 0 && whole.graph == chain, "{format}");

        let writes = (0..).map(|poll| chain.write_within(format, &cancelled_at(poll)));
        let (stops, whole) = writes.enumerate().find_map(|(at, it)| Some((at, it.ok()?))).unwrap();
        assert!(stops > 0 && whole == text, "{format}");
    }
}

#[test]
fn a_large_graph_that_meets_a_limit_is_the_last_that_is_read() {
    let text = format!("((A (B)) (B ()))\n{}\n((C ()))", chain().write(Format::LispEdges));
    let stops =
        |limits| -> Vec<_> { all_read(&text, limits).into_iter().map(Result::err).collect() };
    assert_eq!(stops(Limits::new()), [None; 3]);
    assert_eq!(stops(Limits::new().with_time(Duration::ZERO)), [None, Some(Stop::Time)]);
    let cramped = Limits::new().with_memory(MemoryBudget::new(100_000));
    assert_eq!(stops(cramped), [None, Some(Stop::Memory)]);
}

#[test]
fn a_graph_holds_its_memory_and_has_used_its_time() {
    let (budget, hour) = (MemoryBudget::new(1 << 30), Duration::from_secs(3600));
    let limits = Limits::new().with_memory(budget.clone()).with_time(hour);
    let loaded = all_read(&chain().write(Format::Csv), limits.clone()).remove(0).unwrap();
    // Each edge has two vertices of four bytes.
    assert!((1 << 30) - budget.available() > 8 * 20_000);
    assert!(loaded.limits_left(&limits).time().unwrap() < hour);
    drop(loaded);
    assert_eq!(budget.available(), 1 << 30);
}
