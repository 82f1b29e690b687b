//! New tiles on an upright board.

use tilesat_cnf::gates::{Gates, Wire};
use tilesat_cnf::{Lit, Sink};
use tilesat_model::Game;

use super::map::OpeningVariables;
use super::tile::{Code, Tile};

/// For each cell: it is the spawn's own cell, or comes later in reading order.
pub(super) fn onwards_from(game: &Game, (row, column): (usize, usize)) -> Vec<Wire> {
    (0..game.board.exponents.len())
        .map(|cell| Wire::constant(cell >= row * game.board.columns + column))
        .collect()
}

/// For each cell: it is the first empty one among those marked `onwards`, or failing that, among the others.
pub(super) fn first_empty(
    gates: &mut Gates,
    game: &Game,
    cells: &[Tile],
    onwards: &[Wire],
) -> Vec<Wire> {
    let (mut lands, mut seeking) = (vec![Wire::FALSE; cells.len()], Wire::TRUE);
    for first_round in [true, false] {
        for (cell, tile) in cells
            .iter()
            .enumerate()
            .filter(|(cell, _)| !game.board.walls.contains(cell))
        {
            let free = gates.and([onwards[cell].is(first_round), !tile.occupied()]);
            let here = gates.and([seeking, free]);
            lands[cell] = gates.or([lands[cell], here]);
            seeking = gates.and([seeking, !free]);
        }
    }
    lands
}

pub(super) fn put(gates: &mut Gates, cells: &mut [Tile], lands: &[Wire], tile: Tile) {
    cells
        .iter_mut()
        .zip(lands)
        .for_each(|(cell, &here)| *cell = Tile::ite(gates, here, tile, *cell));
}

/// The cells after the opening. Each empty one may get a 2 or else a 4, and exactly `opening_spawns` do.
pub(super) fn open(
    gates: &mut Gates,
    sink: &mut dyn Sink,
    game: &Game,
    code: Code,
) -> (Vec<Tile>, Vec<OpeningVariables>) {
    sink.group("spawns");
    let mut cells: Vec<Tile> = game
        .board
        .exponents
        .iter()
        .map(|&exponent| code.constant(exponent))
        .collect();
    let fresh = |cell| OpeningVariables {
        cell,
        lands: sink.fresh(),
        four: sink.fresh(),
    };
    let variables: Vec<OpeningVariables> = game.board.empty_cells().map(fresh).collect();
    for &OpeningVariables { cell, lands, four } in &variables {
        sink.implies(four, lands);
        let [lands, four] = [lands, four].map(|lit: Lit| gates.input(lit));
        let tile = Tile::ite(gates, four, code.constant(2), code.constant(1));
        cells[cell] = Tile::ite(gates, lands, tile, Tile::EMPTY);
    }
    let count = game.opening_spawns as usize;
    sink.between(
        variables.iter().map(|variables| variables.lands),
        count,
        count,
    );
    (cells, variables)
}
