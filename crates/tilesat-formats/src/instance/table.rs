//! The fields that hold tiles on the table: `fixed` and `previous`.

use std::collections::BTreeSet;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tilesat_model::{BLANK, Cell, Grid, Hand, Tile, Word, WordList};

use crate::answer;
use crate::error::InputError;
use crate::tile_stock::TileStock;
use crate::typed::Alphabet;
use crate::values::{BuiltValue, Field, Fields, grid};

/// Reads rows, typed text, or an earlier answer, whose top left becomes cell (0, 0).
pub(super) fn read_grid(field: &Field<'_>, alphabet: &Alphabet<'_>) -> Result<Grid, InputError> {
    if let Some(BuiltValue::Grid(given)) = field.as_built() {
        return grid::read_built(field, given);
    }
    if !field.is_object() {
        return grid::read_rows(field, alphabet);
    }

    let earlier_answer = Fields::of(field, &answer::keys())?;
    let grid = grid::read_parts(&earlier_answer, alphabet)?;
    grid.ok_or_else(|| field.error("this answer holds no grid"))
}

/// Reads a grid in the symbols of `hand`.
fn read_folded(field: &Field<'_>, hand: &Hand) -> Result<Grid, InputError> {
    if field.is_empty_file() {
        return Err(
            field.error("it is empty; expected a grid, or [] for a table with no tile on it")
        );
    }

    let alphabet = Alphabet::new(&hand.tiles, hand.words.folding());
    Ok(hand.folded(read_grid(field, &alphabet)?))
}

/// Reads `previous`, if it is there. A note lists the tiles that leave the table without a `dump`.
pub(super) fn read_previous(fields: &Fields<'_>, hand: &Hand) -> Result<Option<Grid>, InputError> {
    let Some(field) = fields.get("previous") else {
        return Ok(None);
    };
    let grid = read_folded(field, hand)?;

    let mut stock = TileStock::of(hand);
    let mut leaving = Vec::new();
    for tile in grid.tiles.values() {
        let kind = if tile.blank { BLANK } else { &tile.symbol };
        if !stock.take(kind) {
            leaving.push(kind);
        }
    }

    if !leaving.is_empty() && !fields.has("dump") {
        log::warn!(
            "these tiles of the previous grid are not in the hand, so they leave the table: \
             {:.200}; to keep them, give them in --tiles, which is the whole hand, or give only \
             the new ones with --peel",
            leaving.join(" ")
        );
    }
    Ok(Some(grid))
}

/// Logs a note for each word on the table that is legal in `words`, but not in their `familiar` part.
pub(super) fn note_unfamiliar_words(
    fields: &Fields<'_>,
    alphabet: &Alphabet<'_>,
    words: &WordList,
    familiar: &WordList,
    allowed: &[Word],
) -> Result<(), InputError> {
    let Some(previous) = fields.read("previous", |field| read_grid(field, alphabet))? else {
        return Ok(());
    };

    let texts = [
        texts_across(&previous),
        texts_across(&previous.transposed()),
    ]
    .concat();
    let folded: BTreeSet<String> = texts
        .iter()
        .map(|text| words.folding().apply(text))
        .collect();
    for text in folded {
        let is_allowed = allowed.iter().any(|word| word.text() == text);
        if words.has_text(&text) && !familiar.has_text(&text) && !is_allowed {
            log::warn!(
                "\"{text}\" on the table is not a familiar word, so it is taken apart or made into another; \
                 --allow {text} keeps it"
            );
        }
    }
    Ok(())
}

/// What each run across spells.
fn texts_across(grid: &Grid) -> Vec<String> {
    let tiles: Vec<(&Cell, &Tile)> = grid.tiles.iter().collect();
    let runs = tiles.chunk_by(|&(&(row, column), _), &(&next, _)| next == (row, column + 1));

    let text = |run: &[(&Cell, &Tile)]| run.iter().map(|(_, tile)| tile.symbol.as_str()).collect();
    runs.filter(|run| run.len() > 1).map(text).collect()
}

/// Fixed tiles count among the hand's, where a blank may stand in for any that is short.
pub(super) fn read_fixed(field: &Field<'_>, hand: &Hand) -> Result<Grid, InputError> {
    let grid = read_folded(field, hand)?;

    let mut stock = TileStock::of(hand);
    for ((row, column), tile) in &grid.tiles {
        let is_in_hand = !tile.blank && stock.take(&tile.symbol);
        if !is_in_hand && !stock.take(BLANK) {
            return Err(field.error(format_args!(
                "the hand has no tile left for the fixed {:?} at row {}, column {}; fixed tiles \
                 count among the tiles",
                tile.symbol,
                row + 1,
                column + 1
            )));
        }
    }
    Ok(grid)
}

/// A grid in a form that [`read_grid`] reads: rows where they say everything, and else an object.
pub(super) struct WrittenGrid<'a>(pub &'a Grid);

impl Serialize for WrittenGrid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(table) = self;
        if table.tiles.values().all(is_clear_in_a_row)
            && let Some(rows) = grid::written_rows(table)
        {
            return rows.serialize(serializer);
        }

        let mut map = serializer.serialize_map(None)?;
        grid::write_parts(table, grid::is_empty_mark, &mut map)?;
        map.end()
    }
}

/// Whether the symbol alone says what the tile is.
fn is_clear_in_a_row(tile: &Tile) -> bool {
    let is_assigned_blank = tile.blank && tile.symbol != BLANK;
    !is_assigned_blank && !grid::is_empty_mark(tile)
}
