//! The fields that hold a board: `board`, `final_board`, and the `start` of an answer.

use serde::Serialize;
use serde::de::IgnoredAny;
use tilesat_model::Board;
use tilesat_model::limits::MAX_CELLS;

use super::saved_game;
use crate::error::InputError;
use crate::typed;
use crate::values::tile_value::{BoardCell, tile_value};
use crate::values::writing::LazyList;
use crate::values::{BuiltValue, Field};

/// Reads rows, typed text, or a saved game.
pub(crate) fn read(field: &Field<'_>) -> Result<Board, InputError> {
    if let Some(BuiltValue::Board(rows)) = field.as_built() {
        return read_built(field, rows);
    }
    if let Some(text) = field.text()? {
        return read_typed(field, &text);
    }

    // Counting commas refuses a board that is too large before any of it is held.
    let written = field.as_written();
    let commas = written.bytes().filter(|&byte| byte == b',').count();
    field.check_limit(commas + 1, MAX_CELLS, "cells")?;
    if field.is_object() && is_json(&written) {
        return saved_game::read(field);
    }

    // NumPy's lists have no commas, and Python's may hold None.
    match read_rows(field) {
        Err(_) if commas == 0 && !is_json(&written) => read_typed(field, &written),
        Err(error) if !is_json(&written) => read_typed(field, &written).or(Err(error)),
        result => result,
    }
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

fn read_typed(field: &Field<'_>, text: &str) -> Result<Board, InputError> {
    let typed = typed::board(text).map_err(|message| field.error(message))?;
    if let Some(note) = typed.note {
        log::warn!("{}", field.error(note));
    }
    Ok(typed.board)
}

fn read_rows(field: &Field<'_>) -> Result<Board, InputError> {
    let mut board = Board::default();
    for row in field.items(MAX_CELLS, "rows")? {
        if !row.is_list() {
            return Err(row.expected("a row, such as [2, 0, 4]"));
        }
        let cells: Vec<BoardCell> = row.parse()?;
        push_row(&mut board, &cells).map_err(|message| row.error(message))?;
    }
    unless_empty(field, board)
}

fn read_built(field: &Field<'_>, rows: &[Vec<u64>]) -> Result<Board, InputError> {
    let failed = |message: String| field.error(message);

    let mut board = Board::default();
    for row in rows {
        let cells = row.iter().map(|&value| BoardCell::of_built(value));
        let cells: Vec<BoardCell> = cells.collect::<Result<_, _>>().map_err(failed)?;
        push_row(&mut board, &cells).map_err(failed)?;
    }
    unless_empty(field, board)
}

fn push_row(board: &mut Board, cells: &[BoardCell]) -> Result<(), String> {
    typed::push_row(board, cells.iter().map(|cell| cell.exponent))
}

fn unless_empty(field: &Field<'_>, board: Board) -> Result<Board, InputError> {
    if board.exponents.is_empty() {
        return Err(field.error("the board has no cells"));
    }
    Ok(board)
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenCell {
    Tile(u128),
    Mark(&'static str),
}

/// A board as a list of rows.
pub(crate) fn written(board: &Board) -> impl Serialize {
    let written_cell = |cell: usize| {
        if board.walls.contains(&cell) {
            WrittenCell::Mark("#")
        } else if board.unknown.contains(&cell) {
            WrittenCell::Mark("?")
        } else {
            WrittenCell::Tile(tile_value(board.exponents[cell]))
        }
    };
    let written_row = move |row: usize| {
        let first = row * board.columns;
        LazyList(move || (first..first + board.columns).map(written_cell))
    };
    LazyList(move || (0..board.rows).map(written_row))
}
