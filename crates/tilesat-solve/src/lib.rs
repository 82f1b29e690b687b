//! Schedules SAT solvers and native search on a puzzle, and has every solution verified.

mod bananagrams;
mod engine;
mod game2048;
mod options;
mod result;
mod session;
mod solver;
mod tuning;

use tilesat_cnf::Assignment;
use tilesat_encode::VariableMap;
use tilesat_model::Puzzle;
use tilesat_verify::Verified;

pub use bananagrams::HandMethod;
pub use engine::{Cube, ProofHint, split_into_cubes};
pub use game2048::GameMethod;
pub use options::Options;
pub use result::{Count, ProofPlan, SolveResult, Verdict};
pub use session::{Event, Observer, Session, Stats};
pub use solver::Solver;
use tilesat_runtime::Failure;
pub use tilesat_sat::{Backend, Status};
pub use tuning::{Tuning, Work};

use engine::Incumbent;

/// Decides a puzzle. Reaching a limit is not an error: it gives the best solution so far, or [`Verdict::Unknown`].
pub fn solve(puzzle: &Puzzle, session: &Session) -> Result<SolveResult, Failure> {
    list(puzzle, session, Wanted::Count(1)).map(|(result, _)| result)
}

/// Hands each distinct solution to `found`, until it returns false. The result holds the first, or says why not.
///
/// Grids are distinct up to translation and transposition. Where something is optimised, only the best solutions count,
/// and for 2048 those are the shortest wins.
pub fn enumerate(
    puzzle: &Puzzle,
    session: &Session,
    found: &mut dyn FnMut(Verified) -> bool,
) -> Result<(SolveResult, Count), Failure> {
    list(puzzle, session, Wanted::Each(found))
}

/// What is wanted of a puzzle's solutions.
pub enum Wanted<'a> {
    /// Each of them, until this returns false.
    Each(&'a mut dyn FnMut(Verified) -> bool),
    /// Only their number, up to this. Of those that search finds, only a sample is then verified.
    Count(u64),
}

/// As [`enumerate`], for the solutions or only their number.
pub fn list(
    puzzle: &Puzzle,
    session: &Session,
    wanted: Wanted,
) -> Result<(SolveResult, Count), Failure> {
    if let Puzzle::Game2048(game) = puzzle {
        tilesat_prepare::game2048::check(game)?;
    }
    // Where all native search stands aside, the solver's stages are scheduled as in a pure run.
    let has_native_search = match puzzle {
        Puzzle::Bananagrams(hand) => hand.clauses.is_empty(),
        Puzzle::Game2048(game) => GameMethod::NativeSearch.applies_to(game),
    };
    let mut session = session.clone();
    session.options.pure |= !has_native_search;
    let session = &session;
    let (incumbent, mut problem) = (Incumbent::new(puzzle), None);
    let ending = match puzzle {
        Puzzle::Bananagrams(hand) => bananagrams::prepare(hand, session)
            .and_then(|prepared| bananagrams::solve(problem.insert(prepared), &incumbent, session)),
        Puzzle::Game2048(game) => game2048::solve(game, &incumbent, session),
    };
    let mut result = incumbent.conclude(ending, session)?;
    let Verdict::Yes {
        solution: first,
        optimal,
    } = &result.verdict
    else {
        let exact = matches!(result.verdict, Verdict::No { .. });
        return Ok((
            result,
            Count {
                solutions: 0,
                exact,
            },
        ));
    };
    let mut listing = Listing {
        solutions: 0,
        lookahead: result.lookahead,
        wanted,
        session,
    };
    let listed = match (puzzle, &problem) {
        // Until the first is known to be among the best, no other can be compared with it.
        _ if !listing.add(first.clone()) || *optimal == Some(false) => Ok(false),
        (Puzzle::Game2048(game), _) => game2048::list_others(game, first, &mut listing, session),
        (_, Some(problem)) => bananagrams::list_others(problem, first, &mut listing, session),
        (_, None) => Ok(false),
    };
    let exact = listed.or_else(|error| session.limit_reached(error).map(|_| false))?;
    result.lookahead = listing.lookahead;
    Ok((
        result,
        Count {
            solutions: listing.solutions,
            exact,
        },
    ))
}

/// The solutions that have been passed on.
struct Listing<'a, 'w> {
    solutions: u64,
    lookahead: bool,
    wanted: Wanted<'w>,
    session: &'a Session,
}

impl Listing<'_, '_> {
    /// Counts a new solution, which `verify` makes only if somebody will see it. Returns whether to go on.
    fn add_lazily(
        &mut self,
        verify: impl FnOnce() -> Result<Verified, Failure>,
    ) -> Result<bool, Failure> {
        match self.wanted {
            Wanted::Count(most)
                if self.solutions > 2 && !(self.solutions + 1).is_power_of_two() =>
            {
                self.solutions += 1;
                Ok(self.solutions < most)
            }
            _ => Ok(self.add(verify()?)),
        }
    }

    /// Passes on a new solution, and returns whether to go on.
    fn add(&mut self, solution: Verified) -> bool {
        self.solutions += 1;
        if self.solutions > 1 && self.solutions.is_power_of_two() {
            self.session.report(Event::Counted {
                solution: &solution,
                solutions: self.solutions,
                lookahead: self.lookahead,
            });
        }
        match &mut self.wanted {
            Wanted::Each(found) => found(solution),
            Wanted::Count(most) => self.solutions < *most,
        }
    }
}

/// The formulas to try in turn, for a yes-or-no puzzle that is known to be impossible but not by a one-line argument.
pub fn plan_proof(
    puzzle: &Puzzle,
    hint: &ProofHint,
    session: &Session,
) -> Result<Vec<ProofPlan>, Failure> {
    match puzzle {
        Puzzle::Bananagrams(hand) => bananagrams::plan_proof(hand, hint, session),
        Puzzle::Game2048(game) => game2048::plan_proof(game, hint, session).map(|plan| vec![plan]),
    }
}

/// Reads the solution in a model, and verifies it.
pub fn decode(puzzle: &Puzzle, map: &VariableMap, model: &Assignment) -> Result<Verified, Failure> {
    let solution = tilesat_encode::decode(puzzle, map, model)?;
    Ok(tilesat_verify::verify(puzzle, solution)?)
}
