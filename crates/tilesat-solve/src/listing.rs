//! Counting a puzzle's solutions, and passing them on to the caller.

use tilesat_runtime::Failure;
use tilesat_verify::Verified;

use crate::report::Report;
use crate::result::{Count, ProofHint, SolveResult, Verdict};
use crate::session::Session;

/// Where only a count is wanted, the first so many solutions are verified, and after them those
/// whose number is a power of two.
const ALWAYS_VERIFIED: u64 = 3;

/// What is wanted of a puzzle's solutions.
pub enum Wanted<'a> {
    /// Each of them, until this returns false.
    Each(&'a mut dyn FnMut(Verified) -> bool),
    /// Only their number, up to this. Of those that search finds, only a sample is then verified.
    Count(u64),
}

/// Passes on the solution in `result`, and then those that `list_others` finds, while more are
/// wanted. That is given the first solution, and returns whether it has found all the others.
pub(crate) fn list_solutions(
    mut result: SolveResult,
    wanted: Wanted,
    session: &Session,
    list_others: impl FnOnce(&Verified, &mut Listing) -> Result<bool, Failure>,
) -> Result<(SolveResult, Count), Failure> {
    let (first, optimal) = match &result.verdict {
        Verdict::Yes { solution, optimal } => (solution, *optimal),
        Verdict::No { .. } => return Ok((result, Count::NONE)),
        Verdict::Unknown { .. } => return Ok((result, Count::UNKNOWN)),
    };

    let mut listing = Listing {
        solutions: 0,
        lookahead: result.lookahead,
        hint: ProofHint::None,
        wanted,
        session,
    };
    let wants_more = listing.add(first.clone());

    // Until the first is known to be among the best, no other can be compared with it.
    let mut exact = false;
    if wants_more && optimal != Some(false) {
        match list_others(first, &mut listing) {
            Ok(has_found_all) => exact = has_found_all,
            // A limit leaves the count standing, and any other failure is passed on.
            Err(failure) => {
                session.limit_reached(failure)?;
            }
        }
    }

    result.lookahead = listing.lookahead;
    result.count_hint = listing.hint;
    let solutions = listing.solutions;
    Ok((result, Count { solutions, exact }))
}

/// The solutions that have been passed on.
pub(crate) struct Listing<'a, 'w> {
    solutions: u64,
    /// Whether native search has helped so far.
    pub lookahead: bool,
    /// How to prove that there are no others.
    pub hint: ProofHint,
    wanted: Wanted<'w>,
    session: &'a Session,
}

impl Listing<'_, '_> {
    /// Passes on a new solution, and returns whether to go on.
    pub fn add(&mut self, solution: Verified) -> bool {
        self.solutions += 1;
        if self.solutions > 1 && self.solutions.is_power_of_two() {
            self.session.report(Report::Counted {
                solution: &solution,
                count: Count {
                    solutions: self.solutions,
                    exact: false,
                },
                lookahead: self.lookahead,
            });
        }

        match &mut self.wanted {
            Wanted::Each(found) => found(solution),
            Wanted::Count(most) => self.solutions < *most,
        }
    }

    /// Counts a new solution, which `verify` makes only if it is wanted or is in the sample.
    /// Returns whether to go on.
    pub fn add_lazily(
        &mut self,
        verify: impl FnOnce() -> Result<Verified, Failure>,
    ) -> Result<bool, Failure> {
        let number = self.solutions + 1;
        let is_sampled = number <= ALWAYS_VERIFIED || number.is_power_of_two();

        match self.wanted {
            Wanted::Count(most) if !is_sampled => {
                self.solutions = number;
                Ok(number < most)
            }
            _ => Ok(self.add(verify()?)),
        }
    }
}
