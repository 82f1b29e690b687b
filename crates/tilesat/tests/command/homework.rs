//! Problems to reduce, and pictures of grids that break the rules.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use serde_json::Value;

use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, INVALID, SUCCESS};

fn has_cover(json: &str) -> bool {
    let problem: Value = serde_json::from_str(json).unwrap();
    let sets: Vec<[u8; 3]> = serde_json::from_value(problem["sets"].clone()).unwrap();
    let elements = problem["universe"].as_array().unwrap().len();
    sets.iter()
        .combinations(elements / 3)
        .any(|chosen| chosen.into_iter().flatten().all_unique())
}

fn has_model(dimacs: &str) -> bool {
    let literals = |line: &str| {
        line.split(' ')
            .take(3)
            .map(|word| word.parse().unwrap())
            .collect()
    };
    let clauses: Vec<Vec<i32>> = dimacs.lines().skip(1).map(literals).collect();

    let is_true = |literal: i32, values: u32| ((values >> literal.abs()) & 1 == 1) == (literal > 0);
    (0..64).any(|values| {
        clauses
            .iter()
            .all(|clause| clause.iter().any(|&literal| is_true(literal, values)))
    })
}

#[test]
fn problems_are_seeded_and_solvable_as_asked() {
    let sandbox = Sandbox::new();
    let requests = ["x3c", "x3c --elements 9", "3sat", "3sat --variables 5"];
    let mut distinct = BTreeSet::new();

    for (request, is_solvable, seed) in iproduct!(requests, [true, false], 0..4) {
        let flag = if is_solvable {
            "--solvable"
        } else {
            "--unsolvable"
        };
        let generate = format!("generate {request} {flag} --seed {seed}");
        let problem = sandbox.run(&generate).exits(SUCCESS).stdout;
        assert_eq!(sandbox.run(&generate).stdout, problem);

        let kind = request.split(' ').next().unwrap();
        let has_solution = if kind == "x3c" { has_cover } else { has_model };
        assert_eq!(has_solution(&problem), is_solvable, "{generate}");
        sandbox
            .run_with_input(&format!("reduce {kind} -"), &problem)
            .exits(SUCCESS);
        distinct.insert(problem);
    }
    assert!(distinct.len() > 24);
}

#[test]
fn a_request_that_no_problem_meets_is_refused() {
    let sandbox = Sandbox::new();
    for (request, message) in [
        ("x3c --elements 7", "multiple of 3"),
        ("x3c --sets 21", "from 2 to 20 sets"),
        ("x3c --sets 20 --unsolvable", "another number of sets"),
        ("3sat --variables 2", "from 3"),
        ("3sat --clauses 8 --solvable", "from 1 to 7 clauses"),
        ("3sat --clauses 7 --unsolvable", "from 8 to 8 clauses"),
    ] {
        sandbox
            .run(&format!("generate {request}"))
            .exits(BAD_INPUT)
            .complains(message);
    }
}

#[test]
fn a_grid_that_breaks_the_rules_is_drawn_with_its_faults() {
    let sandbox = Sandbox::new();
    sandbox
        .run("render --tiles catos --words cat,to cat/.o. -o wrong.svg")
        .exits(INVALID)
        .complains("the answer is invalid");

    // The a and the o spell no word, and the s is left over.
    let picture = sandbox.read("wrong.svg");
    assert_eq!(picture.matches("class=\"tile faulty\"").count(), 3);
    assert_eq!(picture.matches("class=\"tile plain\"").count(), 2);
    assert!(picture.contains("2 faults"));
}
