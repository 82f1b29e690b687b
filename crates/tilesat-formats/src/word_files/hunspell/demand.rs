//! Which forms of a very large dictionary one hand needs.
//!
//! The test here is only a sieve. It must pass every word that the tiles can spell, and may pass
//! others, so it ignores case, accents and punctuation, and takes a tile of several letters for so
//! many tiles.

use std::collections::BTreeSet;

use smallvec::SmallVec;
use tilesat_model::{BLANK, Folding, letters};
use unicode_normalization::char::is_combining_mark;

use crate::folded_letters::FoldedLetters;

/// Texts that are equal under any other folding are equal under this one too.
const COARSEST: Folding = Folding {
    case_sensitive: false,
    dotless_i: false,
    ignore_accents: true,
};

/// The words that an instance may use or name.
pub(crate) struct WordDemand {
    folder: FoldedLetters,
    /// The letters on the tiles, sorted.
    held: Vec<char>,
    blanks: usize,
    /// The most letters that a run can have.
    longest_word: usize,
    /// The words that rules name, with a space after each.
    named: String,
}

impl WordDemand {
    /// For `tiles` that are laid in runs of at most `longest_run`. Any word in `rules` is needed
    /// too.
    pub fn new(tiles: &[String], longest_run: usize, rules: &str) -> Self {
        let folder = FoldedLetters::new(COARSEST);
        let blanks = tiles.iter().filter(|tile| *tile == BLANK).count();
        let folded: Vec<String> = tiles.iter().map(|tile| folder.apply(tile)).collect();

        let mut held: Vec<char> = folded.iter().flat_map(|tile| tile.chars()).collect();
        held.sort_unstable();
        let widest_tile = folded.iter().map(|tile| tile.chars().count()).max();

        let rules = folder.apply(&rules.replace(['[', ']'], ""));
        let named: BTreeSet<&str> = rules
            .split(|c: char| c.is_ascii() && !c.is_alphanumeric())
            .collect();
        Self {
            held,
            blanks,
            longest_word: longest_run.saturating_mul(widest_tile.unwrap_or(1)),
            named: named.into_iter().flat_map(|word| [word, " "]).collect(),
            folder,
        }
    }

    /// Whether `text` may be a word that is needed, or a run of whole letters within one.
    pub fn admits(&self, text: &str) -> bool {
        let folded = self.folder.apply(text);
        self.tiles_cover(&folded, self.widest_letter(text)) || self.named.contains(&folded)
    }

    /// The most characters that one letter of `text` folds to, and so that one blank covers.
    fn widest_letter(&self, text: &str) -> usize {
        let mut simple_widths = text
            .chars()
            .map(|c| Some(self.folder.letter(c)?.chars().count()));
        let widest = simple_widths.try_fold(1, |widest, width| Some(width?.max(widest)));
        widest.unwrap_or_else(|| {
            let widths = letters(text).map(|letter| self.folder.apply(letter).chars().count());
            widths.max().unwrap_or(1)
        })
    }

    fn tiles_cover(&self, folded: &str, widest_letter: usize) -> bool {
        let is_counted = |c: &char| c.is_alphabetic() && !is_combining_mark(*c);
        let mut needed: SmallVec<[char; 32]> = folded.chars().filter(is_counted).collect();
        if needed.len() > self.longest_word.saturating_mul(widest_letter) {
            return false;
        }

        needed.sort_unstable();
        let lacking = |same: &[char]| {
            let held = self.held.partition_point(|&c| c <= same[0])
                - self.held.partition_point(|&c| c < same[0]);
            same.len().saturating_sub(held)
        };
        needed.chunk_by(|a, b| a == b).map(lacking).sum::<usize>() <= self.blanks * widest_letter
    }
}
