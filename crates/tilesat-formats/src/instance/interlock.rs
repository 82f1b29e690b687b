//! The field `interlock`, which stands in for the tiles and the word list.

use std::collections::BTreeSet;

use tilesat_model::limits::MAX_TILES;
use tilesat_model::{BLANK, Hand, WordList, letters};
use unicode_normalization::char::is_combining_mark;

use super::word_list::read_options;
use crate::characters::is_unspelt;
use crate::error::{InputError, excerpt};
use crate::fields::{FIELDS, PuzzleKind};
use crate::values::{BuiltValue, Field, Fields};
use crate::word_files::{InterlockList, ListOptions};

/// The fields of a hand that make sense beside it. Any other is refused.
const COMPANIONS: [&str; 8] = [
    "interlock",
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
    let entries = read_entries(field, &options)?;
    let folding = options.folding_for(entries.iter().map(String::as_str));

    let mut list = WordList::default().with_folding(folding);
    let mut seen = BTreeSet::new();
    let mut tile_count = 0;
    for entry in &entries {
        // As in a printed crossword, Mary-Ann is maryann.
        let word = folding.apply(&entry.replace(is_unspelt, ""));
        let about_entry = |problem: &str| field.error(format_args!("{} {problem}", excerpt(entry)));
        if let Some(problem) = flaw(&word) {
            return Err(about_entry(problem));
        }
        if !seen.insert(word.clone()) {
            return Err(about_entry("is listed twice, but each word appears once"));
        }

        let length = letters(&word).count();
        if length == 1 {
            let note = "is one letter with its signs, so it fills one cell and is no run";
            log::warn!("{}", about_entry(note));
        }
        tile_count += length;
        field.check_limit(tile_count, MAX_TILES, "letters")?;
        list.push_text(&word);
    }

    if list.is_empty() {
        return Err(field.error("it holds no words"));
    }
    Ok(Hand::interlocking(list.into()))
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
fn read_entries(field: &Field<'_>, options: &ListOptions) -> Result<Vec<String>, InputError> {
    // A list of strings leaves nothing to work out.
    if let Some(entries) = list_of_strings(field) {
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
    Ok(list.entries)
}

fn list_of_strings(field: &Field<'_>) -> Option<Vec<String>> {
    let Some(BuiltValue::List(items)) = field.as_built() else {
        return serde_json::from_str(field.as_json()?).ok();
    };

    let mut entries = Vec::new();
    for item in items {
        let BuiltValue::Text(entry) = item else {
            return None;
        };
        entries.push(entry.clone());
    }
    Some(entries)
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
