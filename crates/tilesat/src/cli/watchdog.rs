//! Keeping to limits where work cannot be asked to stop: reading a large file, or a solver's own loading and freeing.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crate::Options;

const POLL: Duration = Duration::from_millis(1);

/// Does `work`. If one of the started `hard_limits` comes first, another thread tells `overdue` which, and the result
/// of the work is dropped.
pub fn within<T>(
    hard_limits: Option<Options>,
    work: impl FnOnce() -> T,
    overdue: impl FnOnce(&str) + Send,
) -> Option<T> {
    let Some(limits) = hard_limits else { return Some(work()) };
    let (working, done) = channel::<()>();
    let watch = move || {
        while done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if let Some(limit) = limits.limit_reached() {
                overdue(&limit);
                return true;
            }
        }
        false
    };
    thread::scope(|scope| {
        let (watchdog, working) = (thread::Builder::new().spawn_scoped(scope, watch), working);
        let result = work();
        drop(working);
        (!watchdog.is_ok_and(|watchdog| watchdog.join().is_ok_and(|has_fired| has_fired))).then_some(result)
    })
}
