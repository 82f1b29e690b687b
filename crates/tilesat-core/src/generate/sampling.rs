//! The loop of rejection sampling, and the questions that decide whether a puzzle is accepted.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use tilesat_model::Puzzle;
use tilesat_runtime::Failure;
use tilesat_solve::{Report, Session, Verdict, enumerate, solve};
use tilesat_verify::Verified;

use crate::{Error, Instance, Result};

/// How many random puzzles in a row may fail a request before it is given up.
pub const MAX_ATTEMPTS: u32 = 20_000;

/// The endless stream of the puzzles that `attempt` accepts. `advice` tells the user what to change
/// if it accepts none.
pub fn accepted_puzzles(
    session: Session,
    advice: &'static str,
    attempt: impl Fn(&mut Pcg64Mcg, &Session) -> Result<Option<Puzzle>, Failure>,
) -> impl Iterator<Item = Result<Instance>> {
    let mut rng = Pcg64Mcg::seed_from_u64(session.options.seed);
    // Attempts share the session's options and limits, but report no progress of their own.
    let quiet_session = Session::new(session.options.clone(), session.stop.clone());

    std::iter::repeat_with(move || {
        for attempts in 1..=MAX_ATTEMPTS {
            session.check()?;
            if let Some(puzzle) = attempt(&mut rng, &quiet_session)? {
                return Ok(puzzle.into());
            }
            session.report(Report::Progress {
                stage: "generating",
                detail: &format!("{attempts} puzzles rejected"),
            });
        }
        refuse(format!(
            "none of {MAX_ATTEMPTS} random puzzles meets the request; {advice}"
        ))
    })
}

/// The error for a request that cannot be met.
pub fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::bad_input(message.into()))
}

/// The puzzle's solution, or `None` if it is proved to have none.
pub fn find_solution(puzzle: &Puzzle, session: &Session) -> Result<Option<Verified>, Failure> {
    let verdict = solve(puzzle, session)?.verdict;
    require_decided(&verdict, session)?;

    match verdict {
        Verdict::Yes { solution, .. } => Ok(Some(solution)),
        _ => Ok(None),
    }
}

/// Whether the puzzle has exactly `expected` solutions. Counting stops at one more.
pub fn count_is(puzzle: &Puzzle, expected: u64, session: &Session) -> Result<bool, Failure> {
    let mut found = 0;
    let (result, count) = enumerate(puzzle, session, &mut |_| {
        found += 1;
        found <= expected
    })?;
    require_decided(&result.verdict, session)?;

    Ok(count.exact && count.solutions == expected)
}

/// Fails on an undecided puzzle. Skipping it would let the output depend on the machine.
fn require_decided(verdict: &Verdict, session: &Session) -> Result<(), Failure> {
    session.check()?;
    match verdict {
        Verdict::Unknown { reason } => Err(Failure::TooLarge(reason.clone())),
        _ => Ok(()),
    }
}
