//! Clausal proofs of unsatisfiability: reading, checking and writing them.

mod arena;
mod binary;
mod codes;
mod cover;
mod detect;
mod drat;
mod drat_writer;
mod lrat;
mod lrat_writer;
mod numbered;
mod propagator;
mod step;
mod steps;
#[cfg(test)]
mod tests;
mod text;
mod writer;

use std::io::Read;

use tilesat_runtime::IsStopped;

use crate::Cnf;
use tilesat_runtime::Failure;

pub use cover::{closing_lemmas, cubes_cover};
pub use drat_writer::DratWriter;
pub use lrat_writer::LratWriter;
pub use propagator::Propagator;
pub use step::{Format, Place, Step};
pub use steps::Steps;
pub use writer::{ProofWriter, as_text};

const LEMMAS_BETWEEN_POLLS: u64 = 64;

/// Why a proof was not accepted.
#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    /// The bytes could not be read, or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A step is malformed, or does not follow.
    #[error("{place}: {problem}")]
    Step {
        /// Where it stands in the file.
        place: Place,
        /// What is wrong with it.
        problem: String,
    },
    /// The proof is empty or cut short.
    #[error("the proof ends without the empty clause")]
    Unfinished,
    /// The caller asked to stop.
    #[error("stopped at a limit")]
    Stopped,
}

impl From<ProofError> for Failure {
    fn from(error: ProofError) -> Self {
        match error {
            ProofError::Stopped => Self::Stopped,
            _ => Self::SolverFailed(format!("the solver's proof is not valid: {error}")),
        }
    }
}

/// Judges the steps of one proof format.
trait Checker {
    /// Applies a step, or says why it is not allowed.
    fn apply(&mut self, step: &Step) -> Result<(), String>;
}

/// Checks every step of a DRAT or LRAT proof, text or binary, down to the empty clause. Returns the number of lemmas.
///
/// Only the clauses that the proof has not deleted are held in memory.
pub fn check_proof(
    formula: &Cnf,
    proof: impl Read,
    is_stopped: IsStopped,
) -> Result<u64, ProofError> {
    let mut steps = Steps::new(proof, formula.size())?;
    let mut checker: Box<dyn Checker> = match steps.format() {
        Format::Drat => Box::new(drat::Drat::new(formula)),
        Format::Lrat => Box::new(lrat::Lrat::new(formula)),
    };

    let mut step = Step::default();
    let mut lemmas = 0;
    while steps.read(&mut step)? {
        checker
            .apply(&step)
            .map_err(|problem| steps.error(problem))?;
        if !step.deletes {
            lemmas += 1;
        }
        if step.is_empty_clause() {
            return Ok(lemmas);
        }
        if lemmas % LEMMAS_BETWEEN_POLLS == 0 && is_stopped() {
            return Err(ProofError::Stopped);
        }
    }

    // A solver that is given the empty clause has nothing to derive.
    if formula.clauses().any(<[_]>::is_empty) {
        Ok(lemmas)
    } else {
        Err(ProofError::Unfinished)
    }
}
