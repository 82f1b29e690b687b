//! The symbols of tiles.

use std::collections::{BTreeMap, BTreeSet};

use tilesat_model::limits::{self, MAX_SYMBOL_BYTES, MAX_TILES};
use tilesat_model::{Folding, Puzzle, letters};

use super::table::is_empty_mark;
use crate::characters::{is_invisible, is_separator};
use crate::error::excerpt;

/// The symbols that typed text may mean.
pub(crate) struct Alphabet<'a> {
    exact: BTreeSet<&'a str>,
    by_folded: BTreeMap<String, &'a str>,
    folding: Folding,
}

impl<'a> Alphabet<'a> {
    pub fn new(symbols: impl IntoIterator<Item = &'a String>, folding: Folding) -> Self {
        let exact: BTreeSet<_> = symbols.into_iter().map(String::as_str).collect();
        let by_folded = exact
            .iter()
            .map(|&symbol| (caseless(symbol, folding), symbol))
            .collect();
        Self {
            exact,
            by_folded,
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

    /// Whether `typed` is a known symbol.
    pub fn has(&self, typed: &str) -> bool {
        self.find(typed).is_some()
    }

    /// The symbol that `typed` means, known or not.
    pub fn resolve(&self, typed: &str) -> String {
        match self.find(typed) {
            Some(symbol) => symbol.to_owned(),
            None => self.folding.lower_case(typed),
        }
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

fn caseless(symbol: &str, folding: Folding) -> String {
    let without_case = Folding {
        case_sensitive: false,
        ..folding
    };
    without_case.apply(symbol)
}

/// Fails unless a tile can have this symbol.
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
    let is_gap = |c| is_separator(c) || is_invisible(c);

    let mut tiles = Vec::new();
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
