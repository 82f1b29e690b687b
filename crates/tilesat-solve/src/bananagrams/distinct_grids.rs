//! Telling grids apart for a count. Those that read the same after a translation or a transposition
//! are one, wherever their blanks are.
//!
//! Where a rule names cells, two such *twins* may both be solutions, and a puzzle's maker would see
//! two.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use tilesat_model::{Cell, Grid, Symmetry};
use tilesat_prepare::bananagrams::{Extent, Layout, Letter, Problem};

/// A grid's tiles in order, each with its row, its column and its letter in one number.
type GridKey = Box<[u64]>;

/// Where a tile's row and column begin in its number. The letter is in the lowest bits.
const ROW_SHIFT: u32 = 40;
const COLUMN_SHIFT: u32 = 16;

/// Where a grid lies, given its key.
#[derive(Clone, Copy, PartialEq, Eq)]
struct GridPose {
    top_left: Cell,
    is_transposed: bool,
}

pub(super) struct DistinctGrids<'a> {
    problem: &'a Problem,
    /// Each grid, and where it was first seen.
    seen: FxHashMap<GridKey, GridPose>,
    has_transposed_twins: bool,
    has_shifted_twins: bool,
}

impl<'a> DistinctGrids<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            seen: FxHashMap::default(),
            has_transposed_twins: false,
            has_shifted_twins: false,
        }
    }

    pub fn len(&self) -> usize {
        self.seen.len()
    }

    /// Returns whether the grid is new.
    pub fn insert_grid(&mut self, grid: &Grid) -> bool {
        let letter = |symbol: &str| self.problem.letter_of(symbol).unwrap_or(Letter::MAX);
        let tiles: Vec<_> = grid
            .tiles
            .iter()
            .map(|(&cell, tile)| (cell, letter(&tile.symbol)))
            .collect();
        self.insert(&tiles)
    }

    /// Returns whether the layout is new.
    pub fn insert_layout(&mut self, layout: &Layout) -> bool {
        let tiles: Vec<_> = layout
            .tiles()
            .map(|(cell, tile)| (cell, tile.letter))
            .collect();
        self.insert(&tiles)
    }

    fn insert(&mut self, tiles: &[(Cell, Letter)]) -> bool {
        let extent = Extent::around(tiles.iter().map(|&(cell, _)| cell));
        let top_left = extent.map_or((0, 0), |extent| extent.first);

        let as_it_lies = key(tiles, top_left, |row, column| (row, column));
        let transposed = key(tiles, top_left, |row, column| (column, row));
        let placement = GridPose {
            top_left,
            is_transposed: transposed < as_it_lies,
        };

        match self.seen.entry(as_it_lies.min(transposed)) {
            Entry::Vacant(entry) => {
                entry.insert(placement);
                true
            }
            Entry::Occupied(first) => {
                if first.get().is_transposed != placement.is_transposed {
                    self.has_transposed_twins = true;
                } else if first.get().top_left != placement.top_left {
                    self.has_shifted_twins = true;
                }
                false
            }
        }
    }

    /// What to tell the user, if twins were counted as one where the rules tell them apart.
    pub fn note_on_twins(&self) -> Option<String> {
        let twin = if self.has_transposed_twins && !self.problem.keeps(Symmetry::Transposition) {
            "its transpose (rows and columns exchanged)"
        } else if self.has_shifted_twins && !self.problem.keeps(Symmetry::Translation) {
            "a shifted copy of it"
        } else {
            return None;
        };

        let grid = if self.len() == 1 {
            "the grid"
        } else {
            "some grid"
        };
        let does = if self.problem.hand.shape.is_some() {
            "fills the shape"
        } else {
            "obeys the rules"
        };
        Some(format!(
            "{grid} is counted once, but {twin} {does} too; fix a tile in place to tell the two apart"
        ))
    }
}

fn key(
    tiles: &[(Cell, Letter)],
    (top, left): Cell,
    orient: impl Fn(u64, u64) -> (u64, u64),
) -> GridKey {
    let pack = |&((row, column), letter): &(Cell, Letter)| {
        let (row, column) = orient((row - top) as u64, (column - left) as u64);
        row << ROW_SHIFT | column << COLUMN_SHIFT | u64::from(letter)
    };

    let mut key: GridKey = tiles.iter().map(pack).collect();
    key.sort_unstable();
    key
}
