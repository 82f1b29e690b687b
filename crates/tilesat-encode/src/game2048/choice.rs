//! The direction of a move as two bits, relative to the moves before it.

use tilesat_cnf::gates::{Gates, Wire};
use tilesat_model::Move;

/// The two bits of a move: wires in a circuit, or booleans in a model.
#[derive(Clone, Copy)]
pub(super) struct Choice<Bit = Wire> {
    /// It slides the rows of the frame, and so stays on the axis of the move before.
    pub keep: Bit,
    /// It slides away from index 0, and so goes against the last move on its axis.
    pub flip: Bit,
}

impl Choice {
    /// The constants that choose `direction` on an upright board.
    pub fn constant(direction: Move) -> Self {
        let bits = Heading::UPRIGHT.choice_for(direction);
        Self {
            keep: Wire::constant(bits.keep),
            flip: Wire::constant(bits.flip),
        }
    }

    /// One selector each for: rows, reversed rows, columns, reversed columns. Exactly one holds.
    ///
    /// On an upright board these are the directions of [`Move::ALL`].
    pub fn selectors(self, gates: &mut Gates) -> [Wire; 4] {
        let Self { keep, flip } = self;
        [
            gates.and([keep, !flip]),
            gates.and([keep, flip]),
            gates.and([!keep, !flip]),
            gates.and([!keep, flip]),
        ]
    }
}

/// What the bits of the next move are relative to.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    last: Move,
    last_on_other_axis: Move,
}

impl Heading {
    /// An upright board is read as if up and then left had come before.
    pub const UPRIGHT: Self = Self {
        last: Move::Left,
        last_on_other_axis: Move::Up,
    };

    /// The direction of the last move.
    pub fn direction(self) -> Move {
        self.last
    }

    /// The heading after one more move.
    pub fn after(self, choice: Choice<bool>) -> Self {
        let (on_its_axis, on_other_axis) = if choice.keep {
            (self.last, self.last_on_other_axis)
        } else {
            (self.last_on_other_axis, self.last)
        };
        Self {
            last: if choice.flip {
                opposite(on_its_axis)
            } else {
                on_its_axis
            },
            last_on_other_axis: on_other_axis,
        }
    }

    /// The bits that make the next move go in `direction`.
    pub fn choice_for(self, direction: Move) -> Choice<bool> {
        Choice {
            keep: direction == self.last || direction == opposite(self.last),
            flip: direction != self.last && direction != self.last_on_other_axis,
        }
    }
}

fn opposite(direction: Move) -> Move {
    match direction {
        Move::Left => Move::Right,
        Move::Right => Move::Left,
        Move::Up => Move::Down,
        Move::Down => Move::Up,
    }
}
