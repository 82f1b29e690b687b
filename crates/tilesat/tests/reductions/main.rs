//! `reduce`, `lift` and `render`, through the real binary.

mod commands;
mod pictures;
mod solving;
#[path = "../support/mod.rs"]
mod support;

use itertools::Itertools;
use serde_json::json;

fn x3c(elements: usize, sets: &[Vec<usize>]) -> String {
    json!({"universe": Vec::from_iter(0..elements), "sets": sets}).to_string()
}

fn dimacs(variables: i32, clauses: &[Vec<i32>]) -> String {
    let lines = clauses
        .iter()
        .map(|clause| format!("{} 0\n", clause.iter().join(" ")));
    format!("p cnf {variables} {}\n{}", clauses.len(), lines.format(""))
}
