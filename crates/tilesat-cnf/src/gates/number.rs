//! Binary arithmetic on wires.

use std::collections::VecDeque;

use super::{Gates, Wire};

/// A number in binary.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Number {
    /// The lowest comes first.
    pub bits: Vec<Wire>,
}

impl Number {
    /// The bit of weight `2^place`.
    pub fn bit(&self, place: usize) -> Wire {
        self.bits.get(place).copied().unwrap_or(Wire::FALSE)
    }

    /// Each bit with its place, as [`Gates::sum`] takes them.
    pub fn terms(&self) -> impl Iterator<Item = (Wire, usize)> {
        self.bits.iter().copied().zip(0..)
    }
}

impl Gates {
    /// Σ wire · 2^place, by a tree of adders.
    ///
    /// The wires of one place form a column. Adders turn three of them into one, and a carry into the next column,
    /// until a single wire is left.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Wire, usize)>) -> Number {
        let mut columns: Vec<VecDeque<Wire>> = Vec::new();
        for (wire, place) in terms {
            add_to_column(&mut columns, wire, place);
        }

        let mut bits = Vec::new();
        while bits.len() < columns.len() {
            let place = bits.len();
            let mut column = std::mem::take(&mut columns[place]);
            while column.len() > 1 {
                let inputs = std::array::from_fn(|_| column.pop_front().unwrap_or(Wire::FALSE));
                let (sum, carry) = self.full_adder(inputs);
                column.push_back(sum);
                add_to_column(&mut columns, carry, place + 1);
            }
            bits.push(column.pop_front().unwrap_or(Wire::FALSE));
        }
        Number { bits }
    }

    /// The sum bit and the carry of three bits.
    fn full_adder(&mut self, [a, b, c]: [Wire; 3]) -> (Wire, Wire) {
        let differ = self.xor(a, b);
        let sum = self.xor(differ, c);
        let carry = if c == Wire::FALSE {
            self.and([a, b])
        } else {
            self.ite(differ, c, a)
        };
        (sum, carry)
    }

    /// At least `bound` of the wires hold.
    ///
    /// A small bound takes a sequential counter, which propagates best and which a longer list of
    /// wires extends. A large one takes adders.
    pub fn at_least_of(&mut self, wires: &[Wire], bound: usize) -> Wire {
        const LARGEST_SEQUENTIAL: usize = 32;

        if bound == 1 {
            return self.or(wires.iter().copied());
        }
        if bound > LARGEST_SEQUENTIAL {
            let sum = self.sum(wires.iter().map(|&wire| (wire, 0)));
            return self.at_least(&sum, bound as u128);
        }

        // at_least[k] = at least k of the wires so far hold.
        let mut at_least = vec![Wire::FALSE; bound + 1];
        at_least[0] = Wire::TRUE;
        for &wire in wires {
            for k in (1..=bound).rev() {
                let reaches_now = self.and([at_least[k - 1], wire]);
                at_least[k] = self.or([at_least[k], reaches_now]);
            }
        }
        at_least[bound]
    }

    /// number ≥ bound
    pub fn at_least(&mut self, number: &Number, bound: u128) -> Wire {
        // Whether the bits below `place` are at least those of the bound.
        let mut suffices = Wire::TRUE;
        for place in 0..number.bits.len().max(u128::BITS as usize) {
            let inputs = [number.bit(place), suffices];
            let bound_has_bit = bound.unbounded_shr(place as u32) & 1 == 1;
            suffices = if bound_has_bit {
                self.and(inputs)
            } else {
                self.or(inputs)
            };
        }
        suffices
    }
}

fn add_to_column(columns: &mut Vec<VecDeque<Wire>>, wire: Wire, place: usize) {
    if wire == Wire::FALSE {
        return;
    }
    if columns.len() <= place {
        columns.resize_with(place + 1, VecDeque::new);
    }
    columns[place].push_back(wire);
}
