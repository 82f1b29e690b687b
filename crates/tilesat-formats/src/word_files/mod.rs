//! Word lists as they are found. Nothing here touches the file system.
//!
//! A reader for the file's layout finds its [entries](entries::Entries), and those that tiles can
//! spell become words. Whatever is passed over and might be a word is kept among the
//! [omissions](tilesat_model::Omissions), so that a `no` can own up to it. Where two readings are
//! equally likely, the file is refused with the flag that settles it.

mod body;
mod cells;
mod columns;
mod entries;
mod headwords;
mod hunspell;
mod interlock;
mod json;
mod options;
mod plain;
mod report;
mod tables;
mod text;

use encoding_rs::Encoding;
use tilesat_model::limits::{self, MAX_WORDS};
use tilesat_model::{WordList, count_lines};

use crate::characters::without_colour;
use crate::decoding::{self, DecodedText};
use crate::error::InputError;
use crate::source::Source;
use entries::Entries;
pub(crate) use hunspell::{Dictionary, Sample, WordDemand};
pub(crate) use interlock::{InterlockList, ListedEntry};
pub use options::{Layout, ListOptions};
pub(crate) use report::ReasonWording;
use report::checked;

/// A file of words, as far as it can be read without knowing the hand.
pub(crate) enum WordFile {
    Listed(WordList),
    Hunspell(Dictionary),
}

/// Reads the bytes of a word list that messages call `name`. With the bytes of an `.aff` file in
/// `affixes`, it is a Hunspell dictionary.
pub fn parse_word_list(
    name: &str,
    bytes: Vec<u8>,
    affixes: Option<Vec<u8>>,
    options: &ListOptions,
) -> Result<WordList, InputError> {
    match parse_word_file(name, bytes, affixes, options)? {
        WordFile::Listed(list) => Ok(list),
        WordFile::Hunspell(dictionary) => dictionary.list_all(),
    }
}

/// The same as [`parse_word_list`], but a dictionary's affixes are not yet applied.
pub(crate) fn parse_word_file(
    name: &str,
    bytes: Vec<u8>,
    affixes: Option<Vec<u8>>,
    options: &ListOptions,
) -> Result<WordFile, InputError> {
    let mut entries = Entries::new(name);
    if let Some(affixes) = affixes {
        let (affixes, encoding) = hunspell::affix_source(name, affixes, options.encoding)?;
        let source = plain_source(name, decode(bytes, encoding, &mut entries)?);
        return Dictionary::parse(&source, &affixes, entries, options).map(WordFile::Hunspell);
    }

    let mut text = decode(bytes, options.encoding, &mut entries)?;
    let may_be_plain =
        options.column.is_none() && options.dotless_i != Some(true) && !cells::is_spreadsheet(name);
    if may_be_plain {
        text = match plain::read(text) {
            Ok(list) => {
                let list = list
                    .with_folding(options.folding())
                    .with_omissions(entries.omissions);
                return checked(name, list).map(WordFile::Listed);
            }
            Err(text) => text,
        };
    }

    read_layout(&plain_source(name, text), options, &mut entries)?;
    let style = entries.style(options);
    checked(name, entries.into_list(style, options)).map(WordFile::Listed)
}

/// The text of a file. If its encoding had to be guessed, that becomes a doubt about the `entries`.
fn decode(
    bytes: Vec<u8>,
    encoding: Option<&'static Encoding>,
    entries: &mut Entries,
) -> Result<String, InputError> {
    let name = entries.omissions.file.clone();
    let failed = |message: String| InputError::new(&name, message);

    let DecodedText { text, guess } = decoding::decode(bytes, encoding).map_err(failed)?;
    if let Some(guess) = guess {
        entries.omissions.doubt(format!(
            "it is not UTF-8, and was read as {}; if that is wrong, give --dictionary-encoding",
            guess.name()
        ));
    }

    limits::at_most(count_lines(&text), MAX_WORDS, "words").map_err(failed)?;
    Ok(text)
}

/// The text without a terminal's colours, and with line feeds.
fn plain_source(name: &str, mut text: String) -> Source {
    if text.contains("\u{1b}[") {
        text = without_colour(&text);
    }
    Source::new(name, text).with_line_feeds()
}

/// Finds the entries of `source`, with the reader for its layout.
fn read_layout(
    source: &Source,
    options: &ListOptions,
    entries: &mut Entries,
) -> Result<(), InputError> {
    if source.text.trim_start().starts_with('<') && source.text.trim_end().ends_with('>') {
        Err(source.error_at(
            0,
            "this is not a word list, but HTML or XML; expected one word a line",
        ))
    } else if json::is_json(&source.text) {
        json::values(&source.text)
            .and_then(|values| json::read_values(&values, options, entries))
            .map_err(|message| source.error(message))
    } else if hunspell::is_dictionary(source) {
        hunspell::read_stems(source, entries);
        Ok(())
    } else {
        text::read(source, options, entries)
    }
}
