//! Chooses the word that a hint gives away.

use tilesat_model::{Cell, Grid, Hand, Hint};
use tilesat_verify::Run;
use tilesat_verify::changes::{new_words, tiles_on_table};

/// One word of `grid` that is not on the table: the longest that uses a tile there, or else the
/// longest.
pub(crate) fn hint(hand: &Hand, grid: &Grid) -> Option<Hint> {
    let table = tiles_on_table(hand);
    let folded = hand.folded(grid.clone());
    let keeps_its_tile = |cell: Cell| {
        let before = table.tiles.get(&cell);
        before.is_some() && before == folded.tiles.get(&cell)
    };

    // `max_by_key` takes the last of equals, so reversing makes a tie go to the first word.
    let candidates = new_words(hand, grid, &table).into_iter().rev();
    let best = candidates.max_by_key(|run| {
        let uses_table = cells_of(run).any(keeps_its_tile);
        (uses_table, run.symbols.len())
    })?;

    let direction = if best.down { "down" } else { "across" };
    Some(Hint {
        word: best.symbols.concat(),
        cell: best.start,
        direction: direction.to_owned(),
    })
}

fn cells_of(run: &Run) -> impl Iterator<Item = Cell> {
    let (row, column) = run.start;
    (0..run.symbols.len() as i32).map(move |offset| {
        if run.down {
            (row + offset, column)
        } else {
            (row, column + offset)
        }
    })
}
