//! X3C as JSON or text, formulas as DIMACS, and either as the `source` of an instance.

use serde::Deserialize;
use serde::de::IgnoredAny;
use tilesat_cnf::dimacs;
use tilesat_formats::{InputError, Instance, Source};

use super::{dimacs_error, json, typed_x3c};
use crate::{Element, Problem, ProblemError, Sat, X3c};

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with \"universe\" and \"sets\""
)]
struct X3cFile<E, S> {
    universe: Option<Vec<E>>,
    sets: Vec<S>,
    /// Lets the `source` of an instance be reduced again.
    #[serde(rename = "problem")]
    _problem: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(tag = "problem", deny_unknown_fields)]
enum Stored {
    #[serde(rename = "x3c")]
    X3c {
        universe: Vec<Element>,
        sets: Vec<Vec<Element>>,
    },
    #[serde(rename = "3sat")]
    Sat {
        variables: u32,
        clauses: Vec<Vec<i32>>,
    },
}

impl Problem {
    /// Reads `{"universe": [...], "sets": [[...], ...]}`, or a line of the elements and then one set a line.
    ///
    /// Either may give the sets alone, whose elements are then the universe.
    pub fn read_x3c(file: &Source) -> Result<Self, InputError> {
        let is_object = file.text.trim_start().starts_with('{') && file.text.contains(':');
        let x3c = if is_object {
            x3c_object(file)
        } else if let Ok(sets) = serde_json::from_str::<Vec<Vec<IgnoredAny>>>(&file.text) {
            X3c::check_size(0, sets.len()).map_err(|error| file.error(error))?;
            without_universe(file, json(file)?)
        } else {
            typed_x3c::read(file)
        };
        x3c.map(Self::X3c)
    }

    /// Reads a DIMACS formula.
    pub fn read_dimacs(file: &Source) -> Result<Self, InputError> {
        if let Some((variables, clauses)) = declared_size(&file.text) {
            Sat::check_size(variables, clauses).map_err(|error| file.error(error))?;
        }
        let formula =
            dimacs::read_satlib(file.text.as_bytes()).map_err(|error| dimacs_error(file, error))?;
        let clauses = formula
            .clauses()
            .map(|clause| clause.iter().map(|lit| lit.to_dimacs()).collect())
            .collect();
        Sat::new(formula.size().variables, clauses)
            .map(Self::Sat)
            .map_err(|error| file.error(error))
    }

    /// The problem that an instance says it was reduced from.
    pub fn of(instance: &Instance) -> Result<Self, ProblemError> {
        let stored = Stored::deserialize(instance.source.as_ref().ok_or(ProblemError::Absent)?);
        match stored.map_err(|error| ProblemError::Foreign(error.to_string()))? {
            Stored::X3c { universe, sets } => X3c::new(universe, sets).map(Self::X3c),
            Stored::Sat { variables, clauses } => Sat::new(variables, clauses).map(Self::Sat),
        }
    }
}

fn x3c_object(file: &Source) -> Result<X3c, InputError> {
    // The first pass only counts, and allocates nothing.
    let sizes: X3cFile<IgnoredAny, IgnoredAny> = json(file)?;
    let elements = sizes.universe.unwrap_or_default().len();
    X3c::check_size(elements, sizes.sets.len()).map_err(|error| file.error(error))?;

    let X3cFile { universe, sets, .. } = json(file)?;
    match universe {
        Some(universe) => X3c::new(universe, sets).map_err(|error| file.error(error)),
        None => without_universe(file, sets),
    }
}

fn without_universe(file: &Source, sets: Vec<Vec<Element>>) -> Result<X3c, InputError> {
    if sets.is_empty() {
        return Err(file.error("there is neither a \"universe\" nor any set"));
    }
    let x3c = X3c::over_elements_of(sets).map_err(|error| file.error(error))?;

    log::warn!(
        "{}: the universe was taken to be the {} elements of the sets; give \"universe\" to settle it",
        file.name,
        x3c.universe().len()
    );
    Ok(x3c)
}

/// The counts of the `p` line, by which a formula that is too large is refused before its clauses are read.
fn declared_size(text: &str) -> Option<(u32, u64)> {
    let line = text
        .lines()
        .find(|line| line.trim_start().starts_with('p'))?;
    let mut counts = line.split_whitespace().skip(2);
    Some((counts.next()?.parse().ok()?, counts.next()?.parse().ok()?))
}
