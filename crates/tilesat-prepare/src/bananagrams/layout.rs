//! Tiles whose cells and letters are settled.

use rustc_hash::FxHashMap;
use tilesat_model::{Cell, Grid, Tile};

use crate::bananagrams::{Axis, Extent, Letter, Problem, Span};

/// A tile on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Laid {
    /// What it reads as.
    pub letter: Letter,
    /// Whether it is a blank.
    pub blank: bool,
}

impl Laid {
    /// The tile in the hand: its letter, or `None` for a blank.
    pub fn kind(self) -> Option<Letter> {
        (!self.blank).then_some(self.letter)
    }
}

/// A grid that grows, and shrinks again in reverse order.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    tiles: FxHashMap<Cell, Laid>,
    /// Each cell in order of laying, with the extent up to it.
    history: Vec<(Cell, Extent)>,
}

impl Layout {
    /// Lays a tile on an empty cell.
    pub fn push(&mut self, cell: Cell, tile: Laid) {
        self.history.push((
            cell,
            self.extent()
                .map_or(Extent::of(cell), |extent| extent.with(cell)),
        ));
        self.tiles.insert(cell, tile);
    }

    /// Takes back the last tile.
    pub fn pop(&mut self) -> Option<Laid> {
        self.history
            .pop()
            .and_then(|(cell, _)| self.tiles.remove(&cell))
    }

    /// The number of tiles.
    pub fn len(&self) -> usize {
        self.history.len()
    }

    /// Whether there is no tile.
    pub fn is_empty(&self) -> bool {
        self.history.is_empty()
    }

    /// The cell of the tile that was laid at this place in the order.
    pub fn cell(&self, index: usize) -> Cell {
        self.history[index].0
    }

    /// The tiles, in order of laying.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Laid)> {
        self.history
            .iter()
            .map(|(cell, _)| (*cell, self.tiles[cell]))
    }

    /// The letter on a cell.
    pub fn letter(&self, cell: Cell) -> Option<Letter> {
        self.tiles.get(&cell).map(|tile| tile.letter)
    }

    /// The bounding box.
    pub fn extent(&self) -> Option<Extent> {
        self.history.last().map(|entry| entry.1)
    }

    /// Every run of two or more tiles, with its letters.
    pub fn runs(&self) -> impl Iterator<Item = (Span, Vec<Letter>)> {
        let slots = self
            .history
            .iter()
            .flat_map(|&(cell, _)| Axis::BOTH.map(|axis| (cell, axis)));
        slots
            .filter(|&(cell, axis)| self.letter(axis.step(cell, -1)).is_none())
            .filter_map(|(start, axis)| {
                let word: Vec<Letter> = (0..)
                    .map_while(|steps| self.letter(axis.step(start, steps)))
                    .collect();
                (word.len() > 1).then_some((
                    Span {
                        start,
                        axis,
                        length: word.len(),
                    },
                    word,
                ))
            })
    }

    /// The same tiles, by their symbols.
    pub fn to_grid(&self, problem: &Problem) -> Grid {
        let tile = |laid: Laid| Tile {
            symbol: problem.symbols[usize::from(laid.letter)].clone(),
            blank: laid.blank,
        };
        self.tiles()
            .map(|(cell, laid)| (cell, tile(laid)))
            .collect()
    }
}

impl FromIterator<(Cell, Laid)> for Layout {
    fn from_iter<I: IntoIterator<Item = (Cell, Laid)>>(tiles: I) -> Self {
        let mut layout = Self::default();
        tiles
            .into_iter()
            .for_each(|(cell, tile)| layout.push(cell, tile));
        layout
    }
}

impl Problem {
    /// Whether a grid may have just the runs of `layout`, which are playable words.
    pub fn allows_words_of(&self, layout: &Layout) -> bool {
        if !self.restricts_words() {
            return true;
        }

        let words: Vec<Vec<Letter>> = layout.runs().map(|(_, word)| word).collect();
        self.allows(&words)
    }

    /// The fixed tiles, and the previous ones on other cells, as far as their letters are known.
    pub fn table(&self) -> Layout {
        let previous = self
            .previous
            .iter()
            .filter(|(cell, _)| !self.fixed.contains_key(cell));
        let tiles = self.fixed.iter().chain(previous);
        tiles
            .filter_map(|(&cell, tile)| {
                Some((
                    cell,
                    Laid {
                        letter: tile.letter?,
                        blank: tile.blank,
                    },
                ))
            })
            .collect()
    }
}
