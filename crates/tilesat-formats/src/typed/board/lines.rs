//! Which lines of a typed board are its rows. A line that could be one is never skipped.

use std::collections::HashSet;

use super::cell::{cells, exponent};
use super::rows::BoardRows;
use crate::error::excerpt;
use crate::typed::table::{self, words};

/// What programs write in a cell that has no value.
const NO_VALUE: [&str; 8] = ["nan", "none", "null", "nil", "na", "inf", "empty", "wall"];
/// Labels whose numbers are never cells.
const NOT_ROW_LABELS: [&str; 4] = ["size", "dimensions", "shape", "id"];

pub(super) fn rows(text: &str) -> Result<BoardRows, String> {
    let mut lines = table::body(text, may_be_labelled_row)?;
    lines.retain(|line| !is_comment(line));
    let lines = without_hashed_remarks(lines);
    check_hashed_title(&lines)?;

    let mut lines = only_board(&lines)?;
    drop_titles(&mut lines);

    let is_printed_by_tilesat = table::value_of(text, "start").is_some();
    let has_size = !is_printed_by_tilesat && starts_with_size(&lines)?;
    if has_size {
        lines.remove(0);
    }
    let has_slashes = matches!(lines[..], [line] if line.contains('/'));

    let rows = table::unframed(split_at_semicolons(table::rows(lines)));
    Ok(BoardRows {
        texts: rows.into_iter().map(str::to_owned).collect(),
        is_shape_stated: is_printed_by_tilesat || has_size || has_slashes,
    })
}

/// Whether a line such as `row 1: 2 2` holds cells after its label.
fn may_be_labelled_row(label: &str, rest: &str) -> bool {
    let is_cells = |word: &str| word.split('/').all(|cell| exponent(cell).is_some());
    words(rest).all(is_cells)
        && (words(rest).count() > 1 || label.starts_with("row"))
        && !NOT_ROW_LABELS.contains(&label)
}

fn is_comment(line: &str) -> bool {
    table::starts_with_hash(line) && words(line).any(is_prose)
}

/// Whether no cell, good or bad, looks like this word.
fn is_prose(word: &str) -> bool {
    let word = word.trim_start_matches('#');
    word.contains(char::is_alphabetic) && word.chars().count() > 1 && !looks_like_a_cell(word)
}

fn looks_like_a_cell(word: &str) -> bool {
    exponent(word).is_some() || NO_VALUE.contains(&word.to_lowercase().as_str())
}

/// The number of cells in a row.
fn width(row: &str) -> usize {
    let row = table::unframed(vec![row]);
    cells(row[0], table::delimiter(&row)).len()
}

/// Drops lines such as `# 2048` and `########` from above and below the rows, unless they are as
/// wide as a row.
fn without_hashed_remarks(lines: Vec<&str>) -> Vec<&str> {
    let is_plain = |line: &&str| !table::is_blank(line) && !table::starts_with_hash(line);
    let first_plain = lines.iter().position(is_plain);
    let last_plain = lines.iter().rposition(is_plain);
    let (Some(first_plain), Some(last_plain)) = (first_plain, last_plain) else {
        return lines;
    };

    let columns = width(lines[last_plain]);
    let is_remark = |index: usize, line: &str| {
        let is_empty_comment = line.trim() == "#" && columns > 1;
        let is_among_rows = (first_plain..last_plain).contains(&index);
        let is_as_wide = width(line) == columns || line.trim() == "#".repeat(columns);
        is_empty_comment || (!is_among_rows && !is_as_wide)
    };

    let mut kept = Vec::new();
    for (index, line) in lines.into_iter().enumerate() {
        if !table::starts_with_hash(line) || !is_remark(index, line) {
            kept.push(line);
        }
    }
    kept
}

fn check_hashed_title(lines: &[&str]) -> Result<(), String> {
    if lines.len() > 1 && lines[0].trim() == "# 2048" {
        return Err("\"# 2048\" may be a title, or a wall and a tile; \
                    take it away, or write the row as \"#,2048\""
            .into());
    }
    Ok(())
}

/// The lines that are not blank, unless the blank ones part them into boards of equal height.
fn only_board<'a>(lines: &[&'a str]) -> Result<Vec<&'a str>, String> {
    let blocks = table::blocks(lines);
    let is_like_a_board = |block: &&[&str]| block.len() > 1 && block.len() == blocks[0].len();
    if blocks.len() > 1 && blocks.iter().all(is_like_a_board) {
        return Err("blank lines or rules part what may be several boards; \
                    give one, with no such line inside it"
            .into());
    }
    Ok(blocks.concat())
}

/// Drops the titles above the rows. The last line always stays.
fn drop_titles(lines: &mut Vec<&str>) {
    let Some((last, above)) = lines.split_last() else {
        return;
    };
    let columns = width(last);
    let titles = above
        .iter()
        .take_while(|line| is_title(line, columns))
        .count();
    lines.drain(..titles);
}

/// Whether a line is a title or the names of columns, as opposed to a row that has a bad cell.
fn is_title(line: &str, columns: usize) -> bool {
    let starts_with_letter = |word: &&str| word.starts_with(char::is_alphabetic);
    let cells = words(line)
        .filter(|word| looks_like_a_cell(word) || word.starts_with('#'))
        .count();
    let names = words(line)
        .filter(starts_with_letter)
        .filter(|word| !looks_like_a_cell(word))
        .count();

    if names == 0 || words(line).count() != columns {
        return names >= cells && words(line).filter(starts_with_letter).any(is_prose);
    }

    // The line is as wide as a row, so it must give each column a name of its own.
    let distinct_words: HashSet<&str> = words(line).collect();
    cells == 0 && columns > 1 && distinct_words.len() == columns
}

/// Whether the first line is the size of the board below it: `4` for a square, or `2 3` or `2x3`.
fn starts_with_size(lines: &[&str]) -> Result<bool, String> {
    let [first, .., last] = lines else {
        return Ok(false);
    };
    let rows = lines.len() - 1;
    let columns = width(last);

    let sides = sides(first).unwrap_or_default();
    let fits = sides == [rows, columns]
        || sides == [columns, rows]
        || (sides == [rows] && rows == columns);
    let could_be_row = width(first) == columns && words(first).all(|word| exponent(word).is_some());

    if could_be_row && sides == [rows, columns] && table::delimiter(lines).is_none() {
        return Err(format!(
            "the first line, {}, may be the board's size or its first row; take it away if it is \
             the size, or else put the line \"{}x{columns}\" above it",
            excerpt(first.trim()),
            rows + 1
        ));
    }
    Ok(fits && !could_be_row)
}

/// The numbers of a line such as `2 3` or `2x3`, if it holds nothing else.
fn sides(line: &str) -> Option<Vec<usize>> {
    words(line)
        .flat_map(|word| word.split(['x', 'X', '×']))
        .filter(|side| !side.is_empty())
        .map(|side| side.parse().ok())
        .collect()
}

/// On a single line, `;` ends a row if something else parts the cells, as in `2,2;0,8`.
fn split_at_semicolons(rows: Vec<&str>) -> Vec<&str> {
    let has_several_cells = |part: &str| part.trim().contains([' ', ',']);
    match rows[..] {
        [row] if row.contains(';') && row.split(';').any(has_several_cells) => {
            row.trim_end().trim_end_matches(';').split(';').collect()
        }
        _ => rows,
    }
}
