//! Sharing one batch of work between threads.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Threads are worth waking for so many slices each.
const SLICES_A_THREAD: usize = 4;

/// The threads of one search. None starts until a batch is large enough to share.
pub(super) struct Threads {
    pub count: usize,
    /// The positions in a slice.
    slice: usize,
    /// Holds `None` if the system refused to start them.
    pool: OnceLock<Option<ThreadPool>>,
}

/// How much work is waiting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Load {
    /// The calling thread runs the workers in turn.
    Light,
    /// Each worker is worth a thread.
    Heavy,
}

impl Threads {
    pub fn new(count: usize, slice: usize) -> Self {
        Self {
            count,
            slice,
            pool: OnceLock::new(),
        }
    }

    /// Calls `work` with each worker and a quota of positions. It returns how many it made, and this their sum.
    pub fn run<W: Send>(
        &self,
        workers: &mut [W],
        load: Load,
        work: impl Fn(&mut W, usize) -> usize + Sync,
    ) -> usize {
        if load == Load::Heavy
            && let Some(pool) = self.pool()
        {
            let quota = SLICES_A_THREAD * self.slice;
            return pool.install(|| {
                workers
                    .par_iter_mut()
                    .map(|worker| work(worker, quota))
                    .sum()
            });
        }
        workers
            .iter_mut()
            .map(|worker| work(worker, self.slice))
            .sum()
    }

    /// Calls `work` with each piece of `items`, and returns the results in order.
    pub fn map_pieces<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&[T]) -> R + Sync,
    ) -> Vec<R> {
        if items.len() > self.slice
            && let Some(pool) = self.pool()
        {
            return pool.install(|| items.par_chunks(self.slice).map(&work).collect());
        }
        items.chunks(self.slice).map(work).collect()
    }

    /// Does two things, at once if there are threads for that.
    pub fn join(&self, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
        if let Some(pool) = self.pool() {
            pool.join(first, second);
        } else {
            first();
            second();
        }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        // WebAssembly has no threads. Saying so here lets the compiler leave the pool out of the web page.
        if self.count == 1 || cfg!(target_family = "wasm") {
            return None;
        }
        let start = || {
            ThreadPoolBuilder::new()
                .num_threads(self.count)
                .build()
                .ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}

/// Numbers that threads take one at a time.
#[derive(Default)]
pub(super) struct WorkQueue {
    next: AtomicUsize,
    end: usize,
}

impl WorkQueue {
    pub fn new(numbers: Range<usize>) -> Self {
        Self {
            next: numbers.start.into(),
            end: numbers.end,
        }
    }

    pub fn take(&self) -> Option<usize> {
        let number = self.next.fetch_add(1, Ordering::Relaxed);
        (number < self.end).then_some(number)
    }

    pub fn len(&self) -> usize {
        self.end.saturating_sub(self.next.load(Ordering::Relaxed))
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
