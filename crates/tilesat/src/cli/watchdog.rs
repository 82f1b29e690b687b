//! Keeps to the limits where work cannot be asked to stop: while a large file is read, or while a
//! solver loads or frees its clauses.
//!
//! A thread polls the limits. If one is passed, that thread answers in place of the work.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use super::lock::locked;
use crate::Options;

/// Memory can grow by megabytes in a millisecond.
const MEMORY_POLL_INTERVAL: Duration = Duration::from_millis(1);
/// Time is polled less often, since each poll slows a long batch.
const TIME_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// How far work may go.
#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Option<Duration>,
    /// In bytes.
    pub memory: Option<u64>,
}

impl Limits {
    /// Sets these limits in `options`, and starts their clock.
    pub fn start(self, mut options: Options) -> Options {
        if let Some(timeout) = self.timeout {
            options = options.timeout(timeout);
        }
        if let Some(bytes) = self.memory {
            options = options.memory_limit(bytes);
        }
        options.start()
    }

    /// How often to poll, if there is any limit.
    fn poll_interval(self) -> Option<Duration> {
        if self.memory.is_some() {
            Some(MEMORY_POLL_INTERVAL)
        } else if self.timeout.is_some() {
            Some(TIME_POLL_INTERVAL)
        } else {
            None
        }
    }
}

/// One thread that watches many pieces of work in turn. To start a thread for each would cost half
/// as much as an easy hand.
pub struct Watchdog<'a> {
    limits: Limits,
    watched: Mutex<Option<WatchedWork<'a>>>,
}

struct WatchedWork<'a> {
    /// The limits, with the clock started when the work began.
    clock: Options,
    on_limit: Box<dyn FnOnce(&str) + Send + 'a>,
}

impl<'a> Watchdog<'a> {
    /// Keeps a watchdog running while `body` does.
    pub fn during<T>(limits: Limits, body: impl FnOnce(&Self) -> T) -> T {
        let watchdog = &Self {
            limits,
            watched: Mutex::new(None),
        };
        let Some(interval) = limits.poll_interval() else {
            return body(watchdog);
        };

        thread::scope(|scope| {
            // Nothing is sent. The sender is dropped after `body`, which ends the loop at once.
            let (_sender, receiver) = channel::<()>();
            let watch = move || {
                while receiver.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                    watchdog.poll();
                }
            };
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, watch) {
                log::debug!("there is no watchdog: {error}");
            }

            body(watchdog)
        })
    }

    /// Does `work`. If a limit comes first, `on_limit` is told which, and the result is dropped.
    pub fn within<T>(
        &self,
        work: impl FnOnce() -> T,
        on_limit: impl FnOnce(&str) + Send + 'a,
    ) -> Option<T> {
        *locked(&self.watched) = Some(WatchedWork {
            clock: self.limits.start(Options::default()),
            on_limit: Box::new(on_limit),
        });

        let result = work();

        let is_within_limits = locked(&self.watched).take().is_some();
        is_within_limits.then_some(result)
    }

    /// The lock is held throughout, so that work which ends meanwhile waits for `on_limit`.
    fn poll(&self) {
        let mut watched = locked(&self.watched);
        let limit = watched.as_ref().and_then(|work| work.clock.limit_reached());

        if let Some(limit) = limit
            && let Some(work) = watched.take()
        {
            (work.on_limit)(&limit);
        }
    }
}
