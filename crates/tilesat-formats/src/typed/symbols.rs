//! The symbols of tiles.

use std::collections::{BTreeMap, BTreeSet};

use super::table::{is_empty_mark, is_invisible};
use crate::source::excerpt;
use tilesat_model::limits::{self, MAX_SYMBOL_BYTES, MAX_TILES};
use tilesat_model::{Folding, Hand, Puzzle, letters};

/// The symbols that typed text may mean.
pub(crate) struct Alphabet<'a> {
    exact: BTreeSet<&'a str>,
    by_folded: BTreeMap<String, &'a str>,
    folding: Folding,
}

impl<'a> Alphabet<'a> {
    pub fn new(symbols: impl IntoIterator<Item = &'a String>, folding: Folding) -> Self {
        let exact: BTreeSet<_> = symbols.into_iter().map(String::as_str).collect();
        Self {
            by_folded: exact
                .iter()
                .map(|&symbol| (caseless(symbol, folding), symbol))
                .collect(),
            exact,
            folding,
        }
    }

    /// The symbols of a puzzle's tiles.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        match puzzle {
            Puzzle::Bananagrams(hand) => Self::new(&hand.tiles, hand.words.folding()),
            Puzzle::Game2048(_) => Self::new([], Folding::default()),
        }
    }

    /// The known symbol that `typed` is, or is once folded. Where case counts, it only breaks ties.
    pub fn find(&self, typed: &str) -> Option<&'a str> {
        self.exact
            .get(typed)
            .or_else(|| self.by_folded.get(&caseless(typed, self.folding)))
            .copied()
    }

    /// The symbol that `typed` means, known or not.
    pub fn resolve(&self, typed: &str) -> String {
        self.find(typed)
            .map_or_else(|| self.folding.lower_case(typed), str::to_owned)
    }

    /// Whether `typed` marks an empty cell, as it does unless a tile has that symbol.
    pub fn means_empty(&self, typed: &str) -> bool {
        is_empty_mark(typed) && !self.exact.contains(typed)
    }

    /// The same for a whole cell, which may be padded with spaces.
    pub fn is_empty_cell(&self, cell: &str) -> bool {
        self.means_empty(cell.trim()) && !self.exact.contains(cell)
    }
}

/// Takes a tile of a symbol from the hand, and says whether there was one left.
pub(crate) fn dealer(hand: &Hand) -> impl FnMut(&str) -> bool {
    let mut held = BTreeMap::<&str, usize>::new();
    for symbol in &hand.tiles {
        *held.entry(symbol).or_default() += 1;
    }

    move |kind: &str| match held.get_mut(kind) {
        Some(count) if *count > 0 => {
            *count -= 1;
            true
        }
        _ => false,
    }
}

fn caseless(symbol: &str, folding: Folding) -> String {
    Folding {
        case_sensitive: false,
        ..folding
    }
    .apply(symbol)
}

/// Whether `c` only stands between typed tiles, words or moves.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '，' | '、' | '،')
}

/// Whether `c` is written in a name, but gets no tile.
pub(crate) fn is_unspelt(c: char) -> bool {
    c.is_whitespace() || is_invisible(c) || matches!(c, '-' | '‐' | '‑' | '–' | '\'' | '’' | '.')
}

pub(crate) fn check_symbol(symbol: &str) -> Result<(), String> {
    if symbol.is_empty() || symbol.contains(char::is_control) {
        return Err(format!(
            "{} cannot be a tile: it is empty or holds a control character",
            excerpt(symbol)
        ));
    }
    limits::at_most(symbol.len(), MAX_SYMBOL_BYTES, "bytes in a symbol")
}

/// One tile a letter, as typed; `[qu]` is one tile of two letters.
pub(crate) fn tiles(text: &str) -> Result<Vec<String>, String> {
    let mut tiles = Vec::new();
    let is_gap = |c| is_separator(c) || is_invisible(c);
    let mut rest = text.trim_start_matches(is_gap);
    while let Some(letter) = letters(rest).next() {
        let (symbol, after) = match rest.strip_prefix('[') {
            Some(inner) => inner
                .split_once(']')
                .ok_or("a [ has no ]; write a tile of several letters as [qu]")?,
            None => rest.split_at(letter.len()),
        };
        if symbol.contains(is_separator) {
            return Err(format!(
                "{} is not one tile; write a tile of several letters as [qu]",
                excerpt(symbol)
            ));
        }
        check_symbol(symbol)?;
        tiles.push(symbol.to_owned());
        limits::at_most(tiles.len(), MAX_TILES, "tiles")?;
        rest = after.trim_start_matches(is_gap);
    }
    Ok(tiles)
}

/// `text` without spaces and invisible marks at its ends.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}
