//! What makes one play better than another. A play's reward is its measure, up to the goal, and its
//! cost is its number of moves.

use tilesat_model::{Game, Goal};
use tilesat_prepare::Merit;
use tilesat_prepare::game2048::{count_moves, initial_bound};
use tilesat_verify::Verified;

use crate::engine::{Criterion, Optimised};

pub(crate) fn criterion(game: &Game) -> Criterion {
    let optimised = match game.goal {
        Goal::Reach(..) => Optimised::Cost,
        Goal::Maximize(_) => Optimised::Reward,
    };

    Criterion {
        optimised,
        initial_bound: initial_bound(game),
        // The bound has taken the play of no moves into account, unless the solver chooses it.
        initial_floor: if game.has_unknown_cells() { 0 } else { 1 },
        merit,
        describe_floor: Some(describe_floor),
    }
}

fn merit(solution: &Verified) -> Merit {
    let Verified::Play(play) = solution else {
        unreachable!("the solutions of a game are plays");
    };

    Merit {
        // A play has no value if its goal is only to be reached, and then it earns all there is.
        reward: play.value().unwrap_or(u128::MAX),
        cost: play.play().moves.len() as u64,
    }
}

fn describe_floor(floor: u64) -> String {
    match floor.checked_sub(1) {
        Some(moves) => format!("no solution within {}", count_moves(moves as u32)),
        None => "no length of play is ruled out".into(),
    }
}
