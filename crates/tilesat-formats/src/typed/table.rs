//! What typed grids and boards share: rows, delimiters, and the lines around them.

use crate::source::excerpt;

/// Marks that word processors and terminals add, and that are no part of any letter.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{1a}')
}

pub(super) fn is_empty_mark(text: &str) -> bool {
    matches!(text, "" | "." | "-" | "0" | "_" | "·" | "–" | "—")
}

/// The text without invisible marks and terminal colours, and with plain spaces.
pub(super) fn visible(text: &str) -> String {
    let plain = |c: char| {
        if c.is_whitespace() && !c.is_ascii() {
            ' '
        } else {
            c
        }
    };
    without_colour(text)
        .filter(|&c| !is_invisible(c))
        .map(plain)
        .collect()
}

/// The characters that are no part of a terminal's colour codes.
pub(crate) fn without_colour(text: &str) -> impl Iterator<Item = char> {
    let mut in_colour = false;
    text.chars().filter(move |&c| {
        let hidden = in_colour || c == '\u{1b}';
        in_colour = hidden && !c.is_ascii_alphabetic();
        !hidden
    })
}

/// The two halves of a line such as `words: cat, to`.
pub(super) fn labelled(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.trim().split_once(':')?;
    let is_label = label.len() > 1 && label.starts_with(char::is_alphanumeric);
    (is_label && rest.chars().next().is_none_or(|c| " \t,;".contains(c)))
        .then(|| (label, rest.trim()))
}

/// What follows the first line labelled `wanted`.
pub(super) fn value_of<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let (_, value) = text
        .lines()
        .filter_map(labelled)
        .find(|(label, _)| label.eq_ignore_ascii_case(wanted))?;
    Some(value)
}

/// The same with the lines that carry it on, as when an editor has wrapped it: up to the next label or empty line.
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
    let error_cells = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    line.starts_with('#') && !error_cells.iter().any(|cell| line.starts_with(cell))
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim_matches([' ', '\r']).is_empty()
}

/// The words of a line, without their quotes.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| super::is_separator(c) || c == '|')
        .map(|word| word.trim_matches('"'))
        .filter(|word| !word.is_empty())
}

/// The lines that may be rows: all but decorations and labelled lines, as far as the first move of a printed play.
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

/// The rows without the bars of their frame. Unless every row has both, `|b|` has an empty cell at each end.
pub(super) fn unframed<'a>(rows: Vec<&'a str>) -> Vec<&'a str> {
    let inside = |row: &&'a str| row.trim().strip_prefix('|')?.strip_suffix('|');
    rows.iter()
        .map(inside)
        .collect::<Option<_>>()
        .unwrap_or(rows)
}

/// What stands between the cells of `rows`, unless it is spaces or nothing.
pub(super) fn delimiter(rows: &[impl AsRef<str>]) -> Option<char> {
    let parts_cells = |row: &str, candidate| {
        // Tabs at the ends of a row only indent it, if something else parts its cells.
        let is_indented = candidate == '\t' && row.trim().contains([' ', ',', ';']);
        let row = if is_indented { row.trim() } else { row };
        split(row, candidate).len() > 1
    };
    ['\t', ';', '|', ',']
        .into_iter()
        .find(|&candidate| rows.iter().any(|row| parts_cells(row.as_ref(), candidate)))
}

/// The cells of a row, without their quotes and padding. A delimiter in quotes or brackets is text.
pub(super) fn split(row: &str, delimiter: char) -> Vec<&str> {
    let mut closer = None;
    let ends_cell = move |c: char| {
        match (closer, c) {
            (None, '"') => closer = Some('"'),
            (None, '[') => closer = Some(']'),
            (Some(wanted), _) if wanted == c => closer = None,
            _ => {}
        }
        closer.is_none() && c == delimiter
    };
    row.split(ends_cell).map(unquoted).collect()
}

pub(super) fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"')
        .and_then(|cell| cell.strip_suffix('"'))
        .unwrap_or(cell)
        .trim()
}
