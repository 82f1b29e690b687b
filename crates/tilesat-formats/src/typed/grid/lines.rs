//! Which lines of a typed grid are its rows. A line that could be one is never skipped.

use tilesat_model::letters;

use super::means_empty;
use crate::source::excerpt;
use crate::typed::table::{self, words};
use crate::typed::{Alphabet, is_separator};

pub(super) fn rows<'a>(text: &'a str, alphabet: &Alphabet<'_>) -> Result<Vec<&'a str>, String> {
    let is_row = |label: &str, _: &str| {
        ["row", "line", "grid", "board", "previous", "fixed"]
            .contains(&label.trim_end_matches(|c: char| !c.is_alphabetic()))
    };
    let lines = without_comments(
        table::body(without_title(text, alphabet), is_row)?,
        alphabet,
    )?;
    let blocks = table::blocks(&lines);
    let rows = blocks.concat();
    let marks_empty_cells =
        table::delimiter(&rows).is_some() || rows.iter().any(|row| has_mark(row, alphabet));
    let is_double_spaced = blocks.len() > 2 && blocks.len() == rows.len();
    if blocks.len() > 1 && !marks_empty_cells && !is_double_spaced {
        let row = blocks[0].len();
        return Err(format!(
            "the blank line below row {row} may be an empty row; type . on it, or take it away"
        ));
    }
    if let [first, _, ..] = rows[..]
        && marks_empty_cells
        && !has_mark(first, alphabet)
        && first.split_whitespace().count() > 1
        && is_prose(first, alphabet)
    {
        return Err(format!(
            "{} may be a title; put \"# \" before it, or a blank line below it",
            excerpt(first.trim())
        ));
    }
    let has_comment = |row: &&&str| {
        row.split_once(" # ")
            .and_then(|parts| words(parts.1).next())
            .is_some_and(|word| is_run(word, alphabet))
    };
    if let Some(row) = rows.iter().find(has_comment) {
        return Err(format!(
            "{} may end in a comment; put that on a line of its own",
            excerpt(row.trim())
        ));
    }
    Ok(table::rows(rows))
}

fn has_mark(row: &str, alphabet: &Alphabet<'_>) -> bool {
    letters(row).any(|letter| means_empty(letter, alphabet))
}

fn is_foreign(letter: &str, alphabet: &Alphabet<'_>) -> bool {
    letter.starts_with(char::is_alphanumeric)
        && alphabet.find(letter).is_none()
        && !means_empty(letter, alphabet)
}

/// Whether a line has a long word with a letter that the hand lacks.
fn is_prose(line: &str, alphabet: &Alphabet<'_>) -> bool {
    words(line).any(|word| {
        letters(word).count() > 3
            && is_run(word, alphabet)
            && letters(word).any(|letter| is_foreign(letter, alphabet))
    })
}

/// Whether a word is several cells, or none, rather than one.
fn is_run(word: &str, alphabet: &Alphabet<'_>) -> bool {
    let is_bracketed = word.starts_with(['[', '(']) && word.ends_with([']', ')']);
    letters(word).nth(1).is_some() && alphabet.find(word).is_none() && !is_bracketed
}

/// A first line of prose is a title if a blank line follows.
fn without_title<'a>(text: &'a str, alphabet: &Alphabet<'_>) -> &'a str {
    let Some((title, rest)) = text.split_once('\n') else {
        return text;
    };
    let gap: usize = rest
        .split_inclusive('\n')
        .take_while(|line| line.chars().all(is_separator))
        .map(str::len)
        .sum();
    let has_cells = title.split_whitespace().count() == 1
        && has_mark(title.trim_matches(is_separator), alphabet);
    if gap > 0 && gap < rest.len() && is_prose(title, alphabet) && !has_cells {
        &rest[gap..]
    } else {
        text
    }
}

/// `#` is an empty cell too, so a line that starts with it is a comment only if words follow, with spaces between.
fn without_comments<'a>(
    mut lines: Vec<&'a str>,
    alphabet: &Alphabet<'_>,
) -> Result<Vec<&'a str>, String> {
    let is_comment = |line: &str| {
        let runs = words(line)
            .skip(1)
            .filter(|word| is_run(word, alphabet))
            .count();
        let is_one_line_grid =
            line.contains('/') && !letters(line).any(|letter| is_foreign(letter, alphabet));
        let opens_a_row = words(line).next().is_some_and(|word| {
            word.matches('#').count() > 1 && word.contains(char::is_alphabetic)
        });
        table::starts_with_hash(line)
            && runs > 0
            && (is_prose(line, alphabet) || 2 * runs + 1 >= words(line).count())
            && !is_one_line_grid
            && !opens_a_row
    };
    let has_comments = lines.iter().any(|line| is_comment(line));
    lines.retain(|line| !is_comment(line));
    let is_bare = |line: &str| {
        table::starts_with_hash(line) && words(line).all(|word| word.chars().all(|c| c == '#'))
    };
    let hashes: usize = lines
        .iter()
        .filter(|line| !is_bare(line))
        .map(|line| line.matches('#').count())
        .sum();
    // Lines of `#` alone frame a comment, unless the grid has that mark.
    lines.retain(|line| !(has_comments && hashes == 0 && is_bare(line)));
    let is_doubtful = |line: &&&str| {
        hashes == 1
            && table::starts_with_hash(line)
            && letters(line).any(|letter| is_foreign(letter, alphabet))
    };
    match lines.iter().find(is_doubtful) {
        Some(line) => Err(format!(
            "{} may be a row or a comment; start a row with . for an empty cell, or a comment with \"# \" and words",
            excerpt(line.trim())
        )),
        None => Ok(lines),
    }
}
