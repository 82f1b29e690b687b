//! Each puzzle's verdict, from the real solver, against brute force on its source.

use itertools::Itertools;
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::sources::{dimacs, x3c};
use crate::support::Sandbox;
use crate::support::exit::{NO, SUCCESS, YES};

/// Solves the reduction, and checks its verdict and both witness maps against all the `witnesses`
/// that the source has.
fn assert_agrees(kind: &str, source: &str, witnesses: &[Value]) {
    let sandbox = Sandbox::new();
    sandbox.write("source", source);
    sandbox
        .run(&format!("reduce {kind} source -o instance.json"))
        .exits(SUCCESS);

    // The solver must not see the source.
    let mut puzzle: Value = serde_json::from_str(&sandbox.read("instance.json")).unwrap();
    puzzle.as_object_mut().unwrap().remove("source").unwrap();
    let solved = sandbox.run_with_input("solve - --json --timeout 120", puzzle.to_string());

    let verdict = if witnesses.is_empty() { NO } else { YES };
    assert_eq!(solved.code, verdict, "{source}: {solved:?}");
    if verdict == NO {
        return;
    }

    let lift = |answer: &str| sandbox.run_with_input("lift instance.json -", answer);
    let lifted = lift(&solved.stdout).exits(SUCCESS);
    assert!(witnesses.contains(&lifted.json()), "{source}: {lifted:?}");

    let embed = format!("reduce {kind} source --witness -");
    let embedded = sandbox
        .run_with_input(&embed, &lifted.stdout)
        .exits(SUCCESS);
    assert_eq!(lift(&embedded.stdout).exits(SUCCESS).stdout, lifted.stdout);
}

/// A sample says little unless it has several sources of each verdict.
fn assert_both_verdicts_are_sampled(is_solvable: &[bool]) {
    let solvable = is_solvable.iter().filter(|&&solvable| solvable).count();
    let unsolvable = is_solvable.len() - solvable;
    assert!(solvable >= 4, "only {solvable} are solvable");
    assert!(unsolvable >= 4, "only {unsolvable} are unsolvable");
}

fn random_sets(rng: &mut Pcg64, elements: usize) -> Vec<Vec<usize>> {
    let mut sets = Vec::new();
    if elements > 0 {
        for _ in 0..rng.random_range(0..=elements) {
            sets.push(sample(rng, elements, 3).into_vec());
        }
    }
    sets
}

fn all_covers(elements: usize, sets: &[Vec<usize>]) -> Vec<Value> {
    let mut covers = Vec::new();
    for chosen in sets.iter().combinations(elements / 3) {
        if chosen.iter().copied().flatten().all_unique() {
            covers.push(json!({"cover": chosen}));
        }
    }
    covers
}

#[test]
fn a_hand_is_solvable_exactly_when_its_sets_have_a_cover() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut is_solvable = Vec::new();
    for elements in [0, 3, 3, 3].into_iter().chain([6; 12]) {
        let sets = random_sets(&mut rng, elements);
        let covers = all_covers(elements, &sets);

        assert_agrees("x3c", &x3c(elements, &sets), &covers);
        is_solvable.push(!covers.is_empty());
    }
    assert_both_verdicts_are_sampled(&is_solvable);
}

fn random_clause(rng: &mut Pcg64, variables: i32) -> Vec<i32> {
    let mut clause = Vec::new();
    for _ in 0..rng.random_range(1..=3) {
        let variable = rng.random_range(1..=variables);
        let is_positive: bool = rng.random();
        clause.push(if is_positive { variable } else { -variable });
    }
    clause
}

fn all_models(variables: i32, clauses: &[Vec<i32>]) -> Vec<Value> {
    let choices = (1..=variables).map(|variable| [-variable, variable]);
    let mut models = Vec::new();
    for assignment in choices.multi_cartesian_product() {
        let is_true = |literal: &i32| assignment.contains(literal);
        if clauses.iter().all(|clause| clause.iter().any(is_true)) {
            models.push(json!({"assignment": assignment}));
        }
    }
    models
}

#[test]
fn a_board_is_winnable_exactly_when_its_formula_has_a_model() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut is_solvable = Vec::new();
    for _ in 0..14 {
        let variables = rng.random_range(1..=3);
        let mut clauses = Vec::new();
        for _ in 0..rng.random_range(1..=7) {
            clauses.push(random_clause(&mut rng, variables));
        }
        let models = all_models(variables, &clauses);

        assert_agrees("3sat", &dimacs(variables, &clauses), &models);
        is_solvable.push(!models.is_empty());
    }
    assert_both_verdicts_are_sampled(&is_solvable);
}
