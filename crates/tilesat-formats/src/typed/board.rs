//! Typed boards of 2048.
//!
//! The text is cut into rows, either by its brackets or by its lines, and each row is cut into
//! cells.

mod array;
mod cell;
mod frame;
mod lines;
mod other_reading;
mod rows;

use tilesat_model::Board;
use tilesat_model::limits::{self, MAX_CELLS};

use super::table;
use crate::characters::visible;
pub(crate) use cell::{UNKNOWN, WALL, exponent_of, exponent_of_float, not_a_tile};
use cell::{cells, exponent};

/// A board as it was read.
pub(crate) struct TypedBoard {
    pub board: Board,
    /// Another way to read the same text, and the spellings that settle it.
    pub note: Option<String>,
}

/// Reads a board in any of its typed forms.
pub(crate) fn board(text: &str) -> Result<TypedBoard, String> {
    let text: String = visible(text).chars().map(in_ascii).collect();
    let text = frame::without_rules(&text);

    let rows = match array::find(&text) {
        Some(array) => array::rows(&array)?,
        None => lines::rows(&text)?,
    };

    let delimiter = table::delimiter(&rows.texts);
    let mut board = Board::default();
    for row in &rows.texts {
        let exponents = read_row(row, delimiter, board.rows + 1)?;
        push_row(&mut board, exponents.into_iter())?;
    }

    check_padding(&rows.texts, delimiter)?;
    if board.exponents.is_empty() {
        return Err("the board has no cells; type one as '2 2 4/0 0 8'".into());
    }

    let note = other_reading::note(&board, &rows, delimiter);
    Ok(TypedBoard { board, note })
}

fn read_row(row: &str, delimiter: Option<char>, row_number: usize) -> Result<Vec<u8>, String> {
    let mut exponents = Vec::new();
    for (index, cell) in cells(row, delimiter).into_iter().enumerate() {
        let Some(exponent) = exponent(cell) else {
            let problem = not_a_tile(cell);
            return Err(format!("row {row_number}, column {}: {problem}", index + 1));
        };
        exponents.push(exponent);
    }
    Ok(exponents)
}

/// Adds a row, which must be as long as those above.
pub(crate) fn push_row(
    board: &mut Board,
    cells: impl ExactSizeIterator<Item = u8>,
) -> Result<(), String> {
    if board.rows > 0 && cells.len() != board.columns {
        return Err(format!(
            "row {} has {} cells, but row 1 has {}",
            board.rows + 1,
            cells.len(),
            board.columns
        ));
    }
    limits::at_most(board.exponents.len() + cells.len(), MAX_CELLS, "cells")?;

    board.rows += 1;
    board.columns = cells.len();
    for cell in cells {
        if cell == WALL {
            board.walls.insert(board.exponents.len());
            board.exponents.push(0);
        } else if cell == UNKNOWN {
            board.unknown.insert(board.exponents.len());
            board.exponents.push(0);
        } else {
            board.exponents.push(cell);
        }
    }
    Ok(())
}

/// Spreadsheets pad with empty fields. Where a board has 0 in its empty cells, a whole line of them
/// may be just that.
fn check_padding(rows: &[String], delimiter: Option<char>) -> Result<(), String> {
    if delimiter.is_none() {
        return Ok(());
    }

    let fields = || rows.iter().map(|row| cells(row, delimiter));
    let has_empty_row = fields().any(|row| row.iter().all(|cell| cell.is_empty()));
    let has_empty_column =
        fields().all(|row| row.first() == Some(&"")) || fields().all(|row| row.last() == Some(&""));
    let is_padded = has_empty_row || has_empty_column;

    let is_marked_empty = |cell: &str| !cell.is_empty() && exponent(cell) == Some(0);
    if is_padded && fields().flatten().any(is_marked_empty) {
        return Err(
            "a row or column of empty fields may be padding; take it away, or fill it with 0"
                .into(),
        );
    }
    Ok(())
}

/// The ASCII form of a full-width digit or sign, or of a piece of a drawn frame.
fn in_ascii(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from((u32::from(c) - FULL_WIDTH_OFFSET) as u8),
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '─' | '━' | '═' | '┄' | '┈' | '╌' => '=',
        // The rest of Unicode's Box Drawing block are corners and junctions.
        '\u{2500}'..='\u{257f}' => '+',
        _ => c,
    }
}
