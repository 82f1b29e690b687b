//! The rules about which tiles are used.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use tilesat_model::{BLANK, Cell, Grid, Tile};

use super::fault::GridFault;

/// The tile as it lies in the hand.
pub(super) fn kind(tile: &Tile) -> &str {
    if tile.blank { BLANK } else { &tile.symbol }
}

/// How many tiles there are of each kind.
#[derive(Clone)]
struct TileSupply<'a> {
    counts: BTreeMap<&'a str, usize>,
}

impl<'a> TileSupply<'a> {
    fn new(tiles: &'a [String]) -> Self {
        let mut counts = BTreeMap::new();
        for symbol in tiles {
            *counts.entry(symbol.as_str()).or_default() += 1;
        }
        Self { counts }
    }

    fn count(&self, tile: &Tile) -> usize {
        self.counts.get(kind(tile)).copied().unwrap_or(0)
    }

    /// Removes a tile of this one's kind, and says whether there was any.
    fn take(&mut self, tile: &Tile) -> bool {
        match self.counts.get_mut(kind(tile)) {
            Some(count) if *count > 0 => {
                *count -= 1;
                true
            }
            _ => false,
        }
    }
}

/// The tiles that the grid leaves over, sorted. Each that it has beyond the hand's is a fault.
pub(super) fn unused_tiles(
    tiles: &[String],
    grid: &Grid,
    faults: &mut Vec<GridFault>,
) -> Vec<String> {
    let held = TileSupply::new(tiles);
    let mut left = held.clone();
    for (&cell, tile) in &grid.tiles {
        if !left.take(tile) {
            faults.push(GridFault::ExtraTile {
                symbol: kind(tile).to_owned(),
                cell,
                held: held.count(tile),
            });
        }
    }

    let mut unused = Vec::new();
    for (symbol, count) in left.counts {
        unused.extend(repeat_n(symbol.to_owned(), count));
    }
    unused
}

/// Of the tiles that lost their cell, only as many count as the hand still holds.
pub(super) fn moved_cells(tiles: &[String], previous: &Grid, grid: &Grid) -> Vec<Cell> {
    let mut left = TileSupply::new(tiles);
    let mut lost = Vec::new();
    for (&cell, tile) in &previous.tiles {
        if grid.tiles.get(&cell).map(kind) == Some(kind(tile)) {
            left.take(tile);
        } else {
            lost.push((cell, tile));
        }
    }

    let mut moved = Vec::new();
    for (cell, tile) in lost {
        if left.take(tile) {
            moved.push(cell);
        }
    }
    moved
}
