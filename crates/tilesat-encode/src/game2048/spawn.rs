//! New tiles on an upright board.

use tilesat_cnf::gates::{Gates, Wire};
use tilesat_model::Game;

use super::tile::Tile;

/// For each cell: it is the spawn's own cell, or comes later in reading order.
pub(super) fn onwards_from(game: &Game, (row, column): (usize, usize)) -> Vec<Wire> {
    (0..game.board.exponents.len()).map(|cell| Wire::constant(cell >= row * game.board.columns + column)).collect()
}

/// For each cell: it is the first empty one among those marked `onwards`, or failing that, among the others.
pub(super) fn first_empty(gates: &mut Gates, cells: &[Tile], onwards: &[Wire]) -> Vec<Wire> {
    let (mut lands, mut seeking) = (vec![Wire::FALSE; cells.len()], Wire::TRUE);
    for first_round in [true, false] {
        for (cell, tile) in cells.iter().enumerate() {
            let free = gates.and([onwards[cell].is(first_round), !tile.occupied()]);
            let here = gates.and([seeking, free]);
            lands[cell] = gates.or([lands[cell], here]);
            seeking = gates.and([seeking, !free]);
        }
    }
    lands
}

pub(super) fn put(gates: &mut Gates, cells: &mut [Tile], lands: &[Wire], tile: Tile) {
    cells.iter_mut().zip(lands).for_each(|(cell, &here)| *cell = Tile::ite(gates, here, tile, *cell));
}
