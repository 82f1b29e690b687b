//! The one error type of the library and the command.

use std::fmt::Display;
use std::io;

use tilesat_formats::InputError;
use tilesat_runtime::Failure;
use tilesat_verify::Violation;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. The message names the cause and, for bad input, the file and the place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    violation: Option<Box<Violation>>,
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or past a limit, or a file cannot be read or written.
    BadInput,
    /// An answer is well formed, but breaks a rule or claims what is not so.
    Invalid,
    /// The solver crashed, or gave an answer that does not verify.
    SolverFailed,
    /// A time limit, a memory limit or an interrupt ended work that has no `unknown` to give.
    Stopped,
    /// The reader of the output has gone.
    ClosedPipe,
}

impl Error {
    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The rule that an [invalid](ErrorKind::Invalid) solution breaks.
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_deref()
    }

    /// An error of the caller's, for a callback to fail with.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
            violation: None,
        }
    }

    /// The same error, said to be about `place`.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }

    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    pub(crate) fn solver_failed(message: impl Display) -> Self {
        Self::new(ErrorKind::SolverFailed, message)
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::bad_input(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::BrokenPipe => ErrorKind::ClosedPipe,
            _ => ErrorKind::BadInput,
        };
        Self::new(kind, error)
    }
}

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        Self {
            kind: ErrorKind::Invalid,
            message: violation.to_string(),
            violation: Some(violation.into()),
        }
    }
}

impl From<Failure> for Error {
    fn from(error: Failure) -> Self {
        match error {
            Failure::Stopped | Failure::GaveUp(_) => Self::new(ErrorKind::Stopped, error),
            Failure::Io(error) => error.into(),
            Failure::TooLarge(_) | Failure::Unsuitable(_) => Self::bad_input(error),
            Failure::SolverFailed(_) => Self::solver_failed(error),
        }
    }
}
