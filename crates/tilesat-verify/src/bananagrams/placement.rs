//! The rules about where tiles lie.

use std::collections::BTreeSet;

use tilesat_model::{BLANK, BoxSize, Cell, Grid, Hand};

use super::fault::GridFault;

/// Within this distance of the origin, no arithmetic on cells overflows.
const FARTHEST: u32 = 1 << 29;

/// A cell that is too far out to be judged.
pub(super) fn too_far(grid: &Grid) -> Option<Cell> {
    let distance = |(row, column): Cell| row.unsigned_abs().max(column.unsigned_abs());
    grid.tiles
        .keys()
        .copied()
        .find(|&cell| distance(cell) > FARTHEST)
}

/// Unless a rule names a cell, the grid is slid onto the shape or to the origin.
pub fn slid_into_place(hand: &Hand, grid: Grid) -> Grid {
    if !hand.lets_grids_slide() {
        return grid;
    }

    let cells = || hand.shape.iter().flat_map(|shape| shape.iter());
    let top = cells().map(|&(row, _)| row).min().unwrap_or(0);
    let left = cells().map(|&(_, column)| column).min().unwrap_or(0);
    grid.at_origin().shifted((top, left))
}

/// One fault for each piece of the grid but the first.
pub(super) fn check_connected(grid: &Grid, faults: &mut Vec<GridFault>) {
    let mut unreached: BTreeSet<Cell> = grid.tiles.keys().copied().collect();
    let Some(&first) = unreached.first() else {
        return;
    };

    while let Some(cell) = unreached.pop_first() {
        if cell != first {
            faults.push(GridFault::Disconnected { cell, first });
        }

        let mut frontier = vec![cell];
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
    }
}

/// Every tile is on the shape, and in the box.
pub(super) fn check_room(
    shape: Option<&BTreeSet<Cell>>,
    bounds: Option<BoxSize>,
    grid: &Grid,
    faults: &mut Vec<GridFault>,
) {
    let is_within = |index: i32, side: u32| u32::try_from(index).is_ok_and(|index| index < side);

    for &cell in grid.tiles.keys() {
        let (row, column) = cell;
        if shape.is_some_and(|shape| !shape.contains(&cell)) {
            faults.push(GridFault::OutsideShape(cell));
        } else if let Some(size) = bounds
            && !(is_within(row, size.rows) && is_within(column, size.columns))
        {
            faults.push(GridFault::OutsideBox { cell, size });
        }
    }
}

/// Every cell of the shape holds a tile.
pub(super) fn check_filled(shape: &BTreeSet<Cell>, grid: &Grid, faults: &mut Vec<GridFault>) {
    let empty = shape.iter().filter(|cell| !grid.tiles.contains_key(cell));
    faults.extend(empty.copied().map(GridFault::EmptyCell));
}

/// Every fixed cell reads as it should, and holds a blank if it should.
pub(super) fn check_fixed(fixed: &Grid, grid: &Grid, faults: &mut Vec<GridFault>) {
    for (&cell, wanted) in &fixed.tiles {
        let stays = grid.tiles.get(&cell).is_some_and(|tile| {
            let reads_right = wanted.symbol == BLANK || wanted.symbol == tile.symbol;
            reads_right && (tile.blank || !wanted.blank)
        });
        if !stays {
            faults.push(GridFault::FixedTileMoved {
                symbol: wanted.symbol.clone(),
                cell,
            });
        }
    }
}
