//! The rules that people and programs draw around and between the rows of a board.
//!
//! In a crossword `---` is three empty cells, so these are for boards alone.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::typed::table;

/// What a rule with no bars is drawn with.
const STROKES: [char; 7] = ['-', '–', '—', '_', '=', '~', '+'];
/// Fewer strokes may be the mark of one empty cell.
const SHORTEST_RULE: usize = 3;

/// The text with a blank line for each rule, so that a rule between two boards still parts them.
pub(super) fn without_rules(text: &str) -> Cow<'_, str> {
    if !text.lines().any(looks_like_a_rule) {
        return text.into();
    }

    // Where no bars are drawn, `----` among rows of four cells may be a row of empty cells.
    let mut row_widths = HashSet::new();
    if !text.contains('|') {
        row_widths.extend(text.lines().map(|line| table::words(line).count()));
    }
    let may_be_row = |line: &str| {
        let mut marks = line.trim().split_inclusive(|_| true);
        row_widths.contains(&marks.clone().count()) && marks.all(table::is_empty_mark)
    };

    let mut kept = String::new();
    for line in text.lines() {
        if !looks_like_a_rule(line) || may_be_row(line) {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    kept.into()
}

/// Whether a line is like `-----`, `=====` or `|==+==|`. Rules such as `+--+--+` are
/// [`table::is_decoration`].
fn looks_like_a_rule(line: &str) -> bool {
    let line = line.trim();
    let is_plain = line.chars().all(|c| STROKES.contains(&c));
    let is_double = line.contains('=') && line.chars().all(|c| "=+|: ".contains(c));
    (is_plain || is_double) && line.chars().count() >= SHORTEST_RULE && !table::is_decoration(line)
}
