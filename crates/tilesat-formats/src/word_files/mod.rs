//! Word lists as they are found. Nothing here touches the file system.
//!
//! A reader for the file's layout finds its [entries](entries::Entries), and those that tiles can spell become words.
//! Whatever is passed over and might be a word is kept among the [omissions](tilesat_model::Omissions), so that a `no` can own up to it. Where
//! two readings are equally likely, the file is refused with the flag that settles it.

mod cells;
mod columns;
mod entries;
mod headwords;
mod hunspell;
mod interlock;
mod json;
mod plain;
mod tables;
mod text;

use encoding_rs::Encoding;

use crate::decoding::{declared_text, guess_encoding, unzip};
use crate::{InputError, Source};
use entries::Entries;
pub(crate) use hunspell::{Demand, Dictionary, Sample};
pub(crate) use interlock::InterlockList;
use tilesat_model::limits::{self, MAX_WORDS};
use tilesat_model::{WordList, count_lines};

/// How to read a word list. The default works it out from the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListOptions {
    /// See [`Folding::ignore_accents`](tilesat_model::Folding::ignore_accents).
    pub ignore_accents: bool,
    /// See [`Folding::dotless_i`](tilesat_model::Folding::dotless_i). By default, whether the words look Turkish.
    pub dotless_i: Option<bool>,
    /// Whether the capitalised entries of a mostly lower-case list are words.
    pub keep_capitalised: bool,
    /// What a line holds.
    pub layout: Option<Layout>,
    /// The column of a table that holds the words: its name, or its number from 1.
    pub column: Option<String>,
    /// The encoding of a file that has no byte order mark.
    pub encoding: Option<&'static Encoding>,
}

/// What a line of a word list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// One entry, which may be a phrase.
    Entries,
    /// A word, and then anything.
    Definitions,
    /// Any number of words.
    Words,
}

/// A file of words, as far as it can be read without knowing the hand.
pub(crate) enum WordFile {
    Listed(WordList),
    Hunspell(Dictionary),
}

/// Reads the bytes of a word list that messages call `name`. With the bytes of an `.aff` file in `affixes`, it is
/// a Hunspell dictionary.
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
                    .with_folding(options.folding(false))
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

    let bytes = unzip(bytes).map_err(failed)?;
    let text = match declared_text(bytes, encoding).map_err(failed)? {
        Ok(text) => text,
        Err(bytes) => {
            let guess = guess_encoding(&bytes);
            entries.omissions.doubt(format!(
                "it is not UTF-8, and was read as {}; if that is wrong, give --dictionary-encoding",
                guess.name()
            ));
            guess.decode_without_bom_handling(&bytes).0.into_owned()
        }
    };
    limits::at_most(count_lines(&text), MAX_WORDS, "words").map_err(failed)?;
    Ok(text)
}

/// The text without a terminal's colours, and with line feeds.
fn plain_source(name: &str, mut text: String) -> Source {
    if text.contains("\u{1b}[") {
        text = crate::typed::without_colour(&text).collect();
    }
    Source::new(name, text).with_line_feeds()
}

/// Refuses a list that is empty or too long, and logs what was read.
fn checked(name: &str, list: WordList) -> Result<WordList, InputError> {
    let failed = |message: String| InputError::new(name, message);
    limits::at_most(list.len(), MAX_WORDS, "words").map_err(failed)?;

    if list.is_empty() {
        let summary = list.omissions().summary();
        let dropped: String = summary.map(|line| format!("; {line}")).collect();
        return Err(failed(format!(
            "it holds no words; expected one word a line{dropped}"
        )));
    }

    for line in list.omissions().summary() {
        log::info!("{name}: {line}");
    }
    log::info!("{name}: {} words", list.len());
    Ok(list)
}

impl ListOptions {
    pub(crate) fn folding(&self, looks_turkish: bool) -> tilesat_model::Folding {
        let dotless_i = self.dotless_i.unwrap_or(looks_turkish);
        tilesat_model::Folding {
            case_sensitive: false,
            dotless_i,
            ignore_accents: self.ignore_accents,
        }
    }
}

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
