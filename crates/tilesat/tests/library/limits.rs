//! Every call that may take long obeys the limits of its options.

use std::time::Duration;

use tilesat::formulas::{self, Certification};
use tilesat::{ErrorKind, Options, Outcome};

use crate::inputs::{assert_fails, complete, impossible_hand};

fn no_time() -> Options {
    Options::default().timeout(Duration::ZERO)
}

#[test]
fn counting_stops() {
    let answer = tilesat::count(&impossible_hand(), None, &no_time()).unwrap();
    assert_eq!(answer.verdict(), Outcome::Unknown);
}

#[test]
fn compiling_stops() {
    let compiled = formulas::compile(&impossible_hand(), &complete(), &no_time());
    assert_fails(compiled, ErrorKind::Stopped);
}

#[test]
fn solving_a_formula_stops() {
    let formula = formulas::compile(&impossible_hand(), &complete(), &Options::default()).unwrap();

    let answer = formula.solve(&no_time()).unwrap();
    assert_eq!(answer.reason(), Some("time limit"));
}

#[test]
fn proving_stops() {
    let proved = formulas::solve_with_certificate(&impossible_hand(), &no_time());
    let (_, certificate) = proved.unwrap();
    assert_eq!(certificate, None);
}

#[test]
fn certifying_stops() {
    let folder = tempfile::tempdir().unwrap();
    let why = folder.path().join("why");
    formulas::solve_with_proof(&impossible_hand(), &why, &Options::default()).unwrap();

    let certification = formulas::certify_with(&why, None, &no_time()).unwrap();
    assert!(matches!(certification, Certification::Partial(_)));
}

#[test]
fn splitting_and_joining_stop() {
    let folder = tempfile::tempdir().unwrap();
    let jobs = folder.path().join("jobs");
    let hand = impossible_hand();

    let split = formulas::split_with(&hand, 2, &jobs, &no_time());
    assert_fails(split, ErrorKind::Stopped);

    formulas::split(&hand, 2, &jobs).unwrap();
    assert_fails(formulas::join_with(&jobs, &no_time()), ErrorKind::Stopped);
}
