//! What is known of a game before any move is tried.

use tilesat_cnf::Size;
use tilesat_model::{Evidence, Game, Goal};
use tilesat_prepare::game2048::{Ceiling, count_moves, impossible_by_argument, play_of_no_moves};
use tilesat_runtime::Failure;

use super::plays::verify;
use crate::engine::{Incumbent, Refutation, Turn};
use crate::session::Session;

/// Refutes the game or its shortest plays by an argument, or offers the play of no moves.
pub(super) fn settle_without_search(
    game: &Game,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    let refute_below = |moves: u64, reason: String| {
        let refutation = Refutation::new(Evidence::Argument, reason);
        let turn = Turn::without_search("argument", incumbent, session);
        turn.refuted(moves, refutation, Size::default());
    };

    if let Some(reason) = impossible_by_argument(game) {
        refute_below(u64::MAX, reason);
        return Ok(());
    }

    let is_solved_at_start = offer_play_of_no_moves(game, incumbent, session)?;
    if !is_solved_at_start && let Goal::Reach(_, wanted) = game.goal {
        let fewest = Ceiling::new(game).fewest_moves(wanted);
        let reason = format!(
            "even if equal tiles always met, a win would take {}",
            count_moves(fewest)
        );
        refute_below(fewest.into(), reason);
    }
    Ok(())
}

/// Offers the play of no moves if it is a solution, and says whether it is.
pub(crate) fn offer_play_of_no_moves(
    game: &Game,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<bool, Failure> {
    // A new incumbent's bound already counts that play.
    if incumbent.has_solution()
        && let Some(play) = play_of_no_moves(game)
    {
        let solution = verify(game, play)?;
        Turn::without_search("start", incumbent, session).found(solution, Size::default());
        return Ok(true);
    }
    Ok(false)
}
