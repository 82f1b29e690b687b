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
    let ascii = String::from_utf8_lossy(&bytes);
    let label = ascii
        .split(['\n', '\r'])
        .find_map(|line| trimmed(line).strip_prefix("SET")?.split_whitespace().next());
    let named = |label: &str| {
        let known = Encoding::for_label(
            label
                .trim_start_matches("microsoft-")
                .replace("TIS620-2533", "tis-620")
                .as_bytes(),
        );
        known.ok_or_else(|| {
            failed(format!(
                "the encoding {label:.40?} is not known; give --dictionary-encoding"
            ))
        })
    };
    let encoding = given.map(Ok).or_else(|| label.map(named)).transpose()?;
    let text = match encoding {
        // Comments are often in another encoding.
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => declared_text(bytes, None)
            .map_err(failed)?
            .unwrap_or_else(|bytes| guess_encoding(&bytes).decode(&bytes).0.into_owned()),
    };
    Ok((Source::new(&name, text).with_line_feeds(), encoding))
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
    (has_count && has_name) || flagged * if has_count || has_name { 10 } else { 2 } > top.len()
}

/// Each line's stem and flags.
fn stems(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text
        .lines()
        .filter(|line| !line.starts_with(['\t', '#', '/']))
        .map(trimmed);
    let lines = lines.filter(|line| !line.is_empty()).enumerate();
    lines
        .filter(|&(index, line)| {
            index > 0 || !line.split_whitespace().next().is_some_and(is_number)
        })
        .map(|(_, line)| {
            // A tab or a field such as ` po:noun` ends the entry, which may itself hold spaces.
            let field = line
                .match_indices(' ')
                .find(|(at, _)| line.as_bytes().get(at + 3) == Some(&b':'));
            let entry = line[..field.map_or(line.len(), |field| field.0)]
                .split('\t')
                .next()
                .unwrap_or(line);
            let slash = entry
                .match_indices('/')
                .find(|(at, _)| !entry[..*at].ends_with('\\'));
            let (stem, flags) =
                slash.map_or((entry, ""), |(at, _)| (&entry[..at], &entry[at + 1..]));
            (
                stem.trim_end(),
                flags.split_ascii_whitespace().next().unwrap_or(""),
            )
        })
}

pub(super) fn read_stems(source: &Source, entries: &mut Entries) {
    log::warn!(
        "{} is a Hunspell dictionary without its .aff file, so only its stems are used",
        source.name
    );
    entries.omissions.doubt(
        "words with affixes are missing; put the .aff file beside the .dic, under the same name",
    );
    stems(&source.text).for_each(|(stem, _)| entries.add(stem));
}
