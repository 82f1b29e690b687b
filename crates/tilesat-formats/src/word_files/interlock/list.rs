//! The entries of a list to interlock, and the notes on how they were found.

use tilesat_model::Reason;

use crate::error::excerpt;
use crate::word_files::cells::unquoted;
use crate::word_files::entries::EntrySink;

/// What was read from a list of words to interlock.
#[derive(Default)]
pub(crate) struct InterlockList {
    /// The entries as they were written.
    pub entries: Vec<String>,
    /// What the user must be told about the reading, whatever the verdict.
    pub notes: Vec<String>,
    /// Cells and lines that were passed over, and might have been entries.
    pub(super) omitted: Vec<String>,
}

impl EntrySink for InterlockList {
    fn add(&mut self, entry: &str) {
        let entry = unquoted(entry);
        if !entry.is_empty() {
            self.entries.push(entry.to_owned());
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
