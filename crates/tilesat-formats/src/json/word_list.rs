//! The fields that give a hand's word lists, and say how to read them.

use std::collections::BTreeSet;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::fields::{Field, Fields};
use super::hand::read_symbols;
use super::{shape, table};
use crate::typed::{self, Alphabet};
use crate::word_cache::Loaded;
use crate::word_files::Demand;
use crate::{InputError, Layout, ListOptions, WordCache};
use tilesat_model::limits::MAX_WORDS;
use tilesat_model::{Cell, Folding, Rank, Word, WordList};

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

/// The hand's word list: the `inline` words, a dictionary, or the default list. `tiles` are those given as a list.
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
        let texts = words.iter().filter_map(|word| match word {
            Word::Text(text) => Some(text.as_str()),
            Word::Symbols(_) => None,
        });
        let folding = Folding {
            case_sensitive: case_sensitive.unwrap_or_else(|| case_is_meant(tiles, words)),
            ..options.folding(Folding::looks_turkish(texts))
        };
        let list = WordList::new(words.iter().cloned(), folding);
        return Ok(Arc::new(list.with_name(name.as_deref())));
    }

    if let Some(field) = fields.get("dictionary") {
        let loaded = cache.load_with(&field.path()?, &options);
        return words_for_hand(&loaded.map_err(|error| field.error(error))?, field, fields);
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
    Ok(Arc::new(
        WordList::clone(&list).with_folding(options.folding(false)),
    ))
}

/// The words of the file that `field` names. Of a dictionary that is too large, only those that the hand needs.
fn words_for_hand(
    loaded: &Loaded,
    field: &Field<'_>,
    fields: &Fields<'_>,
) -> Result<Arc<WordList>, InputError> {
    let demand = match loaded {
        Loaded::Whole(_) => None,
        Loaded::TooLarge(..) => read_demand(fields)?,
    };
    loaded
        .words(demand.as_ref())
        .map_err(|error| field.error(error))
}

/// The words that the hand may use or name. There is none without tiles, which is how a whole list is asked for.
fn read_demand(fields: &Fields<'_>) -> Result<Option<Demand>, InputError> {
    let tiles = match fields.get("tiles") {
        Some(field) => match field.text()? {
            Some(text) => typed::tiles(&text).map_err(|message| field.error(message))?,
            None => read_symbols(field)?,
        },
        None => {
            // The list's folding is not yet known, and a demand ignores all that it could change.
            let folding = Folding {
                ignore_accents: true,
                ..Folding::default()
            };
            table::implied_tiles(fields, &Alphabet::new([], folding), folding)?.unwrap_or_default()
        }
    };
    if tiles.is_empty() {
        return Ok(None);
    }

    let longest_run = match shape::read(fields)? {
        Some(shape) => longest_run(&shape.cells),
        None => tiles.len(),
    };

    let mut rules = String::new();
    for key in ["require", "clauses"] {
        if let Some(value) = fields.read(key, Field::value)? {
            rules += &value.to_string();
        }
    }
    Ok(Some(Demand::new(&tiles, longest_run, &rules)))
}

/// The most cells of a shape that lie side by side, in a row or a column.
fn longest_run(shape: &BTreeSet<Cell>) -> usize {
    let longest_in_a_row = |cells: Vec<Cell>| {
        let runs = cells.chunk_by(|&(row, column), &next| next == (row, column + 1));
        runs.map(<[Cell]>::len).max().unwrap_or(0)
    };
    let transposed: BTreeSet<Cell> = shape.iter().map(|&(row, column)| (column, row)).collect();

    let across = longest_in_a_row(shape.iter().copied().collect());
    let down = longest_in_a_row(transposed.into_iter().collect());
    across.max(down)
}

/// The familiar words: those that `prefer` gives, or else the built-in ones if the list is the built-in one.
pub(super) fn read_prefer(
    fields: &Fields<'_>,
    cache: &WordCache,
    folding: Folding,
) -> Result<Option<Arc<WordList>>, InputError> {
    let Some(field) = fields.get("prefer") else {
        let fallback = cache.fallback.as_ref();
        if fallback.is_some_and(|list| list.name().is_none())
            || fields.one_of(&["words", "dictionary"])?.is_some()
        {
            return Ok(None);
        }
        return Ok(Some(WordList::up_to(Rank::Familiar).into()));
    };
    if field.raw() == "false" {
        return Ok(None);
    }
    if field.opens_with('[') {
        return Ok(Some(Arc::new(WordList::new(read_words(field)?, folding))));
    }

    let given = read_options(fields)?;
    let options = ListOptions {
        ignore_accents: given.ignore_accents,
        dotless_i: Some(folding.dotless_i),
        keep_capitalised: given.keep_capitalised,
        ..ListOptions::default()
    };
    let loaded = cache.load_with(&field.path()?, &options).map_err(|error| {
        let mut message = error.to_string();
        if message.contains("--dictionary-") {
            message += " (in tilesat words, to make a plain list)";
        }
        field.error(message)
    })?;
    words_for_hand(&loaded, field, fields).map(Some)
}

/// The legal words and the preferred ones. Where only familiar words are legal, none is left to prefer.
pub(super) fn read_vocabulary(
    fields: &Fields<'_>,
    words: Arc<WordList>,
    prefer: Option<Arc<WordList>>,
) -> Result<(Arc<WordList>, Option<Arc<WordList>>), InputError> {
    let vocabularies = [("all", false), ("familiar", true)];
    let is_familiar = fields.read("vocabulary", |field| field.choice(&vocabularies))?;
    if is_familiar != Some(true) {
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
