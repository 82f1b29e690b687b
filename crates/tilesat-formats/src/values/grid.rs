//! Grids: as rows of symbols, or as a list of cells.

use serde::Serialize;
use serde::ser::SerializeMap;
use tilesat_model::limits::{MAX_DENSE_CELLS, MAX_SIDE, MAX_TILES};
use tilesat_model::{BLANK, Cell, Folding, Grid, Tile};

use super::field::Field;
use super::object::Fields;
use super::symbols::read_symbol;
use super::writing::{LazyList, write_unless_empty};
use crate::error::InputError;
use crate::typed::{self, Alphabet, check_symbol, is_near};

/// Reads the fields `grid` or `cells`, and `blanks`.
pub(crate) fn read_parts(
    fields: &Fields<'_>,
    alphabet: &Alphabet<'_>,
) -> Result<Option<Grid>, InputError> {
    let mut grid = match fields.one_of(&["grid", "cells"])? {
        Some(field) if field.key() == "grid" => read_rows(field, alphabet)?,
        Some(field) => read_cells(field)?,
        None => return Ok(None),
    };

    if let Some(blanks) = fields.get("blanks") {
        for item in blanks.items(MAX_TILES, "cells")? {
            let Some(tile) = grid.tiles.get_mut(&read_cell(&item)?) else {
                return Err(item.error("no tile lies in this cell"));
            };
            tile.blank = true;
        }
    }
    Ok(Some(grid))
}

/// Reads `[row, col]`.
pub(crate) fn read_cell(field: &Field<'_>) -> Result<Cell, InputError> {
    match field.pair() {
        Some(cell) if is_near(cell) => Ok(cell),
        _ => Err(field.expected(format_args!(
            "[row, col], each within the limit of {MAX_SIDE} from 0"
        ))),
    }
}

/// Reads typed text, a list of typed rows, or a list of lists of symbols.
pub(crate) fn read_rows(field: &Field<'_>, alphabet: &Alphabet<'_>) -> Result<Grid, InputError> {
    if let Some(text) = field.text()? {
        return typed::grid(&text, alphabet).map_err(|message| field.error(message));
    }

    let rows: Vec<Field<'_>> = field.items(MAX_SIDE as usize, "rows")?.collect();
    let lines: Option<Vec<_>> = rows.iter().map(Field::text).collect::<Result<_, _>>()?;
    if let Some(lines) = lines {
        return typed::grid_of_lines(&lines, alphabet).map_err(|message| field.error(message));
    }

    let mut grid = Grid::default();
    for (row, cells) in (0..).zip(&rows) {
        for (column, cell) in (0..).zip(cells.items(MAX_SIDE as usize, "cells")?) {
            if !is_empty_cell(&cell, alphabet)? {
                let tile = tile_of(read_symbol(&cell)?);
                grid.tiles.insert((row, column), tile);
            }
        }
        field.check_limit(grid.tiles.len(), MAX_TILES, "tiles")?;
    }
    Ok(grid)
}

fn is_empty_cell(cell: &Field<'_>, alphabet: &Alphabet<'_>) -> Result<bool, InputError> {
    match cell.text()? {
        Some(text) => Ok(alphabet.is_empty_cell(&text)),
        None => Ok(cell.is_null()),
    }
}

/// Reads a list of `[row, col, symbol]`.
fn read_cells(field: &Field<'_>) -> Result<Grid, InputError> {
    let mut grid = Grid::default();
    for item in field.items(MAX_TILES, "cells")? {
        match item.parse::<(i32, i32, String)>() {
            Ok((row, column, symbol)) if is_near((row, column)) => {
                add_tile(&mut grid, (row, column), tile_of(symbol))
                    .map_err(|message| item.error(message))?;
            }
            _ => {
                return Err(item.expected(format_args!(
                    "[row, col, symbol], within the limit of {MAX_SIDE} from 0"
                )));
            }
        }
    }
    Ok(grid)
}

/// Checks the grid that a program gives to `field`.
pub(crate) fn read_built(field: &Field<'_>, given: &Grid) -> Result<Grid, InputError> {
    field.check_limit(given.tiles.len(), MAX_TILES, "cells")?;

    let mut grid = Grid::default();
    for (&(row, column), given_tile) in &given.tiles {
        if !is_near((row, column)) {
            return Err(field.error(format_args!(
                "the cell [{row}, {column}] is not within the limit of {MAX_SIDE} from 0"
            )));
        }

        let mut tile = tile_of(given_tile.symbol.clone());
        tile.blank |= given_tile.blank;
        add_tile(&mut grid, (row, column), tile).map_err(|message| field.error(message))?;
    }
    Ok(grid)
}

fn tile_of(symbol: String) -> Tile {
    Tile {
        blank: symbol == BLANK,
        symbol,
    }
}

fn add_tile(grid: &mut Grid, (row, column): Cell, tile: Tile) -> Result<(), String> {
    check_symbol(&tile.symbol)?;
    if grid.tiles.insert((row, column), tile).is_some() {
        return Err(format!("the cell [{row}, {column}] is listed twice"));
    }
    Ok(())
}

/// Whether rows would read as if this tile were not there, unless the hand has its symbol.
pub(crate) fn is_empty_mark(tile: &Tile) -> bool {
    Alphabet::new([], Folding::default()).is_empty_cell(&tile.symbol)
}

/// The rows of a grid from cell (0, 0) on, if writing them all out is practical.
pub(crate) fn written_rows(grid: &Grid) -> Option<impl Serialize> {
    let (rows, columns) = dense_size(grid)?;

    let symbol_at = |cell| grid.tiles.get(&cell).map(|tile| &tile.symbol);
    let written_row =
        move |row| LazyList(move || (0..columns).map(move |column| symbol_at((row, column))));
    Some(LazyList(move || (0..rows).map(written_row)))
}

/// The number of rows and columns from cell (0, 0) on, if they hold all tiles and are not too many.
fn dense_size(grid: &Grid) -> Option<(i32, i32)> {
    let Some(((top, left), (bottom, right))) = grid.corners() else {
        return Some((0, 0));
    };
    if top < 0 || left < 0 {
        return None;
    }

    let cells = (bottom as u64 + 1) * (right as u64 + 1);
    if cells > MAX_DENSE_CELLS {
        return None;
    }
    Some((bottom + 1, right + 1))
}

/// Writes the fields `grid` or `cells`, and `blanks`. A tile that `looks_empty` rules out `grid`.
pub(crate) fn write_parts<M: SerializeMap>(
    grid: &Grid,
    looks_empty: fn(&Tile) -> bool,
    map: &mut M,
) -> Result<(), M::Error> {
    if let Some(rows) = written_rows(grid)
        && !grid.tiles.values().any(looks_empty)
    {
        map.serialize_entry("grid", &rows)?;
    } else {
        let cells = || {
            let tiles = grid.tiles.iter();
            tiles.map(|((row, column), tile)| (row, column, &tile.symbol))
        };
        map.serialize_entry("cells", &LazyList(cells))?;
    }

    let blanks = grid.tiles.iter().filter(|(_, tile)| tile.blank);
    let blank_cells: Vec<&Cell> = blanks.map(|(cell, _)| cell).collect();
    write_unless_empty(map, "blanks", &blank_cells)
}
