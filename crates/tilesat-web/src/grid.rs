//! Grids and tiles, as the page stores and draws them.

use std::collections::BTreeMap;

use itertools::Itertools;
use tilesat_core::{Instance, Result};
use tilesat_formats::{cell_text, write_claim};
use tilesat_model::{Cell, Grid, Solution, StatedAnswer, letters};

use crate::protocol::{ShownTile, TileMark};
use crate::puzzle::read_claim;

/// Reads what [`stored`] wrote or a user typed. Messages call it `field`.
pub fn read(field: &str, text: &str, instance: &Instance) -> Result<Grid> {
    if text.trim().is_empty() {
        return Ok(Grid::default());
    }

    match read_claim(field, text, instance)?.solution() {
        Some(Solution::Grid(grid)) => Ok(grid.clone()),
        _ => Ok(Grid::default()),
    }
}

/// The grid with its margins, if no cell is negative: typed, or as JSON if some tile is no plain
/// letter, and so might be read as a gap or the end of a row.
pub fn stored(grid: &Grid) -> String {
    let Some((_, (bottom, right))) = grid.corners() else {
        return String::new();
    };

    let is_plain_letter =
        |symbol: &str| symbol.chars().exactly_one().is_ok_and(char::is_alphabetic);
    if !grid
        .tiles
        .values()
        .all(|tile| is_plain_letter(&tile.symbol))
    {
        return write_claim(&StatedAnswer {
            placed: true,
            ..StatedAnswer::from(Solution::Grid(grid.clone()))
        });
    }

    let text_at = |cell: Cell| grid.tiles.get(&cell).map_or(".".to_owned(), cell_text);
    let row_text = |row| (0..=right).map(|column| text_at((row, column))).join("");
    (0..=bottom).map(row_text).join("/")
}

/// A grid and the one before it, both moved as far as it takes to leave no cell negative.
pub fn stored_together(grid: &Grid, before: &Grid) -> (String, String) {
    let cells = || grid.tiles.keys().chain(before.tiles.keys());
    let top = cells().map(|&(row, _)| row).fold(0, i32::min);
    let left = cells().map(|&(_, column)| column).fold(0, i32::min);

    let shift = (-top, -left);
    (stored(&grid.shifted(shift)), stored(&before.shifted(shift)))
}

/// Tiles as they are typed in a hand: `a?[qu]`.
pub fn typed_tiles(symbols: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut typed = String::new();
    for symbol in symbols {
        let symbol = symbol.as_ref();
        if letters(symbol).count() == 1 {
            typed += symbol;
        } else {
            typed += &format!("[{symbol}]");
        }
    }
    typed
}

/// Each tile, with its mark if it has one.
pub fn shown(grid: &Grid, marks: &BTreeMap<Cell, TileMark>) -> Vec<ShownTile> {
    let mut tiles = Vec::new();
    for (&(row, column), tile) in &grid.tiles {
        tiles.push(ShownTile {
            row,
            column,
            symbol: tile.symbol.clone(),
            is_blank: tile.blank,
            mark: marks
                .get(&(row, column))
                .copied()
                .unwrap_or(TileMark::Plain),
        });
    }
    tiles
}
