//! Telling the user what was read from a file of words, and what was dropped.

use tilesat_model::limits::{self, MAX_WORDS};
use tilesat_model::{Omissions, Reason, WordList, count_lines};

use crate::error::InputError;

/// How messages speak of the entries that were dropped for one reason.
pub(crate) struct ReasonWording {
    /// Words to follow "entries".
    pub kind: &'static str,
    /// The way to bring them back.
    pub remedy: &'static str,
}

impl ReasonWording {
    pub fn of(reason: Reason) -> Self {
        let kind = match reason {
            Reason::Apostrophe => "with apostrophes",
            Reason::Capitalised => "with capitals (names and abbreviations)",
            Reason::Punctuation => "with punctuation, or numbers",
            Reason::Phrase => "of several words",
            Reason::Unsettled => "taken for phrases",
            Reason::Definition => "taken for definitions",
            Reason::OtherColumn => "in other columns",
            Reason::Title => "taken for a title or a header",
            Reason::Comment => "in comments",
            Reason::Barred => "that the .aff file bars as words",
        };

        let remedy = match reason {
            Reason::Capitalised => "--keep-capitalised keeps them",
            Reason::Unsettled => {
                "--dictionary-layout definitions reads the first word of each line, and \
                 --dictionary-layout words all"
            }
            Reason::Definition => "--dictionary-layout words reads every word of a line",
            Reason::OtherColumn => {
                "--dictionary-column picks a column, and --dictionary-layout words reads all"
            }
            Reason::Apostrophe
            | Reason::Punctuation
            | Reason::Phrase
            | Reason::Title
            | Reason::Comment
            | Reason::Barred => "--allow adds a word",
        };
        Self { kind, remedy }
    }
}

/// Refuses a list that is empty or too long, and logs what was read.
pub(super) fn checked(name: &str, list: WordList) -> Result<WordList, InputError> {
    let failed = |message: String| InputError::new(name, message);
    limits::at_most(list.len(), MAX_WORDS, "words").map_err(failed)?;

    if list.is_empty() {
        let mut parts = vec!["it holds no words; expected one word a line".to_owned()];
        parts.extend(summary(list.omissions()));
        return Err(failed(parts.join("; ")));
    }

    for line in summary(list.omissions()) {
        log::info!("{name}: {line}");
    }
    log::info!("{name}: {} words", list.len());
    Ok(list)
}

/// A line for each reason for which entries were dropped.
fn summary(omissions: &Omissions) -> impl Iterator<Item = String> {
    omissions.dropped().map(|(reason, entries)| {
        let count = count_lines(entries);
        let noun = if count == 1 { "entry" } else { "entries" };
        format!("dropped {count} {noun} {}", ReasonWording::of(reason).kind)
    })
}
