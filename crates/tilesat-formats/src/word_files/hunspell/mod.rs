//! Hunspell dictionaries: stems in a `.dic` file, and the rules that inflect them in an `.aff` file.
//!
//! Spell checkers such as the crate `spellbook` say whether a text is a word, but cannot list the words.

mod affixes;
mod forms;

use std::collections::HashSet;

use encoding_rs::Encoding;

use super::cells::{is_number, trimmed};
use super::entries::Entries;
use crate::decoding::{declared_text, guess_encoding, unzip};
use crate::{InputError, Source};
use affixes::Rules;
use forms::{Inflector, TooMany, has};
use tilesat_model::Reason;
use tilesat_model::limits::{MAX_FILE_BYTES, MAX_WORDS};

/// The text of the `.aff` file of the dictionary `name`, and the encoding of both if it is `given` or declared.
pub(super) fn affix_source(
    name: &str,
    bytes: Vec<u8>,
    given: Option<&'static Encoding>,
) -> Result<(Source, Option<&'static Encoding>), InputError> {
    let name = format!(
        "{}.aff",
        name.trim_end_matches(".gz").trim_end_matches(".dic")
    );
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
    let has_name = source.name.trim_end_matches(".gz").ends_with(".dic");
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

pub(super) fn read(
    source: Source,
    affixes: &Source,
    entries: &mut Entries,
) -> Result<(), InputError> {
    let rules = Rules::parse(affixes)?;
    if rules.has_compounds {
        entries.omissions.doubt(
            "Hunspell also joins its words into compounds, which are not listed; --allow adds one",
        );
    }
    let mut flagged = Vec::new();
    for (stem, flags) in stems(&source.text) {
        let offset = stem.as_ptr().addr() - source.text.as_ptr().addr();
        flagged.push((
            rules.without_ignored(stem),
            rules
                .flags(flags)
                .map_err(|text| source.error_at(offset, text))?,
        ));
    }
    list_forms(&rules, &flagged, entries).map_err(|TooMany| {
        source.error(format_args!(
            "its affixes make more than the limit of {MAX_WORDS} words; use a plain list"
        ))
    })
}

fn list_forms(
    rules: &Rules,
    stems: &[(impl AsRef<str>, Vec<affixes::Flag>)],
    entries: &mut Entries,
) -> Result<(), TooMany> {
    let stems = || {
        stems
            .iter()
            .map(|(stem, flags)| (stem.as_ref(), &flags[..]))
    };
    let (mut words, mut bytes) = (0, 0);
    let mut count = |word: &str| {
        (words, bytes) = (words + 1, bytes + word.len());
        if words > MAX_WORDS || bytes > 2 * MAX_FILE_BYTES {
            Err(TooMany)
        } else {
            Ok(())
        }
    };
    let mut inflector = Inflector::new(rules);
    // A forbidden stem beats any entry. Its forms beat only other affixed forms.
    let (mut forbidden_stems, mut forbidden_forms) = (HashSet::new(), HashSet::new());
    for (stem, flags) in stems().filter(|(_, flags)| has(flags, rules.forbidden)) {
        forbidden_stems.insert(stem);
        inflector.inflect(stem, flags, &mut |word| {
            count(word).map(|()| _ = forbidden_forms.insert(word.to_owned()))
        })?;
    }
    for (stem, flags) in stems() {
        let is_barred = has(flags, rules.forbidden) || has(flags, rules.only_in_compound);
        match is_barred || has(flags, rules.needs_affix) || forbidden_stems.contains(stem) {
            true => entries.omit(Reason::Barred, &rules.as_written(stem)),
            false => entries.add(&rules.as_written(stem)),
        }
        if !is_barred {
            inflector.inflect(stem, flags, &mut |word| {
                if !forbidden_stems.contains(word) && !forbidden_forms.contains(word) {
                    entries.add(&rules.as_written(word));
                }
                count(word)
            })?;
        }
    }
    Ok(())
}
