//! Binary arithmetic on wires.

use std::collections::VecDeque;

use super::{Gates, Wire};

/// A number in binary, its lowest bit first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Number(pub Vec<Wire>);

impl Number {
    /// The bit of weight `2^place`.
    pub fn bit(&self, place: usize) -> Wire {
        self.0.get(place).copied().unwrap_or(Wire::FALSE)
    }

    /// Each bit with its place, as [`Gates::sum`] takes them.
    pub fn terms(&self) -> impl Iterator<Item = (Wire, usize)> {
        self.0.iter().copied().zip(0..)
    }
}

impl Gates {
    /// Σ wire · 2^place, by a tree of adders.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Wire, usize)>) -> Number {
        let mut columns: Vec<VecDeque<Wire>> = Vec::new();
        terms
            .into_iter()
            .for_each(|(wire, place)| drop_into(&mut columns, wire, place));
        let mut bits = Vec::new();
        while bits.len() < columns.len() {
            let mut column = std::mem::take(&mut columns[bits.len()]);
            while column.len() > 1 {
                let [a, b, c] = [(); 3].map(|()| column.pop_front().unwrap_or(Wire::FALSE));
                let differ = self.xor(a, b);
                column.push_back(self.xor(differ, c));
                let carry = if c == Wire::FALSE {
                    self.and([a, b])
                } else {
                    self.ite(differ, c, a)
                };
                drop_into(&mut columns, carry, bits.len() + 1);
            }
            bits.push(column.pop_front().unwrap_or(Wire::FALSE));
        }
        Number(bits)
    }

    /// number ≥ bound
    pub fn at_least(&mut self, number: &Number, bound: u128) -> Wire {
        (0..number.0.len().max(u128::BITS as usize)).fold(
            Wire::TRUE,
            |lower_bits_suffice, place| {
                let inputs = [number.bit(place), lower_bits_suffice];
                if bound.unbounded_shr(place as u32) & 1 == 1 {
                    self.and(inputs)
                } else {
                    self.or(inputs)
                }
            },
        )
    }
}

fn drop_into(columns: &mut Vec<VecDeque<Wire>>, wire: Wire, place: usize) {
    if wire != Wire::FALSE {
        columns.resize_with(columns.len().max(place + 1), VecDeque::new);
        columns[place].push_back(wire);
    }
}
