//! Tiles whose cells and letters are settled.

use rustc_hash::FxHashMap;
use tilesat_model::{Cell, Grid, Tile};

use super::geometry::{Axis, Extent, Span};
use super::lexicon::Letter;
use super::problem::Problem;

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
    /// In order of laying.
    history: Vec<LaidCell>,
}

#[derive(Clone, Copy, Debug)]
struct LaidCell {
    cell: Cell,
    /// The bounding box of this cell and all earlier ones.
    extent: Extent,
}

impl Layout {
    /// Lays a tile on an empty cell.
    pub fn push(&mut self, cell: Cell, tile: Laid) {
        let extent = self.extent().unwrap_or(Extent::of(cell)).with(cell);
        self.history.push(LaidCell { cell, extent });
        self.tiles.insert(cell, tile);
    }

    /// Takes back the last tile.
    pub fn pop(&mut self) -> Option<Laid> {
        let last = self.history.pop()?;
        self.tiles.remove(&last.cell)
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
        self.history[index].cell
    }

    /// The tiles, in order of laying.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Laid)> {
        self.history
            .iter()
            .map(|laid| (laid.cell, self.tiles[&laid.cell]))
    }

    /// The letter on a cell.
    pub fn letter(&self, cell: Cell) -> Option<Letter> {
        self.tiles.get(&cell).map(|tile| tile.letter)
    }

    /// The bounding box.
    pub fn extent(&self) -> Option<Extent> {
        self.history.last().map(|last| last.extent)
    }

    /// Every run of two or more tiles, with its letters.
    pub fn runs(&self) -> impl Iterator<Item = (Span, Vec<Letter>)> {
        self.history
            .iter()
            .flat_map(|laid| Axis::BOTH.map(|axis| (laid.cell, axis)))
            .filter_map(|(start, axis)| self.run_from(start, axis))
    }

    /// The run of two or more tiles that begins at `start`, if one does.
    fn run_from(&self, start: Cell, axis: Axis) -> Option<(Span, Vec<Letter>)> {
        if self.letter(axis.step(start, -1)).is_some() {
            return None;
        }

        let word: Vec<Letter> = (0..)
            .map_while(|steps| self.letter(axis.step(start, steps)))
            .collect();
        let length = word.len();
        let span = Span {
            start,
            axis,
            length,
        };
        (length > 1).then_some((span, word))
    }

    /// The same tiles, by their symbols.
    pub fn to_grid(&self, problem: &Problem) -> Grid {
        let tile = |laid: Laid| Tile {
            symbol: problem.symbol(laid.letter).to_owned(),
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
        for (cell, tile) in tiles {
            layout.push(cell, tile);
        }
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

        let mut table = Layout::default();
        for (&cell, tile) in self.fixed.iter().chain(previous) {
            if let Some(letter) = tile.letter {
                let blank = tile.blank;
                table.push(cell, Laid { letter, blank });
            }
        }
        table
    }
}
