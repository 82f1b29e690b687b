//! Words to interlock, and their grid.

use std::collections::BTreeMap;

use tilesat_core::{Instance, Result};
use tilesat_model::Folding;
use tilesat_verify::VerifiedGrid;

use crate::grid;
use crate::protocol::Crossword;
use crate::puzzle::hand_of;

/// The words as they were read. A `grid` that the verifier refuses counts as none.
pub fn judge(instance: &Instance, grid: &str) -> Result<Crossword> {
    let hand = hand_of(instance)?;
    let entries = || hand.entries.iter();

    let without_accents = Folding {
        ignore_accents: true,
        ..hand.words.folding()
    };
    let mut crossword = Crossword {
        words: entries().map(|entry| entry.written.clone()).collect(),
        clues: entries().filter(|entry| entry.clue.is_some()).count(),
        has_accents: entries().any(|entry| without_accents.apply(&entry.word) != entry.word),
        tiles: Vec::new(),
        to_buy: Vec::new(),
        left_out: Vec::new(),
    };

    if let Ok(given) = grid::read("crossword", grid, instance)
        && let Ok(verified) = VerifiedGrid::judge(hand, given)
    {
        crossword.tiles = grid::shown(verified.grid(), &BTreeMap::new());
        crossword.to_buy = verified.grid().counts().into_iter().collect();
        crossword.left_out = verified.left_out().to_vec();
    }
    Ok(crossword)
}
