//! Telling work to end: at a deadline, at a memory limit, on Ctrl-C, or because another thread has
//! won.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

/// Reading the resident size is a system call, too slow for every poll. It is done once in so many
/// milliseconds.
const MEMORY_POLL_MS: u64 = 1;

/// Long work asks this now and then, and ends early once it says yes.
pub type IsStopped<'a> = &'a dyn Fn() -> bool;

/// Why work must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// The deadline has passed.
    #[error("time limit")]
    Time,
    /// The process holds too much memory.
    #[error("memory limit")]
    Memory,
    /// Somebody called [`Stop::cancel`].
    #[error("interrupted")]
    Cancelled,
}

/// A shared signal that long work polls. Once set, it stays set.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    signal: Arc<Signal>,
}

#[derive(Debug, Default)]
struct Signal {
    parent: Option<Stop>,
    cancelled: AtomicBool,
    deadline: Option<Instant>,
    memory: Option<MemoryWatch>,
}

#[derive(Debug)]
struct MemoryWatch {
    limit: u64,
    since: Instant,
    /// When the size is next read, counted from `since`.
    next_poll_ms: AtomicU64,
    exceeded: AtomicBool,
}

impl Stop {
    /// A signal that is set with this one, and also after `timeout` or when the process holds over
    /// `memory` bytes.
    pub fn child(&self, timeout: Option<Duration>, memory: Option<u64>) -> Self {
        let now = Instant::now();
        let memory = memory.map(|limit| MemoryWatch {
            limit,
            since: now,
            next_poll_ms: AtomicU64::new(0),
            exceeded: AtomicBool::new(false),
        });
        let signal = Arc::new(Signal {
            parent: Some(self.clone()),
            cancelled: AtomicBool::new(false),
            deadline: timeout.and_then(|timeout| now.checked_add(timeout)),
            memory,
        });
        Self { signal }
    }

    /// Sets this signal and its children. Safe in a signal handler.
    pub fn cancel(&self) {
        self.signal.cancelled.store(true, Relaxed);
    }

    /// Why the signal is set, if it is.
    pub fn limit(&self) -> Option<Limit> {
        let signal = &self.signal;
        if let Some(limit) = signal.parent.as_ref().and_then(Self::limit) {
            Some(limit)
        } else if signal.cancelled.load(Relaxed) {
            Some(Limit::Cancelled)
        } else if signal
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            Some(Limit::Time)
        } else if signal.memory.as_ref().is_some_and(MemoryWatch::is_exceeded) {
            Some(Limit::Memory)
        } else {
            None
        }
    }

    /// Whether work must end.
    pub fn is_set(&self) -> bool {
        self.limit().is_some()
    }

    /// The tightest memory limit in force, in bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        let signal = &self.signal;
        let own = signal.memory.as_ref().map(|watch| watch.limit);
        let inherited = signal.parent.as_ref().and_then(Self::memory_limit);
        [own, inherited].into_iter().flatten().min()
    }
}

impl MemoryWatch {
    fn is_exceeded(&self) -> bool {
        let now = self.since.elapsed().as_millis() as u64;
        if now >= self.next_poll_ms.load(Relaxed) {
            self.next_poll_ms.store(now + MEMORY_POLL_MS, Relaxed);
            if let Some(usage) = memory_stats::memory_stats()
                && usage.physical_mem as u64 > self.limit
            {
                self.exceeded.store(true, Relaxed);
            }
        }
        self.exceeded.load(Relaxed)
    }
}
