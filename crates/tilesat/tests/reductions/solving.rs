//! Each puzzle's verdict, from the real solver, against brute force on its source.

use itertools::Itertools;
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::{dimacs, x3c};

/// Solves the reduction without its `source`, and checks the verdict and both maps against the source's solutions.
fn agrees(kind: &str, source: &str, solutions: &[Value]) -> bool {
    let sandbox = Sandbox::new();
    sandbox
        .write("source", source)
        .run(&format!("reduce {kind} source -o instance.json"))
        .exits(0);
    let mut bare: Value = serde_json::from_str(&sandbox.read("instance.json")).unwrap();
    bare.as_object_mut().unwrap().remove("source").unwrap();
    let answer = sandbox.run_with_input("solve - --json --timeout 120", bare.to_string());
    assert_eq!(
        answer.code,
        i32::from(solutions.is_empty()),
        "{source}: {answer:?}"
    );
    if !solutions.is_empty() {
        let lifted = sandbox
            .run_with_input("lift instance.json -", &answer.stdout)
            .exits(0);
        assert!(solutions.contains(&lifted.json()), "{source}: {lifted:?}");
        let again = sandbox
            .run_with_input(&format!("reduce {kind} source --witness -"), &lifted.stdout)
            .exits(0);
        assert_eq!(
            sandbox
                .run_with_input("lift instance.json -", again.stdout)
                .exits(0)
                .stdout,
            lifted.stdout
        );
    }
    !solutions.is_empty()
}

fn assert_both_verdicts(verdicts: impl Iterator<Item = bool>) {
    let counts = verdicts.counts();
    assert!(
        counts.len() == 2 && counts.values().all(|&count| count >= 4),
        "{counts:?} is a lopsided sample"
    );
}

#[test]
fn a_hand_is_solvable_exactly_when_its_sets_have_a_cover() {
    let mut rng = Pcg64::seed_from_u64(1);
    assert_both_verdicts([0, 3, 3, 3].into_iter().chain([6; 12]).map(|elements| {
        let count = if elements == 0 {
            0
        } else {
            rng.random_range(0..=elements)
        };
        let sets = (0..count)
            .map(|_| sample(&mut rng, elements, 3).into_vec())
            .collect_vec();
        let covers = sets
            .iter()
            .combinations(elements / 3)
            .filter(|sets| sets.iter().copied().flatten().all_unique());
        agrees(
            "x3c",
            &x3c(elements, &sets),
            &covers.map(|cover| json!({"cover": cover})).collect_vec(),
        )
    }));
}

#[test]
fn a_board_is_winnable_exactly_when_its_formula_has_a_model() {
    let mut rng = Pcg64::seed_from_u64(1);
    assert_both_verdicts((0..14).map(|_| {
        let (variables, count) = (rng.random_range(1..=3), rng.random_range(1..=7));
        let literal =
            |rng: &mut Pcg64| rng.random_range(1..=variables) * if rng.random() { 1 } else { -1 };
        let clause = |_| {
            (0..rng.random_range(1..=3))
                .map(|_| literal(&mut rng))
                .collect_vec()
        };
        let clauses = (0..count).map(clause).collect_vec();
        let assignments = (1..=variables).map(|k| [-k, k]).multi_cartesian_product();
        let models = assignments.filter(|model| {
            clauses
                .iter()
                .all(|clause| clause.iter().any(|l| model.contains(l)))
        });
        agrees(
            "3sat",
            &dimacs(variables, &clauses),
            &models
                .map(|model| json!({"assignment": model}))
                .collect_vec(),
        )
    }));
}
