//! The positions that follow one position, made one at a time in the same buffer.
//!
//! They come move by move. Where the player chooses spawns, each move gives a 4 and then a 2 in each empty cell.

use tilesat_model::{Measure, Move, Spawn, Spawns};

use super::rules::{Action, Position, Rules};
use super::slide::{Merges, Points, is_vertical};

/// The exponents of the two tiles that a player may choose.
pub(super) const TWO: u8 = 1;
const FOUR: u8 = 2;

/// A set of moves: a bit for each of [`Move::ALL`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Directions(u8);

impl Directions {
    pub const ALL: Self = Self(0b1111);
    const NONE: Self = Self(0);
    const HORIZONTAL: Self = Self(0b0011);
    const VERTICAL: Self = Self(0b1100);

    /// The two moves on the other axis.
    pub fn across(direction: Move) -> Self {
        if is_vertical(direction) {
            Self::HORIZONTAL
        } else {
            Self::VERTICAL
        }
    }

    pub fn with(self, direction: Move) -> Self {
        Self(self.0 | (1 << direction as u8))
    }

    fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Removes the first move, and returns it.
    fn pop(&mut self) -> Option<Move> {
        let first = *Move::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// Steps through the positions that follow one position.
pub(super) struct Successors {
    /// The present one.
    pub child: Position,
    /// The ply that leads to it, and what that merged.
    pub action: Action,
    pub merges: Merges,
    untried: Directions,
    /// In the opening, the first cell to try.
    first_cell: usize,
    value_before_spawn: u128,
    points: Points,
}

impl Successors {
    /// Points are counted in any case if the goal is a score.
    pub fn new(rules: &Rules, points: Points) -> Self {
        Self {
            child: rules.blank(),
            action: Action::default(),
            merges: Merges::default(),
            untried: Directions::NONE,
            first_cell: 0,
            value_before_spawn: 0,
            points: if rules.measure == Measure::Score {
                Points::Counted
            } else {
                points
            },
        }
    }

    /// Starts again, with the `allowed` moves, or in the opening with the cells from `first_cell` on.
    pub fn restart(&mut self, allowed: Directions, first_cell: usize) {
        self.untried = allowed;
        self.first_cell = first_cell;
        self.action.spawn_exponent = 0;
    }

    /// Drops the other direction of the last move's axis, which leaves the same tiles.
    pub fn leave_axis(&mut self) {
        if let Some(last) = self.action.direction {
            self.untried = self.untried.intersection(Directions::across(last));
        }
    }

    /// Moves on to the next successor of `parent` that the clauses allow, if there is one.
    #[inline]
    pub fn advance(&mut self, rules: &Rules, parent: &Position) -> bool {
        while self.advance_to_legal(rules, parent) {
            if !rules.judges_positions()
                || rules.judge(&mut self.child, parent, self.action.direction)
            {
                return true;
            }
        }
        false
    }

    fn advance_to_legal(&mut self, rules: &Rules, parent: &Position) -> bool {
        let has_chosen_spawn = self.action.has_spawn() && matches!(rules.game.spawns, Spawns::Best);
        if has_chosen_spawn && self.next_chosen_spawn(rules) {
            return true;
        }

        self.child.plies = parent.plies + 1;
        if parent.plies < rules.game.opening_spawns && self.untried != Directions::NONE {
            self.untried = Directions::NONE;
            return self.first_opening_spawn(rules, parent);
        }

        while let Some(direction) = self.untried.pop() {
            let slid =
                rules
                    .geometry
                    .slide(&parent.cells, &mut self.child.cells, direction, self.points);
            if let Some(merges) = slid {
                self.action = Action {
                    direction: Some(direction),
                    ..Action::default()
                };
                self.merges = merges;
                self.finish_move(rules, parent);
                return true;
            }
        }
        false
    }

    /// Puts a 4 in the first cell that is left to try, if there is one.
    fn first_opening_spawn(&mut self, rules: &Rules, parent: &Position) -> bool {
        self.child.cells.copy_from_slice(&parent.cells);
        self.child.value = parent.value;
        self.value_before_spawn = parent.value;
        self.action.direction = None;
        self.put_four_from(rules, self.first_cell)
    }

    /// Works out the value after a slide, and places the listed spawn or the first of those to choose from.
    fn finish_move(&mut self, rules: &Rules, parent: &Position) {
        self.child.value = match rules.measure {
            Measure::Tile => parent.value.max(1 << self.merges.largest),
            Measure::Score => parent.value + self.merges.points,
            Measure::MergingMoves => parent.value + u128::from(self.merges.any()),
        };
        self.value_before_spawn = self.child.value;

        let spawn = match &rules.game.spawns {
            Spawns::Listed(list) => list.get(parent.plies as usize).copied(),
            Spawns::Random | Spawns::Worst => unreachable!("a line of play cannot foresee these"),
            Spawns::Best => Some(Spawn {
                exponent: FOUR,
                cell: (0, 0),
            }),
        };
        if let Some(spawn) = spawn {
            let (row, column) = spawn.cell;
            let cell = self
                .first_empty_from(rules, row * rules.game.board.columns + column)
                .or_else(|| self.first_empty_from(rules, 0))
                .expect("a move that changes the board leaves an empty cell");
            self.put(rules, cell, spawn.exponent);
        }
    }

    /// Replaces a 4 by a 2, and a 2 by a 4 in the next empty cell. False if there is none.
    fn next_chosen_spawn(&mut self, rules: &Rules) -> bool {
        let cell = self.action.spawn_cell as usize;
        if self.action.spawn_exponent == FOUR {
            self.put(rules, cell, TWO);
            return true;
        }
        self.child.cells[cell] = 0;
        self.action.spawn_exponent = 0;
        self.put_four_from(rules, cell + 1)
    }

    /// Puts a 4 in the first empty cell from `first` on. False if there is none.
    fn put_four_from(&mut self, rules: &Rules, first: usize) -> bool {
        let Some(cell) = self.first_empty_from(rules, first) else {
            return false;
        };
        self.put(rules, cell, FOUR);
        true
    }

    fn first_empty_from(&self, rules: &Rules, first: usize) -> Option<usize> {
        (first..rules.game.board.exponents.len())
            .find(|&cell| self.child.cells[cell] == 0 && !rules.geometry.is_wall(cell))
    }

    fn put(&mut self, rules: &Rules, cell: usize, exponent: u8) {
        self.child.cells[cell] = exponent;
        self.action.spawn_exponent = exponent;
        self.action.spawn_cell = cell as u32;
        if rules.measure == Measure::Tile {
            self.child.value = self.value_before_spawn.max(1 << exponent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves_in(mut set: Directions) -> Vec<Move> {
        std::iter::from_fn(|| set.pop()).collect()
    }

    #[test]
    fn the_bits_of_a_set_follow_the_order_of_the_moves() {
        assert_eq!(moves_in(Directions::ALL), Move::ALL);
        assert_eq!(
            moves_in(Directions::across(Move::Down)),
            [Move::Left, Move::Right]
        );
        assert_eq!(
            moves_in(Directions::across(Move::Left)),
            [Move::Up, Move::Down]
        );
        for direction in Move::ALL {
            assert_eq!(moves_in(Directions::NONE.with(direction)), [direction]);
        }
    }
}
