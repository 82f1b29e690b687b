//! How the library solves.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use tilesat_runtime::Stop;
use tilesat_sat::plugin::Plugin;
use tilesat_solve::{Backend, Session};
use web_time::Instant;

use crate::{Answer, Error, Result, Solver};

/// Ends calls from another thread. They then answer as they would at a time limit.
///
/// ```
/// use tilesat::{Cancel, Hand, Options, Outcome, Words};
///
/// let cancel = Cancel::default();
/// let options = Options::default().cancelled_by(&cancel);
/// std::thread::spawn(move || cancel.cancel()).join().unwrap();
/// let answer = tilesat::solve(&Hand::new("aaaacettp", &Words::english()).build()?, &options)?;
/// assert_eq!((answer.verdict(), answer.reason()), (Outcome::Unknown, Some("interrupted")));
/// # Ok::<(), tilesat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Stop);

impl Cancel {
    /// Ends every call that holds this, now or later.
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether that has happened.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_set()
    }
}

/// News from a call in progress.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage has begun, or moved on.
    Progress {
        /// The stage's name.
        stage: &'static str,
        /// Its size, such as "9 moves, 31000 clauses".
        detail: &'a str,
    },
    /// What could be answered now: a better solution than any before it, a tighter bound, or a higher count.
    Improved(&'a Answer),
    /// Something that the user should know, such as that a `no` may be owed to words that a list's reader dropped.
    Notice(&'a str),
}

pub(crate) type Observer = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// Limits, and the choice of solver. None of them changes a `yes` into a `no` or back.
///
/// The default is one thread, seed 0, the default bundled solver, and no limits.
///
/// ```
/// use std::time::Duration;
/// use tilesat::{Instance, Options};
///
/// let options = Options::default().timeout(Duration::from_secs(60)).varisat().pure(true);
/// let game = Instance::from_json("game", r#"{"puzzle": "2048", "board": [[2, 2, 4]], "target": 8}"#)?;
/// let answer = tilesat::solve(&game, &options)?;
/// assert_eq!((answer.optimal(), answer.used_lookahead()), (Some(true), false));
/// # Ok::<(), tilesat::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) solver: tilesat_solve::Options,
    timeout: Option<Duration>,
    memory_limit: Option<u64>,
    cancel: Cancel,
    pub(crate) observer: Option<Observer>,
    #[cfg(feature = "system")]
    pub(crate) proof_folder: Option<std::path::PathBuf>,
    started: Option<(Session, Instant)>,
}

// A panic leaves options as they were; only the caller's own closures could hold broken state.
impl UnwindSafe for Options {}
impl RefUnwindSafe for Options {}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            solver:
                tilesat_solve::Options {
                    backend,
                    seed,
                    threads,
                    pure,
                    ..
                },
            timeout,
            memory_limit,
            ..
        } = self;
        write!(
            f,
            "Options({backend:?}, seed {seed}, {threads} threads, pure {pure}, {timeout:?}, {memory_limit:?})"
        )
    }
}

impl Options {
    /// Gives up, with the verdict `unknown`, after this long.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            timeout: Some(timeout),
            ..self
        }
    }

    /// Gives up once the whole process holds more than this many bytes.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self {
            memory_limit: Some(bytes),
            ..self
        }
    }

    /// With one thread, the same seed gives the same answer.
    pub fn seed(mut self, seed: u64) -> Self {
        self.solver.seed = seed;
        self
    }

    /// Lets this many threads work at once. Zero counts as one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.solver.threads = threads.max(1);
        self
    }

    /// Forbids native look-ahead, so that all search is the SAT solver's.
    pub fn pure(mut self, pure: bool) -> Self {
        self.solver.pure = pure;
        self
    }

    /// Uses the bundled varisat even if CaDiCaL is built in.
    pub fn varisat(mut self) -> Self {
        self.solver.backend = Backend::Varisat;
        self
    }

    /// Uses the bundled solver of this name: `varisat`, or `cadical` if that is built in.
    pub fn bundled_solver(mut self, name: &str) -> Result<Self> {
        let names: Vec<_> = Backend::bundled().iter().map(Backend::name).collect();
        let backend = Backend::bundled()
            .into_iter()
            .find(|backend| backend.name().eq_ignore_ascii_case(name));
        self.solver.backend = backend
            .ok_or_else(|| Error::bad_input(format!("this build has {}", names.join(" and "))))?;
        Ok(self)
    }

    /// Uses an external solver, which is run with no shell.
    #[cfg(feature = "system")]
    pub fn external_solver(mut self, program: &str, arguments: &[&str]) -> Self {
        self.solver.backend = Backend::External(
            [program]
                .iter()
                .chain(arguments)
                .map(|&word| word.into())
                .collect(),
        );
        self
    }

    /// Uses a solver of the caller's. `new_solver` is called for each formula, on the thread that solves it.
    ///
    /// The proofs in certificates still come from the default bundled solver.
    pub fn custom_solver<S: Solver + 'static>(
        mut self,
        name: &str,
        new_solver: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        self.solver.backend = Backend::Plugin(Plugin::new(name, new_solver));
        self
    }

    /// Has solving and counting write a checked certificate of a `no`, or of an optimum, into `folder`.
    #[cfg(feature = "system")]
    pub fn proof_folder(self, folder: impl Into<std::path::PathBuf>) -> Self {
        Self {
            proof_folder: Some(folder.into()),
            ..self
        }
    }

    /// Lets `cancel` end the calls that are made with these options.
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self {
            cancel: cancel.clone(),
            ..self
        }
    }

    /// Tells `observer` how calls are going. It is called from any thread, which waits for it.
    ///
    /// ```
    /// use tilesat::{Event, Hand, Objective, Options, Words};
    ///
    /// let (sender, values) = std::sync::mpsc::channel();
    /// let options = Options::default().observer(move |event| {
    ///     if let Event::Improved(answer) = event {
    ///         _ = sender.send(answer.value());
    ///     }
    /// });
    /// let hand = Hand::new("catto", &Words::new(["cat", "tot"])).minimize(Objective::Area).build()?;
    /// assert_eq!(tilesat::solve(&hand, &options)?.value(), Some(9));
    /// assert_eq!(values.try_iter().last(), Some(Some(9)));
    /// # Ok::<(), tilesat::Error>(())
    /// ```
    pub fn observer(self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self {
            observer: Some(Arc::new(observer)),
            ..self
        }
    }

    /// Starts the clock now, for all later calls together. Otherwise each call has the limits to itself.
    ///
    /// Set the limits and any [`Cancel`] first.
    pub fn start(self) -> Self {
        Self {
            started: Some(self.fresh_clock()),
            ..self
        }
    }

    /// The same options with their clock running, for a call of several steps.
    #[cfg(feature = "system")]
    pub(crate) fn started(self) -> Self {
        Self {
            started: Some(self.clock()),
            ..self
        }
    }

    /// Which limit of [started](Self::start) options is reached, in words, if one is.
    pub fn limit_reached(&self) -> Option<String> {
        self.clock().0.stop.limit().map(|limit| limit.to_string())
    }

    /// The session of a call, which nobody observes yet, and when its time began.
    pub(crate) fn clock(&self) -> (Session, Instant) {
        let (mut session, start) = self.started.clone().unwrap_or_else(|| self.fresh_clock());
        session.options = self.solver.clone();
        (session, start)
    }

    fn fresh_clock(&self) -> (Session, Instant) {
        (
            Session::new(
                self.solver.clone(),
                self.cancel.0.child(self.timeout, self.memory_limit),
            ),
            Instant::now(),
        )
    }
}
