//! The entries of a file, whatever its layout, and which of them are words.

use tilesat_model::{Folding, Omissions, Reason, Word, WordList};

use super::ListOptions;
use super::cells::{Case, is_number, is_phrase, sample, unquoted};
use crate::folded_letters::FoldedLetters;
use crate::typed;

/// Entries as they were written.
pub(super) struct Entries {
    /// One a line.
    text: String,
    count: usize,
    pub omissions: Omissions,
}

impl Entries {
    pub fn new(file: &str) -> Self {
        let mut omissions = Omissions::default();
        omissions.file = file.to_owned();
        Self {
            text: String::new(),
            count: 0,
            omissions,
        }
    }

    /// Adds one entry. A phrase is no word, and neither is any part of it.
    pub fn add(&mut self, entry: &str) {
        match unquoted(entry) {
            "" => {}
            entry if is_phrase(entry) => self.omit(Reason::Phrase, entry),
            entry => {
                self.text.extend([entry, "\n"]);
                self.count += 1;
            }
        }
    }

    pub fn omit(&mut self, reason: Reason, entry: &str) {
        self.omissions.add(reason, entry);
    }

    pub fn into_list(self, options: &ListOptions) -> WordList {
        let Self {
            mut text,
            count,
            mut omissions,
        } = self;
        let sample = sample(text.lines(), count);
        let usual = Case::usual(sample.iter().copied());
        let folding = options.folding(Folding::looks_turkish(sample));
        // The last row of a spreadsheet.
        if usual == Case::Upper && text.ends_with("\nTotal\n") {
            omissions.add(Reason::Title, &text.split_off(text.len() - "Total\n".len()));
        }
        let (mut list, folder) = (
            WordList::default().with_folding(folding),
            FoldedLetters::new(folding),
        );
        for entry in text.lines() {
            if entry.bytes().all(|byte| byte.is_ascii_lowercase()) {
                list.push_text(entry);
                continue;
            }
            let symbols = bracketed_symbols(entry);
            let joined = symbols.as_ref().map(|symbols| symbols.concat());
            match (
                flaw(joined.as_deref().unwrap_or(entry), usual, options),
                symbols,
            ) {
                (Some(reason), _) => omissions.add(reason, entry),
                (None, Some(symbols)) => list.push(&Word::Symbols(symbols)),
                (None, None) => list.push_text(&folder.apply(entry)),
            }
        }
        list.with_omissions(omissions)
    }
}

/// The tiles of an entry such as `[ch]al`.
fn bracketed_symbols(entry: &str) -> Option<Vec<String>> {
    let symbols = entry.contains('[').then(|| typed::tiles(entry).ok())??;
    (symbols.len() > 1
        && symbols
            .iter()
            .any(|symbol| tilesat_model::letters(symbol).count() > 1))
    .then_some(symbols)
}

/// Why an entry cannot be played, in a list whose entries are mostly in the `usual` case.
fn flaw(entry: &str, usual: Case, options: &ListOptions) -> Option<Reason> {
    let case = Case::of(entry);
    let is_marked = entry.contains(|c: char| c.is_ascii_punctuation())
        || (case == Case::Uncased && is_number(entry));
    if case != Case::Uncased && entry.contains(['\'', '’']) {
        Some(Reason::Apostrophe)
    } else if entry.contains(char::is_control) || (usual != Case::Uncased && is_marked) {
        Some(Reason::Punctuation)
    } else if usual == Case::Lower
        && matches!(case, Case::Mixed | Case::Upper)
        && !options.keep_capitalised
    {
        Some(Reason::Capitalised)
    } else {
        None
    }
}
