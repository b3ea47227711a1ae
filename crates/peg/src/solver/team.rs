//! Independent pieces of work, shared out among the threads that the limits allow.

use std::sync::{Mutex, PoisonError};
use std::thread;

use unriddle_search::{Cancel, Meter, Stop};

/// What `work` makes of each piece, in no particular order. One piece, or one thread, spawns nothing.
pub fn share_out<Piece: Send, Made: Send>(
    pieces: Vec<Piece>,
    meter: &mut Meter,
    work: impl Fn(Piece, &mut Meter) -> Result<Made, Stop> + Sync,
) -> Result<Vec<Made>, Stop> {
    let helpers = meter.threads().min(pieces.len()).saturating_sub(1);
    let queue = Mutex::new(pieces.into_iter());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = |meter: &mut Meter| -> Result<Vec<Made>, Stop> {
        std::iter::from_fn(next).map(|piece| work(piece, meter)).collect()
    };
    let failed = Cancel::new();
    thread::scope(|scope| {
        let spawn = |_| {
            let mut meter = meter.fork(&failed);
            // A thread that the system refuses leaves its share to the others.
            thread::Builder::new().spawn_scoped(scope, move || drain(&mut meter)).ok()
        };
        let helpers: Vec<_> = (0..helpers).filter_map(spawn).collect();
        let mut made = drain(meter).inspect_err(|_| failed.cancel())?;
        for helper in helpers {
            made.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(made)
    })
}
