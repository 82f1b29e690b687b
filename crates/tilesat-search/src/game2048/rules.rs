//! Positions and plies as the search keeps them, and the tests by which it prunes.
//!
//! A *ply* is a move with its spawn, or one of the tiles placed before the first move.

use super::monitor::{ClauseState, Monitor, Standing};
use tilesat_model::{Board, Game, Goal, Measure, Move, Play, Spawn};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::{
    Ceiling, ceiling, exponent_for, given_value, last_numbered_move, measure, plays_on,
    spawns_after, watched_moves,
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
    pub monitor: Monitor<'a>,
    /// The moves that a clause gives by their numbers.
    pub numbered_moves: u32,
    /// So many first moves matter for more than the tiles that they make, so no shortcut may drop them.
    pub watched_moves: u32,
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
    pub clauses: ClauseState,
    /// Whether a play that ends here obeys the clauses, and shows any final board. It is not packed.
    pub may_end: bool,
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
        let monitor = Monitor::new(game);
        let nanoseconds_a_position = 96 + cells.min(256) + cells / 4 + monitor.cost();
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
            monitor,
            numbered_moves: last_numbered_move(game),
            watched_moves: watched_moves(game),
            ceiling,
        }
    }

    /// Room for a position, which takes no memory until it is written.
    pub fn blank(&self) -> Position {
        Position {
            cells: vec![0; slide::padded(self.game.board.exponents.len())],
            value: 0,
            plies: 0,
            clauses: self.monitor.blank(),
            may_end: true,
        }
    }

    pub fn start(&self) -> Position {
        let given = &self.game.board.exponents;
        let mut start = self.blank();
        start.cells[..given.len()].copy_from_slice(given);
        start.value = given_value(self.game);
        self.monitor.observe(&mut start.clauses, 0, None, given);
        start
    }

    /// Whether the game has clauses or a final board, so that positions must be [judged](Self::judge).
    pub fn judges_positions(&self) -> bool {
        !self.monitor.is_idle() || self.game.final_board.is_some()
    }

    /// Works out what the clauses and the final board make of `child`, which a move or a tile of the opening has
    /// led to. Returns false if no solution goes through it.
    pub fn judge(&self, child: &mut Position, parent: &Position, last_move: Option<Move>) -> bool {
        let game = self.game;
        let standing = if last_move.is_some() {
            child
                .clauses
                .tallies
                .copy_from_slice(&parent.clauses.tallies);
            child.clauses.is_met.copy_from_slice(&parent.clauses.is_met);
            let time = self.moves(child.plies);
            self.monitor
                .observe(&mut child.clauses, time, last_move, &child.cells)
        } else {
            // To the clauses, the opening has not happened yet.
            child.clauses = self.monitor.blank();
            self.monitor
                .observe(&mut child.clauses, 0, None, &game.board.exponents)
        };

        let shows_the_end =
            child.plies >= game.opening_spawns && child.shows(game.final_board.as_ref());
        child.may_end = shows_the_end && standing == Standing::Obeyed;

        let must_end = shows_the_end && !plays_on(game) && child.value >= self.ideal.value;
        standing != Standing::Broken && (child.may_end || !must_end)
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
    fn shows(&self, final_board: Option<&Board>) -> bool {
        let Some(end) = final_board else {
            return true;
        };

        let mut cells = end.exponents.iter().zip(&self.cells).enumerate();
        cells.all(|(cell, (wanted, actual))| wanted == actual || end.unknown.contains(&cell))
    }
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
