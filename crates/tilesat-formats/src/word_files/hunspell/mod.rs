//! Hunspell dictionaries: stems in a `.dic` file, and the rules that inflect them in an `.aff`
//! file.
//!
//! Spell checkers such as the crate `spellbook` say whether a text is a word, but cannot list the
//! words.

mod affix;
mod demand;
mod dictionary;
mod forms;
mod rules;
mod stems;

use encoding_rs::Encoding;

use super::entries::{Entries, EntrySink};
use crate::characters::trimmed;
use crate::compression::{unpack_all, unpacked_name};
use crate::decoding::decode;
use crate::error::InputError;
use crate::source::Source;
pub(crate) use demand::WordDemand;
pub(crate) use dictionary::{Dictionary, Sample};
use stems::stems;

/// How many lines of a file show whether it is a `.dic`.
const LINES_TO_JUDGE_BY: usize = 1000;

/// The text of the `.aff` file of the dictionary `name`, and the encoding of both if it is `given`
/// or declared.
pub(super) fn affix_source(
    name: &str,
    bytes: Vec<u8>,
    given: Option<&'static Encoding>,
) -> Result<(Source, Option<&'static Encoding>), InputError> {
    let name = format!("{}.aff", unpacked_name(name).trim_end_matches(".dic"));
    let failed = |message: String| InputError::new(&name, message);
    let bytes = unpack_all(bytes).map_err(failed)?;
    let encoding = match given {
        Some(encoding) => Some(encoding),
        None => declared_encoding(&bytes).map_err(failed)?,
    };

    let text = match encoding {
        // Comments are often in another encoding.
        Some(encoding) => {
            let (text, _encoding, _has_errors) = encoding.decode(&bytes);
            text.into_owned()
        }
        None => decode(bytes, None).map_err(failed)?.text,
    };
    Ok((Source::new(&name, text).with_line_feeds(), encoding))
}

/// The encoding that the `SET` line of an `.aff` file names, if it has one.
fn declared_encoding(bytes: &[u8]) -> Result<Option<&'static Encoding>, String> {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.split(['\n', '\r']).map(trimmed);
    let Some(label) = lines.find_map(|line| line.strip_prefix("SET")?.split_whitespace().next())
    else {
        return Ok(None);
    };

    let standard = label
        .trim_start_matches("microsoft-")
        .replace("TIS620-2533", "tis-620");
    match Encoding::for_label(standard.as_bytes()) {
        Some(encoding) => Ok(Some(encoding)),
        None => Err(format!(
            "the encoding {label:.40?} is not known; give --dictionary-encoding"
        )),
    }
}

/// Whether a file that came without affixes is a `.dic` all the same.
pub(super) fn is_dictionary(source: &Source) -> bool {
    let has_count = source
        .text
        .lines()
        .next()
        .is_some_and(|line| trimmed(line).parse::<u32>().is_ok());
    let has_name = unpacked_name(&source.name).ends_with(".dic");
    let has_flags = |line: &str| {
        line.split_whitespace()
            .next()
            .is_some_and(|word| word.contains('/') && !word.starts_with('/'))
    };
    let top: Vec<_> = source.text.lines().take(LINES_TO_JUDGE_BY).collect();
    // A plain list may start with a number, and hold `km/h`.
    let flagged = top
        .iter()
        .filter(|line| has_flags(line) && !line.contains(';'))
        .count();

    match (has_count, has_name) {
        (true, true) => true,
        (true, false) | (false, true) => flagged * 10 > top.len(),
        (false, false) => flagged * 2 > top.len(),
    }
}

/// Reads a dictionary that has no `.aff` file.
pub(super) fn read_stems(source: &Source, entries: &mut Entries) {
    log::warn!(
        "{} is a Hunspell dictionary without its .aff file, so only its stems are used",
        source.name
    );
    entries.omissions.doubt(
        "words with affixes are missing; put the .aff file beside the .dic, under the same name",
    );
    for (stem, _flags) in stems(&source.text) {
        entries.add(stem);
    }
}
