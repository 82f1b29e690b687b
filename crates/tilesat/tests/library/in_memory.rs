//! Formulas and certificates as values, with no files.

use std::collections::BTreeSet;
use std::fs;

use tilesat::formulas::{self, Certificate, Certification, Formula};
use tilesat::{ErrorKind, Hand, Instance, Options, Outcome, Solution, Words};

use crate::inputs::{assert_fails, complete, impossible_hand};
use crate::own_solver::OwnSolver;

fn complete_formula(instance: &Instance) -> Formula {
    formulas::compile(instance, &complete(), &Options::default()).unwrap()
}

/// The formula of a hand that spells "Cat" and "aCt".
fn formula_with_two_grids() -> Formula {
    let hand = Hand::of_symbols(["C", "a", "t"], &Words::new(["cat", "act"]));
    complete_formula(&hand.build().unwrap())
}

#[test]
fn a_formula_describes_itself() {
    let formula = formula_with_two_grids();
    assert!(formula.is_complete());
    assert!(formula.variable_map().contains("bananagrams"));
}

#[test]
fn a_false_model_does_not_decode() {
    let decoded = formula_with_two_grids().decode(&[]);
    assert_fails(decoded, ErrorKind::SolverFailed);
}

#[test]
fn a_clause_over_an_undeclared_variable_is_refused() {
    let mut formula = formula_with_two_grids();
    let undeclared = formula.variables() as i32 + 1;
    assert_fails(formula.add_clause(&[undeclared]), ErrorKind::BadInput);
}

/// Finds and blocks models until none is left. Returns the symbols of each grid, in reading order.
fn block_every_model(formula: &mut Formula) -> BTreeSet<String> {
    let mut grids = BTreeSet::new();
    while let Some(model) = OwnSolver::model_of(formula) {
        let answer = formula.decode(&model).unwrap();
        let Some(Solution::Grid(grid)) = answer.solution() else {
            panic!("{answer:?}");
        };
        let symbols = grid.tiles.values().map(|tile| tile.symbol.as_str());
        grids.insert(symbols.collect());

        let blocking_clause: Vec<i32> = model.iter().map(|literal| -literal).collect();
        formula.add_clause(&blocking_clause).unwrap();
    }
    grids
}

/// Asserts what UNSAT means for a formula, and for its DIMACS file.
#[track_caller]
fn assert_unsat_means(formula: &Formula, verdict: Outcome) {
    assert_eq!(formula.refuted().verdict(), verdict);

    let mut dimacs = Vec::new();
    formula.write_dimacs(&mut dimacs).unwrap();
    let reread = Formula::read_dimacs("dimacs", dimacs.as_slice()).unwrap();
    let answer = reread.decode_output("output", "s UNSATISFIABLE\n".as_bytes());
    assert_eq!(answer.unwrap().verdict(), verdict);
}

#[test]
fn blocking_clauses_list_every_grid_and_do_not_end_in_a_no() {
    let mut formula = formula_with_two_grids();

    let grids = block_every_model(&mut formula);
    assert_eq!(Vec::from_iter(grids), ["Cat", "aCt"]);
    assert_unsat_means(&formula, Outcome::Unknown);
}

#[test]
fn an_unedited_formula_with_no_model_is_a_no() {
    let formula = complete_formula(&impossible_hand());

    assert_eq!(OwnSolver::model_of(&formula), None);
    assert_unsat_means(&formula, Outcome::No);
}

fn certificate_of(instance: &Instance) -> Certificate {
    let proved = formulas::solve_with_certificate(instance, &Options::default());
    let (_, certificate) = proved.unwrap();
    certificate.unwrap()
}

#[test]
fn a_certificate_in_memory_is_the_one_on_disk() {
    let hand = impossible_hand();
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in certificate_of(&hand).files() {
        fs::write(folder.path().join(name), bytes).unwrap();
    }

    let certification = formulas::certify(folder.path(), Some(&hand)).unwrap();
    assert!(matches!(certification, Certification::Valid(_)));
}

#[test]
fn a_certificate_in_memory_needs_its_proof() {
    let is_proof = |name: &str| name.ends_with(".drat") || name.ends_with(".lrat");
    let unproved: Certificate = certificate_of(&impossible_hand())
        .files()
        .filter(|(name, _)| !is_proof(name))
        .map(|(name, bytes)| (name.into(), bytes.into()))
        .collect();

    let certification = unproved.check(None, &Options::default()).unwrap();
    assert!(matches!(certification, Certification::Invalid(_)));
}
