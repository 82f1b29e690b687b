//! From bytes to text.
//!
//! The encoding is the first of these that is known: that of a byte order mark, the one that the
//! user gives, UTF-16 by its zero bytes, UTF-8 if the bytes are valid, and a detector's guess.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::compression::{is_packed, unpack_all};

/// The detector is slow, so it sees about this many bytes of a long text.
const BYTES_FOR_A_GUESS: usize = 200_000;
/// UTF-16 with no byte order mark is known by this many bytes at the start.
const BYTES_FOR_UTF16: usize = 256;

/// The text of a file.
pub(crate) struct DecodedText {
    pub text: String,
    /// The encoding, if it had to be guessed.
    pub guess: Option<&'static Encoding>,
}

/// Unpacks and decodes the bytes of a file. Those with no byte order mark are in the `given`
/// encoding, if there is one.
pub(crate) fn decode(
    bytes: Vec<u8>,
    given: Option<&'static Encoding>,
) -> Result<DecodedText, String> {
    let bytes = unpack_all(bytes)?;
    let declared = match Encoding::for_bom(&bytes) {
        Some((marked, mark_length)) => Some((marked, &bytes[mark_length..])),
        None => given
            .or_else(|| unmarked_utf16(&bytes))
            .map(|encoding| (encoding, &bytes[..])),
    };

    if let Some((encoding, content)) = declared {
        let text = decode_strictly(content, encoding)?;
        refuse_binary(text.as_bytes())?;
        return Ok(DecodedText { text, guess: None });
    }

    refuse_binary(&bytes)?;
    match String::from_utf8(bytes) {
        Ok(text) => Ok(DecodedText { text, guess: None }),
        Err(error) => Ok(decode_by_guess(error.as_bytes())),
    }
}

fn refuse_binary(content: &[u8]) -> Result<(), String> {
    if memchr::memchr(0, content).is_some() {
        return Err("this is not a text file; save it as plain text in UTF-8".into());
    }
    Ok(())
}

/// Fails at the first line that is not in this encoding.
fn decode_strictly(bytes: &[u8], encoding: &'static Encoding) -> Result<String, String> {
    let (text, has_errors) = encoding.decode_without_bom_handling(bytes);
    if !has_errors {
        return Ok(text.into_owned());
    }

    let good_lines = text
        .lines()
        .take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
    Err(format!(
        "line {} is not {}; save the file again as UTF-8",
        good_lines.count() + 1,
        encoding.name()
    ))
}

/// Decodes a text that is not Unicode, in its likeliest encoding.
fn decode_by_guess(bytes: &[u8]) -> DecodedText {
    // ASCII tells the detector nothing.
    let lines = bytes
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| !line.is_ascii());

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let is_last = false;
    for line in lines.step_by(bytes.len() / BYTES_FOR_A_GUESS + 1) {
        detector.feed(line, is_last);
    }

    let guess = detector.guess(None, Utf8Detection::Deny);
    let (text, _has_errors) = guess.decode_without_bom_handling(bytes);
    DecodedText {
        text: text.into_owned(),
        guess: Some(guess),
    }
}

/// Whether a file that starts with these bytes cannot be cut into lines at its line feeds.
pub(crate) fn needs_decoding(start: &[u8]) -> bool {
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    let encoding = marked.or_else(|| unmarked_utf16(start));
    let is_utf16 = encoding.is_some_and(|encoding| encoding != UTF_8);
    let has_bare_returns = start.trim_ascii_end().contains(&b'\r') && !start.contains(&b'\n');
    is_packed(start) || is_utf16 || has_bare_returns
}

/// No detector knows UTF-16 without its mark. It shows in the zero bytes of its ASCII characters
/// and line ends, which are all at even offsets or all at odd ones.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(BYTES_FOR_UTF16)];
    let zeros_from = |first: usize| {
        let every_other = start.iter().skip(first).step_by(2);
        every_other.filter(|&&byte| byte == 0).count()
    };

    match (zeros_from(0), zeros_from(1)) {
        (0, 2..) => Some(UTF_16LE),
        (2.., 0) => Some(UTF_16BE),
        _ => None,
    }
}
