//! Which lines of a typed grid are its rows. A line that could be one is never skipped.
//!
//! Titles, labels and comments are told from rows by their words: a row has the hand's letters, and
//! few runs of letters between spaces. A line that stays doubtful is refused.

use tilesat_model::letters;

use super::marks::means_empty;
use crate::characters::is_separator;
use crate::error::excerpt;
use crate::typed::symbols::Alphabet;
use crate::typed::table::{self, words};

/// Labels that may stand before a row, perhaps with a number.
const ROW_LABELS: [&str; 6] = ["row", "line", "grid", "board", "previous", "fixed"];
/// A word of fewer letters is no sign of prose.
const SHORTEST_PROSE_WORD: usize = 4;

pub(super) fn rows<'a>(text: &'a str, alphabet: &Alphabet<'_>) -> Result<Vec<&'a str>, String> {
    let text = without_title(text, alphabet);
    let lines = table::body(text, |label, _rest| is_row_label(label))?;
    let lines = without_comments(lines, alphabet)?;

    let blocks = table::blocks(&lines);
    let rows = blocks.concat();
    let marks_empty_cells =
        table::delimiter(&rows).is_some() || rows.iter().any(|row| has_mark(row, alphabet));
    if marks_empty_cells {
        refuse_title_among(&rows, alphabet)?;
    } else {
        refuse_blank_lines_between(&blocks)?;
    }
    refuse_trailing_comments(&rows, alphabet)?;

    Ok(table::rows(rows))
}

fn is_row_label(label: &str) -> bool {
    ROW_LABELS.contains(&label.trim_end_matches(|c: char| !c.is_alphabetic()))
}

/// In a grid that marks its empty cells, a first line of prose with no such mark may be a title.
fn refuse_title_among(rows: &[&str], alphabet: &Alphabet<'_>) -> Result<(), String> {
    if let [first, _, ..] = rows
        && !has_mark(first, alphabet)
        && first.split_whitespace().count() > 1
        && is_prose(first, alphabet)
    {
        return Err(format!(
            "{} may be a title; put \"# \" before it, or a blank line below it",
            excerpt(first.trim())
        ));
    }
    Ok(())
}

/// In a grid that does not mark its empty cells, a blank line may be a row of them.
fn refuse_blank_lines_between(blocks: &[&[&str]]) -> Result<(), String> {
    let is_double_spaced = blocks.len() > 2 && blocks.iter().all(|block| block.len() == 1);
    if blocks.len() > 1 && !is_double_spaced {
        let row = blocks[0].len();
        return Err(format!(
            "the blank line below row {row} may be an empty row; type . on it, or take it away"
        ));
    }
    Ok(())
}

fn refuse_trailing_comments(rows: &[&str], alphabet: &Alphabet<'_>) -> Result<(), String> {
    for row in rows {
        if let Some((_, after_hash)) = row.split_once(" # ")
            && let Some(word) = words(after_hash).next()
            && is_several_cells(word, alphabet)
        {
            return Err(format!(
                "{} may end in a comment; put that on a line of its own",
                excerpt(row.trim())
            ));
        }
    }
    Ok(())
}

/// Whether `row` has the mark of an empty cell.
fn has_mark(row: &str, alphabet: &Alphabet<'_>) -> bool {
    letters(row).any(|letter| means_empty(letter, alphabet))
}

/// Whether `text` has a letter or a digit that the hand lacks.
fn has_foreign_letter(text: &str, alphabet: &Alphabet<'_>) -> bool {
    letters(text).any(|letter| {
        letter.starts_with(char::is_alphanumeric)
            && !alphabet.has(letter)
            && !means_empty(letter, alphabet)
    })
}

/// Whether a line has a long word with a letter that the hand lacks.
fn is_prose(line: &str, alphabet: &Alphabet<'_>) -> bool {
    words(line).any(|word| {
        letters(word).count() >= SHORTEST_PROSE_WORD
            && is_several_cells(word, alphabet)
            && has_foreign_letter(word, alphabet)
    })
}

/// Whether a word would be several cells in a row, rather than one.
fn is_several_cells(word: &str, alphabet: &Alphabet<'_>) -> bool {
    let has_several_letters = letters(word).nth(1).is_some();
    let is_bracketed = word.starts_with(['[', '(']) && word.ends_with([']', ')']);
    has_several_letters && !alphabet.has(word) && !is_bracketed
}

/// A first line of prose is a title if a blank line follows.
fn without_title<'a>(text: &'a str, alphabet: &Alphabet<'_>) -> &'a str {
    let Some((first_line, rest)) = text.split_once('\n') else {
        return text;
    };
    let blank_lines = rest
        .split_inclusive('\n')
        .take_while(|line| line.chars().all(is_separator));
    let blank_bytes: usize = blank_lines.map(str::len).sum();

    let stands_apart = blank_bytes > 0 && blank_bytes < rest.len();
    let is_like_a_row = first_line.split_whitespace().count() == 1
        && has_mark(first_line.trim_matches(is_separator), alphabet);
    if stands_apart && is_prose(first_line, alphabet) && !is_like_a_row {
        &rest[blank_bytes..]
    } else {
        text
    }
}

fn without_comments<'a>(
    mut lines: Vec<&'a str>,
    alphabet: &Alphabet<'_>,
) -> Result<Vec<&'a str>, String> {
    let line_count = lines.len();
    lines.retain(|line| !is_comment(line, alphabet));
    let had_comments = lines.len() < line_count;

    let other_lines = lines.iter().filter(|line| !is_only_hashes(line));
    let hashes_in_rows: usize = other_lines.map(|line| line.matches('#').count()).sum();

    // Lines of `#` alone frame a comment, unless the grid has that mark.
    if had_comments && hashes_in_rows == 0 {
        lines.retain(|line| !is_only_hashes(line));
    }

    // The only `#` of a grid may open a comment with no space, such as `#note`.
    let may_be_comment =
        |line: &&&str| table::starts_with_hash(line) && has_foreign_letter(line, alphabet);
    if hashes_in_rows == 1
        && let Some(line) = lines.iter().find(may_be_comment)
    {
        return Err(format!(
            "{} may be a row or a comment; start a row with . for an empty cell, or a comment \
             with \"# \" and words",
            excerpt(line.trim())
        ));
    }
    Ok(lines)
}

/// `#` is an empty cell too, so a line that starts with it is a comment only if words follow, with
/// spaces between.
fn is_comment(line: &str, alphabet: &Alphabet<'_>) -> bool {
    if !table::starts_with_hash(line) {
        return false;
    }

    let later_words = || words(line).skip(1);
    let long_words = later_words()
        .filter(|word| is_several_cells(word, alphabet))
        .count();
    let is_mostly_long_words = 2 * long_words >= later_words().count();
    let reads_like_text = long_words > 0 && (is_prose(line, alphabet) || is_mostly_long_words);

    let is_one_line_grid = line.contains('/') && !has_foreign_letter(line, alphabet);
    let opens_like_a_row = words(line)
        .next()
        .is_some_and(|word| word.matches('#').count() > 1 && word.contains(char::is_alphabetic));
    reads_like_text && !is_one_line_grid && !opens_like_a_row
}

fn is_only_hashes(line: &str) -> bool {
    table::starts_with_hash(line) && words(line).all(|word| word.chars().all(|c| c == '#'))
}
