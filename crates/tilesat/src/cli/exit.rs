//! Exit codes, and the end of the process.

use std::fmt::Display;

use super::progress;
use crate::{Error, ErrorKind, Result};

/// The status that the process ends with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exit {
    code: u8,
}

impl Exit {
    /// Yes, valid, or done.
    pub const SUCCESS: Self = Self { code: 0 };
    /// No, or invalid.
    pub const NO: Self = Self { code: 1 };
    pub const BAD_INPUT: Self = Self { code: 2 };
    /// Unknown, or checked only in part.
    pub const UNKNOWN: Self = Self { code: 3 };
    pub const SOLVER_FAILED: Self = Self { code: 4 };
    /// Yes, as a SAT solver says it.
    pub const SATISFIABLE: Self = Self { code: 10 };
    /// No, as a SAT solver says it.
    pub const UNSATISFIABLE: Self = Self { code: 20 };

    /// The exit code for an error.
    pub fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Invalid => Self::NO,
            ErrorKind::SolverFailed => Self::SOLVER_FAILED,
            ErrorKind::Stopped => Self::UNKNOWN,
            ErrorKind::ClosedPipe => Self::SUCCESS,
            _ => Self::BAD_INPUT,
        }
    }
}

/// The error for a mistake in the arguments.
pub fn bad_input(message: impl Display) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

/// Prints an error on stderr.
pub fn report(error: &Error) {
    progress::print_to_stderr(&format!("error: {error}"));
}

/// Ends the process with the result of its command.
pub fn conclude(result: Result<Exit>) -> ! {
    progress::finish();

    let exit = match result {
        Ok(exit) => exit,
        Err(error) => {
            if error.kind() != ErrorKind::ClosedPipe {
                report(&error);
            }
            Exit::of(&error)
        }
    };
    end_process(exit.code.into())
}

/// Ends the process and leaves no temporary file, whatever other threads are doing.
pub fn end_process(code: i32) -> ! {
    crate::output::abandon_unfinished();
    std::process::exit(code)
}
