//! Grids as JSON: rows of symbols, or a list of cells.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::answer;
use super::fields::{Field, Fields, Sequence, optional};
use super::hand::read_symbol;
use crate::InputError;
use crate::typed::{self, Alphabet};
use tilesat_model::limits::{self, MAX_DENSE_CELLS, MAX_SIDE, MAX_TILES};
use tilesat_model::{BLANK, Cell, Folding, Grid, Tile};

/// Reads `fixed` or `previous`: rows, typed text, or an earlier answer, whose top left becomes cell (0, 0).
pub(super) fn read_table(field: &Field<'_>, alphabet: &Alphabet<'_>) -> Result<Grid, InputError> {
    if !field.opens_with('{') {
        return read_rows(field, alphabet);
    }
    read_parts(&field.object(&answer::keys())?, alphabet)?
        .ok_or_else(|| field.error("this answer holds no grid"))
}

/// Reads `grid` or `cells`, and `blanks`.
pub(super) fn read_parts(
    fields: &Fields<'_>,
    alphabet: &Alphabet<'_>,
) -> Result<Option<Grid>, InputError> {
    let mut grid = match fields.one_of(&["grid", "cells"])? {
        Some(("grid", field)) => read_rows(field, alphabet)?,
        Some((_, field)) => read_cells(field)?,
        None => return Ok(None),
    };
    if let Some(blanks) = fields.get("blanks") {
        for item in blanks.items(MAX_TILES, "cells")? {
            grid.tiles
                .get_mut(&read_cell(&item)?)
                .ok_or_else(|| item.error("no tile lies in this cell"))?
                .blank = true;
        }
    }
    Ok(Some(grid))
}

pub(super) fn read_cell(field: &Field<'_>) -> Result<Cell, InputError> {
    let cell = field.pair().filter(|&cell| typed::is_near(cell));
    cell.ok_or_else(|| {
        field.expected(format_args!(
            "[row, col], each within the limit of {MAX_SIDE} from 0"
        ))
    })
}

fn tile(symbol: String) -> Tile {
    Tile {
        blank: symbol == BLANK,
        symbol,
    }
}

pub(super) fn read_rows(field: &Field<'_>, alphabet: &Alphabet<'_>) -> Result<Grid, InputError> {
    if let Some(text) = field.text()? {
        return typed::grid(&text, alphabet).map_err(|message| field.error(message));
    }
    let rows: Vec<_> = field.items(MAX_SIDE as usize, "rows")?.collect();
    if let Some(lines) = rows
        .iter()
        .map(Field::text)
        .collect::<Result<Option<Vec<_>>, _>>()?
    {
        return typed::grid_of_lines(&lines, alphabet).map_err(|message| field.error(message));
    }
    let mut grid = Grid::default();
    for (row, cells) in (0..).zip(&rows) {
        for (column, cell) in (0..).zip(cells.items(MAX_SIDE as usize, "cells")?) {
            if cell.raw() != "null"
                && !cell
                    .text()?
                    .is_some_and(|text| alphabet.is_empty_cell(&text))
            {
                grid.tiles.insert((row, column), tile(read_symbol(&cell)?));
            }
        }
        limits::at_most(grid.tiles.len(), MAX_TILES, "tiles")
            .map_err(|message| field.error(message))?;
    }
    Ok(grid)
}

fn read_cells(field: &Field<'_>) -> Result<Grid, InputError> {
    let mut grid = Grid::default();
    for item in field.items(MAX_TILES, "cells")? {
        let parts = item
            .parse::<(i32, i32, String)>()
            .ok()
            .filter(|parts| typed::is_near((parts.0, parts.1)));
        let wanted = || {
            item.expected(format_args!(
                "[row, col, symbol], within the limit of {MAX_SIDE} from 0"
            ))
        };
        let (row, column, symbol) = parts.ok_or_else(wanted)?;
        typed::check_symbol(&symbol).map_err(|message| item.error(message))?;
        if grid.tiles.insert((row, column), tile(symbol)).is_some() {
            return Err(item.error(format_args!("the cell [{row}, {column}] is listed twice")));
        }
    }
    Ok(grid)
}

/// The number of rows and columns from cell (0, 0) on, if writing them all out is practical.
fn dense_size(grid: &Grid) -> Option<(i32, i32)> {
    let Some((first, last)) = grid.corners() else {
        return Some((0, 0));
    };
    let fits = first.0 >= 0
        && first.1 >= 0
        && (last.0 as u64 + 1) * (last.1 as u64 + 1) <= MAX_DENSE_CELLS;
    fits.then(|| (last.0 + 1, last.1 + 1))
}

fn rows(grid: &Grid, (rows, columns): (i32, i32)) -> impl Serialize {
    let symbol = |cell| grid.tiles.get(&cell).map(|tile| &tile.symbol);
    Sequence(move || {
        (0..rows)
            .map(move |row| Sequence(move || (0..columns).map(move |column| symbol((row, column)))))
    })
}

/// Whether rows would read as if this tile were not there, unless the hand has its symbol.
pub(super) fn is_empty_mark(tile: &Tile) -> bool {
    Alphabet::new([], Folding::default()).is_empty_cell(&tile.symbol)
}

/// Writes `grid` or `cells`, and `blanks`.
pub(super) fn write_parts<M: SerializeMap>(
    grid: &Grid,
    looks_empty: fn(&Tile) -> bool,
    map: &mut M,
) -> Result<(), M::Error> {
    let cells = || {
        grid.tiles
            .iter()
            .map(|(cell, tile)| (cell.0, cell.1, &tile.symbol))
    };
    match dense_size(grid).filter(|_| !grid.tiles.values().any(looks_empty)) {
        Some(size) => map.serialize_entry("grid", &rows(grid, size))?,
        None => map.serialize_entry("cells", &Sequence(cells))?,
    }
    let blanks: Vec<_> = grid
        .tiles
        .iter()
        .filter(|(_, tile)| tile.blank)
        .map(|(cell, _)| cell)
        .collect();
    optional(
        map,
        "blanks",
        Some(blanks).filter(|blanks| !blanks.is_empty()),
    )
}

/// `fixed` or `previous`: plain rows where they say everything, and else an object.
pub(super) struct Table<'a>(pub &'a Grid);

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let plain = self
            .0
            .tiles
            .values()
            .all(|tile| (!tile.blank || tile.symbol == BLANK) && !is_empty_mark(tile));
        if let Some(size) = dense_size(self.0).filter(|_| plain) {
            return rows(self.0, size).serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        write_parts(self.0, is_empty_mark, &mut map)?;
        map.end()
    }
}
