//! Seeded random hands and boards. The same request and seed give the same puzzles, whatever the solver.

mod boards;
mod hands;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use tilesat_formats::InputError;
use tilesat_model::Puzzle;
use tilesat_solve::{Event, Session, SolveError, Verdict, enumerate};

pub use boards::{Boards, boards};
pub use hands::{Hands, hands};

/// How many random puzzles in a row may fail a request before it is given up.
const ATTEMPTS: u32 = 20_000;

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

/// The endless stream of the puzzles that `attempt` accepts. `advice` says what to change if it accepts none.
fn accepted(
    session: Session,
    advice: &'static str,
    attempt: impl Fn(&mut Pcg64Mcg, &Session) -> Result<Option<Puzzle>, SolveError>,
) -> impl Iterator<Item = Result<Puzzle, GenerateError>> {
    let mut random = Pcg64Mcg::seed_from_u64(session.options.seed);
    let quiet = Session::new(session.options.clone(), session.stop.clone());
    std::iter::repeat_with(move || {
        for tried in 1..=ATTEMPTS {
            session.check()?;
            if let Some(puzzle) = attempt(&mut random, &quiet)? {
                return Ok(puzzle);
            }
            session.report(Event::Progress {
                stage: "generating",
                detail: &format!("{tried} puzzles rejected"),
            });
        }
        Err(GenerateError::Request(format!(
            "none of {ATTEMPTS} random puzzles meets the request; {advice}"
        )))
    })
}

/// Whether the puzzle has exactly `solutions` solutions.
fn has_exactly(puzzle: &Puzzle, solutions: u64, session: &Session) -> Result<bool, SolveError> {
    let mut found = 0;
    let (result, count) = enumerate(puzzle, session, &mut |_| {
        found += 1;
        found <= solutions
    })?;
    decided(result.verdict, session)?;
    Ok(count.exact && count.solutions == solutions)
}

/// Fails on an undecided puzzle. Skipping it would let the output depend on the machine.
fn decided(verdict: Verdict, session: &Session) -> Result<Verdict, SolveError> {
    session.check()?;
    if let Verdict::Unknown { reason } = verdict {
        Err(SolveError::TooLarge(reason))
    } else {
        Ok(verdict)
    }
}

fn require(holds: bool, message: impl Into<String>) -> Result<(), GenerateError> {
    if holds {
        Ok(())
    } else {
        Err(GenerateError::Request(message.into()))
    }
}
