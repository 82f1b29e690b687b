//! Typed crosswords. `(e)` is a blank that stands for e, and `[qu]` is one tile.
//!
//! Reading has four steps: find the [`lines`] that are rows, cut each into [`tokens`], settle their
//! [`columns`], and make a tile of each that is not the [mark](marks) of an empty cell.

mod columns;
mod lines;
mod marks;
mod tokens;

use tilesat_model::limits::{self, MAX_CELLS, MAX_SIDE, MAX_TILES};
use tilesat_model::{BLANK, Cell, Grid, Tile, letters};

use super::symbols::{Alphabet, check_symbol};
use super::table::is_empty_mark;
use crate::characters::visible;
use crate::error::excerpt;
use marks::{CHANGE_MARKS, FILLERS, means_empty};

/// A symbol with one of these in it would be read as something else, unless it is in brackets.
const SYNTAX: &str = ",;|/:#*\"([{`";

/// Whether a cell is within the limit on coordinates.
pub(crate) fn is_near((row, column): Cell) -> bool {
    row.unsigned_abs().max(column.unsigned_abs()) <= MAX_SIDE
}

/// A tile as a typed grid shows it.
pub fn cell_text(tile: &Tile) -> String {
    let symbol = &tile.symbol;
    if tile.blank && symbol != BLANK {
        return format!("({symbol})");
    }

    let looks_empty = is_empty_mark(symbol) || FILLERS.contains(&symbol.as_str());
    let holds_syntax = symbol.contains(|c: char| c.is_whitespace() || SYNTAX.contains(c));
    if looks_empty || holds_syntax {
        format!("[{symbol}]")
    } else {
        symbol.clone()
    }
}

/// Reads a grid, which may have other lines around it.
pub(crate) fn grid(text: &str, alphabet: &Alphabet<'_>) -> Result<Grid, String> {
    let text = visible(text);
    grid_of_lines(&lines::rows(&text, alphabet)?, alphabet)
}

/// The lines of `text` that are rows of a grid.
pub(crate) fn rows_of_grid(text: &str, alphabet: &Alphabet<'_>) -> Result<Vec<String>, String> {
    let text = visible(text);
    let rows = lines::rows(&text, alphabet)?;
    Ok(rows.into_iter().map(str::to_owned).collect())
}

/// The cells that `lines` show to be empty, each with its mark.
pub(crate) fn empty_cells<'a>(
    lines: &'a [String],
    alphabet: &'a Alphabet<'_>,
) -> Result<impl Iterator<Item = (Cell, &'a str)>, String> {
    let rows = columns::cells(lines.iter().map(String::as_str).collect(), alphabet)?;
    let cells = (0..).zip(rows).flat_map(|(row, tokens)| {
        let tokens = tokens.into_iter();
        tokens.map(move |token| ((row, token.column as i32), token.text))
    });
    Ok(cells.filter(|(_, mark)| means_empty(mark, alphabet)))
}

/// Reads a grid of which each of `lines` is a row.
pub(crate) fn grid_of_lines(
    lines: &[impl AsRef<str>],
    alphabet: &Alphabet<'_>,
) -> Result<Grid, String> {
    let lines: Vec<&str> = lines.iter().map(AsRef::as_ref).collect();
    check_size(&lines)?;

    let mut grid = Grid::default();
    for (row, tokens) in (0..).zip(columns::cells(lines, alphabet)?) {
        for token in tokens {
            if means_empty(token.text, alphabet) {
                continue;
            }

            let column = token.column as i32;
            let tile = read_tile(token.text, alphabet)
                .map_err(|fault| format!("row {}, column {}: {fault}", row + 1, column + 1))?;
            grid.tiles.insert((row, column), tile);
        }
        limits::at_most(grid.tiles.len(), MAX_TILES, "tiles")?;
    }
    Ok(grid)
}

fn check_size(lines: &[&str]) -> Result<(), String> {
    let longest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    let total = lines.iter().map(|line| line.len()).sum();

    limits::at_most(lines.len(), MAX_SIDE as usize, "rows")?;
    limits::at_most(longest, MAX_SIDE as usize, "bytes in a row")?;
    limits::at_most(total, MAX_CELLS, "bytes in a typed grid")
}

fn read_tile(text: &str, alphabet: &Alphabet<'_>) -> Result<Tile, String> {
    // In a symbol of the hand, brackets and marks are only themselves.
    if alphabet.has(text) {
        return tile_of(text, alphabet);
    }

    let text = match text.strip_suffix(CHANGE_MARKS) {
        Some(unmarked) if !unmarked.is_empty() => unmarked,
        _ => text,
    };
    let between = |opener: char, closer: char| text.strip_prefix(opener)?.strip_suffix(closer);
    if let Some(symbol) = between('(', ')') {
        return Ok(Tile {
            blank: true,
            ..tile_of(symbol, alphabet)?
        });
    }
    if let Some(symbol) = between('[', ']') {
        return tile_of(symbol, alphabet);
    }

    if !alphabet.has(text) {
        check_unknown_symbol(text, alphabet)?;
    }
    tile_of(text, alphabet)
}

fn tile_of(symbol: &str, alphabet: &Alphabet<'_>) -> Result<Tile, String> {
    check_symbol(symbol)?;
    Ok(Tile {
        symbol: alphabet.resolve(symbol),
        blank: symbol == BLANK,
    })
}

/// A tile need not be one of the hand's. But a size, a row's number or an unsplit row would move
/// the tiles around it, so these are refused.
fn check_unknown_symbol(text: &str, alphabet: &Alphabet<'_>) -> Result<(), String> {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    if is_number && !letters("0123456789?").any(|symbol| alphabet.has(symbol)) {
        return Err(format!(
            "{} is not a tile; take away any size or numbers of rows and columns",
            excerpt(text)
        ));
    }

    if letters(text).count() > 1 && is_like_a_row(text, alphabet) {
        return Err(format!(
            "{} is not one cell; part the cells of all rows in the same way",
            excerpt(text)
        ));
    }
    Ok(())
}

/// Whether `text` has empty cells in it, or is made of the tiles of a hand with no blank.
fn is_like_a_row(text: &str, alphabet: &Alphabet<'_>) -> bool {
    text.contains([' ', '.', '#'])
        || (!alphabet.has(BLANK) && letters(text).all(|letter| alphabet.has(letter)))
}
