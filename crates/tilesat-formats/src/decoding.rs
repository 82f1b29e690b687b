//! From bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::compression::{is_packed, unpacked};
use crate::source::read_within_limit;

pub(crate) fn unzip(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    if !is_packed(&bytes) {
        return Ok(bytes);
    }
    let unpacked = unpacked(bytes.as_slice()).and_then(|input| read_within_limit(input, 0));
    unpacked.map_err(|error| format!("cannot unpack this gzip or xz file: {error}"))
}

/// The text in the encoding of its byte order mark, or else the `given` one, or else Unicode. If it is none of these,
/// the bytes come back, for [`guess_encoding`].
pub(crate) fn declared_text(
    bytes: Vec<u8>,
    given: Option<&'static Encoding>,
) -> Result<Result<String, Vec<u8>>, String> {
    let (marked, mark_length) = Encoding::for_bom(&bytes).unzip();
    let text = match marked.or(given).or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => Ok(decode_strictly(
            &bytes[mark_length.unwrap_or(0)..],
            encoding,
        )?),
        None => String::from_utf8(bytes).map_err(|error| error.into_bytes()),
    };

    let content = text.as_ref().map_or_else(Vec::as_slice, String::as_bytes);
    if memchr::memchr(0, content).is_some() {
        return Err("this is not a text file; save it as plain text in UTF-8".into());
    }
    Ok(text)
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

/// The likeliest encoding of a text that is not Unicode.
pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and ASCII tells it nothing.
    let lines = bytes
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| !line.is_ascii());
    for line in lines.step_by(bytes.len() / 200_000 + 1) {
        detector.feed(line, false);
    }
    detector.guess(None, Utf8Detection::Deny)
}

/// Whether a file that starts with these bytes cannot be cut into lines at its line feeds.
pub(crate) fn needs_decoding(start: &[u8]) -> bool {
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    let encoding = marked.or_else(|| unmarked_utf16(start));
    let is_utf16 = encoding.is_some_and(|encoding| encoding != UTF_8);
    let has_bare_returns = start.trim_ascii_end().contains(&b'\r') && !start.contains(&b'\n');
    is_packed(start) || is_utf16 || has_bare_returns
}

/// No detector knows UTF-16 without its mark. It shows in the zero bytes of its ASCII characters and line ends.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side: usize| {
        bytes
            .iter()
            .take(256)
            .skip(side)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    match (zeros(0), zeros(1)) {
        (0, 2..) => Some(UTF_16LE),
        (2.., 0) => Some(UTF_16BE),
        _ => None,
    }
}
