//! Boards as programs print them: `[[2 2] [0 8]]`, `array([[2., 2.], [0., 8.]])`, `((2, 2), (0, 8))`, `[2 2; 0 8]`.

use crate::source::excerpt;
use crate::typed::table;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// The rows of the array that `text` is, if it is one.
pub(super) fn rows(text: &str) -> Option<Result<Vec<String>, String>> {
    let is_comment =
        |line: &str| table::starts_with_hash(line) && !line.contains(OPENERS) && is_prose(line);
    let mut lines = text
        .lines()
        .filter(|line| !table::is_blank(line) && !table::is_decoration(line) && !is_comment(line));
    let first = lines.next()?;
    let (name, array) = first.split_at(first.find(OPENERS)?);
    let function = name.rsplit(['=', ':']).next()?.trim_start();
    let is_call = function
        .chars()
        .all(|c| c.is_alphabetic() || "._".contains(c));
    let is_nested = name.trim().is_empty() || name.contains('=') || array[1..].starts_with(OPENERS);
    (is_call && is_nested).then(|| {
        split(&bare(
            &lines.fold(array.to_owned(), |all, line| all + "\n" + line),
        ))
    })
}

fn is_prose(line: &str) -> bool {
    line.contains(char::is_alphabetic)
}

/// Without NumPy's names of types, and with 0 for what Python calls nothing.
fn bare(array: &str) -> String {
    let mut typed = array.split("np.");
    let start = typed.next().unwrap_or_default().to_owned();
    let array = typed.fold(start, |all, part| match part.split_once('(') {
        Some((name, rest)) if name.chars().all(char::is_alphanumeric) => {
            all + &rest.replacen(')', "", 1)
        }
        _ => all + part,
    });
    let notes = ["shape=", "dtype="]
        .iter()
        .filter_map(|note| array.find(note))
        .min();
    let array = notes.map_or_else(|| array.clone(), |start| format!("{})", &array[..start]));
    array
        .replace("None", "0")
        .replace("null", "0")
        .replace('\'', "")
}

/// Each innermost pair of brackets is a row, which may span lines. In a lone pair, `;` and a new line end a row.
fn split(array: &str) -> Result<Vec<String>, String> {
    if array.matches(OPENERS).count() != array.matches(CLOSERS).count() {
        return Err("the brackets of the board do not match; it may be cut short".into());
    }
    if array.contains("[[[") {
        return Err("the array has three dimensions; a board is a list of rows".into());
    }
    let mut rows = Vec::new();
    for piece in array.split(CLOSERS) {
        let (outside, row) = piece
            .rsplit_once(OPENERS)
            .map_or((piece, None), |parts| (parts.0, Some(parts.1)));
        let stray = outside.trim_matches(|c| OPENERS.contains(&c) || crate::typed::is_separator(c));
        if !stray.is_empty() {
            return Err(format!(
                "{} stands outside the brackets of the rows",
                excerpt(stray)
            ));
        }
        rows.extend(row);
    }
    if let [lone] = rows[..] {
        rows = lone
            .split([';', '\n'])
            .filter(|row| !row.trim().is_empty())
            .collect();
    }
    Ok(rows
        .iter()
        .map(|row| row.trim().trim_end_matches(',').replace('\n', " "))
        .collect())
}
