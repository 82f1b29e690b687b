//! Boards with a target.

mod random;
mod request;
mod wins;

use rand::Rng;
use tilesat_model::{Goal, Measure, Puzzle};
use tilesat_runtime::Failure;
use tilesat_solve::Session;

use super::sampling::accepted_puzzles;
use crate::{Instance, Options, Result};
use random::random_game;
pub use request::Boards;
use wins::{has_unique_win, shortest_win};

/// Boards with a target, without end.
pub fn boards(
    request: Boards,
    options: &Options,
) -> Result<impl Iterator<Item = Result<Instance>> + use<>> {
    let session = options.session();
    request.check()?;

    let advice = "try a larger board, another target or fewer moves";
    Ok(accepted_puzzles(session, advice, move |rng, session| {
        attempt(&request, rng, session)
    }))
}

/// Draws one board, and returns it if it meets the request.
fn attempt(
    request: &Boards,
    rng: &mut impl Rng,
    session: &Session,
) -> Result<Option<Puzzle>, Failure> {
    let mut game = random_game(request, rng);

    if let Some(moves) = request.shortest {
        game.max_moves = Some(moves);
        // If no target is asked for, the largest tile that so many moves can make becomes it.
        if request.target.is_none() {
            game.goal = Goal::Maximize(Measure::Tile);
        }

        let Some(win) = shortest_win(&game, session)? else {
            return Ok(None);
        };
        if win.moves != moves {
            return Ok(None);
        }
        game.goal = Goal::Reach(Measure::Tile, win.tile);
    }

    if request.unique && !has_unique_win(&game, session)? {
        return Ok(None);
    }
    Ok(Some(Puzzle::Game2048(game)))
}
