//! Covers and assignments: as `lift` prints them, as bare JSON lists, as typed, or as a SAT solver prints them.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tilesat_cnf::Lit;
use tilesat_cnf::dimacs::{SolverReport, quoted, read_report};
use tilesat_formats::{InputError, Source};

use super::{dimacs_error, error_in, is_separator, json};
use crate::{Element, Problem, Witness};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cover {
    cover: Vec<Vec<Element>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Assignment {
    assignment: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a literal such as 3 or -3, or true or false"
)]
enum Entry {
    Literal(i32),
    /// The value of the variable at this position in the list.
    Value(bool),
}

impl Problem {
    /// Reads a proposed solution of this problem, without judging it.
    pub fn read_witness(&self, file: &Source) -> Result<Witness, InputError> {
        match self {
            // A solver that crashed leaves this, and it would pass for "all false".
            _ if file.text.trim().is_empty() => {
                Err(file.error("the witness is empty; an empty solution is written []"))
            }
            Self::X3c(x3c) => read_cover(file, x3c.universe()).map(Witness::Cover),
            Self::Sat(sat) => read_assignment(file, sat.variables()).map(Witness::Assignment),
        }
    }
}

/// The list in a JSON object of one key, or the same list bare. `None` if the text is not JSON.
fn json_list<O: DeserializeOwned, T: DeserializeOwned>(
    file: &Source,
    list_of: impl Fn(O) -> Vec<T>,
) -> Option<Result<Vec<T>, InputError>> {
    match file.text.trim_start().chars().next()? {
        '{' if file.text.contains(':') => Some(json(file).map(list_of)),
        '[' => serde_json::from_str(&file.text).ok().map(Ok),
        _ => None,
    }
}

fn read_cover(file: &Source, universe: &[Element]) -> Result<Vec<[Element; 3]>, InputError> {
    let sets = match json_list(file, |Cover { cover }| cover) {
        Some(sets) => sets?,
        None => typed_sets(file, universe)?,
    };

    let mut triples = Vec::new();
    for (number, set) in (1..).zip(sets) {
        let size = set.len();
        let Ok(triple) = set.try_into() else {
            return Err(file.error(format_args!(
                "set {number} of the cover has {size} elements; \
                 write each set as its three elements, such as [0, 1, 2]"
            )));
        };
        triples.push(triple);
    }
    Ok(triples)
}

/// One set a line, or each in brackets.
fn typed_sets(file: &Source, universe: &[Element]) -> Result<Vec<Vec<Element>>, InputError> {
    let by_name = universe.iter().into_group_map_by(|element| element.plain());

    let mut sets = Vec::new();
    for group in file.text.split(|c| "\n{}[]()".contains(c)) {
        let mut set = Vec::new();
        for word in group.split(is_separator).filter(|word| !word.is_empty()) {
            set.push(element_named(word, &by_name).map_err(|why| error_in(file, word, why))?);
        }
        if !set.is_empty() {
            sets.push(set);
        }
    }
    Ok(sets)
}

/// The element that a typed word names. A spreadsheet's `3.0` and `3E+00` name 3.
fn element_named(word: &str, by_name: &HashMap<String, Vec<&Element>>) -> Result<Element, String> {
    let name = word.trim_matches(['"', '\'']);
    let as_number = || by_name.get(&name.parse::<f64>().ok()?.to_string());

    let problem = match by_name.get(name).or_else(as_number).map(Vec::as_slice) {
        Some(&[element]) => return Ok(element.clone()),
        Some(_) => "is both a number and a string here; give the cover as JSON",
        None => "is not in the universe; expected three elements a line, or JSON",
    };
    Err(format!("{} {problem}", quoted(name.as_bytes())))
}

fn read_assignment(file: &Source, variables: u32) -> Result<Vec<i32>, InputError> {
    let mut literals =
        if let Some(entries) = json_list(file, |Assignment { assignment }| assignment) {
            (1..)
                .zip(entries?)
                .map(|(variable, entry)| entry.literal(variable))
                .collect()
        } else if let Some(literals) = typed_literals(&file.text) {
            literals
        } else {
            solver_model(file, variables)?
        };
    if literals.last() == Some(&0) {
        literals.pop();
    }

    // Read as literals, the bits `1 1 0` would quietly mean something else.
    if literals.contains(&0) || !literals.iter().all_unique() {
        return Err(file.error(
            "expected each true literal once, such as 1 -2 3; for truth values, write [true, false]",
        ));
    }
    Ok(literals)
}

impl Entry {
    fn literal(self, position: i32) -> i32 {
        match self {
            Self::Literal(literal) => literal,
            Self::Value(true) => position,
            Self::Value(false) => -position,
        }
    }
}

/// Numbers alone, or a solver's `v` lines without the rest of its output.
fn typed_literals(text: &str) -> Option<Vec<i32>> {
    let words = text
        .split(is_separator)
        .filter(|word| !matches!(*word, "" | "v"));
    words
        .map(|word| word.replace('\u{2212}', "-").parse().ok())
        .collect()
}

fn solver_model(file: &Source, variables: u32) -> Result<Vec<i32>, InputError> {
    match read_report(file.text.as_bytes(), variables).map_err(|error| dimacs_error(file, error))? {
        SolverReport::Satisfiable(model) => Ok((1..=variables)
            .map(Lit::positive)
            .map(|lit| lit.is(model.holds(lit)).to_dimacs())
            .collect()),
        SolverReport::Unsatisfiable | SolverReport::Unknown => {
            Err(file.error("the solver found no model"))
        }
        SolverReport::Silent => Err(file.error(
            r#"expected {"assignment": [1, -2, 3]}, the same literals bare, or a solver's output"#,
        )),
    }
}
