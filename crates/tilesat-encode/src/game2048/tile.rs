//! The content of one cell, as wires.

use std::array;

use tilesat_cnf::gates::{Gates, Wire};

/// Enough for the tile 2^128.
const WIDTH: usize = 8;

/// Wire 0 says that the cell is occupied, and the others hold `exponent - 1` in binary. Empty is all false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tile(pub [Wire; WIDTH]);

impl Tile {
    pub const EMPTY: Self = Self([Wire::FALSE; WIDTH]);

    /// The tile `2^exponent`; empty for 0.
    pub fn constant(exponent: u8) -> Self {
        let bits = exponent.checked_sub(1).map_or(0, |rest| rest << 1 | 1);
        Self(array::from_fn(|bit| Wire::constant(bits >> bit & 1 == 1)))
    }

    /// The exponent of a tile whose wires are all constants.
    pub fn exponent(self) -> u8 {
        (0..WIDTH)
            .filter(|&bit| self.0[bit] == Wire::TRUE)
            .map(|bit| 1 << bit.saturating_sub(1))
            .sum()
    }

    pub fn occupied(self) -> Wire {
        self.0[0]
    }

    pub fn ite(gates: &mut Gates, condition: Wire, then: Self, otherwise: Self) -> Self {
        Self(array::from_fn(|bit| {
            gates.ite(condition, then.0[bit], otherwise.0[bit])
        }))
    }

    /// The tile whose selector holds. Exactly one must.
    pub fn select(gates: &mut Gates, options: &[(Wire, Self)]) -> Self {
        if let Some(&(_, tile)) = options.iter().find(|option| option.0 == Wire::TRUE) {
            return tile;
        }
        Self(array::from_fn(|bit| {
            gates.select(
                options
                    .iter()
                    .map(|(selector, tile)| (*selector, tile.0[bit])),
            )
        }))
    }

    pub fn equals(self, gates: &mut Gates, other: Self) -> Wire {
        let agree: [Wire; WIDTH] = array::from_fn(|bit| !gates.xor(self.0[bit], other.0[bit]));
        gates.and(agree)
    }
}

/// The tiles that a formula knows: `2^1` to `2^top`. One that grows beyond is garbage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Code {
    pub top: u8,
}

impl Code {
    pub fn up_to(top: u8) -> Self {
        Self { top: top.max(1) }
    }

    /// The number of wires in use.
    pub fn width(self) -> usize {
        1 + usize::from(self.top).next_power_of_two().ilog2() as usize
    }

    /// The tile `2^exponent`, or the top one if that is smaller; empty for 0.
    pub fn constant(self, exponent: u8) -> Tile {
        Tile::constant(exponent.min(self.top))
    }

    /// `tile`, doubled if it `grows`, which only an occupied cell does.
    pub fn doubled_if(self, gates: &mut Gates, grows: Wire, mut tile: Tile) -> Tile {
        let mut carry = grows;
        for bit in &mut tile.0[1..self.width()] {
            (*bit, carry) = (gates.xor(*bit, carry), gates.and([*bit, carry]));
        }
        tile
    }

    /// The cell holds `2^exponent`.
    pub fn is(self, gates: &mut Gates, tile: Tile, exponent: u8) -> Wire {
        if (1..=self.top).contains(&exponent) {
            tile.equals(gates, Tile::constant(exponent))
        } else {
            Wire::FALSE
        }
    }
}
