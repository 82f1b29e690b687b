//! Positions, and those that follow each.
//!
//! A *ply* is a move with its spawn, or one of the tiles placed before the first move.

use tilesat_model::{Game, Goal, Measure, Move, Play, Spawn, Spawns};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::{
    Ceiling, ceiling, exponent_for, given_value, measure, spawns_after,
};

use super::slide::{self, Merges, Tray, is_vertical};

/// With more moves left than this, the ceiling costs more than it prunes.
const PRUNING_RANGE: u32 = 24;

/// A game, made ready for search.
pub(super) struct Rules<'a> {
    pub game: &'a Game,
    pub measure: Measure,
    pub threads: usize,
    /// How many positions take about a millisecond to make.
    pub slice: usize,
    /// The most that any play can reach, and the fewest moves that this could take.
    pub ideal: (u128, u32),
    ceiling: Ceiling<'a>,
    tray: Tray,
}

#[derive(Clone, Debug)]
pub(super) struct Position {
    pub cells: Vec<u8>,
    /// The goal's measure so far.
    pub value: u128,
    pub plies: u32,
}

/// A ply: its move unless it is of the opening, and the tile that appeared unless its exponent is 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Action {
    pub direction: Option<Move>,
    pub exponent: u8,
    pub cell: u32,
}

impl<'a> Rules<'a> {
    pub fn new(game: &'a Game, threads: usize) -> Self {
        let cells = game.board.exponents.len();
        let slice = ((1 << 20) / (96 + cells.min(256) + cells / 4)).max(1);
        let ceiling = Ceiling::new(game);
        let most = if let Goal::Reach(_, wanted) = game.goal {
            wanted
        } else {
            ceiling.within(u32::MAX)
        };
        Self {
            game,
            measure: measure(game),
            threads,
            slice,
            ideal: (most, ceiling.fewest_moves(most)),
            ceiling,
            tray: Tray::new(&game.board),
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
        let (mut start, given) = (self.blank(), &self.game.board.exponents);
        start.cells[..given.len()].copy_from_slice(given);
        Position {
            value: given_value(self.game),
            ..start
        }
    }

    /// The moves among so many plies.
    pub fn moves(&self, plies: u32) -> u32 {
        plies.saturating_sub(self.game.opening_spawns)
    }

    pub fn play(&self, actions: impl IntoIterator<Item = Action>) -> Play {
        let (mut play, columns) = (Play::default(), self.game.board.columns);
        for Action {
            direction,
            exponent,
            cell,
        } in actions
        {
            play.moves.extend(direction);
            let cell = (cell as usize / columns, cell as usize % columns);
            play.spawns
                .extend((exponent > 0).then_some(Spawn { exponent, cell }));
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
        if end.saturating_sub(moves) > PRUNING_RANGE || position.plies < self.game.opening_spawns {
            return true;
        }
        if self.measure == Measure::Tile && !spawns_after(self.game, moves) {
            return position.holds_enough_for(wanted, end.saturating_sub(moves));
        }
        let so_far = if self.measure == Measure::Tile {
            0
        } else {
            position.value
        };
        so_far + ceiling(self.game, self.measure, &position.cells, moves..end) >= wanted
    }

    /// False if no longer play through `position` beats the bound.
    pub fn has_hope(&self, position: &Position, bound: &Bound) -> bool {
        let wanted = bound.wanted(self.moves(position.plies) + 1);
        wanted.is_some_and(|wanted| self.may_reach(position, wanted, bound.horizon()))
    }
}

impl Position {
    /// The ceiling's test for a tile without spawns, several times faster: a tile at most doubles in a move, so those
    /// of at least `wanted / 2^moves` must sum to `wanted`.
    fn holds_enough_for(&self, wanted: u128, moves: u32) -> bool {
        let (target, largest) = (exponent_for(wanted), self.value.trailing_zeros() as u8);
        let mut sum = 0;
        (target.saturating_sub(moves as u8).max(1)..=largest.min(127))
            .rev()
            .any(|exponent| {
                sum += u128::from(slide::count(&self.cells, exponent)) << exponent;
                sum >= 1 << target
            })
    }
}

/// Steps through the positions that follow one position, each in turn in `child`.
pub(super) struct Successors {
    pub child: Position,
    pub action: Action,
    pub merges: Merges,
    /// A bit for each of [`Move::ALL`] that is still to be tried.
    untried: u8,
    /// In the opening, the first cell to try.
    first_cell: usize,
    value_before_spawn: u128,
    counts_points: bool,
}

impl Successors {
    pub fn new(rules: &Rules, counts_points: bool) -> Self {
        let (action, merges, counts_points) = (
            <_>::default(),
            <_>::default(),
            counts_points || rules.measure == Measure::Score,
        );
        Self {
            child: rules.blank(),
            action,
            merges,
            untried: 0,
            first_cell: 0,
            value_before_spawn: 0,
            counts_points,
        }
    }

    /// Starts again, with the moves that `allowed` accepts, or in the opening with the cells from `first_cell` on.
    pub fn restart(&mut self, allowed: impl Fn(Move) -> bool, first_cell: usize) {
        (self.untried, self.first_cell, self.action.exponent) = (bits(allowed), first_cell, 0);
    }

    /// Drops the other direction of the last move's axis, which leaves the same tiles.
    pub fn leave_axis(&mut self) {
        self.untried &=
            bits(|other| Some(is_vertical(other)) != self.action.direction.map(is_vertical));
    }

    /// Moves on to the next successor of `parent`, if there is one.
    pub fn advance(&mut self, rules: &Rules, parent: &Position) -> bool {
        if self.action.exponent > 0
            && matches!(rules.game.spawns, Spawns::Best)
            && self.next_chosen_spawn(rules)
        {
            return true;
        }
        self.child.plies = parent.plies + 1;
        if parent.plies < rules.game.opening_spawns && std::mem::take(&mut self.untried) != 0 {
            self.child.cells.copy_from_slice(&parent.cells);
            (
                self.action.direction,
                self.value_before_spawn,
                self.child.value,
            ) = (None, parent.value, parent.value);
            return self
                .empty_from(rules, self.first_cell)
                .map(|cell| self.put(rules, cell, 2))
                .is_some();
        }
        while let Some(&direction) = Move::ALL.get(self.untried.trailing_zeros() as usize) {
            self.untried &= self.untried - 1;
            if let Some(merges) = rules.tray.slide(
                &parent.cells,
                &mut self.child.cells,
                direction,
                self.counts_points,
            ) {
                (self.action, self.merges) = (
                    Action {
                        direction: Some(direction),
                        exponent: 0,
                        cell: 0,
                    },
                    merges,
                );
                self.finish_move(rules, parent);
                return true;
            }
        }
        false
    }

    fn finish_move(&mut self, rules: &Rules, parent: &Position) {
        self.child.value = match rules.measure {
            Measure::Tile => parent.value.max(1 << self.merges.largest),
            Measure::Score => parent.value + self.merges.points,
            Measure::MergingMoves => parent.value + u128::from(self.merges.any()),
        };
        self.value_before_spawn = self.child.value;
        let first = match &rules.game.spawns {
            Spawns::Listed(list) => list.get(parent.plies as usize).copied(),
            Spawns::Best => Some(Spawn {
                exponent: 2,
                cell: (0, 0),
            }),
        };
        if let Some(Spawn {
            exponent,
            cell: (row, column),
        }) = first
        {
            let named = row * rules.game.board.columns + column;
            let cell = self
                .empty_from(rules, named)
                .or_else(|| self.empty_from(rules, 0));
            self.put(
                rules,
                cell.expect("a move that changes the board leaves an empty cell"),
                exponent,
            );
        }
    }

    /// Replaces a 4 by a 2, and a 2 by a 4 in the next empty cell.
    fn next_chosen_spawn(&mut self, rules: &Rules) -> bool {
        let (exponent, cell) = (
            std::mem::take(&mut self.action.exponent),
            self.action.cell as usize,
        );
        self.child.cells[cell] = 0;
        let next = if exponent == 2 {
            Some((cell, 1))
        } else {
            self.empty_from(rules, cell + 1).map(|cell| (cell, 2))
        };
        next.map(|(cell, exponent)| self.put(rules, cell, exponent))
            .is_some()
    }

    fn empty_from(&self, rules: &Rules, first: usize) -> Option<usize> {
        (first..rules.game.board.exponents.len())
            .find(|&cell| self.child.cells[cell] == 0 && !rules.tray.is_wall(cell))
    }

    fn put(&mut self, rules: &Rules, cell: usize, exponent: u8) {
        (
            self.child.cells[cell],
            self.action.exponent,
            self.action.cell,
        ) = (exponent, exponent, cell as u32);
        if rules.measure == Measure::Tile {
            self.child.value = self.value_before_spawn.max(1 << exponent);
        }
    }
}

fn bits(is_in: impl Fn(Move) -> bool) -> u8 {
    (0..4)
        .map(|index| u8::from(is_in(Move::ALL[index])) << index)
        .sum()
}
