//! The names of 2048: `move(t,D)` and `cell(t,row,col,value)`.

use tilesat_model::limits::{self, MAX_MOVES};
use tilesat_model::{Board, Move, Name};

use super::arguments::{outside, read_number};
use crate::characters::trimmed;
use crate::typed::moves::moves;

pub(super) fn read_move(number: &str, direction: &str) -> Result<Name, String> {
    let number = read_move_count(number)?;
    let suggestion = |direction: Move| Name::Move(number.max(1), direction);

    let has_this_letter =
        |known: &Move| trimmed(direction).eq_ignore_ascii_case(&known.letter().to_string());
    let Some(direction) = Move::ALL.into_iter().find(has_this_letter) else {
        return Err(match moves(direction).as_deref() {
            Ok(&[meant]) => format!("did you mean {}?", suggestion(meant)),
            _ => format!(
                "the direction is U, D, L or R, as in {}",
                suggestion(Move::Left)
            ),
        });
    };

    if number == 0 {
        return Err(format!(
            "moves count from 1; did you mean {}?",
            suggestion(direction)
        ));
    }
    Ok(Name::Move(number, direction))
}

pub(super) fn read_cell(
    board: &Board,
    moves: &str,
    row: &str,
    column: &str,
    value: &str,
) -> Result<Name, String> {
    let moves = read_move_count(moves)?;
    let row: usize = read_number(row, "a row")?;
    let column: usize = read_number(column, "a column")?;
    if row >= board.rows || column >= board.columns {
        return Err(outside("board", board.rows, board.columns));
    }

    let value: u128 = read_number(value, "a tile, or 0 for none")?;
    if value == 0 {
        return Ok(Name::Cell(moves, (row, column), 0));
    }

    let exponent = value.ilog2().max(1);
    let name = Name::Cell(moves, (row, column), exponent as u8);
    if value != 1 << exponent {
        return Err(format!(
            "a tile is a power of two from 2 up, or 0 for none; did you mean {name}?"
        ));
    }
    Ok(name)
}

fn read_move_count(text: &str) -> Result<u32, String> {
    let count: u32 = read_number(text, "a number of moves")?;
    limits::at_most(count as usize, MAX_MOVES as usize, "moves")?;
    Ok(count)
}
