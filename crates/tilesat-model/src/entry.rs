//! The words that are given to interlock, and where an answer puts them.

use crate::Cell;

/// A word to interlock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What its tiles spell: `maryann`.
    pub word: String,
    /// How the user wrote it: `Mary-Ann`. No rule depends on this, or on the clue.
    pub written: String,
    /// What a worksheet shows in its place.
    pub clue: Option<String>,
}

impl Entry {
    /// A folded word, with no clue.
    pub fn bare(word: &str) -> Self {
        Self {
            word: word.into(),
            written: word.into(),
            clue: None,
        }
    }
}

/// A word of a crossword, and its place.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct PlacedEntry {
    /// The word, as it was written.
    pub word: String,
    /// Its first cell, counted from the top left of the grid.
    pub cell: Cell,
    /// `across` or `down`.
    pub direction: String,
    /// The number of that cell. The cells where words start are numbered from 1, in reading order.
    pub number: u32,
    /// Its clue.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clue: Option<String>,
}

impl PlacedEntry {
    /// `entry`, lying so.
    #[doc(hidden)]
    pub fn new(entry: &Entry, cell: Cell, direction: &str, number: u32) -> Self {
        Self {
            word: entry.written.clone(),
            cell,
            direction: direction.into(),
            number,
            clue: entry.clue.clone(),
        }
    }
}
