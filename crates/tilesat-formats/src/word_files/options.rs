//! What the user may say about how to read a file of words.

use encoding_rs::Encoding;
use tilesat_model::Folding;

/// How to read a word list. The default works it out from the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListOptions {
    /// See [`Folding::ignore_accents`].
    pub ignore_accents: bool,
    /// See [`Folding::dotless_i`]. By default, whether the words look Turkish.
    pub dotless_i: Option<bool>,
    /// Whether the capitalised entries of a mostly lower-case list are words.
    pub keep_capitalised: bool,
    /// What a line holds.
    pub layout: Option<Layout>,
    /// The column of a table that holds the words: its name, or its number from 1.
    pub column: Option<String>,
    /// The encoding of a file that has no byte order mark.
    pub encoding: Option<&'static Encoding>,
}

/// What a line of a word list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// One entry, which may be a phrase.
    Entries,
    /// A word, and then anything.
    Definitions,
    /// Any number of words.
    Words,
}

impl ListOptions {
    /// The folding of a list that is known not to look Turkish.
    pub(crate) fn folding(&self) -> Folding {
        self.folding_for([])
    }

    /// The folding of a list that has these words.
    pub(crate) fn folding_for<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Folding {
        Folding {
            case_sensitive: false,
            dotless_i: self
                .dotless_i
                .unwrap_or_else(|| Folding::looks_turkish(words)),
            ignore_accents: self.ignore_accents,
        }
    }
}
