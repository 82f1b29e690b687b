//! Boards as programs print them: `[[2 2] [0 8]]`, `array([[2., 2.], [0., 8.]])`,
//! `((2, 2), (0, 8))`, `[2 2; 0 8]`.

use super::rows::BoardRows;
use crate::characters::is_separator;
use crate::error::excerpt;
use crate::typed::table;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// The array that `text` is, from its first bracket on, if it is one.
pub(super) fn find(text: &str) -> Option<String> {
    let mut lines = text
        .lines()
        .filter(|line| !table::is_blank(line) && !table::is_decoration(line) && !is_comment(line));
    let first = lines.next()?;
    let (name, start) = first.split_at(first.find(OPENERS)?);

    // Only a name may come before the bracket, as in `board = np.array(`.
    let function = name.rsplit(['=', ':']).next()?.trim_start();
    let is_call = function
        .chars()
        .all(|c| c.is_alphabetic() || "._".contains(c));
    let is_code = name.trim().is_empty() || name.contains('=') || start[1..].starts_with(OPENERS);
    if !is_call || !is_code {
        return None;
    }

    let mut array = start.to_owned();
    for line in lines {
        array.push('\n');
        array.push_str(line);
    }
    Some(array)
}

fn is_comment(line: &str) -> bool {
    table::starts_with_hash(line) && !line.contains(OPENERS) && line.contains(char::is_alphabetic)
}

/// Each innermost pair of brackets is a row, which may span lines. In a lone pair, `;` and a new
/// line end a row.
pub(super) fn rows(array: &str) -> Result<BoardRows, String> {
    let array = without_python_words(array);
    if array.matches(OPENERS).count() != array.matches(CLOSERS).count() {
        return Err("the brackets of the board do not match; it may be cut short".into());
    }
    if array.contains("[[[") {
        return Err("the array has three dimensions; a board is a list of rows".into());
    }

    let mut rows = innermost_brackets(&array)?;
    let is_shape_stated = rows.len() > 1 || is_nested(&array) || array.contains(';');
    if let [lone] = rows[..] {
        rows = lone
            .split([';', '\n'])
            .filter(|row| !row.trim().is_empty())
            .collect();
    }

    let on_one_line = |row: &str| row.trim().trim_end_matches(',').replace('\n', " ");
    Ok(BoardRows {
        texts: rows.into_iter().map(on_one_line).collect(),
        is_shape_stated,
    })
}

/// Whether one list stands inside another. The `(` of `array([2, 2])` opens no list.
fn is_nested(array: &str) -> bool {
    OPENERS
        .iter()
        .any(|&opener| array.matches(opener).count() > 1)
}

fn innermost_brackets(array: &str) -> Result<Vec<&str>, String> {
    let mut insides = Vec::new();
    for piece in array.split(CLOSERS) {
        let mut outside = piece;
        if let Some((before, inside)) = piece.rsplit_once(OPENERS) {
            outside = before;
            insides.push(inside);
        }

        let stray = outside.trim_matches(|c| OPENERS.contains(&c) || is_separator(c));
        if !stray.is_empty() {
            return Err(format!(
                "{} stands outside the brackets of the rows",
                excerpt(stray)
            ));
        }
    }
    Ok(insides)
}

/// The array without quotes and NumPy's `shape=` and `dtype=`, and with 0 for what Python calls
/// nothing.
fn without_python_words(array: &str) -> String {
    let mut array = without_scalar_types(array);

    let keywords = ["shape=", "dtype="];
    if let Some(start) = keywords.iter().filter_map(|word| array.find(word)).min() {
        array.truncate(start);
        array.push(')');
    }

    array
        .replace("None", "0")
        .replace("null", "0")
        .replace('\'', "")
}

/// The array with `2` for each `np.int64(2)`.
fn without_scalar_types(array: &str) -> String {
    let mut parts = array.split("np.");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('(') {
            Some((name, rest)) if name.chars().all(char::is_alphanumeric) => {
                plain.push_str(&rest.replacen(')', "", 1));
            }
            _ => plain.push_str(part),
        }
    }
    plain
}
