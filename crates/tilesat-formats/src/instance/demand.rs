//! Which words a hand needs of a dictionary that is too large to list.

use std::collections::BTreeSet;

use tilesat_model::{Cell, Folding};

use super::shape;
use super::tiles::{self, GivenTiles};
use crate::error::InputError;
use crate::typed::Alphabet;
use crate::values::{Field, Fields};
use crate::word_files::WordDemand;

/// The fields whose words must be in the list even if the tiles cannot spell them.
const FIELDS_THAT_NAME_WORDS: [&str; 2] = ["require", "clauses"];

/// The words that the hand may use or name. There is no demand without tiles, which is how a whole
/// list is asked for.
pub(super) fn read(fields: &Fields<'_>) -> Result<Option<WordDemand>, InputError> {
    let tiles = read_tiles(fields)?;
    if tiles.is_empty() {
        return Ok(None);
    }

    let longest_run = match shape::read(fields)? {
        Some(shape) => longest_run(&shape.cells),
        None => tiles.len(),
    };

    let mut rules = String::new();
    for key in FIELDS_THAT_NAME_WORDS {
        if let Some(value) = fields.read(key, Field::value)? {
            rules += &value.to_string();
        }
    }
    Ok(Some(WordDemand::new(&tiles, longest_run, &rules)))
}

fn read_tiles(fields: &Fields<'_>) -> Result<Vec<String>, InputError> {
    if let Some(GivenTiles::Typed(tiles) | GivenTiles::Listed(tiles)) = tiles::read_given(fields)? {
        return Ok(tiles);
    }

    // The list's folding is not yet known, and a demand ignores all that it could change.
    let folding = Folding {
        ignore_accents: true,
        ..Folding::default()
    };
    let implied = tiles::read_implied(fields, &Alphabet::new([], folding), folding)?;
    Ok(implied.unwrap_or_default())
}

/// The most cells of a shape that lie side by side, in a row or a column.
fn longest_run(shape: &BTreeSet<Cell>) -> usize {
    let transposed = shape.iter().map(|&(row, column)| (column, row)).collect();
    longest_run_across(shape).max(longest_run_across(&transposed))
}

fn longest_run_across(shape: &BTreeSet<Cell>) -> usize {
    let cells: Vec<Cell> = shape.iter().copied().collect();
    let runs = cells.chunk_by(|&(row, column), &next| next == (row, column + 1));
    runs.map(<[Cell]>::len).max().unwrap_or(0)
}
