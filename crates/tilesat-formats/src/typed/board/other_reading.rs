//! A single row or column may be a board of several rows that was written flat.
//!
//! Such a text is read as it stands. A note gives the other reading, and a spelling for each.

use tilesat_model::Board;

use super::cell::{UNKNOWN, WALL, cells, exponent};
use super::rows::BoardRows;
use crate::typed::table;

/// Four cells in a line are far more often one row of the usual game than a 2x2 board.
const SMALLEST_FLAT_SQUARE: usize = 9;
/// How many cells a note spells out.
const CELLS_SHOWN: usize = 36;

/// Cells in reading order, and how many make a row.
struct BoardReading {
    exponents: Vec<u8>,
    columns: usize,
}

/// The note for a board that was read from `rows`, if they can be read in another way.
pub(super) fn note(board: &Board, rows: &BoardRows, delimiter: Option<char>) -> Option<String> {
    let line = match (board.rows, board.columns) {
        _ if rows.is_shape_stated => return None,
        (1, _) => "row",
        (_, 1) => "column",
        _ => return None,
    };

    let taken = BoardReading::of(board);
    let other = by_groups(&rows.texts[0], delimiter).or_else(|| as_square(&taken))?;
    let other_rows = other.exponents.len() / other.columns;
    Some(format!(
        "this was read as one {line} of {} cells, but it may be {other_rows} rows \
         ({other_rows}x{}); end each row with / to settle it: '{}' for {other_rows} rows, or '{}' \
         for one {line}",
        taken.exponents.len(),
        other.columns,
        other.spelling(),
        taken.spelling(),
    ))
}

/// A row for each group of cells, if the line has equal groups: `2 8|2 16`, `2,8 2,16` or
/// `2 8  2 16`.
fn by_groups(line: &str, delimiter: Option<char>) -> Option<BoardReading> {
    let Some(mark) = delimiter else {
        return with_rows(line.split("  "), None);
    };
    with_rows(table::split(line, mark).into_iter(), delimiter)
        .or_else(|| with_rows(line.split_whitespace(), delimiter))
}

/// The reading in which each of `groups` is a row, if they are several, and have the same number of
/// several cells.
fn with_rows<'a>(
    groups: impl Iterator<Item = &'a str>,
    delimiter: Option<char>,
) -> Option<BoardReading> {
    let mut exponents = Vec::new();
    let mut columns = None;
    for group in groups.filter(|group| !table::is_blank(group)) {
        let row = cells(group, delimiter);
        let width = *columns.get_or_insert(row.len());
        if width < 2 || row.len() != width || row.contains(&"") {
            return None;
        }
        for cell in row {
            exponents.push(exponent(cell)?);
        }
    }

    let columns = columns?;
    (exponents.len() > columns).then_some(BoardReading { exponents, columns })
}

fn as_square(flat: &BoardReading) -> Option<BoardReading> {
    let cell_count = flat.exponents.len();
    let side = cell_count.isqrt();
    if cell_count < SMALLEST_FLAT_SQUARE || side * side != cell_count {
        return None;
    }
    Some(BoardReading {
        exponents: flat.exponents.clone(),
        columns: side,
    })
}

impl BoardReading {
    fn of(board: &Board) -> Self {
        let mut exponents = board.exponents.clone();
        for &wall in &board.walls {
            exponents[wall] = WALL;
        }
        for &cell in &board.unknown {
            exponents[cell] = UNKNOWN;
        }
        Self {
            exponents,
            columns: board.columns,
        }
    }

    /// The rows as typed text, in which each ends in `/`.
    fn spelling(&self) -> String {
        let mut text = String::new();
        for (index, &exponent) in self.exponents.iter().enumerate().take(CELLS_SHOWN) {
            match exponent {
                WALL => text.push('#'),
                UNKNOWN => text.push('?'),
                0 => text.push('0'),
                _ => text.push_str(&(1u64 << exponent).to_string()),
            }

            let ends_row = (index + 1).is_multiple_of(self.columns);
            text.push(if ends_row { '/' } else { ' ' });
        }

        if self.exponents.len() > CELLS_SHOWN {
            text.push_str(".../");
        }
        text
    }
}
