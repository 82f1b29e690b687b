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
mod json;
mod plain;
mod tables;
mod text;

use encoding_rs::Encoding;

use crate::decoding::{declared_text, guess_encoding, unzip};
use crate::{InputError, Source};
pub(crate) use cells::unquoted;
pub(crate) use columns::is_heading;
use entries::Entries;
pub(crate) use text::without_bullet;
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

/// Reads the bytes of a word list that messages call `name`. With the bytes of an `.aff` file in `affixes`, it is
/// a Hunspell dictionary.
pub fn parse_word_list(
    name: &str,
    bytes: Vec<u8>,
    affixes: Option<Vec<u8>>,
    options: &ListOptions,
) -> Result<WordList, InputError> {
    let failed = |message: String| InputError::new(name, message);
    let mut entries = Entries::new(name);
    let affixes = affixes
        .map(|bytes| hunspell::affix_source(name, bytes, options.encoding))
        .transpose()?;
    let encoding = affixes
        .as_ref()
        .map_or(options.encoding, |(_, declared)| *declared);
    let text = declared_text(unzip(bytes).map_err(failed)?, encoding)
        .map_err(failed)?
        .unwrap_or_else(|bytes| {
            let guess = guess_encoding(&bytes);
            entries.omissions.doubt(format!(
                "it is not UTF-8, and was read as {}; if that is wrong, give --dictionary-encoding",
                guess.name()
            ));
            guess.decode_without_bom_handling(&bytes).0.into_owned()
        });
    limits::at_most(count_lines(&text), MAX_WORDS, "words").map_err(failed)?;
    let may_be_plain =
        affixes.is_none() && options.column.is_none() && options.dotless_i != Some(true);
    let list = match if may_be_plain && !cells::is_spreadsheet(name) {
        plain::read(text)
    } else {
        Err(text)
    } {
        Ok(list) => list.with_folding(options.folding(false)),
        Err(text) => {
            let text = if text.contains("\u{1b}[") {
                crate::typed::without_colour(&text).collect()
            } else {
                text
            };
            let source = Source::new(name, text).with_line_feeds();
            match affixes {
                Some((affixes, _)) => hunspell::read(source, &affixes, &mut entries)?,
                None => read_layout(source, options, &mut entries)?,
            }
            entries.into_list(options)
        }
    };
    limits::at_most(list.len(), MAX_WORDS, "words").map_err(failed)?;
    if list.is_empty() {
        let dropped = list
            .omissions()
            .summary()
            .map(|line| format!("; {line}"))
            .collect::<String>();
        return Err(failed(format!(
            "it holds no words; expected one word a line{dropped}"
        )));
    }
    list.omissions()
        .summary()
        .for_each(|line| log::info!("{name}: {line}"));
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
    source: Source,
    options: &ListOptions,
    entries: &mut Entries,
) -> Result<(), InputError> {
    if source.text.trim_start().starts_with('<') && source.text.trim_end().ends_with('>') {
        Err(source.error_at(
            0,
            "this is not a word list, but HTML or XML; expected one word a line",
        ))
    } else if json::is_json(&source.text) {
        json::read(&source, options, entries)
    } else if hunspell::is_dictionary(&source) {
        hunspell::read_stems(&source, entries);
        Ok(())
    } else {
        text::read(&source, options, entries)
    }
}
