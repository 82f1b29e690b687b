//! The entries of a file, whatever its layout, and which of them are words.

use tilesat_model::{Folding, Omissions, Reason, Word, WordList, letters};

use super::cells::{LetterCase, is_number, is_phrase, sample, unquoted};
use super::options::ListOptions;
use crate::folded_letters::FoldedLetters;
use crate::typed;

/// Takes what a reader finds in a file.
pub(super) trait EntrySink {
    /// Takes one entry.
    fn add(&mut self, entry: &str);

    /// Takes one entry, and the text beside it that may be its clue.
    fn add_with_clue(&mut self, entry: &str, _clue: &str) {
        self.add(entry);
    }

    /// Takes something that was passed over, and might have been an entry.
    fn omit(&mut self, reason: Reason, entry: &str);
}

/// How most entries of a list are written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    usual_case: LetterCase,
    folding: Folding,
}

/// The entries of a word list, as they were written.
#[derive(Clone)]
pub(super) struct Entries {
    /// One a line.
    text: String,
    count: usize,
    pub omissions: Omissions,
}

impl Entries {
    pub fn new(file: &str) -> Self {
        Self {
            text: String::new(),
            count: 0,
            omissions: Omissions::of_file(file),
        }
    }

    /// The style of these entries.
    pub fn style(&self, options: &ListOptions) -> Style {
        let sample = sample(self.text.lines(), self.count);
        Style {
            usual_case: LetterCase::usual(sample.iter().copied()),
            folding: options.folding_for(sample),
        }
    }

    /// The entries that are words in a list of this `style`.
    pub fn into_list(self, style: Style, options: &ListOptions) -> WordList {
        let Self {
            text,
            mut omissions,
            ..
        } = self;

        // The last row of a spreadsheet.
        let mut text = text.as_str();
        if style.usual_case == LetterCase::Upper
            && let Some(above) = text.strip_suffix("\nTotal\n")
        {
            omissions.add(Reason::Title, "Total");
            text = above;
        }

        let mut list = WordList::default().with_folding(style.folding);
        let folder = FoldedLetters::new(style.folding);
        for entry in text.lines() {
            if entry.bytes().all(|byte| byte.is_ascii_lowercase()) {
                list.push_text(entry);
                continue;
            }

            let symbols = bracketed_symbols(entry);
            let joined = symbols.as_ref().map(|symbols| symbols.concat());
            let spelling = joined.as_deref().unwrap_or(entry);
            if let Some(reason) = flaw(spelling, style.usual_case, options) {
                omissions.add(reason, entry);
            } else if let Some(symbols) = symbols {
                list.push(&Word::Symbols(symbols));
            } else {
                list.push_text(&folder.apply(entry));
            }
        }
        list.with_omissions(omissions)
    }
}

impl EntrySink for Entries {
    /// A phrase is no word, and neither is any part of it.
    fn add(&mut self, entry: &str) {
        let entry = unquoted(entry);
        if is_phrase(entry) {
            self.omit(Reason::Phrase, entry);
        } else if !entry.is_empty() {
            self.text.extend([entry, "\n"]);
            self.count += 1;
        }
    }

    fn omit(&mut self, reason: Reason, entry: &str) {
        self.omissions.add(reason, entry);
    }
}

/// The tiles of an entry such as `[ch]al`.
fn bracketed_symbols(entry: &str) -> Option<Vec<String>> {
    if !entry.contains('[') {
        return None;
    }

    let symbols = typed::tiles(entry).ok()?;
    let has_long_symbol = symbols.iter().any(|symbol| letters(symbol).count() > 1);
    (symbols.len() > 1 && has_long_symbol).then_some(symbols)
}

/// Why an entry cannot be played, in a list whose entries are mostly in the `usual` case.
fn flaw(entry: &str, usual: LetterCase, options: &ListOptions) -> Option<Reason> {
    let case = LetterCase::of(entry);
    let is_marked = entry.contains(|c: char| c.is_ascii_punctuation())
        || (case == LetterCase::Uncased && is_number(entry));
    if case != LetterCase::Uncased && entry.contains(['\'', '’']) {
        Some(Reason::Apostrophe)
    } else if entry.contains(char::is_control) || (usual != LetterCase::Uncased && is_marked) {
        Some(Reason::Punctuation)
    } else if usual == LetterCase::Lower
        && matches!(case, LetterCase::Mixed | LetterCase::Upper)
        && !options.keep_capitalised
    {
        Some(Reason::Capitalised)
    } else {
        None
    }
}
