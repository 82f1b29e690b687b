//! Cutting a typed row that has no delimiter into its cells.
//!
//! At each place the cell is the first of these that fits: a whole word that is a symbol of the
//! hand, a text in brackets, the shortest run of letters that is a symbol, and one letter.

use tilesat_model::letters;

use super::marks::{CHANGE_MARKS, means_empty};
use crate::typed::symbols::Alphabet;

/// How many characters on a closing bracket is looked for.
const LONGEST_BRACKETED: usize = 300;
/// Among letters that touch, no symbol of more letters is looked for.
const MOST_JOINED_LETTERS: usize = 4;

/// One cell of a line.
pub(super) struct CellToken<'a> {
    pub column: usize,
    pub text: &'a str,
}

/// What a `*` or a `+` right after a tile is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TrailingMark {
    /// It says that the tile moved or is new.
    Skipped,
    /// It is a cell of its own.
    Cell,
}

/// The cells of `line`. Each cell and each space before it counts as one column.
pub(super) fn cut<'a>(
    line: &'a str,
    trailing_mark: TrailingMark,
    alphabet: &Alphabet<'_>,
) -> Vec<CellToken<'a>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    let mut column = 0;
    let mut starts_a_word = true;

    while let Some(letter) = letters(rest).next() {
        let whole_word = if starts_a_word {
            known_word_length(rest, alphabet)
        } else {
            None
        };
        let length = whole_word
            .or_else(|| bracketed_length(letter, rest))
            .or_else(|| shortest_symbol_length(rest, alphabet))
            .unwrap_or(letter.len());
        let (text, after) = rest.split_at(length);
        rest = after;

        let is_space = letter.trim().is_empty();
        if !is_space {
            tokens.push(CellToken { column, text });
            if trailing_mark == TrailingMark::Skipped && !means_empty(text, alphabet) {
                rest = rest.strip_prefix(CHANGE_MARKS).unwrap_or(rest);
            }
        }

        column += 1;
        starts_a_word = is_space;
    }
    tokens
}

/// The length of the first word of `text` without its marks, if that is a symbol of the hand.
fn known_word_length(text: &str, alphabet: &Alphabet<'_>) -> Option<usize> {
    let word = text.split(' ').next()?.trim_end_matches(CHANGE_MARKS);
    alphabet.has(word).then_some(word.len())
}

/// The length of the `[qu]` or `(e)` at the start of `text`, whose first letter is `opener`.
fn bracketed_length(opener: &str, text: &str) -> Option<usize> {
    let closer = match opener {
        "[" => ']',
        "(" => ')',
        _ => return None,
    };

    // The first character inside may itself be a closing bracket, as in `[]]`.
    let mut candidates = text.char_indices().take(LONGEST_BRACKETED).skip(2);
    let (offset, _) = candidates.find(|&(_, c)| c == closer)?;
    Some(offset + closer.len_utf8())
}

/// The length of the first few letters that make a tile of the hand, such as the `qu` of `quit`.
fn shortest_symbol_length(text: &str, alphabet: &Alphabet<'_>) -> Option<usize> {
    if text.starts_with([' ', '.']) {
        return None;
    }

    let mut length = 0;
    for letter in letters(text).take(MOST_JOINED_LETTERS) {
        length += letter.len();
        if alphabet.has(&text[..length]) {
            return Some(length);
        }
    }
    None
}
