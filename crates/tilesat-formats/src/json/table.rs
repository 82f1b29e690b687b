//! The fields that give a hand's tiles without `tiles`: the grid on the table with `peel` and `dump`, or a `shape` of blanks.

use std::collections::BTreeSet;

use tilesat_model::limits::{self, MAX_TILES};
use tilesat_model::{BLANK, Cell, Folding};

use super::fields::{Field, Fields};
use super::grid;
use super::hand::read_symbols;
use crate::InputError;
use crate::typed::{self, Alphabet};

/// The fields that a shape settles or rules out.
const NOT_WITH_A_SHAPE: [&str; 5] = ["box", "previous", "minimize", "peel", "dump"];

/// The tiles as they are written, unless no field gives any.
pub(super) fn implied_tiles(
    fields: &Fields<'_>,
    alphabet: &Alphabet<'_>,
    folding: Folding,
) -> Result<Option<Vec<String>>, InputError> {
    if let Some(shape) = fields.read("shape", |field| read_shape(field, fields))? {
        return Ok(Some(vec![BLANK.into(); shape.len()]));
    }
    let Some(previous) = fields.get("previous") else {
        let orphan = fields.get("peel").or(fields.get("dump"));
        return orphan.map_or(Ok(None), |field| {
            Err(field.error("this needs the grid on the table; give previous too"))
        });
    };
    let on_table = grid::read_table(previous, alphabet)?.tiles.into_values();
    let mut tiles: Vec<String> = on_table
        .map(|tile| {
            if tile.blank {
                BLANK.into()
            } else {
                alphabet.resolve(&tile.symbol)
            }
        })
        .collect();
    tiles.extend(
        fields
            .read("peel", |field| read_tiles(field, alphabet))?
            .unwrap_or_default(),
    );
    limits::at_most(tiles.len(), MAX_TILES, "tiles").map_err(|message| previous.error(message))?;
    fields.read("dump", |field| {
        read_tiles(field, alphabet)?
            .into_iter()
            .try_for_each(|dumped| {
                let place = tiles
                    .iter()
                    .rposition(|tile| folding.apply(tile) == folding.apply(&dumped));
                place.map(|place| _ = tiles.remove(place)).ok_or_else(|| {
                    field.error(format_args!("no {dumped:?} is left on the table to dump"))
                })
            })
    })?;
    Ok(Some(tiles))
}

fn read_tiles(field: &Field<'_>, alphabet: &Alphabet<'_>) -> Result<Vec<String>, InputError> {
    match field.text()? {
        Some(text) => Ok(typed::tiles(&text)
            .map_err(|text| field.error(text))?
            .iter()
            .map(|tile| alphabet.resolve(tile))
            .collect()),
        None => read_symbols(field),
    }
}

/// The cells that are marked, moved up to the top row and the left column.
pub(super) fn read_shape(
    field: &Field<'_>,
    fields: &Fields<'_>,
) -> Result<BTreeSet<Cell>, InputError> {
    if let Some((key, other)) = NOT_WITH_A_SHAPE
        .iter()
        .find_map(|key| Some((key, fields.get(key)?)))
    {
        return Err(other.error(format_args!(
            "{key:?} does not go with \"shape\", which settles where the tiles lie"
        )));
    }
    let (marks, folding) = (["x".to_owned()], Folding::default());
    let grid = grid::read_table(field, &Alphabet::new(&marks, folding))?;
    if let Some(((row, column), tile)) = grid
        .tiles
        .iter()
        .find(|(_, tile)| folding.apply(&tile.symbol) != "x")
    {
        let (row, column, found) = (row + 1, column + 1, &tile.symbol);
        return Err(field.error(format_args!(
            "row {row}, column {column}: {found:?} is neither x for a cell nor . for none"
        )));
    }
    let cells: BTreeSet<Cell> = if fields.get("fixed").is_some() {
        grid
    } else {
        grid.at_origin()
    }
    .tiles
    .into_keys()
    .collect();
    if cells.is_empty() {
        Err(field.error("it has no cells; mark each with x, as in 'x.x/xxx'"))
    } else {
        Ok(cells)
    }
}

/// The rows that [`read_shape`] reads.
pub(super) fn shape_rows(shape: &BTreeSet<Cell>) -> Vec<String> {
    let mut rows = vec![String::new(); shape.last().map_or(0, |last| last.0 as usize + 1)];
    for &(row, column) in shape {
        let row = &mut rows[row as usize];
        *row = format!("{row:.<width$}x", width = column as usize);
    }
    rows.into_iter().map(|row| format!("{row:.<1}")).collect()
}
