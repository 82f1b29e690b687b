//! Keeping to limits where work cannot be asked to stop: reading a large file, or a solver's own loading and freeing.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use super::locked;
use crate::Options;

/// Memory can grow by megabytes in a millisecond, but waking so often slows a long batch.
const MEMORY_POLL: Duration = Duration::from_millis(1);
const TIME_POLL: Duration = Duration::from_millis(20);

/// How far work may go.
#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Option<Duration>,
    pub memory: Option<u64>,
}

impl Limits {
    pub fn start(self, options: Options) -> Options {
        let timed = self.timeout.into_iter().fold(options, Options::timeout);
        self.memory
            .into_iter()
            .fold(timed, Options::memory_limit)
            .start()
    }
}

type Overdue<'a> = Box<dyn FnOnce(&str) + Send + 'a>;

/// One thread that watches many pieces of work in turn. Starting a thread can cost half as much as an easy hand.
pub struct Watchdog<'a> {
    limits: Limits,
    watched: Mutex<Option<(Options, Overdue<'a>)>>,
}

impl<'a> Watchdog<'a> {
    /// Keeps watch while `body` runs.
    pub fn during<T>(limits: Limits, body: impl FnOnce(&Self) -> T) -> T {
        let watchdog = &Self {
            limits,
            watched: Mutex::new(None),
        };
        let Some(poll) = limits
            .memory
            .map(|_| MEMORY_POLL)
            .or(limits.timeout.map(|_| TIME_POLL))
        else {
            return body(watchdog);
        };
        thread::scope(|scope| {
            let (_on_duty, done) = channel::<()>();
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                while done.recv_timeout(poll) == Err(RecvTimeoutError::Timeout) {
                    watchdog.look();
                }
            });
            body(watchdog)
        })
    }

    /// Does `work`. If a limit comes first, `overdue` is told which, and the result of the work is dropped.
    pub fn within<T>(
        &self,
        work: impl FnOnce() -> T,
        overdue: impl FnOnce(&str) + Send + 'a,
    ) -> Option<T> {
        *locked(&self.watched) = Some((self.limits.start(Options::default()), Box::new(overdue)));
        let result = work();
        locked(&self.watched).take().map(|_| result)
    }

    /// The lock is held throughout, so that work which ends meanwhile waits for `overdue` to finish.
    fn look(&self) {
        let mut watched = locked(&self.watched);
        if let Some(limit) = watched
            .as_ref()
            .and_then(|(started, _)| started.limit_reached())
            && let Some((_, overdue)) = watched.take()
        {
            overdue(&limit);
        }
    }
}
