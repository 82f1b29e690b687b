//! What the names of both puzzles share: numbers, and advice on a wrong argument.

use std::str::FromStr;

use crate::characters::trimmed;
use crate::error::excerpt;

/// The wildcard for an argument.
pub(super) const ANY: &str = "*";

/// A candidate that is more edits away is not suggested.
const MOST_EDITS: usize = 2;
/// Nothing is suggested for a text of this many bytes, as comparing would be slow.
const TOO_LONG_TO_COMPARE: usize = 100;

/// The candidate that is fewest edits from `text`, if any is near.
pub(super) fn nearest<'a>(
    text: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    if text.len() >= TOO_LONG_TO_COMPARE {
        return None;
    }

    let (edits, candidate) = candidates
        .filter(|candidate| candidate.len().abs_diff(text.len()) <= MOST_EDITS)
        .map(|candidate| (strsim::osa_distance(text, candidate), candidate))
        .min_by_key(|&(edits, _)| edits)?;
    (edits <= MOST_EDITS).then_some(candidate)
}

/// Reads a number. A message says that anything else is not `what`.
pub(super) fn read_number<T: FromStr>(text: &str, what: &str) -> Result<T, String> {
    let text = trimmed(text);
    text.parse()
        .map_err(|_| format!("{} is not {what}", excerpt(text)))
}

/// The same for an argument that may be left open, as `*`.
pub(super) fn read_number_or_any<T: FromStr>(text: &str, what: &str) -> Result<Option<T>, String> {
    match trimmed(text) {
        ANY => Ok(None),
        "?" => Err(format!("\"?\" is not {what}; write * for any")),
        _ => read_number(text, what).map(Some),
    }
}

/// The message for a cell that lies outside `area`, which has so many rows and columns.
pub(super) fn outside(area: &str, rows: usize, columns: usize) -> String {
    let last_row = rows - 1;
    let last_column = columns - 1;
    format!("the {area} has rows 0 to {last_row} and columns 0 to {last_column}")
}
