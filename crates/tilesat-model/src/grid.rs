//! Tiles laid on the plane.

use std::collections::{BTreeMap, BTreeSet};

/// A row and a column. Rows grow downwards, and either may be negative.
pub type Cell = (i32, i32);

/// Whether each of `cells` can be reached from every other along edges. The verifier has a test of
/// its own.
pub fn is_one_piece(cells: impl IntoIterator<Item = Cell>) -> bool {
    let mut unreached = BTreeSet::from_iter(cells);
    let mut frontier = Vec::from_iter(unreached.pop_first());

    while let Some((row, column)) = frontier.pop() {
        let neighbours = [
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        ];
        for neighbour in neighbours {
            if unreached.remove(&neighbour) {
                frontier.push(neighbour);
            }
        }
    }

    unreached.is_empty()
}

/// A tile on the table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// What the tile reads as: for a blank, the symbol it stands for, or `?` while that is open.
    pub symbol: String,
    /// Whether the tile is a blank.
    pub blank: bool,
}

impl Tile {
    /// An ordinary tile.
    pub fn new(symbol: impl Into<String>) -> Self {
        Self {
            symbol: symbol.into(),
            blank: false,
        }
    }
}

/// Tiles by cell, in the instance's frame: the top left of `fixed` and `previous` is (0, 0).
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    /// The occupied cells, in reading order.
    pub tiles: BTreeMap<Cell, Tile>,
}

impl Grid {
    /// The top left and bottom right corners of the bounding box, unless the grid is empty.
    pub fn corners(&self) -> Option<(Cell, Cell)> {
        let rows = self.tiles.keys().map(|&(row, _)| row);
        let columns = self.tiles.keys().map(|&(_, column)| column);

        let top_left = (rows.clone().min()?, columns.clone().min()?);
        let bottom_right = (rows.max()?, columns.max()?);
        Some((top_left, bottom_right))
    }

    /// The number of cells in the bounding box.
    pub fn area(&self) -> u64 {
        let Some(((top, left), (bottom, right))) = self.corners() else {
            return 0;
        };

        let height = u64::from(bottom.abs_diff(top)) + 1;
        let width = u64::from(right.abs_diff(left)) + 1;
        height.saturating_mul(width)
    }

    /// How many tiles read as each symbol.
    pub fn counts(&self) -> BTreeMap<String, u64> {
        let mut counts = BTreeMap::new();
        for tile in self.tiles.values() {
            *counts.entry(tile.symbol.clone()).or_default() += 1;
        }
        counts
    }

    /// The same tiles, with the top left of their bounding box at (0, 0).
    pub fn at_origin(&self) -> Self {
        let ((top, left), _) = self.corners().unwrap_or_default();
        self.shifted((-top, -left))
    }

    /// The same tiles, moved down and to the right.
    pub fn shifted(&self, (down, right): Cell) -> Self {
        self.tiles
            .iter()
            .map(|(&(row, column), tile)| ((row + down, column + right), tile.clone()))
            .collect()
    }

    /// The same tiles, with rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        self.tiles
            .iter()
            .map(|(&(row, column), tile)| ((column, row), tile.clone()))
            .collect()
    }
}

impl FromIterator<(Cell, Tile)> for Grid {
    fn from_iter<I: IntoIterator<Item = (Cell, Tile)>>(tiles: I) -> Self {
        Self {
            tiles: tiles.into_iter().collect(),
        }
    }
}
