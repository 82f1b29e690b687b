//! How large a formula will be, before any of it is built.

use tilesat_model::{Game, Measure, Spawns};
use tilesat_prepare::game2048::{count_moves, measure};

use super::contents::suits_lines;
use super::slide::LONGEST_SELECTED;
use super::step::code_until_goal;
use crate::{BuildError, MAX_CLAUSES};

/// About how many clauses a move adds, once the first few have left no constant to fold. At least one.
pub fn clauses_per_move(game: &Game) -> u64 {
    let (board, code) = (&game.board, code_until_goal(game));
    let (short, long) = (board.rows.min(board.columns), board.rows.max(board.columns));
    let is_upright = game.spawns != Spawns::NONE || !board.walls.is_empty();
    let tiles = board
        .exponents
        .iter()
        .filter(|&&exponent| exponent > 0)
        .count();
    let line = |index: usize| {
        let side = if index < short { long } else { short };
        // Packed tiles form a staircase, in which no line is longer than those before it.
        let length = if is_upright {
            side
        } else {
            side.min(tiles / (index + 1))
        };
        let closing_gaps = if length <= LONGEST_SELECTED {
            3 * length / 2
        } else {
            12 * length.ilog2() as usize
        };
        let scoring = if measure(game) == Measure::Score {
            20 * usize::from(code.top)
        } else {
            0
        };
        (length
            * (code.width() * (30 + 16 * usize::from(is_upright) + closing_gaps) + 30 + scoring))
            as u64
    };
    20 + (0..long).map(line).sum::<u64>()
}

/// Refuses a formula of `moves` moves that would pass the limit.
pub fn check_size(game: &Game, moves: u32) -> Result<(), BuildError> {
    let most = MAX_CLAUSES / clauses_per_move(game);
    if u64::from(moves) <= most {
        return Ok(());
    }
    // Advice to allow a move or two would help nobody who asks about a board this large.
    let advice = match most {
        0..=2 => "use tilesat solve, whose look-ahead needs no formula".into(),
        _ => format!(
            "lower max_moves to {most}, or use tilesat solve, whose look-ahead needs no formula"
        ),
    };
    let guided = if suits_lines(game) {
        "; if few of its lines ever change, --encoding guided may fit"
    } else {
        ""
    };
    Err(BuildError::TooLarge(format!(
        "a formula for {} on this board would pass the limit of {MAX_CLAUSES} clauses; {advice}{guided}",
        count_moves(moves)
    )))
}
