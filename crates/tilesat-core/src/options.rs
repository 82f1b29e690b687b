//! How the library solves.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use tilesat_runtime::Stop;
use tilesat_sat::plugin::{Plugin, Solver};
use tilesat_solve::{Backend, EngineOptions, Session};

use crate::answer::Answer;
use crate::error::{Error, Result};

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
pub struct Cancel {
    stop: Stop,
}

impl Cancel {
    /// Ends every call that holds this, now or later.
    pub fn cancel(&self) {
        self.stop.cancel();
    }

    /// Whether that has happened.
    pub fn is_cancelled(&self) -> bool {
        self.stop.is_set()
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
    /// What could be answered now: a better solution than any before it, a tighter bound, or a
    /// higher count.
    Improved(&'a Answer),
    /// Something that the user should know, such as that a `no` may be due to words that a list's
    /// reader dropped.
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
    engine: EngineOptions,
    timeout: Option<Duration>,
    memory_limit: Option<u64>,
    cancel: Cancel,
    pub(crate) observer: Option<Observer>,
    #[cfg(feature = "system")]
    pub(crate) proof_folder: Option<std::path::PathBuf>,
    /// The clock and the statistics that all calls share, once the options are started.
    started: Option<Session>,
}

// A panic leaves options as they were; only the caller's own closures could hold broken state.
impl UnwindSafe for Options {}
impl RefUnwindSafe for Options {}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Options({:?}, seed {}, {} threads, pure {}, {:?}, {:?})",
            self.engine.backend,
            self.engine.seed,
            self.engine.threads,
            self.engine.pure,
            self.timeout,
            self.memory_limit,
        )
    }
}

impl Options {
    /// Gives up, with the verdict `unknown`, after this long.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Gives up once the whole process holds more than this many bytes.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// With one thread, the same seed gives the same answer.
    pub fn seed(mut self, seed: u64) -> Self {
        self.engine.seed = seed;
        self
    }

    /// Lets this many threads work at once. Zero counts as one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.engine.threads = threads.max(1);
        self
    }

    /// Forbids native look-ahead, so that all search is the SAT solver's.
    pub fn pure(mut self, pure: bool) -> Self {
        self.engine.pure = pure;
        self
    }

    /// Keeps the solver to one of the [encodings](crate::formulas::ENCODINGS), by its name with or
    /// without the first part. No native search joins, and no words are preferred.
    pub fn encoding(mut self, name: &str) -> Self {
        self.engine.encoding = Some(name.into());
        self
    }

    /// Uses the bundled varisat even if CaDiCaL is built in.
    pub fn varisat(mut self) -> Self {
        self.engine.backend = Backend::Varisat;
        self
    }

    /// Uses the bundled solver of this name: `varisat`, or `cadical` if that is built in.
    pub fn bundled_solver(mut self, name: &str) -> Result<Self> {
        let bundled = Backend::bundled();
        let has_name = |backend: &&Backend| backend.name().eq_ignore_ascii_case(name);
        let Some(backend) = bundled.iter().find(has_name) else {
            let names: Vec<_> = bundled.iter().map(Backend::name).collect();
            let message = format!("this build has {}", names.join(" and "));
            return Err(Error::bad_input(message));
        };

        self.engine.backend = backend.clone();
        Ok(self)
    }

    /// Uses an external solver, which is run with no shell.
    #[cfg(feature = "system")]
    pub fn external_solver(mut self, program: &str, arguments: &[&str]) -> Self {
        let command = std::iter::once(&program).chain(arguments);
        self.engine.backend = Backend::External(command.map(|&word| word.into()).collect());
        self
    }

    /// Uses a solver of the caller's. `new_solver` is called for each formula, on the thread that
    /// solves it.
    ///
    /// The proofs in certificates still come from the default bundled solver.
    pub fn custom_solver<S: Solver + 'static>(
        mut self,
        name: &str,
        new_solver: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        self.engine.backend = Backend::Plugin(Plugin::new(name, new_solver));
        self
    }

    /// Has solving and counting write a checked certificate into `folder`: of a `no`, of an
    /// optimum, or of an exact [count](crate::count).
    #[cfg(feature = "system")]
    pub fn proof_folder(mut self, folder: impl Into<std::path::PathBuf>) -> Self {
        self.proof_folder = Some(folder.into());
        self
    }

    /// Lets `cancel` end the calls that are made with these options.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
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
    pub fn observer(mut self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Starts the clock now, for all later calls together. Otherwise each call has the limits to
    /// itself.
    ///
    /// Set the limits and any [`Cancel`] first.
    pub fn start(mut self) -> Self {
        self.started = Some(self.new_session());
        self
    }

    /// The same options with their clock running, for a call of several steps.
    #[cfg(feature = "system")]
    pub(crate) fn started(mut self) -> Self {
        self.started = Some(self.unobserved_session());
        self
    }

    /// Which limit of [started](Self::start) options is reached, in words, if one is.
    pub fn limit_reached(&self) -> Option<String> {
        let limit = self.unobserved_session().stop.limit()?;
        Some(limit.to_string())
    }

    pub(crate) fn wants_certificate(&self) -> bool {
        #[cfg(feature = "system")]
        return self.proof_folder.is_some();
        #[cfg(not(feature = "system"))]
        false
    }

    /// The session of a call. Its clock starts now, unless the options are started.
    pub(crate) fn unobserved_session(&self) -> Session {
        let Some(mut session) = self.started.clone() else {
            return self.new_session();
        };

        // The options may have changed since they were started.
        session.options = self.engine.clone();
        session
    }

    fn new_session(&self) -> Session {
        let stop = self.cancel.stop.child(self.timeout, self.memory_limit);
        Session::new(self.engine.clone(), stop)
    }
}
