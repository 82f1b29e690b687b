//! The fast path: a list of nothing but a to z is indexed where it lies.

use tilesat_model::{LineEnd, WordList};

const LETTER_COUNT: u8 = 26;
/// The test has no early exit within this many bytes, so that the compiler vectorises.
const CHUNK_BYTES: usize = 4096;

/// The list, or the text back if it is not plain.
pub(super) fn read(mut text: String) -> Result<WordList, String> {
    let line_end = match text.split_once('\n') {
        Some((first_line, _)) if first_line.ends_with('\r') => LineEnd::CarriageReturnAndLineFeed,
        _ => LineEnd::LineFeed,
    };
    if !text.ends_with('\n') {
        text.push_str(line_end.as_str());
    }

    let is_upper = text.as_bytes()[0].is_ascii_uppercase();
    let first_letter = if is_upper { b'A' } else { b'a' };
    let word_end = line_end.as_str().as_bytes()[0];
    if !is_plain(text.as_bytes(), first_letter, word_end) {
        return Err(text);
    }

    if is_upper {
        text.make_ascii_lowercase();
    }
    Ok(WordList::from_lines(text, line_end))
}

/// Whether every line is made of the 26 letters from `first_letter`, and the byte `word_end`
/// follows each word.
#[allow(
    clippy::needless_bitwise_bool,
    reason = "without branches, the compiler vectorises"
)]
fn is_plain(bytes: &[u8], first_letter: u8, word_end: u8) -> bool {
    let is_letter = |byte: u8| byte.wrapping_sub(first_letter) < LETTER_COUNT;
    let may_follow = |before: u8, byte: u8| {
        let goes_on = is_letter(byte) & (before != b'\r');
        let ends_word = is_letter(before) & (byte == word_end);
        let ends_line = (before == b'\r') & (byte == b'\n');
        goes_on | ends_word | ends_line
    };

    if !is_letter(bytes[0]) {
        return false;
    }

    // Each byte is paired with the one before it.
    for (earlier, later) in bytes
        .chunks(CHUNK_BYTES)
        .zip(bytes[1..].chunks(CHUNK_BYTES))
    {
        let mut is_chunk_plain = true;
        for (&before, &byte) in earlier.iter().zip(later) {
            is_chunk_plain &= may_follow(before, byte);
        }
        if !is_chunk_plain {
            return false;
        }
    }
    true
}
