//! Calls into the library that leave Python free, and end on Ctrl-C.
//!
//! Python hears of a signal only on its main thread, and only when asked. So the work runs on a
//! thread of its own, while the calling thread polls for its result, its notices and signals.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use tilesat_core::{Cancel, Error, ErrorKind, Event};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long an interrupted call may take to remove its files and end its solver.
const CLEAN_UP_TIME: Duration = Duration::from_millis(500);

/// The Python exception for an error of the library.
pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    match error.kind() {
        ErrorKind::BadInput | ErrorKind::Invalid => PyValueError::new_err(error.to_string()),
        ErrorKind::Stopped => PyTimeoutError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// Passes a notice to Python's logger `tilesat`.
pub fn log(py: Python<'_>, notice: &str) -> PyResult<()> {
    let logging = py.import("logging")?;
    let logger = logging.call_method1("getLogger", ("tilesat",))?;
    logger.call_method1("warning", ("%s", notice))?;
    Ok(())
}

/// Limits, and the choice of solver.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Options {
    inner: tilesat_core::Options,
}

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (
        *, timeout=None, memory_limit=None, seed=0, threads=1, pure=false, backend=None, solver=None
    ))]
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

        if let Some(seconds) = timeout
            && seconds != f64::INFINITY
        {
            let Ok(duration) = Duration::try_from_secs_f64(seconds) else {
                return Err(PyValueError::new_err("timeout must be a number of seconds"));
            };
            options = options.timeout(duration);
        }
        if let Some(bytes) = memory_limit {
            options = options.memory_limit(bytes);
        }

        if let Some(name) = backend {
            options = options.bundled_solver(name).map_err(exception)?;
        }
        if let Some([program, arguments @ ..]) = solver.as_deref() {
            let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
            options = options.external_solver(program, &arguments);
        }
        Ok(Self { inner: options })
    }
}

impl Options {
    /// Does `work` with these options, on a thread of its own.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(tilesat_core::Options) -> tilesat_core::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let call = RunningCall::start(self.inner.clone(), work)?;

        loop {
            let received = call.wait(py, POLL_INTERVAL);

            if let Err(interrupt) = call.log_notices(py).and_then(|()| py.check_signals()) {
                call.abandon(py);
                return Err(interrupt);
            }

            match received {
                Ok(result) => return result.map_err(exception),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("tilesat crashed"));
                }
            }
        }
    }
}

/// The calling thread's end of work that runs on another.
struct RunningCall<T> {
    cancel: Cancel,
    /// The mutex is there only because what is used without Python's lock must be `Sync`.
    result: Mutex<Receiver<T>>,
    notices: Receiver<String>,
}

impl<T: Send + 'static> RunningCall<T> {
    fn start(
        options: tilesat_core::Options,
        work: impl FnOnce(tilesat_core::Options) -> T + Send + 'static,
    ) -> PyResult<Self> {
        let cancel = Cancel::default();
        let (result_sender, result) = channel();
        let (notice_sender, notices) = channel();

        // A send fails only if the call was abandoned, and then nobody wants what is sent.
        let options = options.cancelled_by(&cancel).observer(move |event| {
            if let Event::Notice(text) = event {
                let _ = notice_sender.send(text.to_owned());
            }
        });
        thread::Builder::new().spawn(move || {
            let _ = result_sender.send(work(options));
        })?;

        Ok(Self {
            cancel,
            result: Mutex::new(result),
            notices,
        })
    }

    /// Waits for the result, while other Python threads run.
    fn wait(&self, py: Python<'_>, timeout: Duration) -> Result<T, RecvTimeoutError> {
        let result = &self.result;
        py.detach(|| match result.lock() {
            Ok(receiver) => receiver.recv_timeout(timeout),
            Err(_) => Err(RecvTimeoutError::Disconnected),
        })
    }

    fn log_notices(&self, py: Python<'_>) -> PyResult<()> {
        for notice in self.notices.try_iter() {
            log(py, &notice)?;
        }
        Ok(())
    }

    /// Cancels the work, and gives it a moment to clean up. Its result is dropped.
    fn abandon(self, py: Python<'_>) {
        self.cancel.cancel();
        drop(self.wait(py, CLEAN_UP_TIME));
    }
}
