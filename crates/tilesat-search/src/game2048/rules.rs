//! The moves of 2048, written for speed.

use tilesat_model::{Game, Measure, Move, Play, Spawn, Spawns};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::{ceiling, exponent_for, measure, spawns_after, starting_value};

/// With more moves left than this, the ceiling costs more than it prunes.
const PRUNING_RANGE: u32 = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub cells: Vec<u8>,
    /// The goal's measure so far.
    pub value: u128,
    pub moves: u32,
}

impl Position {
    pub fn start(game: &Game) -> Self {
        Self { cells: game.board.exponents.clone(), value: starting_value(game), moves: 0 }
    }

    /// Room for a position, which takes no memory until it is written.
    pub fn blank(game: &Game) -> Self {
        Self { cells: vec![0; game.board.exponents.len()], value: 0, moves: 0 }
    }

    /// False if no play from here has the value `wanted` after move number `end`.
    pub fn may_reach(&self, game: &Game, wanted: u128, end: u32) -> bool {
        if end - self.moves > PRUNING_RANGE {
            return true;
        }
        if measure(game) == Measure::Tile && !spawns_after(game, self.moves) {
            return self.holds_enough_for(wanted, end - self.moves);
        }
        let so_far = if measure(game) == Measure::Tile { 0 } else { self.value };
        so_far + ceiling(game, measure(game), &self.cells, self.moves..end) >= wanted
    }

    /// The ceiling's test for a tile without spawns, several times faster: a tile at most doubles in a move, so those
    /// of at least `wanted / 2^moves` must sum to `wanted`.
    fn holds_enough_for(&self, wanted: u128, moves: u32) -> bool {
        let target = u32::from(exponent_for(wanted));
        let least = target.saturating_sub(moves).max(1);
        let worth =
            |&tile: &u8| u64::from(u32::from(tile) >= least) << (u32::from(tile).min(target).saturating_sub(least));
        self.cells.iter().map(worth).sum::<u64>() >= 1 << (target - least)
    }

    /// False if no longer play through here beats the bound.
    pub fn has_hope(&self, game: &Game, bound: &Bound) -> bool {
        bound.wanted(self.moves + 1).is_some_and(|wanted| self.may_reach(game, wanted, bound.horizon()))
    }
}

/// False if no play has the value `wanted` after move number `end`.
pub(super) fn may_reach(game: &Game, wanted: u128, end: u32) -> bool {
    ceiling(game, measure(game), &game.board.exponents, 0..end) >= wanted
}

/// A move, and the tile that appeared after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Action {
    pub direction: Move,
    pub spawn: Option<Spawn>,
}

impl Action {
    /// Stands in where no move has been made.
    pub const NONE: Self = Self { direction: Move::Left, spawn: None };
}

pub(super) fn play_of(actions: &[Action]) -> Play {
    let moves = actions.iter().map(|action| action.direction).collect();
    Play { moves, spawns: actions.iter().filter_map(|action| action.spawn).collect() }
}

/// What a slide merged.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Merges {
    /// Counted only where the goal is a score.
    points: u128,
    /// Three equal tiles followed one another.
    pub triple: bool,
    largest: u8,
}

impl Merges {
    pub fn any(&self) -> bool {
        self.largest > 0
    }
}

/// Steps through the positions that follow one position, each in turn in `child`.
pub(super) struct Successors {
    pub child: Position,
    pub action: Action,
    pub merges: Merges,
    /// Which of [`Move::ALL`] are still to be tried.
    untried: [bool; 4],
    value_before_spawn: u128,
}

impl Successors {
    pub fn new(game: &Game) -> Self {
        Self {
            child: Position::blank(game),
            action: Action::NONE,
            merges: <_>::default(),
            untried: [false; 4],
            value_before_spawn: 0,
        }
    }

    /// Starts again, with the moves that `allowed` accepts.
    pub fn restart(&mut self, allowed: impl Fn(Move) -> bool) {
        self.untried = Move::ALL.map(allowed);
        self.action.spawn = None;
    }

    /// Drops the other direction of the last move's axis, which leaves the same tiles.
    pub fn leave_axis(&mut self) {
        let axis = is_vertical(self.action.direction);
        self.untried = [0, 1, 2, 3].map(|index| self.untried[index] && is_vertical(Move::ALL[index]) != axis);
    }

    /// Moves on to the next successor of `parent`, if there is one.
    pub fn advance(&mut self, game: &Game, parent: &Position) -> bool {
        if game.spawns == Spawns::Best && self.next_chosen_spawn(game) {
            return true;
        }
        while let Some(index) = self.untried.iter().position(|&untried| untried) {
            self.untried[index] = false;
            self.action = Action { direction: Move::ALL[index], spawn: None };
            self.merges = slide(game, &parent.cells, &mut self.child.cells, self.action.direction);
            if self.merges.any() || self.child.cells != parent.cells {
                self.finish_move(game, parent);
                return true;
            }
        }
        false
    }

    fn finish_move(&mut self, game: &Game, parent: &Position) {
        self.child.moves = parent.moves + 1;
        self.child.value = match measure(game) {
            Measure::Tile => parent.value.max(1 << self.merges.largest),
            Measure::Score => parent.value + self.merges.points,
            Measure::MergingMoves => parent.value + u128::from(self.merges.any()),
        };
        self.value_before_spawn = self.child.value;
        let first = match &game.spawns {
            Spawns::Listed(list) => list.get(parent.moves as usize).copied(),
            Spawns::Best => Some(Spawn { exponent: 2, cell: (0, 0) }),
        };
        if let Some(Spawn { exponent, cell: (row, column) }) = first {
            let named = row * game.board.columns + column;
            let cell = self.empty_from(named).or_else(|| self.empty_from(0));
            self.put(game, cell.expect("a move that changes the board leaves an empty cell"), exponent);
        }
    }

    /// Replaces a 4 by a 2, and a 2 by a 4 in the next empty cell.
    fn next_chosen_spawn(&mut self, game: &Game) -> bool {
        let Some(Spawn { exponent, cell: (row, column) }) = self.action.spawn.take() else { return false };
        let cell = row * game.board.columns + column;
        self.child.cells[cell] = 0;
        let next = if exponent == 2 { Some((cell, 1)) } else { self.empty_from(cell + 1).map(|cell| (cell, 2)) };
        next.map(|(cell, exponent)| self.put(game, cell, exponent)).is_some()
    }

    fn empty_from(&self, first: usize) -> Option<usize> {
        (first..self.child.cells.len()).find(|&cell| self.child.cells[cell] == 0)
    }

    fn put(&mut self, game: &Game, cell: usize, exponent: u8) {
        self.child.cells[cell] = exponent;
        self.action.spawn = Some(Spawn { exponent, cell: (cell / game.board.columns, cell % game.board.columns) });
        if measure(game) == Measure::Tile {
            self.child.value = self.value_before_spawn.max(1 << exponent);
        }
    }
}

fn slide(game: &Game, from: &[u8], to: &mut [u8], direction: Move) -> Merges {
    let (columns, scoring) = (game.board.columns, measure(game) == Measure::Score);
    let (rows, down) = (from.len() / columns, columns as isize);
    // The number of lines and their length; the first line's wall; the way to the next line, and away from the wall.
    let (lines, length, first_wall, next_line, step) = match direction {
        Move::Left => (rows, columns, 0, columns, 1),
        Move::Right => (rows, columns, columns - 1, columns, -1),
        Move::Up => (columns, rows, 0, 1, down),
        Move::Down => (columns, rows, from.len() - columns, 1, -down),
    };
    let mut merges = Merges::default();
    to.fill(0);
    for wall in (0..lines).map(|line| first_wall + line * next_line) {
        let (mut read, mut write) = (wall, wall);
        // The last tile read, and whether it may still merge.
        let (mut last, mut single) = (0, false);
        for _ in 0..length {
            let tile = from[read];
            read = read.wrapping_add_signed(step);
            if tile == 0 {
                continue;
            }
            // Whether a tile merges is too random to branch on.
            let merge = (tile == last) & single;
            merges.triple |= (tile == last) & !single;
            write = write.wrapping_add_signed(-step * isize::from(merge));
            to[write] = tile + u8::from(merge);
            write = write.wrapping_add_signed(step);
            merges.largest = merges.largest.max((tile + 1) * u8::from(merge));
            if scoring {
                merges.points += u128::from(merge) << (tile + 1);
            }
            (last, single) = (tile, !merge);
        }
    }
    merges
}

pub(super) fn is_vertical(direction: Move) -> bool {
    matches!(direction, Move::Up | Move::Down)
}
