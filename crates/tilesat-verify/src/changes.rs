//! How a grid differs from the one that was on the table. Answers and pictures both show this, but
//! no verdict rests on it.

use std::collections::HashMap;

use tilesat_model::{BLANK, Cell, Grid, Hand, Tile};

use crate::bananagrams::{Run, runs};

/// What a player must do to turn the hand's `previous` grid into a new one.
#[derive(Default)]
pub struct Changes {
    /// The tiles that were picked up and put down elsewhere.
    pub moves: Vec<TileMove>,
    /// The cells of the tiles that were not on the table.
    pub new_tiles: Vec<Cell>,
    /// The words that did not lie where they do now.
    pub new_words: Vec<Run>,
}

/// The move of one tile.
#[derive(Clone, Copy)]
pub struct TileMove {
    /// The cell that it left.
    pub from: Cell,
    /// The cell that it went to.
    pub to: Cell,
}

impl Changes {
    /// Compares `grid` with the hand's `previous`. `moved` lists the cells that tiles have left.
    ///
    /// Tiles with the same symbol cannot be told apart. So the first such tiles in new places count
    /// as the moved ones, and any others as new.
    pub fn new(hand: &Hand, grid: &Grid, moved: &[Cell]) -> Self {
        let mut changes = Self::default();
        let Some(previous) = &hand.previous else {
            return changes;
        };

        // For each symbol, a stack of the cells that its tiles left, with the first cell on top.
        let mut vacated: HashMap<&str, Vec<Cell>> = HashMap::new();
        for cell in moved.iter().rev() {
            if let Some(tile) = previous.tiles.get(cell) {
                vacated.entry(printed_symbol(tile)).or_default().push(*cell);
            }
        }

        let folded = hand.folded(grid.clone());
        for (&cell, tile) in &folded.tiles {
            let symbol = printed_symbol(tile);
            let has_stayed = previous.tiles.get(&cell).map(printed_symbol) == Some(symbol);
            if has_stayed {
                continue;
            }
            match vacated.get_mut(symbol).and_then(Vec::pop) {
                Some(from) => changes.moves.push(TileMove { from, to: cell }),
                None => changes.new_tiles.push(cell),
            }
        }

        changes.new_words = new_words(hand, grid, previous);
        changes
    }
}

/// The symbol that a tile has in the hand. For a blank that is `?`, whatever it stands for.
pub fn printed_symbol(tile: &Tile) -> &str {
    if tile.blank { BLANK } else { &tile.symbol }
}

/// The tiles that lie on the table before the hand is solved: the previous and the fixed ones.
pub fn tiles_on_table(hand: &Hand) -> Grid {
    hand.previous
        .iter()
        .chain(&hand.fixed)
        .flat_map(|grid| grid.tiles.clone())
        .collect()
}

/// The words of `grid` that do not lie in the same place on `table`.
pub fn new_words(hand: &Hand, grid: &Grid, table: &Grid) -> Vec<Run> {
    let mut old_words = HashMap::new();
    for run in runs(table) {
        old_words.insert((run.start, run.down), run.symbols);
    }

    // Words are compared in their folded form, and returned as they are written.
    let folded_runs = runs(&hand.folded(grid.clone()));
    let mut words = Vec::new();
    for (written, folded) in runs(grid).into_iter().zip(folded_runs) {
        if old_words.get(&(folded.start, folded.down)) != Some(&folded.symbols) {
            words.push(written);
        }
    }
    words
}
