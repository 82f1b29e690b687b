//! Folding is slow, and a list may have millions of words. Latin, Greek and Cyrillic letters fold
//! the same in any company, so each is folded once.

use std::cell::OnceCell;

use tilesat_model::Folding;
use unicode_normalization::char::is_combining_mark;

/// The end of Unicode's Cyrillic block, which follows Latin and Greek.
const LAST_REMEMBERED: char = '\u{4ff}';

/// A [`Folding`] that remembers letters.
pub(crate) struct FoldedLetters {
    folding: Folding,
    /// The folded form of each character, by its code point. An accent has none.
    by_code: Vec<OnceCell<Option<String>>>,
}

impl FoldedLetters {
    pub fn new(folding: Folding) -> Self {
        Self {
            folding,
            by_code: vec![OnceCell::new(); LAST_REMEMBERED as usize + 1],
        }
    }

    /// The folded letter. `None` for an accent, or a letter of another script.
    pub fn letter(&self, letter: char) -> Option<&str> {
        let folded = self.by_code.get(letter as usize)?.get_or_init(|| {
            if is_combining_mark(letter) {
                return None;
            }
            Some(self.folding.apply(&letter.to_string()))
        });
        folded.as_deref()
    }

    /// The same as [`Folding::apply`].
    pub fn apply(&self, text: &str) -> String {
        let mut word = String::with_capacity(text.len());
        for letter in text.chars() {
            match self.letter(letter) {
                Some(folded) => word.push_str(folded),
                None => return self.folding.apply(text),
            }
        }
        word
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_by_letter_agrees_with_folding_the_word() {
        for (dotless_i, ignore_accents) in [(false, false), (true, false), (false, true)] {
            let folding = Folding {
                case_sensitive: false,
                dotless_i,
                ignore_accents,
            };
            let folder = FoldedLetters::new(folding);
            for letter in '!'..='ԯ' {
                for word in [format!("I{letter}Σ"), format!("{letter}{letter}é")] {
                    assert_eq!(folder.apply(&word), folding.apply(&word));
                }
            }
        }
    }
}
