//! A short list of names, as people paste one.

use super::table::is_invisible;
use super::{is_separator, trimmed};
use crate::word_files::{is_heading, unquoted, without_bullet};

/// Entries stand on lines of their own, or between commas or tabs. Only where there is none of these do spaces part them.
pub(crate) fn entries(text: &str) -> Result<Vec<String>, String> {
    let is_gap = |c: char| c == '\t' || (is_separator(c) && !c.is_whitespace());
    let is_content = |line: &&str| line.contains(char::is_alphanumeric) && !line.starts_with('#');
    let lines: Vec<&str> = text
        .lines()
        .map(trimmed)
        .filter(is_content)
        .map(without_bullet)
        .collect();
    let entries: Vec<&str> = match lines[..] {
        [line] if !line.contains(is_gap) => line.split_whitespace().map(unquoted).collect(),
        _ => lines
            .iter()
            .flat_map(|line| line.split(is_gap))
            .map(unquoted)
            .filter(|entry| !entry.is_empty())
            .collect(),
    };
    let is_doubtful = |entry: &&&str| {
        entry.ends_with(':') || !entry.contains(|c: char| !c.is_numeric() && c != '.')
    };
    let heading = entries
        .first()
        .filter(|first| lines.len() > 1 && is_heading(first));
    match heading.or(entries.iter().find(is_doubtful)) {
        Some(entry) => Err(format!(
            "{entry:?} may be a heading or a number, and no word; take it out, or give a JSON list"
        )),
        None => Ok(entries.into_iter().map(String::from).collect()),
    }
}

/// Whether `c` is written in a name, but gets no tile.
pub(crate) fn is_unspelt(c: char) -> bool {
    c.is_whitespace() || is_invisible(c) || matches!(c, '-' | '‐' | '‑' | '–' | '\'' | '’' | '.')
}
