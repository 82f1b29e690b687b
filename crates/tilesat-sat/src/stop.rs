//! Telling work to end: at a deadline, at a memory limit, on Ctrl-C, or because another thread has won.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

/// Reading the resident size is a system call, too dear for every poll.
const MEMORY_POLL_MS: u64 = 1;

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
pub struct Stop(Arc<Signal>);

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
    next_poll_ms: AtomicU64,
    exceeded: AtomicBool,
}

impl Stop {
    /// A signal that is set with this one, and also after `timeout` or when the process holds over `memory` bytes.
    pub fn child(&self, timeout: Option<Duration>, memory: Option<u64>) -> Self {
        let now = Instant::now();
        let watch = |limit| MemoryWatch {
            limit,
            since: now,
            next_poll_ms: 0.into(),
            exceeded: false.into(),
        };
        Self(Arc::new(Signal {
            parent: Some(self.clone()),
            cancelled: false.into(),
            deadline: timeout.and_then(|timeout| now.checked_add(timeout)),
            memory: memory.map(watch),
        }))
    }

    /// Sets this signal and its children. Safe in a signal handler.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Why the signal is set, if it is.
    pub fn limit(&self) -> Option<Limit> {
        let signal = &self.0;
        (signal.parent.as_ref().and_then(Self::limit))
            .or_else(|| signal.cancelled.load(Relaxed).then_some(Limit::Cancelled))
            .or_else(|| {
                signal
                    .deadline
                    .filter(|&deadline| Instant::now() >= deadline)
                    .map(|_| Limit::Time)
            })
            .or_else(|| {
                signal
                    .memory
                    .as_ref()
                    .filter(|watch| watch.is_exceeded())
                    .map(|_| Limit::Memory)
            })
    }

    /// Whether work must end.
    pub fn is_set(&self) -> bool {
        self.limit().is_some()
    }

    /// The tightest memory limit in force, in bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        let own = self.0.memory.as_ref().map(|watch| watch.limit);
        own.into_iter()
            .chain(self.0.parent.as_ref().and_then(Self::memory_limit))
            .min()
    }
}

impl MemoryWatch {
    fn is_exceeded(&self) -> bool {
        let now = self.since.elapsed().as_millis() as u64;
        if now >= self.next_poll_ms.load(Relaxed) {
            self.next_poll_ms.store(now + MEMORY_POLL_MS, Relaxed);
            let over = memory_stats::memory_stats()
                .is_some_and(|usage| usage.physical_mem as u64 > self.limit);
            self.exceeded.fetch_or(over, Relaxed);
        }
        self.exceeded.load(Relaxed)
    }
}
