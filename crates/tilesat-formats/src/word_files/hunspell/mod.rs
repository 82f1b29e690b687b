//! Hunspell dictionaries: stems in a `.dic` file, and the rules that inflect them in an `.aff` file.
//!
//! Spell checkers such as the crate `spellbook` say whether a text is a word, but cannot list the words.

mod affix;
mod demand;
mod dictionary;
mod forms;
mod rules;

use encoding_rs::Encoding;

use super::cells::{is_number, trimmed};
use super::entries::{Entries, EntrySink};
use crate::compression::unpacked_name;
use crate::decoding::{declared_text, guess_encoding, unzip};
use crate::{InputError, Source};
pub(crate) use demand::Demand;
pub(crate) use dictionary::{Dictionary, Sample};

/// The text of the `.aff` file of the dictionary `name`, and the encoding of both if it is `given` or declared.
pub(super) fn affix_source(
    name: &str,
    bytes: Vec<u8>,
    given: Option<&'static Encoding>,
) -> Result<(Source, Option<&'static Encoding>), InputError> {
    let name = format!("{}.aff", unpacked_name(name).trim_end_matches(".dic"));
    let failed = |message: String| InputError::new(&name, message);
    let bytes = unzip(bytes).map_err(failed)?;
    let encoding = match given {
        Some(encoding) => Some(encoding),
        None => declared_encoding(&bytes).map_err(failed)?,
    };

    let text = match encoding {
        // Comments are often in another encoding.
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => declared_text(bytes, None)
            .map_err(failed)?
            .unwrap_or_else(|bytes| guess_encoding(&bytes).decode(&bytes).0.into_owned()),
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
    let top: Vec<_> = source.text.lines().take(1000).collect();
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

/// Each line's stem and flags.
fn stems(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut lines = text
        .lines()
        .filter(|line| !line.starts_with(['\t', '#', '/']))
        .map(trimmed)
        .filter(|line| !line.is_empty())
        .peekable();

    // The first line counts the others.
    lines.next_if(|line| line.split_whitespace().next().is_some_and(is_number));
    lines.map(stem_and_flags)
}

fn stem_and_flags(line: &str) -> (&str, &str) {
    // A tab or a field such as ` po:noun` ends the entry, which may itself hold spaces.
    let starts_field = |at: usize| line.as_bytes().get(at + 3) == Some(&b':');
    let end = line
        .match_indices([' ', '\t'])
        .find(|&(at, gap)| gap == "\t" || starts_field(at));
    let entry = end.map_or(line, |(at, _)| &line[..at]);

    let slash = entry
        .match_indices('/')
        .find(|&(at, _)| !entry[..at].ends_with('\\'));
    let Some((at, _)) = slash else {
        return (entry.trim_end(), "");
    };
    let flags = entry[at + 1..].split_ascii_whitespace().next();
    (entry[..at].trim_end(), flags.unwrap_or(""))
}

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
