//! What a file holds that did not become a word, and what was assumed in reading it.

use std::collections::BTreeMap;

/// Why an entry was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "`wording` describes each")]
pub enum Reason {
    Apostrophe,
    Capitalised,
    Punctuation,
    Phrase,
    /// Several words, where nothing shows whether they are a phrase, a definition or so many entries.
    Unsettled,
    Definition,
    OtherColumn,
    Title,
    Comment,
    Barred,
}

impl Reason {
    /// Words to follow "entries", and the way to bring them back.
    pub fn wording(self) -> (&'static str, &'static str) {
        const ALLOW: &str = "--allow adds a word";
        match self {
            Self::Apostrophe => ("with apostrophes", ALLOW),
            Self::Capitalised => (
                "with capitals (names and abbreviations)",
                "--keep-capitalised keeps them",
            ),
            Self::Punctuation => ("with punctuation, or numbers", ALLOW),
            Self::Phrase => ("of several words", ALLOW),
            Self::Unsettled => (
                "taken for phrases",
                "--dictionary-layout definitions reads the first word of each line, and --dictionary-layout words all",
            ),
            Self::Definition => (
                "taken for definitions",
                "--dictionary-layout words reads every word of a line",
            ),
            Self::OtherColumn => (
                "in other columns",
                "--dictionary-column picks a column, and --dictionary-layout words reads all",
            ),
            Self::Title => ("taken for a title or a header", ALLOW),
            Self::Comment => ("in comments", ALLOW),
            Self::Barred => ("that the .aff file bars as words", ALLOW),
        }
    }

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
    /// Records a dropped entry, unless it has no letter or digit.
    pub fn add(&mut self, reason: Reason, entry: &str) {
        if entry.contains(char::is_alphanumeric) {
            self.dropped
                .entry(reason)
                .or_default()
                .extend([entry, "\n"]);
        }
    }

    /// Records a way in which any word might be missing.
    pub fn doubt(&mut self, doubt: impl Into<String>) {
        self.doubts.push(doubt.into());
    }

    /// The dropped entries, by reason.
    pub fn dropped(&self) -> impl Iterator<Item = (Reason, std::str::Lines<'_>)> {
        self.dropped
            .iter()
            .map(|(&reason, entries)| (reason, entries.lines()))
    }

    /// A line for each reason.
    pub fn summary(&self) -> impl Iterator<Item = String> {
        self.dropped.iter().map(|(reason, entries)| {
            let count = crate::index::count_lines(entries);
            let noun = if count == 1 { "entry" } else { "entries" };
            let (kind, _remedy) = reason.wording();
            format!("dropped {count} {noun} {kind}")
        })
    }
}
