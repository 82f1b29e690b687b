//! The field `interlock`, which stands in for the tiles and the word list.

use serde::{Deserialize, Serialize};

use tilesat_model::limits::MAX_TILES;
use tilesat_model::{BLANK, Entry, Hand, letters};
use unicode_normalization::char::is_combining_mark;

use super::word_list::read_options;
use crate::characters::is_unspelt;
use crate::error::{InputError, excerpt};
use crate::fields::{FIELDS, PuzzleKind};
use crate::values::{BuiltValue, Field, Fields};
use crate::word_files::{InterlockList, ListOptions, ListedEntry};

/// The fields of a hand that make sense beside it. Any other is refused.
const COMPANIONS: [&str; 10] = [
    "interlock",
    "shape",
    "shape_cell",
    "box",
    "minimize",
    "at_most",
    "ignore_accents",
    "dotless_i",
    "dictionary_layout",
    "dictionary_column",
];

pub(super) fn read(field: &Field<'_>, fields: &Fields<'_>) -> Result<Hand, InputError> {
    refuse_other_fields(fields)?;

    let options = read_options(fields)?;
    let listed = read_entries(field, &options)?;
    let folding = options.folding_for(listed.iter().map(|entry| entry.word.as_str()));

    let mut entries = Vec::new();
    let mut tile_count = 0;
    for ListedEntry {
        word: written,
        clue,
    } in listed
    {
        // As in a printed crossword, Mary-Ann is maryann.
        let word = folding.apply(&written.replace(is_unspelt, ""));
        let about_entry =
            |problem: &str| field.error(format_args!("{} {problem}", excerpt(&written)));

        if let Some(problem) = flaw(&word) {
            return Err(about_entry(problem));
        }
        if let Some(note) = oddity(&word) {
            log::warn!("{}", about_entry(&note));
        }

        tile_count += letters(&word).count();
        field.check_limit(tile_count, MAX_TILES, "letters")?;
        entries.push(Entry {
            word,
            written,
            clue: clue.filter(|clue| !clue.trim().is_empty()),
        });
    }

    if entries.is_empty() {
        return Err(field.error("it holds no words"));
    }
    Ok(Hand::interlocking(entries, folding))
}

/// An item of the field in JSON.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum JsonEntry {
    Word(String),
    WithClue(ListedEntry),
}

/// The entries, in a form that [`read`] reads.
pub(super) fn written(entries: &[Entry]) -> impl Serialize {
    let item = |entry: &Entry| {
        let word = entry.written.clone();
        match entry.clue.clone() {
            None => JsonEntry::Word(word),
            clue => JsonEntry::WithClue(ListedEntry { word, clue }),
        }
    };
    entries.iter().map(item).collect::<Vec<_>>()
}

fn refuse_other_fields(fields: &Fields<'_>) -> Result<(), InputError> {
    if let Some(field) = fields.get("dictionary_encoding") {
        return Err(field.error("this does not go with \"interlock\"; save its file as UTF-8"));
    }
    for spec in FIELDS {
        let key = spec.key;
        if spec.puzzle == Some(PuzzleKind::Bananagrams)
            && !COMPANIONS.contains(&key)
            && let Some(field) = fields.get(key)
        {
            return Err(field.error(format_args!(
                "{key:?} does not go with \"interlock\", whose words are the whole puzzle"
            )));
        }
    }
    Ok(())
}

/// The entries as they were written. Notes on the reading are logged here, so that every command
/// and verdict has them.
fn read_entries(field: &Field<'_>, options: &ListOptions) -> Result<Vec<ListedEntry>, InputError> {
    if let Some(entries) = plain_entries(field, options) {
        return Ok(entries);
    }

    let list = match field.text()? {
        Some(text) => InterlockList::from_text(&text, options),
        None if field.is_list() || field.is_object() => {
            InterlockList::from_json(&field.as_written(), options)
        }
        None => return Err(field.expected("a list of words")),
    };
    let list = list.map_err(|message| field.error(message))?;

    for note in &list.notes {
        log::warn!("{}", field.error(note));
    }
    Ok(list.into_entries())
}

/// The entries, if they are given so that nothing is left to work out.
fn plain_entries(field: &Field<'_>, options: &ListOptions) -> Option<Vec<ListedEntry>> {
    let items: Vec<JsonEntry> = match field.as_built() {
        Some(BuiltValue::List(items)) => items.iter().map(built_entry).collect::<Option<_>>()?,
        _ => serde_json::from_str(field.as_json()?).ok()?,
    };

    let entry = |item| match item {
        JsonEntry::Word(word) => Some(ListedEntry { word, clue: None }),
        JsonEntry::WithClue(entry) => {
            (options.column.is_none() && options.layout.is_none()).then_some(entry)
        }
    };
    items.into_iter().map(entry).collect()
}

fn built_entry(value: &BuiltValue) -> Option<JsonEntry> {
    match value {
        BuiltValue::Text(word) => Some(JsonEntry::Word(word.clone())),
        BuiltValue::WordAndClue(word, clue) => Some(JsonEntry::WithClue(ListedEntry {
            word: word.clone(),
            clue: Some(clue.clone()),
        })),
        _ => None,
    }
}

/// What is strange about a folded word that is taken all the same.
fn oddity(word: &str) -> Option<String> {
    if letters(word).count() == 1 {
        return Some("is one letter with its signs, so it fills one cell and is no run".into());
    }

    let symbol = letters(word).find(|letter| !letter.starts_with(char::is_alphanumeric))?;
    Some(format!(
        "gets a cell for {symbol:?}, though nobody sells that tile; take it out if it is not meant"
    ))
}

/// Why a folded word cannot be laid.
fn flaw(word: &str) -> Option<&'static str> {
    if word.contains(BLANK) || word.contains(char::is_control) {
        Some("holds a blank or a control character")
    } else if word.chars().count() < 2 {
        Some("has fewer than two letters, and so is no run")
    } else if letters(word).any(|letter| letter.starts_with(is_combining_mark)) {
        Some("has a combining sign with no letter before it")
    } else {
        None
    }
}
