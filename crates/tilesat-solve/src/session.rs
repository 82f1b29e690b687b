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
use web_time::Instant;

use crate::options::EngineOptions;
use crate::report::{Report, ReportHandler};
use crate::tuning::Tuning;

/// The most clauses that a stage gives a solver. A formula that is only written out may be larger.
const MOST_CLAUSES_IN_A_SOLVER: u64 = MAX_CLAUSES / 4;

/// One native search may keep the memory limit divided by this, which leaves room for the solvers.
const SEARCH_MEMORY_DIVISOR: u64 = 3;

/// The low bits of a generator's seed that are left to the number of its stream.
const STREAM_BITS: u32 = 16;

/// The options, limits and statistics of one run. Its clones share the statistics.
#[derive(Clone)]
pub struct Session {
    /// How to solve.
    pub options: EngineOptions,
    /// When to give up.
    pub stop: Stop,
    observer: Option<ReportHandler>,
    start: Instant,
    measurements: Arc<Mutex<Measurements>>,
}

#[derive(Default)]
struct Measurements {
    phases: Vec<(&'static str, Duration)>,
    counts: BTreeMap<&'static str, u64>,
}

impl Session {
    /// A run that starts now, and that nobody watches.
    pub fn new(options: EngineOptions, stop: Stop) -> Self {
        Self {
            options,
            stop,
            observer: None,
            start: Instant::now(),
            measurements: Arc::default(),
        }
    }

    /// The same run, reporting to `observer`.
    pub fn observed_by(self, observer: ReportHandler) -> Self {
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

    /// The time since the run began.
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Each phase so far and its time, summed over threads, in order of first use.
    pub fn phases(&self) -> Vec<(&'static str, Duration)> {
        self.measurements().phases.clone()
    }

    /// How often the engine has taken each of its rarer paths.
    pub fn counts(&self) -> BTreeMap<&'static str, u64> {
        self.measurements().counts.clone()
    }

    /// Does `work`, and adds its time to `phase`.
    pub fn timed<T>(&self, phase: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();

        let phases = &mut self.measurements().phases;
        match phases.iter_mut().find(|(name, _)| *name == phase) {
            Some((_, total)) => *total += start.elapsed(),
            None => phases.push((phase, start.elapsed())),
        }
        result
    }

    /// Tells the observer.
    pub fn report(&self, report: Report<'_>) {
        if let Report::Progress { stage, detail } = report {
            log::debug!("{stage}: {detail}");
        }
        if let Some(observer) = &self.observer {
            observer(report);
        }
    }

    /// Tells the observer something that the user should know.
    pub fn notice(&self, text: &str) {
        self.report(Report::Notice(text));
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

    pub(crate) fn tuning(&self) -> &Tuning {
        &self.options.tuning
    }

    /// Whether a solver can hold a formula of this size within the limits.
    pub(crate) fn can_hold(&self, clauses: u64) -> bool {
        let fits = |limit| clauses * self.tuning().bytes_a_clause <= limit;
        clauses <= MOST_CLAUSES_IN_A_SOLVER && self.stop.memory_limit().is_none_or(fits)
    }

    /// The bytes that one native search may keep.
    pub(crate) fn search_memory(&self) -> usize {
        let mut bytes = self.tuning().search_memory;
        if let Some(limit) = self.stop.memory_limit() {
            bytes = bytes.min(limit / SEARCH_MEMORY_DIVISOR);
        }
        bytes as usize
    }

    /// A random generator of its own for each `stream`, so that one use of the seed does not
    /// disturb another.
    pub(crate) fn rng(&self, stream: usize) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(self.options.seed.rotate_left(STREAM_BITS) ^ stream as u64)
    }

    /// Adds one to the [count](Self::counts) of this name.
    pub(crate) fn count(&self, name: &'static str) {
        self.count_many(name, 1);
    }

    pub(crate) fn count_many(&self, name: &'static str, times: u64) {
        *self.measurements().counts.entry(name).or_default() += times;
    }

    fn measurements(&self) -> MutexGuard<'_, Measurements> {
        self.measurements
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
