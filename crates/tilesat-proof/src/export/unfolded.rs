//! The hand as the first release saw it, for checking the formulas that it stored.
//!
//! That release numbered the tiles as they were written, such as `T`, and not as they are folded.
//! Such a formula may stand for a hand only if it asks the same question. It does not if some rule
//! compares a folded symbol with a tile's, since `t` then misses the tile `T`.

use std::collections::BTreeSet;

use tilesat_model::{BLANK, Grid, Hand, HandRule, HouseRules, Word};

/// The rules that the first release had.
const RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::MinWordLength,
    HandRule::Forbid,
    HandRule::Allow,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::Fixed,
    HandRule::AreaBound,
    HandRule::WordBound,
    HandRule::MoveBound,
    HandRule::Dumping,
];

/// The hand with its tiles as they were written, if they differ and the question does not.
pub(super) fn unfolded(hand: &Hand) -> Option<Hand> {
    if !hand
        .rules_in_force()
        .iter()
        .all(|rule| RULES.contains(rule))
    {
        return None;
    }
    let Hand {
        tiles,
        written_tiles,
        words,
        fixed,
        previous,
        ..
    } = hand;
    let HouseRules {
        require,
        forbid,
        allow,
        ..
    } = &hand.rules;

    let respelt = respelt_symbols(tiles, written_tiles);
    if respelt.is_empty() {
        return None;
    }

    // A word that is given as text is spelt by any form of a tile. One given as symbols is not.
    let rule_words = require.iter().chain(forbid).chain(allow);
    let symbol_words = words
        .symbol_words()
        .chain(rule_words.filter_map(symbols_of));
    if symbol_words
        .flatten()
        .any(|symbol| respelt.contains(symbol))
    {
        return None;
    }

    // A tile on the table tells a capital from its small letter, and from a blank that stands for
    // it.
    if hand.has_frame() && !has_one_form_per_symbol(tiles, written_tiles) {
        return None;
    }

    // Where the previous grid has more copies of a tile than the hand, the others stay folded. The
    // tile could then not be kept on their cells.
    let previous = previous.as_ref().map(|grid| as_written(hand, grid));
    let mut previous_tiles = previous.iter().flat_map(|grid| grid.tiles.values());
    if previous_tiles.any(|tile| !tile.blank && respelt.contains(&tile.symbol)) {
        return None;
    }

    Some(Hand {
        tiles: written_tiles.to_vec(),
        fixed: fixed.as_ref().map(|grid| as_written(hand, grid)),
        previous,
        ..hand.clone()
    })
}

/// The folded symbols of the tiles that were written in another way.
fn respelt_symbols<'a>(folded: &'a [String], written: &[String]) -> BTreeSet<&'a String> {
    let pairs = folded.iter().zip(written);
    let differing = pairs.filter(|(folded, written)| folded != written);
    differing.map(|(folded, _)| folded).collect()
}

/// Whether all tiles that read as one symbol were written alike, and none is a blank.
fn has_one_form_per_symbol(folded: &[String], written: &[String]) -> bool {
    let kinds = |tiles: &[String]| BTreeSet::from_iter(tiles).len();
    kinds(folded) == kinds(written) && folded.iter().all(|tile| tile != BLANK)
}

fn symbols_of(word: &Word) -> Option<&[String]> {
    match word {
        Word::Text(_) => None,
        Word::Symbols(symbols) => Some(symbols),
    }
}

fn as_written(hand: &Hand, grid: &Grid) -> Grid {
    let (grid, _left_over) = hand.as_written(grid.clone());
    grid
}
