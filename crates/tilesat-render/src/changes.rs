//! How a grid differs from the one that was on the table.

use std::collections::HashMap;

use tilesat_model::{BLANK, Cell, Grid, Hand, Hint, Tile};
use tilesat_verify::{Run, runs};

/// What a player must do to turn `previous` into a grid.
#[derive(Default)]
pub struct Changes {
    /// The cell that each moved tile left, and the one that it went to.
    pub moves: Vec<(Cell, Cell)>,
    /// The cells of the tiles that were not on the table.
    pub new_tiles: Vec<Cell>,
    /// The words that did not lie where they do now.
    pub new_words: Vec<Run>,
}

/// The tile as it lies in the hand.
pub(crate) fn kind(tile: &Tile) -> &str {
    if tile.blank { BLANK } else { &tile.symbol }
}

impl Changes {
    /// Tiles of one kind are alike, so the first such tiles in new places are taken for those that `moved`.
    pub fn new(hand: &Hand, grid: &Grid, moved: &[Cell]) -> Self {
        let Some(previous) = &hand.previous else {
            return Self::default();
        };
        let (mut changes, mut in_transit) = (Self::default(), HashMap::<&str, Vec<Cell>>::new());
        for (cell, tile) in moved
            .iter()
            .rev()
            .filter_map(|cell| previous.tiles.get_key_value(cell))
        {
            in_transit.entry(kind(tile)).or_default().push(*cell);
        }
        let folded = hand.folded(grid.clone());
        for (&cell, tile) in folded
            .tiles
            .iter()
            .filter(|(cell, tile)| previous.tiles.get(cell).map(kind) != Some(kind(tile)))
        {
            match in_transit.get_mut(kind(tile)).and_then(Vec::pop) {
                Some(origin) => changes.moves.push((origin, cell)),
                None => changes.new_tiles.push(cell),
            }
        }
        Self {
            new_words: new_words(hand, grid, previous),
            ..changes
        }
    }
}

fn new_words(hand: &Hand, grid: &Grid, table: &Grid) -> Vec<Run> {
    let old: HashMap<_, _> = runs(table)
        .into_iter()
        .map(|run| ((run.start, run.down), run.symbols))
        .collect();
    let both = runs(grid).into_iter().zip(runs(&hand.folded(grid.clone())));
    both.filter(|(_, folded)| old.get(&(folded.start, folded.down)) != Some(&folded.symbols))
        .map(|both| both.0)
        .collect()
}

/// One word of `grid` that is not on the table: the longest that uses a tile there, or else the longest.
pub fn hint(hand: &Hand, grid: &Grid) -> Option<Hint> {
    let table: Grid = hand
        .previous
        .iter()
        .chain(&hand.fixed)
        .flat_map(|grid| grid.tiles.clone())
        .collect();
    let folded = hand.folded(grid.clone());
    let stands = |cell: Cell| {
        table
            .tiles
            .get(&cell)
            .is_some_and(|tile| Some(tile) == folded.tiles.get(&cell))
    };
    let merit = |run: &Run| {
        let mut cells = (0..run.symbols.len() as i32).map(|at| {
            if run.down {
                (run.start.0 + at, run.start.1)
            } else {
                (run.start.0, run.start.1 + at)
            }
        });
        (cells.any(stands), run.symbols.len())
    };
    let run = new_words(hand, grid, &table)
        .into_iter()
        .rev()
        .max_by_key(merit)?;
    Some(Hint {
        word: run.symbols.concat(),
        cell: run.start,
        direction: if run.down { "down" } else { "across" }.into(),
    })
}

/// Whether a word is outside the list that the hand prefers, if it has one.
pub fn is_unfamiliar(hand: &Hand, run: &Run) -> bool {
    let symbols: Vec<String> = run
        .symbols
        .iter()
        .map(|symbol| hand.words.folding().apply(symbol))
        .collect();
    hand.prefer
        .as_ref()
        .is_some_and(|prefer| !prefer.has_text(&symbols.concat()) && !prefer.has_symbols(&symbols))
}
