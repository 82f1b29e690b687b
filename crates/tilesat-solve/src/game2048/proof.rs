//! Choosing the formula that proves a `no`: the one that the refutation points to, or else the
//! bounded formula.

use tilesat_cnf::Size;
use tilesat_encode::encode;
use tilesat_encode::game2048::{Recipe, check_size, clauses_per_move, suits_lines};
use tilesat_model::{Game, Puzzle, Spawns};
use tilesat_prepare::game2048::Positions;
use tilesat_runtime::Failure;
use tilesat_search::game2048::reachable;

use crate::result::{ProofHint, ProofPlan};
use crate::session::Session;
use crate::tuning::Tuning;

/// Search has no record of a game with clauses or a final board. For such a game, loop-free
/// formulas of so many moves are tried.
const LOOP_FREE_LENGTHS: [u32; 6] = [8, 16, 32, 64, 128, 256];

/// The formulas to try in turn, until one has no model.
pub(crate) fn plan_proof(
    game: &Game,
    hint: &ProofHint,
    session: &Session,
) -> Result<Vec<ProofPlan>, Failure> {
    let mut recipes = Vec::new();
    let mut last_resort = game.max_moves.map(|moves| Recipe::Bounded { moves });

    match hint {
        ProofHint::Refuted(tilesat_encode::Recipe::Game2048(recipe)) => {
            last_resort = unless_bounded_is_smaller(game, recipe).or(last_resort);
        }
        ProofHint::Reachable(_) if !game.clauses.is_empty() || game.final_board.is_some() => {
            recipes.extend(closure_without_clauses(game, session)?);
            recipes.extend(loop_free_formulas(game));
        }
        ProofHint::Reachable(reachable) => {
            let positions = reachable.within(game.max_moves);
            last_resort = positions
                .and_then(|positions| closure(game, positions, session.tuning()))
                .or(last_resort);
        }
        _ => {}
    }

    recipes.extend(last_resort);
    if recipes.is_empty() {
        return Err(Failure::TooLarge(
            "the game reaches too many positions for a proof: give max_moves".into(),
        ));
    }

    let plan = |recipe| ProofPlan::unlimited(tilesat_encode::Recipe::Game2048(recipe));
    Ok(recipes.into_iter().map(plan).collect())
}

/// A closure knows no clauses, and so proves only that the game is lost whatever they say.
fn closure_without_clauses(game: &Game, session: &Session) -> Result<Option<Recipe>, Failure> {
    let tuning = session.tuning();

    if game.final_board.is_some() || game.spawns == Spawns::Best {
        return Ok(None);
    }

    let most = positions_for_proof(game, game.max_moves.unwrap_or(u32::MAX), tuning);
    let positions = reachable(game, most, || session.check())?;
    let Some(recipe) = positions.and_then(|positions| closure(game, positions, tuning)) else {
        return Ok(None);
    };

    // It is complete if no position is a win.
    let formula = tilesat_encode::Recipe::Game2048(recipe.clone());
    let encoded = encode(
        &Puzzle::Game2048(game.clone()),
        &formula,
        &mut Size::default(),
    )?;
    Ok(encoded.complete.then_some(recipe))
}

/// Those that are smaller than the bounded formula.
fn loop_free_formulas(game: &Game) -> impl Iterator<Item = Recipe> {
    LOOP_FREE_LENGTHS
        .into_iter()
        .filter(|&moves| check_size(game, moves).is_ok())
        .filter(|&moves| game.max_moves.is_none_or(|allowed| 2 * moves <= allowed))
        .map(|moves| Recipe::LoopFree { moves })
}

/// Up to how many positions a closure makes a better proof than the formula of so many moves.
pub(super) fn positions_for_proof(game: &Game, moves: u32, tuning: &Tuning) -> usize {
    let clauses = clauses_per_move(game).saturating_mul(moves.into());
    if moves > tuning.long_play || clauses > tuning.large_proof {
        tuning.most_positions
    } else if clauses > tuning.small_proof {
        tuning.few_positions
    } else {
        0
    }
}

fn unless_bounded_is_smaller(game: &Game, recipe: &Recipe) -> Option<Recipe> {
    if let Recipe::LoopFree { moves } = *recipe
        && game.max_moves.is_some_and(|allowed| allowed <= moves)
    {
        return None;
    }
    Some(recipe.clone())
}

/// The closure of the positions that search went through, unless they are too many.
fn closure(game: &Game, positions: Positions, tuning: &Tuning) -> Option<Recipe> {
    let count = positions.parents.len();
    if count >= positions_for_proof(game, game.max_moves.unwrap_or(u32::MAX), tuning) {
        return None;
    }

    let cells = game.board.exponents.len();
    let is_large = cells > tuning.large_board || cells * count > tuning.quick_over_cells;
    if is_large && suits_lines(game) {
        Some(Recipe::LineClosure(positions))
    } else {
        Some(Recipe::Closure(positions))
    }
}
