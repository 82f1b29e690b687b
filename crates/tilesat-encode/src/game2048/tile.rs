//! The content of one cell, as wires.

use std::array;

use tilesat_cnf::gates::{Gates, Wire};

/// Enough for the tile 2^128.
const WIDTH: usize = 8;

/// A tile, or an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tile {
    /// Wire 0 says that the cell is occupied, and the others hold `exponent - 1` in binary. Empty is all false.
    pub wires: [Wire; WIDTH],
}

impl Tile {
    pub const EMPTY: Self = Self {
        wires: [Wire::FALSE; WIDTH],
    };

    /// Asks `wire` for each bit in turn.
    pub fn from_fn(wire: impl FnMut(usize) -> Wire) -> Self {
        Self {
            wires: array::from_fn(wire),
        }
    }

    /// The tile `2^exponent`; empty for 0.
    pub fn constant(exponent: u8) -> Self {
        if exponent == 0 {
            return Self::EMPTY;
        }
        let bits = ((exponent - 1) << 1) | 1;
        Self::from_fn(|bit| Wire::constant((bits >> bit) & 1 == 1))
    }

    /// The exponent of a tile whose wires are all constants.
    pub fn exponent(self) -> u8 {
        let value = |bit: usize| u8::from(self.wires[bit] == Wire::TRUE);
        let stored: u8 = (1..WIDTH).map(|bit| value(bit) << (bit - 1)).sum();
        value(0) + stored
    }

    pub fn occupied(self) -> Wire {
        self.wires[0]
    }

    pub fn set_occupied(&mut self, occupied: Wire) {
        self.wires[0] = occupied;
    }

    /// If `condition`, `then`; else `otherwise`.
    pub fn ite(gates: &mut Gates, condition: Wire, then: Self, otherwise: Self) -> Self {
        Self::from_fn(|bit| gates.ite(condition, then.wires[bit], otherwise.wires[bit]))
    }

    /// The tile whose selector holds, from pairs of a selector and a tile. Exactly one must.
    pub fn select(gates: &mut Gates, options: &[(Wire, Self)]) -> Self {
        for &(selector, tile) in options {
            if selector == Wire::TRUE {
                return tile;
            }
        }
        Self::from_fn(|bit| {
            let bits = options
                .iter()
                .map(|(selector, tile)| (*selector, tile.wires[bit]));
            gates.select(bits)
        })
    }

    /// The two agree on every wire.
    pub fn equals(self, gates: &mut Gates, other: Self) -> Wire {
        let agree: [Wire; WIDTH] =
            array::from_fn(|bit| !gates.xor(self.wires[bit], other.wires[bit]));
        gates.and(agree)
    }
}
