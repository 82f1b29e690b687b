//! Typed crosswords. `(e)` is a blank that stands for e, and `[qu]` is one tile.

mod columns;
mod lines;

use super::symbols::{Alphabet, check_symbol};
use super::table::{self, is_empty_mark};
use crate::source::excerpt;
use tilesat_model::limits::{self, MAX_CELLS, MAX_SIDE, MAX_TILES};
use tilesat_model::{BLANK, Cell, Grid, Tile, letters};

/// What crosswords have in an empty cell, besides the marks that boards have too.
const FILLERS: [&str; 16] = [
    "#",
    "*",
    "+",
    "~",
    "=",
    "•",
    "∙",
    "■",
    "□",
    "▪",
    "█",
    "░",
    "⬛",
    "⬜",
    "⬛\u{fe0f}",
    "⬜\u{fe0f}",
];

fn means_empty(text: &str, alphabet: &Alphabet<'_>) -> bool {
    alphabet.means_empty(text) || (FILLERS.contains(&text) && alphabet.find(text).is_none())
}

/// Whether a cell is within the limit on coordinates.
pub(crate) fn is_near((row, column): Cell) -> bool {
    row.unsigned_abs().max(column.unsigned_abs()) <= MAX_SIDE
}

/// A tile as a typed grid shows it.
pub fn cell_text(tile: &Tile) -> String {
    let symbol = &tile.symbol;
    if tile.blank && symbol != BLANK {
        format!("({symbol})")
    } else if is_empty_mark(symbol)
        || FILLERS.contains(&symbol.as_str())
        || symbol.contains(|c: char| c.is_whitespace() || ",;|/:#*\"([{`".contains(c))
    {
        format!("[{symbol}]")
    } else {
        symbol.clone()
    }
}

pub(crate) fn grid(text: &str, alphabet: &Alphabet<'_>) -> Result<Grid, String> {
    grid_of_lines(&lines::rows(&table::visible(text), alphabet)?, alphabet)
}

/// The lines of `text` that are rows of a grid.
pub(crate) fn rows_of_grid(text: &str, alphabet: &Alphabet<'_>) -> Result<Vec<String>, String> {
    let visible = table::visible(text);
    let rows = lines::rows(&visible, alphabet)?;
    Ok(rows.into_iter().map(str::to_owned).collect())
}

/// The cells that `lines` show to be empty, each with its mark.
pub(crate) fn empty_cells<'a>(
    lines: &'a [String],
    alphabet: &'a Alphabet<'_>,
) -> Result<impl Iterator<Item = (Cell, &'a str)>, String> {
    let rows = columns::cells(lines.iter().map(String::as_str).collect(), alphabet)?;
    let cells = (0..).zip(rows).flat_map(|(row, tokens)| {
        tokens
            .into_iter()
            .map(move |token| ((row, token.column as i32), token.text))
    });
    Ok(cells.filter(|(_, mark)| means_empty(mark, alphabet)))
}

pub(crate) fn grid_of_lines(
    lines: &[impl AsRef<str>],
    alphabet: &Alphabet<'_>,
) -> Result<Grid, String> {
    limits::at_most(lines.len(), MAX_SIDE as usize, "rows")?;
    let lengths = || lines.iter().map(|line| line.as_ref().len());
    limits::at_most(
        lengths().max().unwrap_or(0),
        MAX_SIDE as usize,
        "bytes in a row",
    )?;
    limits::at_most(lengths().sum(), MAX_CELLS, "bytes in a typed grid")?;
    let mut grid = Grid::default();
    for (row, tokens) in (0..).zip(columns::cells(
        lines.iter().map(AsRef::as_ref).collect(),
        alphabet,
    )?) {
        for columns::Token { column, text } in tokens
            .into_iter()
            .filter(|token| !means_empty(token.text, alphabet))
        {
            let tile = tile(text, alphabet)
                .map_err(|fault| format!("row {}, column {}: {fault}", row + 1, column + 1))?;
            grid.tiles.insert((row, column as i32), tile);
        }
        limits::at_most(grid.tiles.len(), MAX_TILES, "tiles")?;
    }
    Ok(grid)
}

/// What a printed grid has after a tile that moved, and after a new one.
const MARKS: [char; 2] = ['*', '+'];

fn tile(text: &str, alphabet: &Alphabet<'_>) -> Result<Tile, String> {
    let known = alphabet.find(text).is_some();
    let text = if known {
        text
    } else {
        text.strip_suffix(MARKS)
            .filter(|text| !text.is_empty())
            .unwrap_or(text)
    };
    let inside = |open, close| {
        text.strip_prefix(open)
            .and_then(|text| text.strip_suffix(close))
            .filter(|_| !known)
    };
    let blank = inside('(', ')');
    let bracketed = blank.or(inside('[', ']'));
    if bracketed.is_none() && alphabet.find(text).is_none() {
        check_stranger(text, alphabet)?;
    }
    let symbol = bracketed.unwrap_or(text);
    check_symbol(symbol)?;
    Ok(Tile {
        symbol: alphabet.resolve(symbol),
        blank: blank.is_some() || symbol == BLANK,
    })
}

/// A tile need not be one of the hand's. But a size, a row's number or an unsplit row would move those around it.
fn check_stranger(text: &str, alphabet: &Alphabet<'_>) -> Result<(), String> {
    let may_hold_numbers = || letters("0123456789?").any(|symbol| alphabet.find(symbol).is_some());
    if text.bytes().all(|byte| byte.is_ascii_digit()) && !may_hold_numbers() {
        return Err(format!(
            "{} is not a tile; take away any size or numbers of rows and columns",
            excerpt(text)
        ));
    }
    let is_spelt = || {
        alphabet.find(BLANK).is_none()
            && letters(text).all(|letter| alphabet.find(letter).is_some())
    };
    if letters(text).count() > 1 && (text.contains([' ', '.', '#']) || is_spelt()) {
        return Err(format!(
            "{} is not one cell; part the cells of all rows in the same way",
            excerpt(text)
        ));
    }
    Ok(())
}
