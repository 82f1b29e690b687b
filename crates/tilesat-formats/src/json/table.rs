//! The fields that give a hand's tiles without `tiles`: the grid on the table with `peel` and `dump`, or a `shape` of blanks.

use tilesat_model::limits::{self, MAX_TILES};
use tilesat_model::{BLANK, Folding};

use super::fields::{Field, Fields};
use super::hand::read_symbols;
use super::{grid, shape};
use crate::InputError;
use crate::typed::{self, Alphabet};

/// The tiles as they are written, unless no field gives any.
pub(super) fn implied_tiles(
    fields: &Fields<'_>,
    alphabet: &Alphabet<'_>,
    folding: Folding,
) -> Result<Option<Vec<String>>, InputError> {
    if let Some(shape) = shape::read(fields)? {
        return Ok(Some(vec![BLANK.into(); shape.cells.len()]));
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
