//! A solver of the caller's own, in place of the bundled ones.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tilesat::formulas::solve_with_certificate;
use tilesat::{ErrorKind, Game, Hand, Measure, Options, Query, Reply, Solver, Words};

use crate::inputs::{assert_fails, impossible_hand};
use crate::own_solver::OwnSolver;

#[test]
fn a_callers_solver_does_the_solving() {
    let game = Game::new([[2, 2, 4], [0, 0, 8]]).reach(Measure::Tile, 16);
    let hand = Hand::new("catto", &Words::new(["cat", "tot", "to"]));

    for instance in [
        game.build().unwrap(),
        hand.build().unwrap(),
        impossible_hand(),
    ] {
        let was_started = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&was_started);
        let start_solver = move || {
            flag.store(true, Ordering::Relaxed);
            OwnSolver::default()
        };
        let options = Options::default()
            .pure(true)
            .custom_solver("own", start_solver);

        let own = tilesat::count(&instance, None, &options).unwrap();
        let bundled = tilesat::count(&instance, None, &Options::default()).unwrap();

        assert_eq!(own.verdict(), bundled.verdict());
        assert_eq!(own.count(), bundled.count());
        assert_eq!(own.exact(), Some(true));
        assert_eq!(own.statistics().unwrap().backend, "own");
        assert!(was_started.load(Ordering::Relaxed));
    }
}

#[test]
fn a_no_from_a_callers_solver_gets_a_certificate() {
    let options = Options::default()
        .pure(true)
        .custom_solver("own", OwnSolver::default);

    let (_, certificate) = solve_with_certificate(&impossible_hand(), &options).unwrap();
    assert!(certificate.is_some());
}

/// Gives the same reply, or the same error, to every query.
#[derive(Clone)]
struct ConstantSolver {
    reply: Result<Reply, &'static str>,
}

impl Solver for ConstantSolver {
    fn add_clause(&mut self, _: &[i32]) {}

    fn solve(&mut self, _: &Query<'_>) -> Result<Reply, Box<dyn Error>> {
        Ok(self.reply.clone()?)
    }
}

/// Asserts that this reply makes the call fail, on a game that can be won.
#[track_caller]
fn assert_solver_fails(reply: Result<Reply, &'static str>, cause: &str) {
    let game = Game::new([[2, 2, 4]]).reach(Measure::Tile, 8).max_moves(2);
    let solver = ConstantSolver { reply };
    let options = Options::default()
        .pure(true)
        .custom_solver("constant", move || solver.clone());

    let result = solve_with_certificate(&game.build().unwrap(), &options);
    let message = assert_fails(result, ErrorKind::SolverFailed);
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_callers_solver_cannot_fake_a_yes() {
    let model = vec![0, i32::MIN, i32::MAX];
    assert_solver_fails(Ok(Reply::Satisfiable(model)), "false model");
}

#[test]
fn a_callers_solver_cannot_fake_a_certificate() {
    assert_solver_fails(Ok(Reply::Unsatisfiable), "has one");
}

#[test]
fn the_error_of_a_callers_solver_is_passed_on() {
    assert_solver_fails(Err("licence expired"), "licence expired");
}
