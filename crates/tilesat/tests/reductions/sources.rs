//! Writes the problems that are reduced.

use itertools::Itertools;
use serde_json::json;

/// An exact cover problem over the elements `0..elements`, as JSON.
pub fn x3c(elements: usize, sets: &[Vec<usize>]) -> String {
    json!({"universe": Vec::from_iter(0..elements), "sets": sets}).to_string()
}

/// A formula in DIMACS.
pub fn dimacs(variables: i32, clauses: &[Vec<i32>]) -> String {
    let mut text = format!("p cnf {variables} {}\n", clauses.len());
    for clause in clauses {
        text += &format!("{} 0\n", clause.iter().join(" "));
    }
    text
}
