//! Why preparing, encoding or solving gives no result.

/// Work was told to stop, because time or memory ran out or somebody cancelled it.
///
/// This is the error of work that can fail in no other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped at a limit")]
pub struct Halted;

/// Why a puzzle was not prepared, a formula not written, or a verdict not reached.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The [`Stop`](crate::Stop) is set.
    #[error("stopped at a limit")]
    Stopped,
    /// It is past a limit of size. The text says what to change.
    #[error("{0}")]
    TooLarge(String),
    /// The question cannot be answered as put. The text says what to change.
    #[error("{0}")]
    Unsuitable(String),
    /// The solver crashed, or its output is false, cut short or does not verify.
    #[error("{0}")]
    SolverFailed(String),
    /// An external solver said that it does not know, as it does at a limit of its own.
    #[error("{0}")]
    GaveUp(String),
    /// A file could not be written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<Halted> for Failure {
    fn from(_: Halted) -> Self {
        Self::Stopped
    }
}
