//! What the solver's effort on a game counts as, in work.

use tilesat_encode::game2048::clauses_per_move;
use tilesat_model::Game;

use crate::tuning::{Tuning, Work};

/// What a conflict costs in a formula of this game's moves.
pub(super) fn cost_of_conflict(game: &Game, tuning: &Tuning) -> Work {
    (clauses_per_move(game) / tuning.move_clauses_a_conflict) as Work + 1
}
