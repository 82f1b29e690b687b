//! X3C as text, with one set a line.
//!
//! The first line lists the elements, as in the files of Knuth's DLX programs. If it has only three names and later lines
//! have others, it cannot be that list. Every line is then a set, and the universe is what they hold.

use std::collections::HashSet;
use std::fmt::Display;

use tilesat_cnf::dimacs::quoted;
use tilesat_formats::{InputError, Source};

use super::{error_in, is_separator};
use crate::{Element, ProblemError, X3c};

const JSON: &str = r#"{"universe": [0, 1, 2], "sets": [[0, 1, 2]]}"#;
/// How lines that hold no names start: Knuth's comments, code fences, and a spreadsheet's choice of delimiter.
const REMARKS: [&str; 3] = ["|", "```", "sep="];
/// Labels which say that their line lists the elements.
const UNIVERSE_LABELS: [&str; 5] = ["u", "x", "universe", "elements", "items"];
const BRACKETS: [char; 4] = ['[', ']', '(', ')'];

pub(super) fn read(file: &Source) -> Result<X3c, InputError> {
    let lines = || file.text.lines().filter(|line| has_names(line));
    with_line_of_elements(file, lines()).or_else(|error| match bare_sets(lines()) {
        Some(sets) => without_line_of_elements(file, &sets),
        None => Err(error),
    })
}

fn with_line_of_elements<'a>(
    file: &Source,
    mut lines: impl Iterator<Item = &'a str>,
) -> Result<X3c, InputError> {
    let universe = lines.find(|line| !is_comment(line)).unwrap_or_default();
    let sets = without_comments(lines, names(universe));
    let not_x3c = |why: &dyn Display| {
        let found = quoted(universe.trim().as_bytes());
        let text = "a line of the elements and then a set a line";
        file.error(format_args!(
            "expected JSON such as {JSON}, or {text}; after the line {found}, {why}"
        ))
    };

    if sets.is_empty() && names(universe).count() == 3 {
        return Err(not_x3c(
            &"no set follows; if that line is the only set, write it twice",
        ));
    }
    if sets.is_empty() {
        return Err(not_x3c(&"no set follows"));
    }
    if universe.contains('|') {
        let message = "the items after | are secondary, but X3C covers every element";
        return Err(error_in(file, universe, message));
    }
    X3c::check_size(names(universe).count(), sets.len()).map_err(|error| file.error(error))?;

    let elements = names(universe).map(element).collect();
    X3c::new(elements, elements_of(&sets))
        .map_err(|error| fault_in_set(file, &sets, &error).unwrap_or_else(|| not_x3c(&error)))
}

/// The lines as sets, if the first is a set too.
fn bare_sets<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<&'a str>> {
    let first = lines.clone().find(|line| !is_comment(line))?;
    let (label, _) = split_label(first);
    if UNIVERSE_LABELS.contains(&label.trim().to_lowercase().as_str()) {
        return None;
    }

    let lines = lines.map(unbracketed).filter(|line| has_names(line));
    let elements = lines.clone().filter(|line| !is_comment(line));
    let sets = without_comments(lines, elements.flat_map(names));

    let first: Vec<&str> = names(sets.first()?).take(4).collect();
    let mut all_names = sets.iter().flat_map(|set| names(set));
    let is_a_set = first.len() == 3 && all_names.any(|name| !first.contains(&name));
    is_a_set.then_some(sets)
}

fn without_line_of_elements(file: &Source, sets: &[&str]) -> Result<X3c, InputError> {
    X3c::check_size(0, sets.len()).map_err(|error| file.error(error))?;

    // With no list to check names against, a label or a bracket that sticks to a name would make a new element.
    let mut all_names = sets.iter().flat_map(|set| names(set));
    if let Some(name) = all_names.find(|name| name.contains(|c| "[](){}=:|".contains(c))) {
        let message = format!(
            "{} may be more than a name; write a set as a b c, or list the elements on a first line",
            quoted(name.as_bytes())
        );
        return Err(error_in(file, name, message));
    }

    let reading = format!(
        "no line lists the elements, so every line was read as a set, {} too",
        quoted(sets[0].trim().as_bytes())
    );
    let remedy = "list the elements on a first line";
    let x3c = X3c::over_elements_of(elements_of(sets)).map_err(|error| {
        fault_in_set(file, sets, &error)
            .unwrap_or_else(|| file.error(format_args!("{reading}; then {error}; {remedy}")))
    })?;

    log::warn!(
        "{}: {reading}, and the universe is their {} elements; to settle it, {remedy}",
        file.name,
        x3c.universe().len()
    );
    Ok(x3c)
}

fn elements_of(sets: &[&str]) -> Vec<Vec<Element>> {
    // Four are enough to show that a set is too large, whatever the length of its line.
    let set = |line: &&str| names(line).take(4).map(element).collect();
    sets.iter().map(set).collect()
}

/// The error at the line of the set that it is about, if it is about one.
fn fault_in_set(file: &Source, sets: &[&str], error: &ProblemError) -> Option<InputError> {
    match *error {
        ProblemError::SetSize { index, .. } => {
            let size = names(sets[index]).count();
            let error = ProblemError::SetSize { index, size };
            Some(error_in(file, sets[index], error))
        }
        ProblemError::RepeatedInSet { index, .. } | ProblemError::UnknownElement { index, .. } => {
            Some(error_in(file, sets[index], error))
        }
        _ => None,
    }
}

fn has_names(line: &str) -> bool {
    let is_remark = REMARKS
        .iter()
        .any(|start| line.trim_start().starts_with(start));
    !is_remark && names(line).next().is_some()
}

fn is_comment(line: &str) -> bool {
    names(line).next().is_some_and(|name| name.starts_with('#'))
}

/// A line that starts with one of the `elements` is a set, even if that name starts with `#`.
fn without_comments<'a>(
    lines: impl Iterator<Item = &'a str>,
    elements: impl Iterator<Item = &'a str>,
) -> Vec<&'a str> {
    let hashed: HashSet<&str> = elements.filter(|name| name.starts_with('#')).collect();
    let starts_with_element = |line| names(line).next().is_some_and(|name| hashed.contains(name));
    lines
        .filter(|line| !is_comment(line) || starts_with_element(line))
        .collect()
}

/// What stands inside the brackets of a line such as `[(a, b, c),`, or else the whole line.
fn unbracketed(line: &str) -> &str {
    let (_, rest) = split_label(line);
    if rest.trim_start().starts_with(BRACKETS) {
        rest.trim_matches(|c| BRACKETS.contains(&c) || is_separator(c))
    } else {
        line
    }
}

/// The label of a line such as `S1: a b c` or `U = {a, b, c}`, which may be empty, and the rest.
fn split_label(line: &str) -> (&str, &str) {
    let is_label = |label: &str| !label.trim().contains(is_separator) && !label.contains('#');
    match line.split_once(": ").or_else(|| line.split_once(" = ")) {
        Some((label, rest)) if is_label(label) => (label, rest),
        _ => ("", line),
    }
}

/// The words of a line, without its label, braces and quotes.
fn names(line: &str) -> impl Iterator<Item = &str> {
    let (_, rest) = split_label(line);
    rest.split(is_separator)
        .map(|word| word.trim_matches(['{', '}', '"', '\'']))
        .filter(|word| !word.is_empty())
}

/// A name is a number only if it is written as numbers are, so that `01` and `1` stay two elements.
fn element(name: &str) -> Element {
    let digits = name.strip_suffix(".0").unwrap_or(name);
    match digits.parse::<i64>() {
        Ok(number) if number.to_string() == digits => number.into(),
        _ => name.into(),
    }
}
