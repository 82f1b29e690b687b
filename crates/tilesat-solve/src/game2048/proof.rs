//! Choosing the formula that proves a `no`: the one that the refutation points to, or else the
//! bounded formula.

use tilesat_encode::game2048::{Recipe, clauses_per_move, suits_lines};
use tilesat_model::Game;
use tilesat_runtime::Failure;
use tilesat_search::game2048::Reachable;

use crate::result::{ProofHint, ProofPlan};
use crate::session::Session;
use crate::tuning::Tuning;

pub(crate) fn plan_proof(
    game: &Game,
    hint: &ProofHint,
    session: &Session,
) -> Result<ProofPlan, Failure> {
    let hinted = match hint {
        ProofHint::Refuted(tilesat_encode::Recipe::Game2048(recipe)) => {
            unless_bounded_is_smaller(game, recipe)
        }
        ProofHint::Reachable(reachable) => closure(game, reachable, session.tuning()),
        _ => None,
    };
    let bounded = game.max_moves.map(|moves| Recipe::Bounded { moves });

    let Some(recipe) = hinted.or(bounded) else {
        return Err(Failure::TooLarge(
            "the game reaches too many positions for a proof: give max_moves".into(),
        ));
    };
    Ok(ProofPlan {
        recipe: tilesat_encode::Recipe::Game2048(recipe),
        conflicts: None,
    })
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
fn closure(game: &Game, reachable: &Reachable, tuning: &Tuning) -> Option<Recipe> {
    let positions = reachable.within(game.max_moves)?;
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
