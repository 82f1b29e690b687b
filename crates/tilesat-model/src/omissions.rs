//! What a file holds that did not become a word, and what was assumed in reading it.

use std::collections::BTreeMap;

/// Why an entry was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// It has an apostrophe.
    Apostrophe,
    /// It has capitals, in a list that is mostly lower-case.
    Capitalised,
    /// It has punctuation, or is a number.
    Punctuation,
    /// It has several words.
    Phrase,
    /// It has several words, and nothing shows whether they are a phrase, a definition or so many
    /// entries.
    Unsettled,
    /// It was taken for the definition of a word.
    Definition,
    /// It stands in a column of a table, but not in that of the words.
    OtherColumn,
    /// It was taken for a title or a header.
    Title,
    /// It stands in a comment.
    Comment,
    /// A Hunspell dictionary says that it is no word by itself.
    Barred,
}

impl Reason {
    /// Whether each word of such an entry might have been meant as an entry.
    pub fn may_hide_words(self) -> bool {
        matches!(self, Self::Unsettled | Self::Definition | Self::Title)
    }
}

/// The part of a file that is not in its list.
#[derive(Clone, Debug, Default)]
pub struct Omissions {
    /// What messages call the file.
    pub file: String,
    /// The entries as they were written, one a line.
    dropped: BTreeMap<Reason, String>,
    /// Ways in which any word might be missing.
    pub doubts: Vec<String>,
}

impl Omissions {
    /// None yet, of the file that messages call `file`.
    pub fn of_file(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            ..Self::default()
        }
    }

    /// Records a dropped entry, unless it has no letter or digit.
    pub fn add(&mut self, reason: Reason, entry: &str) {
        if entry.contains(char::is_alphanumeric) {
            let entries = self.dropped.entry(reason).or_default();
            entries.push_str(entry);
            entries.push('\n');
        }
    }

    /// Records a way in which any word might be missing.
    pub fn doubt(&mut self, doubt: impl Into<String>) {
        self.doubts.push(doubt.into());
    }

    /// For each reason, the entries that were dropped, with a line feed after each.
    pub fn dropped(&self) -> impl Iterator<Item = (Reason, &str)> {
        self.dropped
            .iter()
            .map(|(&reason, entries)| (reason, entries.as_str()))
    }
}
