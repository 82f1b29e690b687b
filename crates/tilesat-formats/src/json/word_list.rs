//! The fields that give a hand's word lists, and say how to read them.

use std::collections::BTreeSet;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::fields::{Field, Fields};
use super::hand::read_symbols;
use crate::{InputError, Layout, ListOptions, WordCache, typed};
use tilesat_model::limits::MAX_WORDS;
use tilesat_model::{Folding, Rank, Word, WordList};

pub(super) fn read_words(field: &Field<'_>) -> Result<Vec<Word>, InputError> {
    let text_word = |text: &str| Word::Text(text.to_owned());
    if field.is_typed() {
        return Ok(field
            .raw()
            .split(typed::is_separator)
            .filter(|word| !word.is_empty())
            .map(text_word)
            .collect());
    }
    let read_one = |item: Field<'_>| match item.text()? {
        Some(text) if text.contains(char::is_control) => {
            Err(item.error("a word cannot hold a control character"))
        }
        Some(text) => Ok(text_word(&text)),
        None if item.opens_with('[') => read_symbols(&item).map(Word::Symbols),
        None => Err(item.expected("a word: a string or a list of symbols")),
    };
    field.items(MAX_WORDS, "words")?.map(read_one).collect()
}

pub(super) fn read_options(fields: &Fields<'_>) -> Result<ListOptions, InputError> {
    let layouts = [
        ("entries", Layout::Entries),
        ("definitions", Layout::Definitions),
        ("words", Layout::Words),
    ];
    Ok(ListOptions {
        ignore_accents: fields
            .read("ignore_accents", Field::boolean)?
            .unwrap_or(false),
        dotless_i: fields.read("dotless_i", Field::boolean)?,
        keep_capitalised: fields
            .read("keep_capitalised", Field::boolean)?
            .unwrap_or(false),
        layout: fields.read("dictionary_layout", |field| field.choice(&layouts))?,
        column: fields.read("dictionary_column", |field| match field.text()? {
            Some(name) => Ok(name.into_owned()),
            None => field.number(1, u32::MAX).map(|number| number.to_string()),
        })?,
        encoding: fields.read("dictionary_encoding", |field| {
            let label = field
                .text()?
                .unwrap_or_default()
                .to_lowercase()
                .replace("latin-", "latin");
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                field.expected("an encoding such as utf-8, windows-1251 or iso-8859-2")
            })
        })?,
    })
}

pub(super) fn read_word_list(
    fields: &Fields<'_>,
    cache: &WordCache,
    inline: Option<&[Word]>,
    tiles: &[String],
) -> Result<Arc<WordList>, InputError> {
    let case_sensitive = fields.read("case_sensitive", Field::boolean)?;
    let options = read_options(fields)?;
    let name = fields.read("word_list", Field::parse::<String>)?;
    if let Some(words) = inline {
        let texts = words.iter().filter_map(|word| {
            if let Word::Text(text) = word {
                Some(&text[..])
            } else {
                None
            }
        });
        let case_sensitive = case_sensitive.unwrap_or_else(|| case_is_meant(tiles, words));
        let folding = Folding {
            case_sensitive,
            ..options.folding(Folding::looks_turkish(texts))
        };
        return Ok(Arc::new(
            WordList::new(words.iter().cloned(), folding).with_name(name.as_deref()),
        ));
    }
    if let Some(field) = fields.get("dictionary") {
        return cache
            .load_with(&field.path()?, &options)
            .map_err(|error| field.error(error));
    }
    if let Some(list) = cache.fallback.clone().filter(|_| name.is_none()) {
        return Ok(list);
    }
    match (WordList::built_in(), fields.get("word_list")) {
        (list, Some(field)) if list.name() != name.as_deref() => Err(field.expected(format_args!(
            "this build's list, {:?}",
            list.name().unwrap_or_default()
        ))),
        (list, _) => Ok(Arc::new(
            WordList::clone(&list).with_folding(options.folding(false)),
        )),
    }
}

pub(super) fn read_prefer(
    fields: &Fields<'_>,
    cache: &WordCache,
    folding: Folding,
) -> Result<Option<Arc<WordList>>, InputError> {
    match fields.get("prefer") {
        None if cache
            .fallback
            .as_ref()
            .is_some_and(|list| list.name().is_none()) =>
        {
            Ok(None)
        }
        None => Ok(fields
            .one_of(&["words", "dictionary"])?
            .is_none()
            .then(|| WordList::up_to(Rank::Familiar).into())),
        Some(field) if field.raw() == "false" => Ok(None),
        Some(field) if field.opens_with('[') => {
            Ok(Some(Arc::new(WordList::new(read_words(field)?, folding))))
        }
        Some(field) => {
            let ListOptions {
                ignore_accents,
                keep_capitalised,
                ..
            } = read_options(fields)?;
            let dotless_i = Some(folding.dotless_i);
            let options = ListOptions {
                ignore_accents,
                dotless_i,
                keep_capitalised,
                ..ListOptions::default()
            };
            let list = cache.load_with(&field.path()?, &options);
            list.map(Some).map_err(|error| match error.to_string() {
                text if text.contains("--dictionary-") => {
                    field.error(text + " (in tilesat words, to make a plain list)")
                }
                text => field.error(text),
            })
        }
    }
}

/// The legal words and the preferred ones. Where only familiar words are legal, none is left to prefer.
pub(super) fn read_vocabulary(
    fields: &Fields<'_>,
    words: Arc<WordList>,
    prefer: Option<Arc<WordList>>,
) -> Result<(Arc<WordList>, Option<Arc<WordList>>), InputError> {
    if fields.read("vocabulary", |field| {
        field.choice(&[("all", false), ("familiar", true)])
    })? != Some(true)
    {
        return Ok((words, prefer));
    }
    let own = prefer.filter(|_| fields.get("prefer").is_some());
    Ok((words.only_familiar(own.as_deref()).into(), None))
}

pub(super) fn symbols_of(words: &[Word]) -> impl Iterator<Item = &String> {
    words.iter().flat_map(|word| {
        if let Word::Symbols(symbols) = word {
            &symbols[..]
        } else {
            &[]
        }
    })
}

/// Case counts by default where the instance's lists of symbols show that it was meant to.
fn case_is_meant(tiles: &[String], words: &[Word]) -> bool {
    let symbols: BTreeSet<&String> = tiles.iter().chain(symbols_of(words)).collect();
    let distinct = |folding: Folding| {
        symbols
            .iter()
            .map(|symbol| folding.apply(symbol))
            .collect::<BTreeSet<_>>()
            .len()
    };
    has_capitals(tiles) || distinct(Folding::default()) < distinct(Folding::EXACT)
}

pub(super) fn has_capitals(tiles: &[String]) -> bool {
    tiles
        .iter()
        .any(|symbol| symbol.chars().any(char::is_uppercase))
}
