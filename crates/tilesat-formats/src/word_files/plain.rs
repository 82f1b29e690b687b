//! The fast path: a list of nothing but a to z is indexed where it lies.

use tilesat_model::WordList;

/// The list, or the text back if it is not plain.
pub(super) fn read(mut text: String) -> Result<WordList, String> {
    let crlf = text
        .split_once('\n')
        .is_some_and(|(line, _)| line.ends_with('\r'));
    if !text.ends_with('\n') {
        text.push_str(if crlf { "\r\n" } else { "\n" });
    }
    let is_upper = text.as_bytes()[0].is_ascii_uppercase();
    if !is_plain(text.as_bytes(), if is_upper { b'A' } else { b'a' }, crlf) {
        return Err(text);
    }
    if is_upper {
        text.make_ascii_lowercase();
    }
    Ok(WordList::from_lines(text, crlf))
}

/// Whether every line is made of the 26 letters from `first`, and all end alike.
fn is_plain(bytes: &[u8], first: u8, crlf: bool) -> bool {
    let is_letter = |byte: u8| byte.wrapping_sub(first) < 26;
    let word_end = if crlf { b'\r' } else { b'\n' };
    let may_follow = |before: u8, byte: u8| {
        let in_word =
            (is_letter(byte) & (before != b'\r')) | (is_letter(before) & (byte == word_end));
        in_word | ((before == b'\r') & (byte == b'\n'))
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
