//! The fields `final_board` and `largest_tile`, and what a board with unknown cells needs.

use tilesat_model::limits::MAX_EXPONENT;
use tilesat_model::{Board, Game, Goal, Measure};

use super::board;
use crate::error::InputError;
use crate::values::{Field, Fields};

/// Reads a board that must have the size and the walls of `start`.
pub(super) fn read_final_board(field: &Field<'_>, start: &Board) -> Result<Board, InputError> {
    let mut end = board::read(field)?;
    if (end.rows, end.columns) != (start.rows, start.columns) {
        return Err(field.error(format_args!(
            "the final board is {}x{}, but the board is {}x{}",
            end.rows, end.columns, start.rows, start.columns
        )));
    }

    let new_wall = end.walls.difference(&start.walls).next();
    let tile_on_a_wall = start.walls.iter().find(|&&wall| end.exponents[wall] > 0);
    if let Some(cell) = new_wall.or(tile_on_a_wall) {
        return Err(field.error(format_args!(
            "row {}, column {}: only one of the two boards has a wall here, and walls never move",
            cell / end.columns + 1,
            cell % end.columns + 1
        )));
    }

    end.walls.clone_from(&start.walls);
    end.unknown.retain(|cell| !start.walls.contains(cell));
    Ok(end)
}

/// The exponent of the largest tile that an unknown cell may hold. It also checks that the other
/// fields of `game` go with such cells.
pub(super) fn read_largest_tile(
    fields: &Fields<'_>,
    board_field: &Field<'_>,
    game: &Game,
) -> Result<u8, InputError> {
    let given = fields.read("largest_tile", |field| {
        field.number(1, 1u64 << MAX_EXPONENT)
    })?;
    if !game.has_unknown_cells() {
        return Ok(0);
    }

    if game.max_moves.is_none() {
        return Err(board_field.error("a board with ? needs max_moves (--max-moves K)"));
    }
    if game.opening_spawns > 0 {
        return Err(board_field.error(
            "a board with ? takes no opening_spawns, as the solver chooses its start already",
        ));
    }

    let exponent = match (given, game.goal) {
        (Some(tile), _) => tile.ilog2(),
        (None, Goal::Reach(Measure::Tile, tile @ 1..)) if game.final_board.is_some() => {
            tile.ilog2()
        }
        // The largest tile that falls short of the target.
        (None, Goal::Reach(Measure::Tile, target @ 1..)) => (target - 1).max(1).ilog2(),
        (None, _) => {
            return Err(board_field.error(
                "this goal does not say how large a ? may be; give largest_tile (--largest-tile TILE)",
            ));
        }
    };
    Ok(exponent.min(MAX_EXPONENT.into()) as u8)
}
