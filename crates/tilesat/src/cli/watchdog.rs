//! Keeping to limits where work cannot be asked to stop: reading a large file, or a solver's own loading and freeing.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crate::{Options, Result};

const POLL: Duration = Duration::from_millis(1);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Does `work`, but leaves it behind once one of the started `hard_limits` is reached, and says which to `overdue`.
pub fn within<T: Send + 'static>(
    hard_limits: Option<Options>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
    overdue: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    let Some(limits) = hard_limits else { return work() };
    let (sender, receiver) = channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || _ = sender.send(work()))?;
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(worker.join().expect_err("it sent nothing"))
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(limit) = limits.limit_reached() {
            return overdue(&limit);
        }
    }
}
