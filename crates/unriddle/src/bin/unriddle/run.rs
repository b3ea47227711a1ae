//! Puzzles go in, over all the threads, and answers are printed in the order of the input.

use std::ops::ControlFlow;

use unriddle_api::{Engine, Request, Setting, Standing, Task, in_order};

use crate::exit::{self, INTERRUPT, Pending};
use crate::output::Printer;
use crate::progress::Gauge;

pub enum Work {
    Task(Task),
    Request(Request),
}

/// One puzzle on its way.
pub struct Item {
    pub work: Work,
    /// The line of the input that its error is in.
    pub excerpt: Option<String>,
    pub is_one_of_many: bool,
}

/// Answers and prints all that `produce` gives, and returns the gravest standing among the answers.
pub fn answer_all(
    engine: &Engine,
    mut printer: Printer,
    gauge: &Gauge,
    produce: impl FnOnce(&mut dyn FnMut(Item) -> ControlFlow<()>),
) -> Standing {
    let usual = Setting { hooks: gauge.hooks(), ..printer.setting() };
    let answer = |Item { work, excerpt, is_one_of_many }: Item| {
        // After Ctrl-C, the puzzles that had not been started are left out.
        let pending = Pending::new();
        if INTERRUPT.is_cancelled() {
            return None;
        }
        let setting = Setting { is_one_of_many, ..usual.clone() };
        let answer = match work {
            Work::Task(task) => engine.answer(task, &setting),
            Work::Request(request) => request.answer(engine, &setting),
        };
        Some((answer, excerpt, is_one_of_many, pending))
    };
    let mut standing = Standing::Answered;
    in_order(engine.threads(), produce, answer, |result| {
        let mut fault = None;
        if let Some((mut answer, excerpt, is_one_of_many, _pending)) = result {
            standing = standing.max(answer.standing());
            gauge.advance();
            fault = gauge
                .aside(|| printer.deliver(&mut answer, excerpt.as_deref(), is_one_of_many))
                .err();
        }
        // The producer may be waiting for input that never comes, so the process ends from here.
        if fault.is_some() || INTERRUPT.is_cancelled() && Pending::count() == 0 {
            gauge.clear();
            exit::with(standing.max(fault.map_or_else(|| printer.finish(), exit::Fault::report)));
        }
        ControlFlow::Continue(())
    });
    gauge.clear();
    let _pending = Pending::new();
    standing.max(printer.finish())
}
