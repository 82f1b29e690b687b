//! Other readings that a list of words to interlock may have been meant to have.

use super::lines::{InterlockLines, is_clue, is_gap};
use crate::error::excerpt;
use crate::word_files::cells::{LetterCase, is_among, is_phrase, most};
use crate::word_files::columns::{is_column_name, is_heading, names_words};
use crate::word_files::text::has_several_words_a_line;

/// How far down a plain list a heading is looked for.
const HEADING_LINES: usize = 3;

/// Words of a heading, beside those that name a column of words.
const HEADING_WORDS: &str = "firstname forename surname lastname student students pupil \
                             pupils list vocabulary answers vorname prénom nombre";

/// Fails on an entry such as `Birds:` or `12`.
pub(super) fn refuse_non_words(entries: &[String]) -> Result<(), String> {
    let is_doubtful = |entry: &&String| entry.ends_with(':') || is_bare_number(entry);
    match entries.iter().find(is_doubtful) {
        Some(entry) => Err(format!(
            "{} may be a heading or a number, and no word; take it out, pick a column with \
             --dictionary-column, or keep it with --dictionary-layout entries",
            excerpt(entry)
        )),
        None => Ok(()),
    }
}

pub(super) fn is_bare_number(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_numeric() || c == '.')
}

/// A note on an entry at the top that looks like a heading.
pub(super) fn about_heading(lines: &InterlockLines<'_>, entries: &[String]) -> Option<String> {
    let (first, others) = entries.split_first()?;
    if lines.content.len() < 2 {
        return None;
    }

    let names_a_column = |entry: &&String| {
        let mut words = entry.split(|c: char| !c.is_alphabetic());
        words.any(|word| is_heading(word) || names_words(word) || is_among(word, HEADING_WORDS))
    };
    let has_own_case = LetterCase::of(first) != LetterCase::Lower
        && others.len() > 1
        && others
            .iter()
            .all(|entry| LetterCase::of(entry) != LetterCase::of(first));
    let stands_out = lines.title_count > 0 || lines.first_stands_apart || has_own_case;

    let named = entries.iter().take(HEADING_LINES).rfind(names_a_column);
    let heading = named.or(stands_out.then_some(first))?;
    Some(format!(
        "{}, or give --dictionary-column {} to read only what is below it; if it is a word, give \
         --dictionary-layout entries",
        may_be_heading(heading),
        excerpt(heading)
    ))
}

/// A note on a single line such as `Word,Clue`, which may be the header of a table with no rows.
pub(super) fn about_lone_header(entries: &[String]) -> Option<String> {
    let [first, _, ..] = entries else {
        return None;
    };
    let is_header = entries.iter().all(|entry| is_column_name(entry));
    is_header.then(|| may_be_heading(first))
}

pub(super) fn may_be_heading(entry: &str) -> String {
    format!(
        "{} was taken for a word; if it is a heading, put \"# \" before it",
        excerpt(entry)
    )
}

/// A note on a plain list whose lines may hold clues.
pub(super) fn about_clues(lines: &InterlockLines<'_>, entries: &[String]) -> Option<String> {
    let has_lines = lines.content.len() > 1 || lines.content.iter().any(|line| line.contains('\t'));
    let has_cells = |line: &&&str| line.trim_matches(is_gap).contains(is_gap);
    if let Some(line) = lines.content.iter().find(has_cells)
        && has_lines
        && !has_several_words_a_line(&lines.content)
    {
        return Some(format!(
            "every part of {} was taken for a word; if some are clues, pick the words with \
             --dictionary-column 1, or with the column's name if the first line is a header; if \
             not, give --dictionary-layout entries",
            excerpt(line)
        ));
    }

    let are_phrases = has_lines && most(entries, |entry| is_phrase(entry));
    let may_have_clue = |entry: &&String| {
        lines.word_and_clue(entry).is_some()
            || (has_lines && is_clue(entry))
            || (are_phrases && is_phrase(entry))
    };
    let Some(entry) = entries.iter().find(may_have_clue) else {
        return about_joined_clues(entries).filter(|_| has_lines);
    };
    Some(format!(
        "{} was taken for one entry, but may be a word with its clue, or several words; say which \
         with --dictionary-layout entries, definitions or words",
        excerpt(entry)
    ))
}

/// A note on a list in which most entries are like `elk-deer` or `elk/deer`.
fn about_joined_clues(entries: &[String]) -> Option<String> {
    let is_joined = |entry: &String| entry.trim_start_matches('-').contains(['-', '–', '/']);
    if !most(entries, is_joined) {
        return None;
    }

    let entry = entries.iter().find(|entry| is_joined(entry))?;
    Some(format!(
        "{} was taken for one entry; if it is a word and its clue, put a colon between them; if \
         not, give --dictionary-layout entries",
        excerpt(entry)
    ))
}
