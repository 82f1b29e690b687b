//! Chooses the word that a hint gives away.

use tilesat_model::{Cell, Grid, Hand, Hint, StatedHint};
use tilesat_verify::changes::{Changes, printed_symbol, tiles_on_table};
use tilesat_verify::{Run, runs};

/// A word of `grid` that puts a tile down, once the tiles that cannot stay have been lifted.
///
/// It is the longest of those that place a tile which was not on the table and cross one that stays, as
/// far as there are such words. What is left on the table is then part of `grid`, so the next hint lifts nothing.
pub(crate) fn hint(hand: &Hand, grid: &Grid, moved: &[Cell]) -> Option<StatedHint> {
    let table = tiles_on_table(hand);
    let folded = hand.folded(grid.clone());
    let new_tiles = Changes::new(hand, grid, moved).new_tiles;

    let is_fixed = |cell: &Cell| {
        hand.fixed
            .as_ref()
            .is_some_and(|fixed| fixed.tiles.contains_key(cell))
    };
    let stays = |cell: Cell| {
        let before = table.tiles.get(&cell).map(printed_symbol);
        is_fixed(&cell)
            || (before.is_some() && before == folded.tiles.get(&cell).map(printed_symbol))
    };

    // `max_by_key` takes the last of equals, so reversing makes a tie go to the first word.
    let candidates = runs(grid)
        .into_iter()
        .rev()
        .filter(|run| !run.cells().all(stays));
    let best: Run = candidates.max_by_key(|run| {
        let places_a_new_tile = run.cells().any(|cell| new_tiles.contains(&cell));
        (places_a_new_tile, run.cells().any(stays), run.symbols.len())
    })?;

    Some(StatedHint {
        hint: Hint {
            word: best.symbols.concat(),
            cell: best.start,
            direction: best.direction().into(),
        },
        lift: table
            .tiles
            .keys()
            .copied()
            .filter(|&cell| !stays(cell))
            .collect(),
        tiles: best.cells().map(|cell| grid.tiles[&cell].clone()).collect(),
    })
}
