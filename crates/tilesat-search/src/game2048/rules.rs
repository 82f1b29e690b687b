//! Positions and plies as the search keeps them, and the tests by which it prunes.
//!
//! A *ply* is a move with its spawn, or one of the tiles placed before the first move.

use tilesat_model::{Game, Goal, Measure, Move, Play, Spawn};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::{
    Ceiling, ceiling, exponent_for, given_value, measure, spawns_after,
};

use super::slide::{self, BoardGeometry};
use super::threads::Threads;

/// With more moves left than this, the ceiling costs more than it prunes.
const PRUNING_RANGE: u32 = 24;

/// A game, made ready for search.
pub(super) struct Rules<'a> {
    pub game: &'a Game,
    pub measure: Measure,
    pub geometry: BoardGeometry,
    pub threads: Threads,
    /// How many positions take about a millisecond to make.
    pub slice: usize,
    pub ideal: Ideal,
    ceiling: Ceiling<'a>,
}

/// The best play that the ceiling allows.
#[derive(Clone, Copy)]
pub(super) struct Ideal {
    /// The goal, or the most that any play can reach.
    pub value: u128,
    /// The fewest moves that this could take.
    pub moves: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Position {
    /// Exponents in reading order, and then [padding](slide::padded).
    pub cells: Vec<u8>,
    /// The goal's measure so far.
    pub value: u128,
    pub plies: u32,
}

/// A ply.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Action {
    /// `None` in the opening.
    pub direction: Option<Move>,
    /// The exponent of the tile that appeared, or 0.
    pub spawn_exponent: u8,
    pub spawn_cell: u32,
}

impl Action {
    pub fn has_spawn(self) -> bool {
        self.spawn_exponent > 0
    }
}

/// How a position was first reached. Position 0 is the start, whose origin means nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    /// The number of the position before.
    pub parent: u32,
    pub action: Action,
}

impl Origin {
    /// The actions from the start, ending with this one. `origins` holds those of all earlier positions.
    pub fn actions(self, origins: &[Origin]) -> Vec<Action> {
        let mut actions = actions_to(origins, self.parent);
        actions.push(self.action);
        actions
    }
}

/// The actions that lead from the start to the position numbered `index`.
pub(super) fn actions_to(origins: &[Origin], mut index: u32) -> Vec<Action> {
    let mut actions = Vec::new();
    while index != 0 {
        let origin = origins[index as usize];
        actions.push(origin.action);
        index = origin.parent;
    }
    actions.reverse();
    actions
}

impl<'a> Rules<'a> {
    pub fn new(game: &'a Game, threads: usize) -> Self {
        let cells = game.board.exponents.len();
        let nanoseconds_a_position = 96 + cells.min(256) + cells / 4;
        let slice = ((1 << 20) / nanoseconds_a_position).max(1);

        let ceiling = Ceiling::new(game);
        let value = match game.goal {
            Goal::Reach(_, wanted) => wanted,
            Goal::Maximize(_) => ceiling.within(u32::MAX),
        };
        Self {
            game,
            measure: measure(game),
            geometry: BoardGeometry::new(&game.board),
            threads: Threads::new(threads, slice),
            slice,
            ideal: Ideal {
                value,
                moves: ceiling.fewest_moves(value),
            },
            ceiling,
        }
    }

    /// Room for a position, which takes no memory until it is written.
    pub fn blank(&self) -> Position {
        Position {
            cells: vec![0; slide::padded(self.game.board.exponents.len())],
            value: 0,
            plies: 0,
        }
    }

    pub fn start(&self) -> Position {
        let given = &self.game.board.exponents;
        let mut start = self.blank();
        start.cells[..given.len()].copy_from_slice(given);
        start.value = given_value(self.game);
        start
    }

    /// The moves among so many plies.
    pub fn moves(&self, plies: u32) -> u32 {
        plies.saturating_sub(self.game.opening_spawns)
    }

    /// The play that these plies make up.
    pub fn play(&self, actions: impl IntoIterator<Item = Action>) -> Play {
        let columns = self.game.board.columns;
        let mut play = Play::default();
        for action in actions {
            play.moves.extend(action.direction);
            if action.has_spawn() {
                let cell = action.spawn_cell as usize;
                play.spawns.push(Spawn {
                    exponent: action.spawn_exponent,
                    cell: (cell / columns, cell % columns),
                });
            }
        }
        play
    }

    /// False if no play has the value `wanted` after move number `end`.
    pub fn may_reach_from_start(&self, wanted: u128, end: u32) -> bool {
        self.ceiling.within(end) >= wanted
    }

    /// The same, for the plays through `position`.
    pub fn may_reach(&self, position: &Position, wanted: u128, end: u32) -> bool {
        let moves = self.moves(position.plies);
        let moves_left = end.saturating_sub(moves);
        if moves_left > PRUNING_RANGE || position.plies < self.game.opening_spawns {
            return true;
        }
        if self.measure == Measure::Tile && !spawns_after(self.game, moves) {
            return position.holds_enough_for(wanted, moves_left);
        }

        // The ceiling gives the largest tile itself, but only what is added to a score or a count.
        let so_far = if self.measure == Measure::Tile {
            0
        } else {
            position.value
        };
        so_far + ceiling(self.game, self.measure, &position.cells, moves..end) >= wanted
    }

    /// False if no longer play through `position` beats the bound.
    pub fn may_beat(&self, position: &Position, bound: &Bound) -> bool {
        let wanted = bound.wanted(self.moves(position.plies) + 1);
        wanted.is_some_and(|wanted| self.may_reach(position, wanted, bound.horizon()))
    }
}

impl Position {
    /// The ceiling's test for a tile without spawns, several times faster: a tile at most doubles in a move, so those
    /// of at least `wanted / 2^moves` must sum to `wanted`.
    fn holds_enough_for(&self, wanted: u128, moves: u32) -> bool {
        let target = exponent_for(wanted);
        let least_useful = target.saturating_sub(moves as u8).max(1);
        let largest = (self.value.trailing_zeros() as u8).min(127);

        let mut sum = 0;
        for exponent in (least_useful..largest + 1).rev() {
            sum += u128::from(slide::count(&self.cells, exponent)) << exponent;
            if sum >= 1 << target {
                return true;
            }
        }
        false
    }
}
