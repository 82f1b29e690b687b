//! Reads puzzles and answers from the page's forms. A message about a field starts with that
//! field's name.

use tilesat_core::input::{Claim, Reader, Source};
use tilesat_core::{Instance, Options, Result};
use tilesat_model::{Hand, Puzzle};
use tilesat_reduce::Problem;

use crate::errors::bad_input;
use crate::protocol::PuzzleForm;
use crate::word_lists::WordLists;

/// The fields that the forms give. None of them names a file.
const FIELDS: [&str; 19] = [
    "tiles",
    "interlock",
    "dictionary_layout",
    "dictionary_column",
    "ignore_accents",
    "title",
    "previous",
    "vocabulary",
    "box",
    "min_word_length",
    "require",
    "forbid",
    "allow",
    "distinct_words",
    "minimize",
    "board",
    "target",
    "max_moves",
    "clauses",
];

pub fn read(form: &PuzzleForm, lists: &WordLists) -> Result<Instance> {
    let mut reduced = None;
    if let Some(problem) = read_problem(form)? {
        let instance = problem.reduce();
        if form.fields.is_empty() {
            return Ok(instance);
        }
        reduced = Some(Source::new("puzzle", instance.to_json()));
    }

    let mut reader = match &form.list {
        Some(id) => Reader::with_words(lists.get(id)?),
        None => Reader::default(),
    };
    for key in FIELDS {
        if let Some(text) = form.fields.get(key) {
            reader = reader.field(key, Source::flag(key, text));
        }
    }
    reader.instance(reduced.as_ref(), &Options::default())
}

/// The formula or the sets of the form, if it has either.
pub fn read_problem(form: &PuzzleForm) -> Result<Option<Problem>> {
    if let Some(text) = &form.sets {
        return Ok(Some(Problem::read_x3c(&Source::new("sets", text))?));
    }
    let Some(text) = &form.formula else {
        return Ok(None);
    };

    let problem = Problem::read_dimacs(&Source::new("formula", text));
    let Some(line) = first_unclosed_line(text) else {
        return Ok(Some(problem?));
    };

    // DIMACS allows it, but on this page it is nearly always a slip, and the cause of any error.
    let note =
        format!("formula:{line}: it does not end in 0, so its clause runs on into the next line");
    let problem = problem.map_err(|error| {
        let is_miscounted = error.to_string().contains("promises");
        bad_input(if is_miscounted {
            note.clone()
        } else {
            error.to_string()
        })
    })?;
    log::warn!("{note}");
    Ok(Some(problem))
}

/// The number of the first line of literals that has no 0 at its end, and is not the last.
fn first_unclosed_line(dimacs: &str) -> Option<usize> {
    let has_literals = |line: &str| {
        line.trim_start()
            .starts_with(|c: char| c == '-' || c.is_ascii_digit())
    };
    let numbered = dimacs.lines().zip(1..);
    let mut lines: Vec<(&str, usize)> = numbered.filter(|(line, _)| has_literals(line)).collect();
    lines.pop();

    let is_closed = |line: &str| line.split_whitespace().last() == Some("0");
    let (_, number) = lines.into_iter().find(|(line, _)| !is_closed(line))?;
    Some(number)
}

pub fn hand_of(instance: &Instance) -> Result<&Hand> {
    match &instance.puzzle {
        Puzzle::Bananagrams(hand) => Ok(hand),
        Puzzle::Game2048(_) => Err(bad_input("a board has no letters")),
    }
}

/// Reads a grid or moves. Messages call it `field`.
pub fn read_claim(field: &str, text: &str, instance: &Instance) -> Result<Claim> {
    Claim::read(&Source::flag(field, text), instance)
}
