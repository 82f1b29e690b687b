//! The names of 2048: `move(t,D)` and `cell(t,row,col,value)`.

use tilesat_model::limits::{self, MAX_MOVES};
use tilesat_model::{Board, Move, Pattern};

use super::arguments::{ANY, outside, read_number_or_any};
use crate::characters::trimmed;
use crate::typed::moves::moves;
use crate::values::tile_value::tile_value;

pub(super) fn read_move(number: &str, direction: &str) -> Result<Pattern, String> {
    let number = read_move_count(number)?;
    let suggestion = |direction: Option<Move>| Pattern::Move {
        number: number.map(|number| number.max(1)),
        direction,
    };

    let has_this_letter =
        |known: &Move| trimmed(direction).eq_ignore_ascii_case(&known.letter().to_string());
    let known_direction = Move::ALL.into_iter().find(has_this_letter);
    if known_direction.is_none() && trimmed(direction) != ANY {
        return Err(match moves(direction).as_deref() {
            Ok(&[meant]) => format!("did you mean {}?", suggestion(Some(meant))),
            _ => format!(
                "the direction is U, D, L or R, as in {}, or * for any",
                suggestion(Some(Move::Left))
            ),
        });
    }

    let pattern = suggestion(known_direction);
    if number == Some(0) {
        return Err(format!("moves count from 1; did you mean {pattern}?"));
    }
    Ok(pattern)
}

pub(super) fn read_cell(
    board: &Board,
    moves: &str,
    row: &str,
    column: &str,
    value: &str,
) -> Result<Pattern, String> {
    let moves = read_move_count(moves)?;
    let row: Option<usize> = read_number_or_any(row, "a row")?;
    let column: Option<usize> = read_number_or_any(column, "a column")?;
    if row.unwrap_or(0) >= board.rows || column.unwrap_or(0) >= board.columns {
        return Err(outside("board", board.rows, board.columns));
    }

    let value: Option<u128> = read_number_or_any(value, "a tile, or 0 for none")?;
    let exponent = value.map(|value| value.checked_ilog2().map_or(0, |log| log.max(1) as u8));
    let pattern = Pattern::Cell {
        moves,
        row,
        column,
        exponent,
    };

    if value != exponent.map(tile_value) {
        return Err(format!(
            "a tile is a power of two from 2 up, or 0 for none; did you mean {pattern}?"
        ));
    }
    Ok(pattern)
}

fn read_move_count(text: &str) -> Result<Option<u32>, String> {
    let count: Option<u32> = read_number_or_any(text, "a number of moves")?;
    limits::at_most(count.unwrap_or(0) as usize, MAX_MOVES as usize, "moves")?;
    Ok(count)
}
