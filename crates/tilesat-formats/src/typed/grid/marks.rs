//! What a typed grid has besides its tiles.

use crate::typed::symbols::Alphabet;

/// What a printed grid has after a tile that moved, and after a new one.
pub(super) const CHANGE_MARKS: [char; 2] = ['*', '+'];

/// What crosswords have in an empty cell, besides the marks that boards have too.
pub(super) const FILLERS: [&str; 16] = [
    "#",
    "*",
    "+",
    "~",
    "=",
    "•",
    "∙",
    "■",
    "□",
    "▪",
    "█",
    "░",
    "⬛",
    "⬜",
    "⬛\u{fe0f}",
    "⬜\u{fe0f}",
];

/// Whether `text` marks an empty cell, as it may unless a tile has that symbol.
pub(super) fn means_empty(text: &str, alphabet: &Alphabet<'_>) -> bool {
    alphabet.means_empty(text) || (FILLERS.contains(&text) && !alphabet.has(text))
}
