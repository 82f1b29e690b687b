//! How large a formula will be, before any of it is built.

use tilesat_model::{Game, Measure, Spawns};
use tilesat_prepare::game2048::{count_moves, measure, watched_moves};
use tilesat_runtime::Failure;

use super::code::TileCode;
use super::guided;
use super::slide::LONGEST_SELECTED;
use crate::MAX_CLAUSES;

// Rough numbers of clauses: for a move as such, for each cell of it, and for each wire of a cell.
const PER_MOVE: u64 = 20;
const PER_CELL: usize = 30;
const PER_WIRE: usize = 30;
const PER_WIRE_TURNED_BACK: usize = 16;
/// For each cell and each value that it may score.
const PER_SCORED_VALUE: usize = 20;

/// About how many clauses a move adds, once the first few have left no constant to fold. At least one.
pub fn clauses_per_move(game: &Game) -> u64 {
    let board = &game.board;
    let code = TileCode::until_goal(game);
    let short_side = board.rows.min(board.columns);
    let long_side = board.rows.max(board.columns);
    let tiles = board.unknown.len()
        + board
            .exponents
            .iter()
            .filter(|&&exponent| exponent > 0)
            .count();

    let turns_back =
        game.spawns != Spawns::NONE || !board.walls.is_empty() || watched_moves(game) == u32::MAX;
    let turning_back = if turns_back { PER_WIRE_TURNED_BACK } else { 0 };
    let scoring = match measure(game) {
        Measure::Score => PER_SCORED_VALUE * usize::from(code.top),
        Measure::Tile | Measure::MergingMoves => 0,
    };

    let mut clauses = PER_MOVE;
    for line in 0..long_side {
        let mut length = if line < short_side {
            long_side
        } else {
            short_side
        };
        if !turns_back {
            // Packed tiles form a staircase, in which no line is longer than those before it.
            length = length.min(tiles / (line + 1));
        }
        let per_wire = PER_WIRE + turning_back + closing_gaps_per_wire(length);
        let per_cell = code.width() * per_wire + PER_CELL + scoring;
        clauses += (length * per_cell) as u64;
    }
    clauses
}

fn closing_gaps_per_wire(length: usize) -> usize {
    if length <= LONGEST_SELECTED {
        3 * length / 2
    } else {
        12 * length.ilog2() as usize
    }
}

/// Refuses a formula of `moves` moves that would pass the limit.
pub fn check_size(game: &Game, moves: u32) -> Result<(), Failure> {
    let most = MAX_CLAUSES / clauses_per_move(game);
    if u64::from(moves) <= most {
        return Ok(());
    }

    // Advice to allow a move or two would help nobody who asks about a board this large.
    let mut advice = String::new();
    if most > 2 {
        advice += &format!("lower max_moves to {most}, or ");
    }
    advice += "use tilesat solve, whose look-ahead needs no formula";
    if game.has_only(guided::RULES) {
        advice += "; if few of its lines ever change, --encoding guided may fit";
    }
    Err(Failure::TooLarge(format!(
        "a formula for {} on this board would pass the limit of {MAX_CLAUSES} clauses; {advice}",
        count_moves(moves)
    )))
}
