//! The fast path: a list of nothing but a to z is indexed where it lies.

use tilesat_model::WordList;

/// The list, or the text back if it is not plain.
pub(super) fn read(mut text: String) -> Result<WordList, String> {
    let crlf = text
        .split_once('\n')
        .is_some_and(|(line, _)| line.ends_with('\r'));
    let line_end = if crlf { "\r\n" } else { "\n" };
    if !text.ends_with('\n') {
        text.push_str(line_end);
    }

    let is_upper = text.as_bytes()[0].is_ascii_uppercase();
    let first_letter = if is_upper { b'A' } else { b'a' };
    if !is_plain(text.as_bytes(), first_letter, line_end.as_bytes()[0]) {
        return Err(text);
    }

    if is_upper {
        text.make_ascii_lowercase();
    }
    Ok(WordList::from_lines(text, crlf))
}

/// Whether every line is made of the 26 letters from `first_letter`, and the byte `word_end` follows each word.
#[allow(
    clippy::needless_bitwise_bool,
    reason = "without branches, the compiler vectorises"
)]
fn is_plain(bytes: &[u8], first_letter: u8, word_end: u8) -> bool {
    let is_letter = |byte: u8| byte.wrapping_sub(first_letter) < 26;
    let may_follow = |before: u8, byte: u8| {
        let goes_on = is_letter(byte) & (before != b'\r');
        let ends_word = is_letter(before) & (byte == word_end);
        let ends_line = (before == b'\r') & (byte == b'\n');
        goes_on | ends_word | ends_line
    };

    // No early exit within a chunk, so that the compiler vectorises.
    let chunk_is_plain = |(before, chunk): (&[u8], &[u8])| {
        before
            .iter()
            .zip(chunk)
            .fold(true, |plain, (&before, &byte)| {
                plain & may_follow(before, byte)
            })
    };
    is_letter(bytes[0])
        && bytes
            .chunks(4096)
            .zip(bytes[1..].chunks(4096))
            .all(chunk_is_plain)
}
