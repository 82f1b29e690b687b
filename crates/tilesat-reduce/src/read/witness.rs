//! Covers and assignments: as `lift` prints them, as bare JSON lists, as typed, or as a SAT solver prints them.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tilesat_cnf::Lit;
use tilesat_cnf::dimacs::{Claim, quoted, read_claim};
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
    let sets =
        json_list(file, |Cover { cover }| cover).unwrap_or_else(|| typed_sets(file, universe))?;
    let triples = sets.into_iter().zip(1..).map(|(set, number)| {
        let size = set.len();
        let expected = "write each set as its three elements, such as [0, 1, 2]";
        set.try_into().map_err(|_| {
            file.error(format_args!(
                "set {number} of the cover has {size} elements; {expected}"
            ))
        })
    });
    triples.collect()
}

/// One set a line, or each in brackets.
fn typed_sets(file: &Source, universe: &[Element]) -> Result<Vec<Vec<Element>>, InputError> {
    let named: HashMap<String, Vec<&Element>> =
        universe.iter().into_group_map_by(|element| element.plain());
    let element = |word: &str| {
        let name = word.trim_matches(['"', '\'']);
        let as_number = || named.get(&name.parse::<f64>().ok()?.to_string());
        let fault = |why| {
            error_in(
                file,
                word,
                format_args!("{} {why}", quoted(name.as_bytes())),
            )
        };
        match named.get(name).or_else(as_number).map(Vec::as_slice) {
            Some(&[element]) => Ok(element.clone()),
            Some(_) => Err(fault(
                "is both a number and a string here; give the cover as JSON",
            )),
            None => Err(fault(
                "is not in the universe; expected three elements a line, or JSON",
            )),
        }
    };
    let groups = file.text.split(|c| "\n{}[]()".contains(c));
    let sets = groups.map(|group| {
        group
            .split(is_separator)
            .filter(|word| !word.is_empty())
            .map(element)
            .collect()
    });
    sets.filter_ok(|set: &Vec<Element>| !set.is_empty())
        .collect()
}

fn read_assignment(file: &Source, variables: u32) -> Result<Vec<i32>, InputError> {
    let literals = match json_list(file, |Assignment { assignment }| assignment) {
        Some(entries) => entries?
            .into_iter()
            .zip(1..)
            .map(|(entry, variable)| entry.literal(variable))
            .collect(),
        None => typed_literals(&file.text).map_or_else(|| solver_model(file, variables), Ok)?,
    };
    let literals = literals.strip_suffix(&[0]).unwrap_or(&literals);
    // Read as literals, the bits `1 1 0` would quietly mean something else.
    if literals.contains(&0) || !literals.iter().all_unique() {
        return Err(
            file.error("expected each true literal once, such as 1 -2 3; for truth values, write [true, false]")
        );
    }
    Ok(literals.to_vec())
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
    match read_claim(file.text.as_bytes(), variables).map_err(|error| dimacs_error(file, error))? {
        Claim::Satisfiable(model) => Ok((1..=variables)
            .map(Lit::positive)
            .map(|lit| lit.is(model.holds(lit)).to_dimacs())
            .collect()),
        Claim::Unsatisfiable | Claim::Unknown => Err(file.error("the solver found no model")),
        Claim::Silent => Err(file.error(
            r#"expected {"assignment": [1, -2, 3]}, the same literals bare, or a solver's output"#,
        )),
    }
}
