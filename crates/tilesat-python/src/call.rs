//! Calls into the library that leave Python free, and end on Ctrl-C.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use tilesat_core::{Cancel, Error, ErrorKind, Event};

const POLL: Duration = Duration::from_millis(20);
/// How long an interrupted call may take to remove its files and end its solver.
const WINDING_UP: Duration = Duration::from_millis(500);

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    match error.kind() {
        ErrorKind::BadInput | ErrorKind::Invalid => PyValueError::new_err(error.to_string()),
        ErrorKind::Stopped => PyTimeoutError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// Limits, and the choice of solver.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Options(tilesat_core::Options);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (*, timeout=None, memory_limit=None, seed=0, threads=1, pure=false, backend=None, solver=None))]
    fn new(
        timeout: Option<f64>,
        memory_limit: Option<u64>,
        seed: u64,
        threads: u16,
        pure: bool,
        backend: Option<&str>,
        solver: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let mut options = tilesat_core::Options::default()
            .seed(seed)
            .threads(threads.into())
            .pure(pure);
        if let Some(seconds) = timeout.filter(|&seconds| seconds != f64::INFINITY) {
            let timeout = Duration::try_from_secs_f64(seconds);
            options = options.timeout(
                timeout
                    .map_err(|_| PyValueError::new_err("timeout must be a number of seconds"))?,
            );
        }
        options = memory_limit
            .into_iter()
            .fold(options, tilesat_core::Options::memory_limit);
        options = backend
            .into_iter()
            .try_fold(options, |options, name| options.bundled_solver(name))
            .map_err(exception)?;
        if let Some((program, arguments)) = solver.as_deref().and_then(<[String]>::split_first) {
            options = options.external_solver(
                program,
                &arguments.iter().map(String::as_str).collect::<Vec<_>>(),
            );
        }
        Ok(Self(options))
    }
}

impl Options {
    /// Does `work` on a thread of its own, since Python hears of a signal only on the calling one, between calls.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(tilesat_core::Options) -> tilesat_core::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (cancel, (result, results), (notice, notices)) =
            (Cancel::default(), channel(), channel());
        let options = self.0.clone().cancelled_by(&cancel).observer(move |event| {
            if let Event::Notice(text) = event {
                _ = notice.send(text.to_owned());
            }
        });
        thread::Builder::new().spawn(move || result.send(work(options)).ok())?;
        let results = Mutex::new(results);
        let wait = |time| {
            py.detach(|| {
                results
                    .lock()
                    .map_or(Err(RecvTimeoutError::Disconnected), |it| {
                        it.recv_timeout(time)
                    })
            })
        };
        loop {
            let outcome = wait(POLL);
            let heard = notices
                .try_iter()
                .try_for_each(|notice| log(py, &notice))
                .and_then(|()| py.check_signals());
            match (heard, outcome) {
                (Err(interrupt), _) => {
                    cancel.cancel();
                    _ = wait(WINDING_UP);
                    return Err(interrupt);
                }
                (Ok(()), Ok(result)) => return result.map_err(exception),
                (Ok(()), Err(RecvTimeoutError::Timeout)) => {}
                (Ok(()), Err(RecvTimeoutError::Disconnected)) => {
                    return Err(PyRuntimeError::new_err("tilesat crashed"));
                }
            }
        }
    }
}

/// Passes a notice to Python's logger `tilesat`.
pub fn log(py: Python<'_>, notice: &str) -> PyResult<()> {
    py.import("logging")?
        .call_method1("getLogger", ("tilesat",))?
        .call_method1("warning", ("%s", notice))
        .map(drop)
}
