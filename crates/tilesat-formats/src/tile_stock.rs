//! Counting the tiles of a grid against those of a hand.

use std::collections::BTreeMap;

use tilesat_model::Hand;

/// The tiles of a hand that have not yet been taken.
pub(crate) struct TileStock<'a> {
    counts: BTreeMap<&'a str, usize>,
}

impl<'a> TileStock<'a> {
    pub fn of(hand: &'a Hand) -> Self {
        let mut counts = BTreeMap::new();
        for symbol in &hand.tiles {
            *counts.entry(symbol.as_str()).or_default() += 1;
        }
        Self { counts }
    }

    /// Takes a tile of this symbol, and says whether there was one left.
    pub fn take(&mut self, symbol: &str) -> bool {
        match self.counts.get_mut(symbol) {
            Some(count) if *count > 0 => {
                *count -= 1;
                true
            }
            _ => false,
        }
    }
}
