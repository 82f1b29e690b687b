//! The entries of a list to interlock, and the notes on how they were found.

use tilesat_model::Reason;

use crate::error::excerpt;
use crate::word_files::cells::unquoted;
use crate::word_files::entries::EntrySink;

/// A word as it was written, and its clue.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListedEntry {
    pub word: String,
    pub clue: Option<String>,
}

/// What was read from a list of words to interlock.
#[derive(Default)]
pub(crate) struct InterlockList {
    /// The entries as they were written.
    pub(super) entries: Vec<String>,
    /// One for each entry. It may be empty.
    clues: Vec<String>,
    /// What the user must be told about the reading, whatever the verdict.
    pub notes: Vec<String>,
    /// Cells and lines that were passed over, and might have been entries.
    pub(super) omitted: Vec<String>,
}

impl InterlockList {
    pub fn into_entries(self) -> Vec<ListedEntry> {
        let pairs = self.entries.into_iter().zip(self.clues);
        pairs
            .map(|(word, clue)| ListedEntry {
                word,
                clue: Some(clue),
            })
            .collect()
    }
}

impl EntrySink for InterlockList {
    fn add(&mut self, entry: &str) {
        self.add_with_clue(entry, "");
    }

    fn add_with_clue(&mut self, entry: &str, clue: &str) {
        let entry = unquoted(entry);
        if !entry.is_empty() {
            self.entries.push(entry.to_owned());
            self.clues
                .push(clue.split_whitespace().collect::<Vec<_>>().join(" "));
        }
    }

    fn omit(&mut self, _: Reason, entry: &str) {
        self.omitted.push(entry.to_owned());
    }
}

/// The first few of `texts`, for a message.
pub(super) fn examples(texts: &[String]) -> String {
    const SHOWN: usize = 3;

    let shown: Vec<String> = texts.iter().take(SHOWN).map(|text| excerpt(text)).collect();
    match texts.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
