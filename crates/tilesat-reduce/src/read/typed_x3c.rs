//! X3C as Knuth's DLX programs read it: the elements on the first line, and then one set a line.

use std::collections::HashSet;
use std::fmt::Display;

use tilesat_cnf::dimacs::quoted;
use tilesat_formats::{InputError, Source};

use super::{error_in, is_separator};
use crate::{Element, ProblemError, X3c};

const JSON: &str = r#"{"universe": [0, 1, 2], "sets": [[0, 1, 2]]}"#;

pub(super) fn read(file: &Source) -> Result<X3c, InputError> {
    let is_remark = |line: &str| {
        ["|", "```", "sep="]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
    };
    let is_comment = |line: &str| names(line).next().is_some_and(|name| name.starts_with('#'));
    let mut lines = file
        .text
        .lines()
        .filter(|line| names(line).next().is_some() && !is_remark(line));
    let universe = lines.find(|line| !is_comment(line)).unwrap_or_default();
    // Further down, a line that starts with the name of an element is a set, even if that name starts with `#`.
    let hashed: HashSet<&str> = names(universe)
        .filter(|name| name.starts_with('#'))
        .collect();
    let sets = lines.filter(|line| {
        !is_comment(line) || names(line).next().is_some_and(|name| hashed.contains(name))
    });
    let not_x3c = |why: &dyn Display| {
        let found = quoted(universe.trim().as_bytes());
        let text = "a line of the elements and then a set a line";
        file.error(format_args!(
            "expected JSON such as {JSON}, or {text}; after the line {found}, {why}"
        ))
    };
    if sets.clone().next().is_none() {
        return Err(not_x3c(&"no set follows"));
    }
    if universe.contains('|') {
        return Err(error_in(
            file,
            universe,
            "the items after | are secondary, but X3C covers every element",
        ));
    }
    X3c::check_size(names(universe).count(), sets.clone().count())
        .map_err(|error| file.error(error))?;
    // Four are enough to show that a set is too large, whatever the length of its line.
    let elements = sets
        .clone()
        .map(|line| names(line).take(4).map(element).collect())
        .collect();
    X3c::new(names(universe).map(element).collect(), elements).map_err(|error| {
        let set = |index| sets.clone().nth(index).unwrap_or(universe);
        match error {
            ProblemError::SetSize { index, .. } => error_in(
                file,
                set(index),
                ProblemError::SetSize {
                    index,
                    size: names(set(index)).count(),
                },
            ),
            ProblemError::RepeatedInSet { index, .. }
            | ProblemError::UnknownElement { index, .. } => error_in(file, set(index), error),
            _ => not_x3c(&error),
        }
    })
}

/// The words of a line, without brackets, quotes, and a label such as `S1:` or `U =`.
fn names(line: &str) -> impl Iterator<Item = &str> {
    let is_label = |label: &str| !label.trim().contains(is_separator) && !label.contains('#');
    let labelled = line
        .split_once(": ")
        .or_else(|| line.split_once(" = "))
        .filter(|parts| is_label(parts.0));
    let words = labelled.map_or(line, |parts| parts.1).split(is_separator);
    words
        .map(|word| word.trim_matches(['{', '}', '"', '\'']))
        .filter(|word| !word.is_empty())
}

/// A name is a number only if it is written as numbers are, so that `01` and `1` stay two elements.
fn element(name: &str) -> Element {
    let digits = name.strip_suffix(".0").unwrap_or(name);
    digits
        .parse::<i64>()
        .ok()
        .filter(|number| number.to_string() == digits)
        .map_or_else(|| name.into(), Element::from)
}
