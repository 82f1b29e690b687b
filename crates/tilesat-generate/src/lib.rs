//! Seeded random hands and boards, by rejection sampling: puzzles are drawn until one meets the
//! request. The same request and seed give the same puzzles, whatever the solver.

mod boards;
mod hands;
mod sampling;

use tilesat_formats::InputError;
use tilesat_solve::SolveError;

pub use boards::{Boards, boards};
pub use hands::{Hands, hands};

/// Why there is no next puzzle.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    /// The request cannot be met. The text says what to change.
    #[error("{0}")]
    Request(String),
    /// The word list cannot be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A limit was reached, or the solver failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// The error for a request that cannot be met.
fn refuse<T>(message: impl Into<String>) -> Result<T, GenerateError> {
    Err(GenerateError::Request(message.into()))
}
