//! Choosing the formula that proves a `no`.

use tilesat_encode::game2048::{Recipe, clauses_per_move, suits_lines};
use tilesat_model::Game;
use tilesat_prepare::game2048::Positions;
use tilesat_runtime::Failure;

use crate::{ProofHint, ProofPlan, Session, Tuning};

pub(crate) fn plan_proof(
    game: &Game,
    hint: &ProofHint,
    session: &Session,
) -> Result<ProofPlan, Failure> {
    let hinted = match hint {
        ProofHint::Refuted(tilesat_encode::Recipe::Game2048(recipe)) => match *recipe {
            Recipe::LoopFree { moves }
                if game.max_moves.is_some_and(|allowed| allowed <= moves) =>
            {
                None
            }
            _ => Some(recipe.clone()),
        },
        ProofHint::Reachable(reachable) => {
            let most = positions_for_proof(
                game,
                game.max_moves.unwrap_or(u32::MAX),
                &session.options.tuning,
            );
            let positions = reachable
                .within(game.max_moves)
                .filter(|positions| positions.parents.len() < most);
            positions.map(|positions| closure(game, positions, session))
        }
        _ => None,
    };
    let too_many = || {
        Failure::TooLarge("the game reaches too many positions for a proof: give max_moves".into())
    };
    let recipe = hinted
        .or(game.max_moves.map(|moves| Recipe::Bounded { moves }))
        .ok_or_else(too_many)?;
    Ok(ProofPlan {
        recipe: tilesat_encode::Recipe::Game2048(recipe),
        conflicts: None,
    })
}

/// Up to how many positions a closure makes a better proof than the formula of so many moves.
pub(super) fn positions_for_proof(game: &Game, moves: u32, tuning: &Tuning) -> usize {
    match clauses_per_move(game).saturating_mul(moves.into()) {
        clauses if moves > tuning.long_play || clauses > tuning.large_proof => {
            tuning.most_positions
        }
        clauses if clauses > tuning.small_proof => tuning.few_positions,
        _ => 0,
    }
}

fn closure(game: &Game, positions: Positions, session: &Session) -> Recipe {
    let (cells, tuning) = (game.board.exponents.len(), &session.options.tuning);
    let large =
        cells > tuning.large_board || cells * positions.parents.len() > tuning.quick_over_cells;
    if large && suits_lines(game) {
        Recipe::LineClosure(positions)
    } else {
        Recipe::Closure(positions)
    }
}
