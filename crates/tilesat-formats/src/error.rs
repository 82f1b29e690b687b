//! The error for input that cannot be used.

use std::fmt::Display;

/// Input that cannot be used, and where the trouble is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct InputError {
    place: String,
    message: String,
}

impl InputError {
    /// `place` is a file or a flag, with a line and a column if they are known.
    pub fn new(place: impl Display, message: impl Display) -> Self {
        Self {
            place: place.to_string(),
            message: message.to_string(),
        }
    }
}

/// The start of a value, in quotes, and short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const CHARACTERS_SHOWN: usize = 40;

    let shown: String = text.chars().take(CHARACTERS_SHOWN).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{ellipsis}")
}
