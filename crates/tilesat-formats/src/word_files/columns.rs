//! Which row of a table is its header, and which column holds the words.

use std::collections::HashSet;

use super::cells::{
    Case, TITLE_LINES, is_among, is_number, is_part_of_speech, is_phrase, is_text, most,
};
use crate::source::excerpt;

pub(super) type Row = Vec<String>;

/// Names for the column of words, the surest first.
const WORD_NAMES: [&str; 3] = [
    "word words wort wörter mot mots palabra palabras parola palavra woord słowo слово λέξη kelime",
    "headword wordform form spelling ortho term terms entry entries token answer",
    "lemma lemmas",
];
const PROSE_NAMES: &str =
    "definition definitions def meaning meanings gloss description clue translation example";
const OTHER_NAMES: &str =
    "count freq frequency score points rank id index length pos tag type category language lang";

pub(super) fn names_words(name: &str) -> bool {
    WORD_NAMES.iter().any(|names| is_among(name, names))
}

/// Whether the first of a column of names is likely to be its heading.
pub(super) fn is_heading(entry: &str) -> bool {
    is_among(entry, "word words name names")
}

pub(super) fn names_prose(name: &str) -> bool {
    is_among(name, PROSE_NAMES)
}

pub(super) fn is_column_name(name: &str) -> bool {
    names_words(name) || names_prose(name) || is_among(name, OTHER_NAMES)
}

/// The cells of a column that hold something.
fn column(rows: &[Row], index: usize) -> impl Iterator<Item = &str> + Clone {
    let cells = rows
        .iter()
        .filter_map(move |row| row.get(index))
        .map(String::as_str);
    cells.filter(|cell| !is_missing(cell))
}

fn is_missing(cell: &str) -> bool {
    matches!(
        cell,
        "" | "-" | "n/a" | "N/A" | "#N/A" | "NaN" | "inf" | "Inf" | "Infinity"
    )
}

/// Whether a column is text, and more than parts of speech or truth values.
fn may_hold_words(rows: &[Row], index: usize) -> bool {
    let is_tag = |cell| is_part_of_speech(cell) || is_among(cell, "true false");
    most(column(rows, index), is_text) && !most(column(rows, index), is_tag)
}

/// The header among the first rows. In a table that spaces part, any title has cells, so one name proves less.
pub(super) fn find_header(rows: &[Row], wanted: Option<&str>, is_spaced: bool) -> Option<usize> {
    let top = || rows.iter().take(TITLE_LINES);
    if let Some(name) = wanted.filter(|name| name.parse::<usize>().is_err()) {
        return top().position(|row| position(row, name).is_some());
    }
    let first_full =
        top().position(|row| row.iter().filter(|cell| !cell.is_empty()).count() > 1)?;
    // How many signs there are that a row is a header.
    let signs = |at: usize| {
        let (row, below) = (&rows[at], &rows[at + 1..]);
        let heads_numbers = |(index, cell): (usize, &String)| {
            is_text(cell)
                && !is_missing(cell)
                && most(column(below, index).take(TITLE_LINES), is_number)
        };
        let is_long = |cell: &String| cell.split_whitespace().count() > 3;
        let names = row.iter().filter(|cell| is_column_name(cell)).count();
        let heads_numbers = row.iter().enumerate().any(heads_numbers);
        let has_data = row
            .iter()
            .any(|cell| is_number(cell) || (is_long(cell) && !heads_numbers && names < 2));
        if has_data {
            0
        } else {
            names + usize::from(heads_numbers)
        }
    };
    let names_the_words = |at: usize| rows[at].iter().any(|cell| names_words(cell));
    let sure = (first_full..top().count()).find(|&at| names_the_words(at) && signs(at) > 1);
    sure.or(Some(first_full).filter(|&at| signs(at) > usize::from(is_spaced)))
}

fn position(header: &[String], name: &str) -> Option<usize> {
    header
        .iter()
        .position(|cell| cell.to_lowercase() == name.to_lowercase())
}

/// The column of words, and the others that might have been.
pub(super) struct Choice {
    pub words: usize,
    pub rivals: Vec<usize>,
}

/// Picks the column that is `wanted`, or that the header names, or the only one that looks like words.
pub(super) fn choose(
    header: &[String],
    rows: &[Row],
    wanted: Option<&str>,
) -> Result<Choice, String> {
    let width = rows
        .iter()
        .map(Vec::len)
        .max()
        .unwrap_or(0)
        .max(header.len());
    if let Some(wanted) = wanted {
        let numbered = wanted
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=width).contains(number))
            .map(|n| n - 1);
        let names = header
            .iter()
            .take(20)
            .map(|name| format!("{}, ", excerpt(name)))
            .collect::<String>();
        let missing = || {
            format!("there is no column {wanted:?}; --dictionary-column takes {names}1 to {width}")
        };
        return Ok(Choice {
            words: position(header, wanted).or(numbered).ok_or_else(missing)?,
            rivals: Vec::new(),
        });
    }
    let texts: Vec<usize> = (0..width.min(1000))
        .filter(|&index| may_hold_words(rows, index))
        .collect();
    let name = |index: usize| header.get(index).map_or("", String::as_str);
    let named =
        |is_name: &dyn Fn(&str) -> bool| texts.iter().copied().find(|&index| is_name(name(index)));
    let exactly = WORD_NAMES
        .iter()
        .find_map(|names| named(&|name| is_among(name, names)));
    let loosely = || {
        named(&|name| {
            name.split([' ', '_', '-', '.'])
                .next_back()
                .is_some_and(names_words)
        })
    };
    let is_prose = |index: usize| most(column(rows, index), is_phrase);
    let choice = |words: usize| {
        // A header vouches for the columns that it names as something else.
        let is_rival = |&index: &usize| {
            !is_prose(index) && (names_words(name(index)) || !is_column_name(name(index)))
        };
        Choice {
            words,
            rivals: texts
                .iter()
                .copied()
                .filter(|&index| index != words)
                .filter(is_rival)
                .collect(),
        }
    };
    if let Some(words) = exactly.or_else(loosely) {
        return Ok(choice(words));
    }
    let mut likely: Vec<usize> = texts
        .iter()
        .copied()
        .filter(|&index| !is_column_name(name(index)))
        .collect();
    // A column that repeats itself holds labels, provided that another could hold the words.
    let repeats = |index: usize| {
        HashSet::<_>::from_iter(column(rows, index)).len() * 2 <= column(rows, index).count()
    };
    if likely
        .iter()
        .any(|&index| !repeats(index) && !is_prose(index))
    {
        likely.retain(|&index| !repeats(index));
    }
    let Some((&first, later)) = likely.split_first() else {
        return Ok(choice(texts.first().copied().unwrap_or(0)));
    };
    let is_upper = |index: usize| Case::usual(column(rows, index)) == Case::Upper;
    let defines_first = |index: usize| {
        let phrases = |index: usize| column(rows, index).filter(|cell| is_phrase(cell)).count();
        let is_sparse = column(rows, index).count() * 2 < column(rows, first).count();
        is_sparse
            || (phrases(index) * 4 >= column(rows, index).count() && !is_prose(first))
            || (is_upper(first) && !is_upper(index))
    };
    let Some(&other) = later.iter().find(|&&index| !defines_first(index)) else {
        return Ok(choice(first));
    };
    let [first, other] = [first, other].map(|index| {
        let example = excerpt(column(rows, index).next().unwrap_or_default());
        format!(
            "column {} ({example})",
            if name(index).is_empty() {
                (index + 1).to_string()
            } else {
                excerpt(name(index))
            }
        )
    });
    Err(format!(
        "the words may be in {first} or in {other}; \
         pick one with --dictionary-column, or read them all with --dictionary-layout words"
    ))
}
