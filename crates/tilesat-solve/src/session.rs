//! What every stage of one run shares.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Branching;
use tilesat_encode::MAX_CLAUSES;
use tilesat_runtime::{Failure, Limit, Stop};
use tilesat_sat::Setup;
use tilesat_verify::Verified;
use web_time::Instant;

use crate::Options;

/// News from a run in progress.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A stage has begun, or moved on. `detail` gives its size.
    Progress {
        /// The stage's name.
        stage: &'static str,
        /// For instance "9 moves, 31,000 clauses".
        detail: &'a str,
    },
    /// A solution better than any before it, or a tighter bound.
    Improved {
        /// It has passed the verifier.
        solution: &'a Verified,
        /// As in [`SolveResult`](crate::SolveResult).
        bound: u128,
        /// Whether every better solution is refuted.
        is_optimal: bool,
        /// Whether native search has helped so far.
        lookahead: bool,
    },
    /// The count of solutions has doubled.
    Counted {
        /// The latest.
        solution: &'a Verified,
        /// How many there are so far.
        solutions: u64,
        /// Whether native search has helped so far.
        lookahead: bool,
    },
    /// Something that the user should know, such as that this run cannot end in a proof.
    Notice(&'a str),
}

/// Receives events, from any thread.
pub type Observer = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// Where the time went.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// Each phase and its time, summed over threads, in order of first use.
    pub phases: Vec<(&'static str, Duration)>,
    /// How often the engine took each of its rarer paths.
    pub counts: BTreeMap<&'static str, u64>,
}

/// The options, limits and statistics of one run.
#[derive(Clone)]
pub struct Session {
    /// How to solve.
    pub options: Options,
    /// When to give up.
    pub stop: Stop,
    observer: Option<Observer>,
    stats: Arc<Mutex<Stats>>,
}

impl Session {
    /// A run that nobody watches.
    pub fn new(options: Options, stop: Stop) -> Self {
        Self {
            options,
            stop,
            observer: None,
            stats: Arc::default(),
        }
    }

    /// The same run, reporting to `observer`.
    pub fn observed_by(self, observer: Observer) -> Self {
        Self {
            observer: Some(observer),
            ..self
        }
    }

    /// The same run, for work that is of no interest to the observer.
    pub fn unobserved(&self) -> Self {
        Self {
            observer: None,
            ..self.clone()
        }
    }

    /// The statistics so far.
    pub fn stats(&self) -> Stats {
        self.locked_stats().clone()
    }

    /// Does `work`, and adds its time to `phase`.
    pub fn timed<T>(&self, phase: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        let phases = &mut self.locked_stats().phases;
        match phases.iter_mut().find(|(name, _)| *name == phase) {
            Some((_, total)) => *total += start.elapsed(),
            None => phases.push((phase, start.elapsed())),
        }
        result
    }

    /// Tells the observer.
    pub fn report(&self, event: Event<'_>) {
        if let Event::Progress { stage, detail } = event {
            log::debug!("{stage}: {detail}");
        }
        self.observer.iter().for_each(|observer| observer(event));
    }

    /// Fails once work must end.
    pub fn check(&self) -> Result<(), Failure> {
        if self.stop.is_set() {
            Err(Failure::Stopped)
        } else {
            Ok(())
        }
    }

    /// Which limit ended the work, in words. Any other error is passed on.
    pub fn limit_reached(&self, error: Failure) -> Result<String, Failure> {
        match error {
            Failure::Stopped => Ok(self.stop.limit().unwrap_or(Limit::Cancelled).to_string()),
            Failure::TooLarge(reason) | Failure::GaveUp(reason) => Ok(reason),
            other => Err(other),
        }
    }

    /// How to start a solver in this run.
    pub fn setup(&self, branching: Branching) -> Setup {
        Setup {
            seed: self.options.seed,
            branching,
            stop: self.stop.clone(),
        }
    }

    /// Whether a solver can hold a formula of this size within the limits.
    pub(crate) fn can_hold(&self, clauses: u64) -> bool {
        let fits = |limit| clauses * self.options.tuning.bytes_a_clause <= limit;
        clauses <= MAX_CLAUSES / 4 && self.stop.memory_limit().is_none_or(fits)
    }

    /// The bytes that one native search may keep.
    pub(crate) fn search_memory(&self) -> usize {
        let most = self.options.tuning.search_memory;
        self.stop
            .memory_limit()
            .map_or(most, |limit| most.min(limit / 3)) as usize
    }

    /// A generator of its own for each use of the seed.
    pub(crate) fn rng(&self, stream: usize) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(self.options.seed.rotate_left(16) ^ stream as u64)
    }

    pub(crate) fn count(&self, event: &'static str) {
        self.count_many(event, 1);
    }

    pub(crate) fn count_many(&self, event: &'static str, times: u64) {
        *self.locked_stats().counts.entry(event).or_default() += times;
    }

    fn locked_stats(&self) -> MutexGuard<'_, Stats> {
        self.stats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
