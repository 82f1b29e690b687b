//! The crate's main calls, each of which hands the puzzle to its game.

use tilesat_model::{Game, Hand, Puzzle};
use tilesat_prepare::bananagrams::restated;
use tilesat_runtime::Failure;
use tilesat_verify::Verified;

use crate::engine::Incumbent;
use crate::game2048::GameMethod;
use crate::listing::{Wanted, list_solutions};
use crate::result::{Count, ProofHint, ProofPlan, SolveResult};
use crate::session::Session;
use crate::{bananagrams, game2048, one_encoding};

/// Decides a puzzle. Reaching a limit is not an error: it gives the best solution so far, or
/// [`Verdict::Unknown`](crate::Verdict::Unknown).
pub fn solve(puzzle: &Puzzle, session: &Session) -> Result<SolveResult, Failure> {
    let (result, _) = list(puzzle, session, Wanted::Count(1))?;
    Ok(result)
}

/// Hands each distinct solution to `found`, until it returns false. The result holds the first, or
/// says why there is none.
///
/// Grids are distinct up to translation and transposition. Where something is optimised, only the
/// best solutions count, and for 2048 those are the shortest wins.
pub fn enumerate(
    puzzle: &Puzzle,
    session: &Session,
    found: &mut dyn FnMut(Verified) -> bool,
) -> Result<(SolveResult, Count), Failure> {
    list(puzzle, session, Wanted::Each(found))
}

/// As [`enumerate`], for the solutions or only their number.
pub fn list(
    puzzle: &Puzzle,
    session: &Session,
    wanted: Wanted,
) -> Result<(SolveResult, Count), Failure> {
    if let Puzzle::Game2048(game) = puzzle
        && game.spawns.are_unforeseen()
    {
        return Err(Failure::Unsuitable(
            "random and hostile spawns do not go with counting, listing or certificates; their \
             answer is a strategy, which solve --strategy FILE writes and verify checks"
                .into(),
        ));
    }

    if let Some(encoding) = one_encoding::chosen(puzzle, session)? {
        return one_encoding::list(puzzle, encoding, session, wanted);
    }

    let mut session = session.clone();
    session.options.pure |= session.options.encoding.is_some();

    match puzzle {
        Puzzle::Bananagrams(hand) => list_grids(&restated(hand), &session, wanted),
        Puzzle::Game2048(game) => list_plays(game, &session, wanted),
    }
}

fn list_grids(
    hand: &Hand,
    session: &Session,
    wanted: Wanted,
) -> Result<(SolveResult, Count), Failure> {
    let incumbent = Incumbent::new(bananagrams::criterion(hand));
    let problem = match bananagrams::prepare(hand, session) {
        Ok(problem) => problem,
        Err(failure) => return Ok((incumbent.conclude(Err(failure), session)?, Count::UNKNOWN)),
    };

    let has_search = hand.clauses.is_empty() || bananagrams::has_native_search(&problem, session);
    let session = &scheduled(session, has_search);

    let ending = bananagrams::solve(&problem, &incumbent, session);
    let result = incumbent.conclude(ending, session)?;

    list_solutions(result, wanted, session, |first, listing| {
        bananagrams::list_others(&problem, first, listing, session)
    })
}

fn list_plays(
    game: &Game,
    session: &Session,
    wanted: Wanted,
) -> Result<(SolveResult, Count), Failure> {
    tilesat_prepare::game2048::check(game)?;
    let session = &scheduled(session, GameMethod::NativeSearch.applies_to(game));

    let incumbent = Incumbent::new(game2048::criterion(game));
    let ending = game2048::solve(game, &incumbent, session);
    let result = incumbent.conclude(ending, session)?;

    list_solutions(result, wanted, session, |first, listing| {
        game2048::list_others(game, first, listing, session)
    })
}

/// Where all native search stands aside, the solver's stages are scheduled as in a pure run.
fn scheduled(session: &Session, has_native_search: bool) -> Session {
    let mut session = session.clone();
    session.options.pure |= !has_native_search;
    session
}

/// The formulas to try in turn, for a yes-or-no puzzle that is known to be impossible but not by a
/// one-line argument.
pub fn plan_proof(
    puzzle: &Puzzle,
    hint: &ProofHint,
    session: &Session,
) -> Result<Vec<ProofPlan>, Failure> {
    match puzzle {
        Puzzle::Bananagrams(hand) => bananagrams::plan_proof(hand, hint, session),
        Puzzle::Game2048(game) => game2048::plan_proof(game, hint, session),
    }
}
