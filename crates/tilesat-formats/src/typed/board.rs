//! Typed boards of 2048.

mod array;
mod lines;

use super::table::{self, is_empty_mark};
use crate::source::excerpt;
use tilesat_model::Board;
use tilesat_model::limits::{self, MAX_CELLS, MAX_EXPONENT};

/// Stands for a wall among exponents, until its row joins a board.
pub(crate) const WALL: u8 = u8::MAX;

/// The exponent of a tile, or 0 for the 0 of an empty cell.
pub(crate) fn exponent_of(value: u64) -> Option<u8> {
    let exponent = value.trailing_zeros() as u8;
    if value == 0 {
        Some(0)
    } else {
        (value.is_power_of_two() && (1..=MAX_EXPONENT).contains(&exponent)).then_some(exponent)
    }
}

pub(crate) fn exponent_of_float(value: f64) -> Option<u8> {
    exponent_of(value as u64).filter(|_| value >= 0.0 && value.fract() == 0.0)
}

pub(crate) fn not_a_tile(found: &str) -> String {
    if found.starts_with('#') && found.chars().all(|c| c == '#' || c.is_ascii_digit()) {
        return format!(
            "{} is not a tile; write a wall as a # on its own, and words after the # of a comment",
            excerpt(found)
        );
    }
    format!(
        "{} is not a tile; use a power of two from 2 to 2^{MAX_EXPONENT}, 0 for an empty cell, or # for a wall",
        excerpt(found)
    )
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
    (board.rows, board.columns) = (board.rows + 1, cells.len());
    for cell in cells {
        board
            .walls
            .extend((cell == WALL).then_some(board.exponents.len()));
        board.exponents.push(if cell == WALL { 0 } else { cell });
    }
    Ok(())
}

pub(crate) fn board(text: &str) -> Result<Board, String> {
    let text: String = table::visible(text).chars().map(narrow).collect();
    let listed = array::rows(&text).transpose()?;
    let rows = match &listed {
        Some(rows) => rows.iter().map(String::as_str).collect(),
        None => lines::rows(&text)?,
    };
    let delimiter = table::delimiter(&rows);
    let mut board = Board::default();
    for row in &rows {
        let read = |(column, cell): (usize, &str)| {
            exponent(cell).ok_or_else(|| {
                format!(
                    "row {}, column {}: {}",
                    board.rows + 1,
                    column + 1,
                    not_a_tile(cell)
                )
            })
        };
        let cells: Vec<u8> = cells(row, delimiter)
            .into_iter()
            .enumerate()
            .map(read)
            .collect::<Result<_, _>>()?;
        push_row(&mut board, cells.into_iter())?;
    }
    check_padding(&rows, delimiter)?;
    if board.exponents.is_empty() {
        Err("the board has no cells; type one as '2 2 4/0 0 8'".into())
    } else {
        Ok(board)
    }
}

/// Spreadsheets pad with empty fields. Where a board has 0 in its empty cells, a whole line of them may be just that.
fn check_padding(rows: &[&str], delimiter: Option<char>) -> Result<(), String> {
    if delimiter.is_none() {
        return Ok(());
    }
    let fields = || rows.iter().map(|row| cells(row, delimiter));
    let is_padded = fields().any(|row| row.iter().all(|cell| cell.is_empty()))
        || fields().all(|row| row.first() == Some(&""))
        || fields().all(|row| row.last() == Some(&""));
    if is_padded
        && fields()
            .flatten()
            .any(|cell| !cell.is_empty() && exponent(cell) == Some(0))
    {
        return Err(
            "a row or column of empty fields may be padding; take it away, or fill it with 0"
                .into(),
        );
    }
    Ok(())
}

/// The ASCII form of a full-width digit or sign.
fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) {
        char::from((u32::from(c) - 0xfee0) as u8)
    } else {
        c
    }
}

/// Spaces part cells too, so that a board typed with a mixture of spaces and delimiters reads as it looks.
fn cells(row: &str, delimiter: Option<char>) -> Vec<&str> {
    let Some(delimiter) = delimiter else {
        return row.split_whitespace().map(table::unquoted).collect();
    };
    let mut cells = Vec::new();
    for cell in table::split(row, delimiter) {
        if exponent(cell).is_some() || !cell.contains(char::is_whitespace) {
            cells.push(cell);
        } else {
            cells.extend(cell.split_whitespace());
        }
    }
    cells
}

/// Takes a spreadsheet's `2.00`, `2E+00` and `1,024` too, and NumPy's `2.`.
fn exponent(cell: &str) -> Option<u8> {
    if is_empty_mark(cell) {
        return Some(0);
    }
    if cell == "#" {
        return Some(WALL);
    }
    if cell.contains(['e', 'E']) {
        return cell.parse().ok().and_then(exponent_of_float);
    }
    let is_zeros = |digits: &str| digits.len() != 3 && digits.bytes().all(|digit| digit == b'0');
    let whole = cell
        .rsplit_once(['.', ','])
        .filter(|parts| is_zeros(parts.1) && !cell.ends_with(','))
        .map_or(cell, |parts| parts.0);
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\'', '’']).collect();
    let grouped = groups[1..].iter().all(|group| group.len() == 3)
        && (groups.len() == 1 || !whole.starts_with('0'));
    groups
        .concat()
        .parse()
        .ok()
        .filter(|_| grouped)
        .and_then(exponent_of)
}
