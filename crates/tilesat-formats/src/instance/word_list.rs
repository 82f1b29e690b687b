//! The fields that give a hand's word lists, and say how to read them.

use std::collections::BTreeSet;
use std::sync::Arc;

use encoding_rs::Encoding;
use serde::Serialize;
use serde::ser::SerializeMap;
use tilesat_model::{Folding, Hand, Rank, Word, WordList};

use super::demand;
use crate::error::InputError;
use crate::values::symbols::read_words;
use crate::values::writing::{LazyList, write_optional};
use crate::values::{BuiltValue, Field, Fields, VocabularyChoice};
use crate::word_cache::{CachedList, WordCache};
use crate::word_files::{Layout, ListOptions};

/// The fields that give a list of the user's own.
const OWN_LISTS: [&str; 2] = ["words", "dictionary"];

const LAYOUTS: [(&str, Layout); 3] = [
    ("entries", Layout::Entries),
    ("definitions", Layout::Definitions),
    ("words", Layout::Words),
];

const VOCABULARIES: [(&str, VocabularyChoice); 2] = [
    ("all", VocabularyChoice::All),
    ("familiar", VocabularyChoice::Familiar),
];

/// Reads the fields that say how to read a file of words.
pub(super) fn read_options(fields: &Fields<'_>) -> Result<ListOptions, InputError> {
    Ok(ListOptions {
        ignore_accents: fields.is_true("ignore_accents")?,
        dotless_i: fields.read("dotless_i", Field::boolean)?,
        keep_capitalised: fields.is_true("keep_capitalised")?,
        layout: fields.read("dictionary_layout", |field| field.choice(&LAYOUTS))?,
        column: fields.read("dictionary_column", read_column)?,
        encoding: fields.read("dictionary_encoding", read_encoding)?,
    })
}

/// The name of a column, or the digits of its number.
fn read_column(field: &Field<'_>) -> Result<String, InputError> {
    match field.text()? {
        Some(name) => Ok(name.into_owned()),
        None => Ok(field.number(1, u32::MAX)?.to_string()),
    }
}

fn read_encoding(field: &Field<'_>) -> Result<&'static Encoding, InputError> {
    let text = field.text()?.unwrap_or_default();
    let label = text.to_lowercase().replace("latin-", "latin");
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| field.expected("an encoding such as utf-8, windows-1251 or iso-8859-2"))
}

/// The fields that are checked whichever list a hand has.
struct ListSettings {
    case_sensitive: Option<bool>,
    options: ListOptions,
    /// The name of the built-in list that the words come from.
    name: Option<String>,
}

impl ListSettings {
    fn read(fields: &Fields<'_>) -> Result<Self, InputError> {
        Ok(Self {
            case_sensitive: fields.read("case_sensitive", Field::boolean)?,
            options: read_options(fields)?,
            name: fields.read("word_list", Field::parse)?,
        })
    }
}

/// Reads `words`, if it is there.
pub(super) fn read_inline(fields: &Fields<'_>) -> Result<Option<Vec<Word>>, InputError> {
    match fields.one_of(&OWN_LISTS)? {
        Some(field) if field.key() == "words" => read_words(field).map(Some),
        _ => Ok(None),
    }
}

/// The list of the inline `words`. `listed_tiles` are the hand's, if it gives them as a list.
pub(super) fn of_inline(
    fields: &Fields<'_>,
    words: &[Word],
    listed_tiles: &[String],
) -> Result<Arc<WordList>, InputError> {
    let settings = ListSettings::read(fields)?;

    let texts = words.iter().filter_map(|word| match word {
        Word::Text(text) => Some(text.as_str()),
        Word::Symbols(_) => None,
    });
    let case_sensitive = settings
        .case_sensitive
        .unwrap_or_else(|| is_case_meant(listed_tiles, words));
    let folding = Folding {
        case_sensitive,
        ..settings.options.folding_for(texts)
    };

    let list = WordList::new(words.iter().cloned(), folding);
    Ok(list.with_name(settings.name.as_deref()).into())
}

/// The list of a hand that has no inline words: its dictionary, or else the default list.
pub(super) fn read_named(
    fields: &Fields<'_>,
    cache: &WordCache,
) -> Result<Arc<WordList>, InputError> {
    let ListSettings { options, name, .. } = ListSettings::read(fields)?;

    if let Some(field) = fields.get("dictionary") {
        let file = cache
            .load_with(&field.path()?, &options)
            .map_err(|error| field.error(error))?;
        return words_for_hand(&file, field, fields);
    }

    if name.is_none()
        && let Some(list) = &cache.fallback
    {
        return Ok(list.clone());
    }

    let list = WordList::built_in();
    if let Some(field) = fields.get("word_list")
        && list.name() != name.as_deref()
    {
        let built_in = list.name().unwrap_or_default();
        return Err(field.expected(format_args!("this build's list, {built_in:?}")));
    }
    Ok(WordList::clone(&list)
        .with_folding(options.folding())
        .into())
}

/// The words of the `file` that `field` names. Of a dictionary that is too large, only those that
/// the hand needs.
fn words_for_hand(
    file: &CachedList,
    field: &Field<'_>,
    fields: &Fields<'_>,
) -> Result<Arc<WordList>, InputError> {
    let demand = match file {
        CachedList::Whole(_) => None,
        CachedList::TooLarge { .. } => demand::read(fields)?,
    };
    file.words(demand.as_ref())
        .map_err(|error| field.error(error))
}

/// The familiar words: those that `prefer` gives, or else the built-in ones if the list is the
/// built-in one.
pub(super) fn read_prefer(
    fields: &Fields<'_>,
    cache: &WordCache,
    folding: Folding,
) -> Result<Option<Arc<WordList>>, InputError> {
    let Some(field) = fields.get("prefer") else {
        let fallback = cache.fallback.as_ref();
        let has_own_fallback = fallback.is_some_and(|list| list.name().is_none());
        if has_own_fallback || fields.first_of(&OWN_LISTS).is_some() {
            return Ok(None);
        }
        return Ok(Some(WordList::up_to(Rank::Familiar).into()));
    };

    if field.is_list() {
        return Ok(Some(WordList::new(read_words(field)?, folding).into()));
    }
    if field.as_written() == "false" {
        return Ok(None);
    }

    let given = read_options(fields)?;
    let options = ListOptions {
        ignore_accents: given.ignore_accents,
        dotless_i: Some(folding.dotless_i),
        keep_capitalised: given.keep_capitalised,
        ..ListOptions::default()
    };
    let file = cache.load_with(&field.path()?, &options).map_err(|error| {
        // The flags that the message suggests are for the dictionary, and not for this file.
        let mut message = error.to_string();
        if message.contains("--dictionary-") {
            message += " (in tilesat words, to make a plain list)";
        }
        field.error(message)
    })?;
    words_for_hand(&file, field, fields).map(Some)
}

pub(super) fn read_vocabulary(fields: &Fields<'_>) -> Result<VocabularyChoice, InputError> {
    let Some(field) = fields.get("vocabulary") else {
        return Ok(VocabularyChoice::All);
    };
    match field.as_built() {
        Some(&BuiltValue::Vocabulary(vocabulary)) => Ok(vocabulary),
        _ => field.choice(&VOCABULARIES),
    }
}

/// The symbols of those `words` that are lists of symbols.
pub(super) fn symbols_of(words: &[Word]) -> impl Iterator<Item = &String> {
    words.iter().flat_map(|word| match word {
        Word::Symbols(symbols) => symbols.as_slice(),
        Word::Text(_) => &[],
    })
}

/// Case counts by default where the instance's lists of symbols show that it was meant to.
fn is_case_meant(tiles: &[String], words: &[Word]) -> bool {
    let symbols: BTreeSet<&String> = tiles.iter().chain(symbols_of(words)).collect();
    let count_distinct = |folding: Folding| {
        let folded: BTreeSet<String> = symbols.iter().map(|symbol| folding.apply(symbol)).collect();
        folded.len()
    };
    has_capitals(tiles) || count_distinct(Folding::default()) < count_distinct(Folding::EXACT)
}

fn has_capitals(tiles: &[String]) -> bool {
    tiles.iter().any(|tile| tile.contains(char::is_uppercase))
}

/// Writes the hand's word list and its folding. What the reader would work out from the words
/// alone is left out, but only where it cannot differ.
pub(super) fn write<M: SerializeMap>(hand: &Hand, map: &mut M) -> Result<(), M::Error> {
    let Folding {
        case_sensitive,
        dotless_i,
        ignore_accents,
    } = hand.words.folding();

    let is_respelt = hand.tiles[..] != hand.written_tiles[..];
    let is_case_implied = !is_respelt && case_sensitive == has_capitals(&hand.tiles);
    if !is_case_implied && !hand.interlock {
        map.serialize_entry("case_sensitive", &case_sensitive)?;
    }
    let looks_turkish = if hand.interlock {
        Folding::looks_turkish(hand.entries.iter().map(|entry| entry.written.as_str()))
    } else {
        Folding::looks_turkish(hand.words.texts())
    };
    if dotless_i != looks_turkish {
        map.serialize_entry("dotless_i", &dotless_i)?;
    }
    if ignore_accents {
        map.serialize_entry("ignore_accents", &ignore_accents)?;
    }

    write_optional(map, "word_list", hand.words.name())?;
    if !hand.interlock {
        map.serialize_entry("words", &written(&hand.words))?;
    }
    Ok(())
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenWord<'a> {
    Text(&'a str),
    Symbols(&'a [String]),
}

/// The words of `list`, in the form that [`read_words`] reads.
pub(super) fn written(list: &WordList) -> impl Serialize {
    LazyList(|| {
        let texts = list.texts().map(WrittenWord::Text);
        texts.chain(list.symbol_words().map(WrittenWord::Symbols))
    })
}
