//! The field `interlock`, which stands in for the tiles and the word list.

use std::collections::BTreeSet;

use tilesat_model::limits::{self, MAX_TILES};
use tilesat_model::{BLANK, Folding, Hand, WordList, letters};

use super::fields::{Field, Fields};
use super::hand::KEYS;
use super::word_list::read_options;
use crate::source::excerpt;
use crate::{InputError, typed};

/// The other fields of a hand that make sense beside it.
const COMPANIONS: [&str; 6] = [
    "interlock",
    "box",
    "minimize",
    "at_most",
    "ignore_accents",
    "dotless_i",
];

pub(super) fn read(field: &Field<'_>, fields: &Fields<'_>) -> Result<Hand, InputError> {
    if let Some((key, other)) = KEYS
        .iter()
        .filter(|key| !COMPANIONS.contains(key))
        .find_map(|key| Some((key, fields.get(key)?)))
    {
        return Err(other.error(format_args!(
            "{key:?} does not go with \"interlock\", whose words are the whole puzzle"
        )));
    }
    let entries: Vec<String> = match field.text()? {
        Some(text) => typed::entries(&text).map_err(|message| field.error(message))?,
        None => field
            .items(MAX_TILES, "words")?
            .map(|item| item.parse())
            .collect::<Result<_, _>>()?,
    };
    let folding =
        read_options(fields)?.folding(Folding::looks_turkish(entries.iter().map(String::as_str)));
    let (mut list, mut seen, mut tiles) = (
        WordList::default().with_folding(folding),
        BTreeSet::new(),
        0,
    );
    for entry in &entries {
        // As in a printed crossword, Mary-Ann is maryann.
        let word = folding.apply(&entry.replace(typed::is_unspelt, ""));
        let problem = match letters(&word).count() {
            _ if word.contains(BLANK) || word.contains(char::is_control) => {
                "holds a blank or a control character"
            }
            0 | 1 => "has fewer than two letters, and so is no run",
            _ if !seen.insert(word.clone()) => "is listed twice, but each word appears once",
            length => {
                tiles += length;
                limits::at_most(tiles, MAX_TILES, "letters")
                    .map_err(|message| field.error(message))?;
                list.push_text(&word);
                continue;
            }
        };
        return Err(field.error(format_args!("{} {problem}", excerpt(entry))));
    }
    if list.is_empty() {
        Err(field.error("it holds no words"))
    } else {
        Ok(Hand::interlocking(list.into()))
    }
}
