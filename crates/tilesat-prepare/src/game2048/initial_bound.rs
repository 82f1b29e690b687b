//! What makes one play better than another.

use tilesat_model::{Game, Goal};

use super::{Ceiling, play_of_no_moves, starting_value};
use crate::bound::Bound;

/// The bound before any solution is known but the play of no moves, if that is one.
///
/// A play's reward is its measure, up to the goal, and its cost is its number of moves.
pub fn initial_bound(game: &Game) -> Bound {
    let rewards = match game.goal {
        Goal::Reach(_, wanted) => wanted..=wanted,
        Goal::Maximize(_) => 0..=Ceiling::new(game).within(u32::MAX),
    };

    let mut bound = Bound::new(rewards, game.max_moves.map(u64::from));
    if play_of_no_moves(game).is_some() {
        bound.tighten(starting_value(game), 0u32);
    }
    bound
}
