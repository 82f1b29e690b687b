//! What typed grids and boards share: rows, delimiters, and the lines around them.

use crate::characters::{DELIMITERS, is_separator};
use crate::error::excerpt;

/// What a spreadsheet writes in a cell whose formula failed.
const ERROR_CELLS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// Whether `text` marks an empty cell, in a grid and on a board.
pub(super) fn is_empty_mark(text: &str) -> bool {
    matches!(text, "" | "." | "-" | "0" | "_" | "·" | "–" | "—")
}

/// The two halves of a line such as `words: cat, to`.
pub(super) fn labelled(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.trim().split_once(':')?;
    let is_label = label.len() > 1 && label.starts_with(char::is_alphanumeric);
    let is_followed_by_gap = rest.is_empty() || rest.starts_with([' ', '\t', ',', ';']);
    (is_label && is_followed_by_gap).then_some((label, rest.trim()))
}

/// What follows the first line labelled `wanted`.
pub(super) fn value_of<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let (_, value) = text
        .lines()
        .filter_map(labelled)
        .find(|(label, _)| label.eq_ignore_ascii_case(wanted))?;
    Some(value)
}

/// The same with the lines that carry it on, as when an editor has wrapped it: up to the next label
/// or empty line.
pub(super) fn wrapped_value_of(text: &str, wanted: &str) -> Option<String> {
    let mut lines = text.lines();
    let mut value = lines.find_map(|line| value_of(line, wanted))?.to_owned();
    for line in lines {
        if labelled(line).is_some() || line.trim().is_empty() || is_decoration(line) {
            break;
        }
        value.push('\n');
        value.push_str(line);
    }
    Some(value)
}

/// Whether a line is a spreadsheet's `sep=` line, a code fence, or a rule drawn between rows.
pub(super) fn is_decoration(line: &str) -> bool {
    let line = line.trim().trim_start_matches('"');
    let is_rule = line.contains("--")
        && line.contains(['+', '|'])
        && line.chars().all(|c| "-+|: ".contains(c));
    line.starts_with("sep=") || line.starts_with("```") || is_rule
}

/// Whether a line starts as a comment does, though it may yet be a row.
pub(super) fn starts_with_hash(line: &str) -> bool {
    let line = line.trim().trim_start_matches('"');
    line.starts_with('#') && !ERROR_CELLS.iter().any(|cell| line.starts_with(cell))
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim_matches([' ', '\r']).is_empty()
}

/// The words of a line, without their quotes.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| is_separator(c) || c == '|')
        .map(|word| word.trim_matches('"'))
        .filter(|word| !word.is_empty())
}

/// The lines that may be rows: all but decorations and labelled lines, as far as the first move of
/// a printed play.
///
/// Fails at a labelled line whose text `may_be_row`, or that has a row above it and another below.
pub(super) fn body(
    text: &str,
    may_be_row: impl Fn(&str, &str) -> bool,
) -> Result<Vec<&str>, String> {
    let mut lines = Vec::new();
    let mut has_rows = false;
    let mut label_below_rows: Option<&str> = None;

    for line in text.lines().filter(|line| !is_decoration(line)) {
        if let Some((label, rest)) = labelled(line) {
            if has_rows && label == "move 1" {
                break;
            }
            if !rest.is_empty() && may_be_row(&label.to_lowercase(), rest) {
                return Err(format!(
                    "{} may be a row; take its label away, or the whole line",
                    excerpt(line.trim())
                ));
            }
            if has_rows && label_below_rows.is_none() {
                label_below_rows = Some(line);
            }
            continue;
        }

        if !is_blank(line) && !starts_with_hash(line) {
            if let Some(label) = label_below_rows {
                return Err(format!(
                    "{} stands between rows; take it away",
                    excerpt(label.trim())
                ));
            }
            has_rows = true;
        }
        lines.push(line);
    }
    Ok(lines)
}

/// The runs of lines that blank lines part.
pub(super) fn blocks<'a, 'b>(lines: &'b [&'a str]) -> Vec<&'b [&'a str]> {
    lines
        .split(|line| is_blank(line))
        .filter(|block| !block.is_empty())
        .collect()
}

/// The rows that `lines` hold. On a single line, `/` ends a row.
pub(super) fn rows(lines: Vec<&str>) -> Vec<&str> {
    match lines[..] {
        [line] if line.matches('/').count() == line.matches(" / ").count() => {
            line.split(" / ").collect()
        }
        [line] => line.trim_end().trim_end_matches('/').split('/').collect(),
        _ => lines,
    }
}

/// The rows without the bars of their frame. Unless every row has both, `|b|` has an empty cell at
/// each end.
pub(super) fn unframed<'a>(rows: Vec<&'a str>) -> Vec<&'a str> {
    let inside_bars = |row: &&'a str| row.trim().strip_prefix('|')?.strip_suffix('|');
    let insides: Option<Vec<&str>> = rows.iter().map(inside_bars).collect();
    insides.unwrap_or(rows)
}

/// What stands between the cells of `rows`, unless it is spaces or nothing.
pub(super) fn delimiter(rows: &[impl AsRef<str>]) -> Option<char> {
    let parts_cells = |row: &str, candidate| {
        // Tabs at the ends of a row only indent it, if something else parts its cells.
        let is_indented = candidate == '\t' && row.trim().contains([' ', ',', ';']);
        let row = if is_indented { row.trim() } else { row };
        split(row, candidate).len() > 1
    };
    DELIMITERS
        .into_iter()
        .find(|&candidate| rows.iter().any(|row| parts_cells(row.as_ref(), candidate)))
}

/// The cells of a row, without their quotes and padding. A delimiter in quotes or brackets is text.
pub(super) fn split(row: &str, delimiter: char) -> Vec<&str> {
    let mut cells = Vec::new();
    let mut start = 0;
    let mut closer = None;
    for (offset, c) in row.char_indices() {
        match closer {
            Some(awaited) if c == awaited => closer = None,
            None if c == '"' => closer = Some('"'),
            None if c == '[' => closer = Some(']'),
            None if c == delimiter => {
                cells.push(unquoted(&row[start..offset]));
                start = offset + c.len_utf8();
            }
            _ => {}
        }
    }

    cells.push(unquoted(&row[start..]));
    cells
}

/// A cell without its padding and its double quotes. Other quotes may be tiles.
pub(super) fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"')
        .and_then(|cell| cell.strip_suffix('"'))
        .unwrap_or(cell)
        .trim()
}
