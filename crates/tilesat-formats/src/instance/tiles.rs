//! The fields that give a hand's tiles: `tiles`; or the grid on the table, with `peel` and `dump`;
//! or a `shape`, which is then filled with blanks.

use tilesat_model::limits::MAX_TILES;
use tilesat_model::{BLANK, Folding};

use super::{shape, table};
use crate::error::InputError;
use crate::typed::{self, Alphabet};
use crate::values::symbols::read_symbols;
use crate::values::{Field, Fields};

/// The fields that change the tiles of the previous grid.
const CHANGES: [&str; 2] = ["peel", "dump"];

/// The tiles in one field.
pub(super) enum GivenTiles {
    /// From a string. Each may yet turn out to mean a symbol of the word list.
    Typed(Vec<String>),
    /// From a list. Each is meant as it is written.
    Listed(Vec<String>),
}

impl GivenTiles {
    pub fn read(field: &Field<'_>) -> Result<Self, InputError> {
        let Some(text) = field.text()? else {
            return read_symbols(field).map(Self::Listed);
        };
        let tiles = typed::tiles(&text).map_err(|message| field.error(message))?;
        Ok(Self::Typed(tiles))
    }

    /// The symbols as answers show them.
    pub fn resolved(self, alphabet: &Alphabet<'_>) -> Vec<String> {
        match self {
            Self::Typed(tiles) => tiles.iter().map(|tile| alphabet.resolve(tile)).collect(),
            Self::Listed(tiles) => tiles,
        }
    }
}

/// Reads `tiles`, if it is there.
pub(super) fn read_given(fields: &Fields<'_>) -> Result<Option<GivenTiles>, InputError> {
    let Some(field) = fields.get("tiles") else {
        return Ok(None);
    };
    if let Some(change) = fields.first_of(&CHANGES) {
        return Err(change.error(
            "this changes the tiles of the previous grid, so leave out tiles, which is the whole \
             hand",
        ));
    }
    GivenTiles::read(field).map(Some)
}

/// The tiles of a hand that has no field `tiles`, unless no other field gives any.
pub(super) fn read_implied(
    fields: &Fields<'_>,
    alphabet: &Alphabet<'_>,
    folding: Folding,
) -> Result<Option<Vec<String>>, InputError> {
    if let Some(shape) = shape::read(fields)? {
        return Ok(Some(vec![BLANK.into(); shape.cells.len()]));
    }

    let Some(previous) = fields.get("previous") else {
        return match fields.first_of(&CHANGES) {
            Some(change) => {
                Err(change.error("this needs the grid on the table; give previous too"))
            }
            None => Ok(None),
        };
    };

    let mut tiles = tiles_on_the_table(previous, alphabet)?;
    if let Some(peel) = fields.get("peel") {
        tiles.extend(GivenTiles::read(peel)?.resolved(alphabet));
    }
    previous.check_limit(tiles.len(), MAX_TILES, "tiles")?;

    if let Some(dump) = fields.get("dump") {
        for dumped in GivenTiles::read(dump)?.resolved(alphabet) {
            if !remove_tile(&mut tiles, &dumped, folding) {
                let note = format!(
                    "no {dumped:?} is left on the table, so this is taken for one that was never laid"
                );
                log::warn!("{}", dump.error(note));
            }
        }
    }
    Ok(Some(tiles))
}

fn tiles_on_the_table(
    previous: &Field<'_>,
    alphabet: &Alphabet<'_>,
) -> Result<Vec<String>, InputError> {
    let mut tiles = Vec::new();
    for tile in table::read_grid(previous, alphabet)?.tiles.values() {
        if tile.blank {
            tiles.push(BLANK.into());
        } else {
            tiles.push(alphabet.resolve(&tile.symbol));
        }
    }
    Ok(tiles)
}

/// Removes the last tile that folds as `dumped` does, and says whether there was one.
fn remove_tile(tiles: &mut Vec<String>, dumped: &str, folding: Folding) -> bool {
    let wanted = folding.apply(dumped);
    let index = tiles.iter().rposition(|tile| folding.apply(tile) == wanted);
    index.map(|index| tiles.remove(index)).is_some()
}
