//! Which lines of a typed board are its rows. A line that could be one is never skipped.

use std::collections::HashSet;

use super::{cells, exponent};
use crate::source::excerpt;
use crate::typed::table::{self, words};

/// What programs write in a cell that has no value.
const NO_VALUE: [&str; 8] = ["nan", "none", "null", "nil", "na", "inf", "empty", "wall"];

pub(super) fn rows(text: &str) -> Result<Vec<&str>, String> {
    let is_row = |label: &str, rest: &str| {
        words(rest).all(|word| word.split('/').all(|cell| exponent(cell).is_some()))
            && (words(rest).count() > 1 || label.starts_with("row"))
            && !["size", "dimensions", "shape", "id"].contains(&label)
    };
    let mut lines = table::body(text, is_row)?;
    lines.retain(|line| !(table::starts_with_hash(line) && words(line).any(is_prose)));
    drop_hashed_remarks(&mut lines);
    if let [title, _, ..] = lines[..]
        && title.trim() == "# 2048"
    {
        return Err(
            "\"# 2048\" may be a title, or a wall and a tile; take it away, or write the row as \"#,2048\"".into()
        );
    }
    let blocks = table::blocks(&lines);
    if blocks.len() > 1
        && blocks
            .iter()
            .all(|block| block.len() > 1 && block.len() == blocks[0].len())
    {
        return Err(
            "blank lines part what may be several boards; give one, with no blank line inside it"
                .into(),
        );
    }
    let mut lines = blocks.concat();
    let columns = lines.last().map_or(0, |row| width(row));
    let titles = lines
        .iter()
        .take_while(|line| is_title(line, columns))
        .count();
    lines.drain(..titles.min(lines.len().saturating_sub(1)));
    let is_printed = table::value_of(text, "start").is_some();
    if !is_printed && starts_with_size(&lines)? {
        lines.remove(0);
    }
    let rows = match table::rows(lines)[..] {
        [row]
            if row.contains(';') && row.split(';').any(|part| part.trim().contains([' ', ','])) =>
        {
            row.trim_end().trim_end_matches(';').split(';').collect()
        }
        ref rows => rows.to_vec(),
    };
    Ok(table::unframed(rows))
}

/// A word that no cell, good or bad, looks like.
fn is_prose(word: &str) -> bool {
    let word = word.trim_start_matches('#');
    word.contains(char::is_alphabetic) && word.chars().count() > 1 && !looks_like_a_cell(word)
}

fn looks_like_a_cell(word: &str) -> bool {
    exponent(word).is_some() || NO_VALUE.contains(&word.to_lowercase().as_str())
}

fn width(row: &str) -> usize {
    let row = table::unframed(vec![row]);
    cells(row[0], table::delimiter(&row)).len()
}

/// Drops lines such as `# 2048` and `########` from above and below the rows, unless they are as wide as a row.
fn drop_hashed_remarks(lines: &mut Vec<&str>) {
    let is_plain = |line: &&str| !table::is_blank(line) && !table::starts_with_hash(line);
    let (Some(first), Some(last)) = (
        lines.iter().position(is_plain),
        lines.iter().rposition(is_plain),
    ) else {
        return;
    };
    let columns = width(lines[last]);
    let is_remark = |index, line: &str| {
        let is_as_wide = width(line) == columns || line.trim() == "#".repeat(columns);
        table::starts_with_hash(line)
            && (line.trim() == "#" && columns > 1 || !(first..last).contains(&index) && !is_as_wide)
    };
    *lines = lines
        .iter()
        .enumerate()
        .filter(|(index, line)| !is_remark(*index, line))
        .map(|kept| *kept.1)
        .collect();
}

/// A title or the names of columns, as opposed to a row of `width` cells that has a bad one.
fn is_title(line: &str, width: usize) -> bool {
    let cells = words(line)
        .filter(|word| looks_like_a_cell(word) || word.starts_with('#'))
        .count();
    let names = words(line)
        .filter(|word| word.starts_with(char::is_alphabetic) && !looks_like_a_cell(word))
        .count();
    if names == 0 || words(line).count() != width {
        return names >= cells
            && words(line).any(|word| word.starts_with(char::is_alphabetic) && is_prose(word));
    }
    cells == 0 && width > 1 && words(line).collect::<HashSet<_>>().len() == width
}

/// Whether the first line is the size of the board below it: `4` for a square, or `2 3` or `2x3`.
fn starts_with_size(lines: &[&str]) -> Result<bool, String> {
    let [first, rest @ .., last] = lines else {
        return Ok(false);
    };
    let sides: Option<Vec<usize>> = words(first)
        .flat_map(|word| word.split(['x', 'X', '×']))
        .filter(|side| !side.is_empty())
        .map(|side| side.parse().ok())
        .collect();
    let (rows, columns) = (rest.len() + 1, width(last));
    let fits = match sides.as_deref() {
        Some(&[side]) => (side, side) == (rows, columns),
        Some(&[a, b]) => (a, b) == (rows, columns) || (b, a) == (rows, columns),
        _ => return Ok(false),
    };
    let could_be_row = width(first) == columns && words(first).all(|word| exponent(word).is_some());
    if fits
        && could_be_row
        && sides == Some(vec![rows, columns])
        && table::delimiter(lines).is_none()
    {
        return Err(format!(
            "the first line, {}, may be the board's size or its first row; \
             take it away if it is the size, or else put the line \"{}x{columns}\" above it",
            excerpt(first.trim()),
            rows + 1
        ));
    }
    Ok(fits && !could_be_row)
}
