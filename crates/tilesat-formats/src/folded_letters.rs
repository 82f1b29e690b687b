//! Folding is slow, and a list may have millions of words. Latin, Greek and Cyrillic letters fold the same in any
//! company, so each is folded once.

use std::cell::OnceCell;

use tilesat_model::Folding;

use unicode_normalization::char::is_combining_mark;

/// A [`Folding`] that remembers letters.
pub(crate) struct FoldedLetters {
    folding: Folding,
    by_code: Vec<OnceCell<Option<String>>>,
}

impl FoldedLetters {
    pub fn new(folding: Folding) -> Self {
        Self {
            folding,
            by_code: vec![OnceCell::new(); 'ӿ' as usize + 1],
        }
    }

    /// `None` for an accent, or a letter of another script.
    pub fn letter(&self, letter: char) -> Option<&str> {
        let fold = || (!is_combining_mark(letter)).then(|| self.folding.apply(&letter.to_string()));
        self.by_code
            .get(letter as usize)?
            .get_or_init(fold)
            .as_deref()
    }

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
            for word in
                ('!'..='ԯ').flat_map(|letter| [format!("I{letter}Σ"), format!("{letter}{letter}é")])
            {
                assert_eq!(folder.apply(&word), folding.apply(&word));
            }
        }
    }
}
