//! New tiles on an upright board: listed by the instance, chosen by the player or an opponent, or placed before the first move.

use tilesat_cnf::gates::{Gates, Wire};
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Board, Game, Spawn};

use super::code::TileCode;
use super::map::{OpeningVariables, SpawnVariables};
use super::tile::Tile;

/// A tile that takes the first empty cell from its own onwards, in reading order and wrapping round.
pub(super) struct ListedSpawn {
    pub tile: Tile,
    /// For each cell: it is the spawn's own cell, or comes later in reading order.
    pub onwards: Vec<Wire>,
}

impl ListedSpawn {
    pub fn new(board: &Board, code: TileCode, spawn: Spawn) -> Self {
        let (row, column) = spawn.cell;
        let own_cell = row * board.columns + column;
        Self {
            tile: code.constant(spawn.exponent),
            onwards: (0..board.exponents.len())
                .map(|cell| Wire::constant(cell >= own_cell))
                .collect(),
        }
    }

    /// Scans the cells marked `onwards`, and then the others: lands(c) = c is empty ∧ no cell scanned before it is.
    pub fn place(&self, gates: &mut Gates, board: &Board, cells: &mut [Tile]) {
        let mut lands = vec![Wire::FALSE; cells.len()];
        let mut still_seeking = Wire::TRUE;
        for is_first_pass in [true, false] {
            for (cell, tile) in cells.iter().enumerate() {
                if board.walls.contains(&cell) {
                    continue;
                }
                let is_free = gates.and([self.onwards[cell].is(is_first_pass), !tile.occupied()]);
                let lands_here = gates.and([still_seeking, is_free]);
                lands[cell] = gates.or([lands[cell], lands_here]);
                still_seeking = gates.and([still_seeking, !is_free]);
            }
        }
        put(gates, cells, &lands, self.tile);
    }
}

/// Puts a 2 or a 4 in exactly one cell. Returns the rules of the move: lands(c) → c was empty, and is no wall.
pub(super) fn place_chosen(
    gates: &mut Gates,
    sink: &mut dyn Sink,
    board: &Board,
    code: TileCode,
    variables: &SpawnVariables,
    cells: &mut [Tile],
) -> Vec<Vec<Wire>> {
    sink.exactly_one(variables.cells.iter().copied());
    let lands: Vec<Wire> = variables
        .cells
        .iter()
        .map(|&lit| gates.input(lit))
        .collect();

    let mut rules = Vec::new();
    for (tile, &lands_here) in cells.iter().zip(&lands) {
        rules.push(vec![!lands_here, !tile.occupied()]);
    }
    for &wall in &board.walls {
        rules.push(vec![!lands[wall]]);
    }

    let is_four = gates.input(variables.four);
    let tile = two_or_four(gates, code, is_four);
    put(gates, cells, &lands, tile);
    rules
}

/// The choices of an opponent who places the tiles.
pub(super) struct Opponent {
    /// They are universal.
    pub variables: Vec<Lit>,
    /// Some spawn so far has named no empty cell.
    pub has_forfeited: Wire,
}

impl Opponent {
    pub fn new() -> Self {
        Self {
            variables: Vec::new(),
            has_forfeited: Wire::FALSE,
        }
    }

    /// lands(c) = the bits spell the number of c among the cells that are no walls ∧ c is empty
    pub fn place(
        &mut self,
        gates: &mut Gates,
        sink: &mut dyn Sink,
        board: &Board,
        code: TileCode,
        cells: &mut [Tile],
    ) {
        let open_cells: Vec<usize> = (0..cells.len())
            .filter(|cell| !board.walls.contains(cell))
            .collect();
        let four = sink.fresh();
        let bits = sink.fresh_many(open_cells.len().next_power_of_two().ilog2() as usize);
        self.variables.push(four);
        self.variables.extend(&bits);

        let bits: Vec<Wire> = bits.into_iter().map(|bit| gates.input(bit)).collect();
        let mut lands = vec![Wire::FALSE; cells.len()];
        for (number, cell) in open_cells.into_iter().enumerate() {
            let spells_it = bits
                .iter()
                .enumerate()
                .map(|(place, bit)| bit.is((number >> place) & 1 == 1));
            lands[cell] = gates.and(spells_it.chain([!cells[cell].occupied()]));
        }

        let has_landed = gates.or(lands.iter().copied());
        self.has_forfeited = gates.or([self.has_forfeited, !has_landed]);

        let is_four = gates.input(four);
        let tile = two_or_four(gates, code, is_four);
        put(gates, cells, &lands, tile);
    }
}

/// Lets each empty cell get a tile before the first move: four(c) → lands(c), and Σ lands(c) = `opening_spawns`.
pub(super) fn place_opening(
    gates: &mut Gates,
    sink: &mut dyn Sink,
    game: &Game,
    code: TileCode,
    cells: &mut [Tile],
) -> Vec<OpeningVariables> {
    sink.group("spawns");
    let mut opening = Vec::new();
    for cell in game.board.empty_cells() {
        opening.push(OpeningVariables {
            cell,
            lands: sink.fresh(),
            four: sink.fresh(),
        });
    }

    for variables in &opening {
        sink.implies(variables.four, variables.lands);
        let lands = gates.input(variables.lands);
        let is_four = gates.input(variables.four);
        let tile = two_or_four(gates, code, is_four);
        cells[variables.cell] = Tile::ite(gates, lands, tile, Tile::EMPTY);
    }

    let count = game.opening_spawns as usize;
    sink.between(
        opening.iter().map(|variables| variables.lands),
        count,
        count,
    );
    opening
}

fn two_or_four(gates: &mut Gates, code: TileCode, is_four: Wire) -> Tile {
    Tile::ite(gates, is_four, code.constant(2), code.constant(1))
}

/// cell(c) = if lands(c) then `tile` else what it was
fn put(gates: &mut Gates, cells: &mut [Tile], lands: &[Wire], tile: Tile) {
    for (cell, &lands_here) in cells.iter_mut().zip(lands) {
        *cell = Tile::ite(gates, lands_here, tile, *cell);
    }
}
