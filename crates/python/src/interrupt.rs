//! Running a search without the GIL, so that Ctrl-C and other threads can still stop it.
//!
//! Python runs its signal handlers only on the main thread, and only with the GIL. So a search on that
//! thread takes the GIL now and then to let them. That is not enough while the thread waits for its
//! helpers, so on Unix the signal itself also throws the search's switch.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use unriddle_search::{Bailout, Cancel, Limits};

/// How often handlers get their turn. Taking the GIL from a busy thread costs 5 ms.
pub const TURN: Duration = Duration::from_millis(50);

/// Stops the searches that were given it.
#[pyclass(frozen, module = "unriddle._native")]
#[derive(Default)]
pub struct Switch(Cancel);

impl Switch {
    /// Limits that hold nothing but this switch.
    pub fn hooks(&self) -> Limits {
        Limits::new().with_cancel(self.0.clone())
    }
}

#[pymethods]
impl Switch {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Asks them to stop.
    fn throw(&self) {
        self.0.cancel();
    }

    /// Whether it has been thrown.
    #[getter]
    fn is_thrown(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// Runs `work` without the GIL, and gives it the hooks for its limits. They heed `switch`. The main
/// thread gives none, and they then heed signals, whose handlers' exception is the error.
pub fn released<T: Send>(
    py: Python<'_>,
    switch: Option<&Switch>,
    work: impl FnOnce(Limits) -> T + Send,
) -> PyResult<T> {
    if let Some(switch) = switch {
        return Ok(py.detach(|| work(switch.hooks())));
    }
    let bailout = Arc::new(Bailout::new());
    let (guard, main) = (Arc::clone(&bailout), thread::current().id());
    let last_turn = Mutex::new(Instant::now());
    let hooks = Limits::new().with_progress(move |_| {
        if thread::current().id() == main {
            let mut last_turn = last_turn.lock().unwrap_or_else(PoisonError::into_inner);
            if last_turn.elapsed() >= TURN {
                guard.guard(|| Python::attach(|py| py.check_signals()));
                *last_turn = Instant::now();
            }
        }
    });
    let result = {
        #[cfg(unix)]
        let (_trap, hooks) = trap::Trap::set(hooks);
        py.detach(|| bailout.run(&hooks, |hooks| work(hooks.clone())))
    };
    py.check_signals().and(result)
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod trap {
    use std::ptr::null_mut;
    use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

    use libc::{SIG_DFL, SIG_IGN, SIGINT, c_int, sigaction};
    use unriddle_search::{Cancel, Limits};

    /// Null, or a switch that is never freed, since a handler on any thread may be about to throw it.
    /// It is replaced only once it has been thrown.
    static SWITCH: AtomicPtr<Cancel> = AtomicPtr::new(null_mut());

    fn switch() -> Option<&'static Cancel> {
        // SAFETY: see `SWITCH`.
        unsafe { SWITCH.load(SeqCst).as_ref() }
    }

    extern "C" fn on_interrupt(_: c_int) {
        // SAFETY: Python documents this as safe in a signal handler, and without the GIL.
        unsafe { pyo3::ffi::PyErr_SetInterrupt() };
        switch().inspect(|switch| switch.cancel());
    }

    /// Makes `new`, if there is one, the action for Ctrl-C, and returns the old one.
    fn exchange(new: Option<&sigaction>) -> sigaction {
        // SAFETY: all zeros are a valid `sigaction`, and both pointers are valid or null. An action is
        // one that the system gave, at most with `on_interrupt`, which only stores to atomics and a pipe.
        unsafe {
            let mut old = std::mem::zeroed();
            sigaction(SIGINT, new.map_or(std::ptr::null(), std::ptr::from_ref), &mut old);
            old
        }
    }

    /// Stands in for Python's handler of Ctrl-C until it is dropped.
    pub struct Trap(Option<sigaction>);

    impl Trap {
        /// The trap, and `hooks` with its switch. A signal that is ignored or fatal stays so.
        pub fn set(hooks: Limits) -> (Self, Limits) {
            let mut action = exchange(None);
            if [SIG_DFL, SIG_IGN].contains(&action.sa_sigaction) {
                return (Self(None), hooks);
            }
            let switch = switch().filter(|it| !it.is_cancelled()).unwrap_or_else(|| {
                let fresh = Box::leak(Box::new(Cancel::new()));
                SWITCH.store(fresh, SeqCst);
                fresh
            });
            action.sa_sigaction = on_interrupt as extern "C" fn(c_int) as usize;
            action.sa_flags &= !libc::SA_SIGINFO;
            (Self(Some(exchange(Some(&action)))), hooks.with_cancel(switch.clone()))
        }
    }

    impl Drop for Trap {
        fn drop(&mut self) {
            if let Some(old) = &self.0 {
                exchange(Some(old));
            }
        }
    }
}
