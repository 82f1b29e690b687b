//! A run that is kept to one encoding, so that encodings can be compared.
//!
//! There are no stages, and no native search. Each question gets the formula that `tilesat encode`
//! would write for it, and a solver of its own.

use tilesat_cnf::Size;
use tilesat_encode::{Encoding, Excluder, Recipe, Request, encode, export_recipe};
use tilesat_model::{Evidence, Puzzle};
use tilesat_proof::{any_other, questions};
use tilesat_runtime::Failure;
use tilesat_verify::Verified;

use crate::decoding::decode;
use crate::engine::{Incumbent, Refutation, Turn};
use crate::listing::{Listing, Wanted, list_solutions};
use crate::result::{Count, SolveResult};
use crate::session::Session;
use crate::solver::SessionSolver;
use crate::{bananagrams, game2048};

/// A pure run of a game builds this encoding a move at a time, and so needs no bound on the moves.
const DEEPENED: &str = "2048-bounded";

fn request(session: &Session) -> Request {
    Request {
        encoding: session.options.encoding.clone(),
        pure: session.options.pure,
        seed: session.options.seed,
        ..Request::default()
    }
}

/// The encoding that the run is kept to, unless there is none or a pure run keeps to it anyway.
pub(crate) fn chosen(puzzle: &Puzzle, session: &Session) -> Result<Option<Encoding>, Failure> {
    let encoding = request(session).encoding_for(puzzle)?;
    Ok(encoding.filter(|encoding| encoding.name != DEEPENED))
}

/// The formula of a yes-or-no puzzle in the [chosen] encoding.
pub(crate) fn chosen_recipe(puzzle: &Puzzle, session: &Session) -> Result<Option<Recipe>, Failure> {
    if chosen(puzzle, session)?.is_none() {
        return Ok(None);
    }
    recipe_for(puzzle, session).map(Some)
}

fn recipe_for(puzzle: &Puzzle, session: &Session) -> Result<Recipe, Failure> {
    // A formula needs a bound on any objective, and no grid has a value beyond this one.
    let mut puzzle = puzzle.clone();
    if let Puzzle::Bananagrams(hand) = &mut puzzle {
        hand.at_most.get_or_insert(u64::MAX);
    }
    export_recipe(&puzzle, &request(session), &|| session.stop.is_set())
}

/// As [`list`](crate::list), in `encoding` alone.
pub(crate) fn list(
    puzzle: &Puzzle,
    encoding: Encoding,
    session: &Session,
    wanted: Wanted,
) -> Result<(SolveResult, Count), Failure> {
    let incumbent = match puzzle {
        Puzzle::Bananagrams(hand) => Incumbent::new(bananagrams::criterion(hand)),
        Puzzle::Game2048(game) => {
            tilesat_prepare::game2048::check(game)?;
            let incumbent = Incumbent::new(game2048::criterion(game));
            game2048::offer_play_of_no_moves(game, &incumbent, session)?;
            incumbent
        }
    };

    let (_, stage) = encoding.name.split_once('-').unwrap_or_default();
    let mut turn = Turn::without_search(stage, &incumbent, session);
    if encoding.looks_ahead {
        turn = turn.native();
    }

    let ending = improve_until_refuted(puzzle, &turn);
    let result = incumbent.conclude(ending, session)?;
    list_solutions(result, wanted, session, |first, listing| {
        list_others(puzzle, first, listing, session)
    })
}

/// Asks for a solution, and then for a better one, until there is none.
fn improve_until_refuted(puzzle: &Puzzle, turn: &Turn) -> Result<(), Failure> {
    let is_yes_or_no = matches!(puzzle, Puzzle::Bananagrams(hand)
        if hand.minimize.is_none() || hand.at_most.is_some());

    'improving: loop {
        let best = turn.incumbent.best();
        if best.is_some() && is_yes_or_no {
            return Ok(());
        }

        let mut size = Size::default();
        for question in questions(puzzle, best.as_ref()) {
            let (solution, formula_size) = ask(&question.puzzle, puzzle, turn.session)?;
            size = formula_size;
            if let Some(solution) = solution {
                turn.found(solution, size);
                continue 'improving;
            }
        }

        let refutation = Refutation::new(Evidence::Solver, "the solver refuted a complete formula");
        turn.refuted(u64::MAX, refutation, size);
        return Ok(());
    }
}

/// A solution of `question`, verified as one of `puzzle`, unless there is none. It fails if the
/// solver's answer shows nothing.
fn ask(
    question: &Puzzle,
    puzzle: &Puzzle,
    session: &Session,
) -> Result<(Option<Verified>, Size), Failure> {
    let recipe = recipe_for(question, session)?;
    let mut solver = SessionSolver::new(session, recipe.branching(puzzle));
    let encoded = session.timed("encode", || encode(question, &recipe, &mut solver))?;

    let name = recipe.encoding().name;
    match (solver.model(&[])?, &encoded.map) {
        (Some(model), Some(map)) => Ok((Some(decode(puzzle, map, &model)?), solver.size())),
        (None, _) if encoded.complete => Ok((None, solver.size())),
        (Some(_), None) => Err(Failure::GaveUp(format!(
            "{name} has a model, but here it can only refute"
        ))),
        (None, _) => Err(Failure::GaveUp(format!(
            "{name} has no model, but here it is narrowed"
        ))),
    }
}

/// Lists the solutions that are as good as `first`, and returns whether that was all of them.
fn list_others(
    puzzle: &Puzzle,
    first: &Verified,
    listing: &mut Listing,
    session: &Session,
) -> Result<bool, Failure> {
    let question = any_other(puzzle, std::slice::from_ref(first)).puzzle;
    let recipe = recipe_for(&question, session)?;
    let mut solver = SessionSolver::new(session, recipe.branching(puzzle));
    let excluder = session.timed("encode", || Excluder::new(&question, &recipe, &mut solver))?;
    excluder.exclude(&first.to_solution(), &mut solver);

    while let (Some(model), Some(map)) = (solver.model(&[])?, &excluder.encoded.map) {
        let solution = decode(puzzle, map, &model)?;
        excluder.exclude(&solution.to_solution(), &mut solver);
        if !listing.add(solution) {
            return Ok(false);
        }
    }
    Ok(true)
}
