//! What the tests of backends share: sessions, and formulas whose answers are known.

use std::time::Duration;

use itertools::Itertools;
use tilesat_cnf::{Cnf, Lit, Sink};
use tilesat_encode::Branching;
use tilesat_runtime::Stop;
use tilesat_solve::{Backend, EngineOptions, Session, SessionSolver};

/// A test of any backend, after its name.
pub type BackendTest = (&'static str, fn(&Backend));

pub const BRANCHINGS: [Branching; 3] = [
    Branching::Default,
    Branching::Light,
    Branching::InOrder { first: true },
];

pub fn session(backend: &Backend, timeout: Option<Duration>) -> Session {
    let options = EngineOptions {
        backend: backend.clone(),
        ..EngineOptions::default()
    };
    Session::new(options, Stop::default().child(timeout, None))
}

/// A solver that is played by a shell script. Its `$0` is `name`, and the usual arguments follow.
pub fn script(text: &str, name: &str) -> Backend {
    Backend::External(["sh", "-c", text, name].map(String::from).into())
}

/// Each pigeon has a hole, and no two share one. Variable `p * holes + h + 1` puts pigeon `p` in
/// hole `h`.
pub fn pigeonhole(pigeons: usize, holes: usize) -> Cnf {
    let mut formula = Cnf::default();
    let sink: &mut dyn Sink = &mut formula;
    let is_in_hole: Vec<Vec<Lit>> = (0..pigeons).map(|_| sink.fresh_many(holes)).collect();

    for pigeon in &is_in_hole {
        sink.clause(pigeon.iter().copied());
    }
    for (first, second) in is_in_hole.iter().tuple_combinations() {
        for hole in 0..holes {
            sink.clause([!first[hole], !second[hole]]);
        }
    }
    formula
}

/// A solver that has been given `formula`.
pub fn loaded(formula: &Cnf, session: &Session) -> SessionSolver {
    let mut solver = SessionSolver::new(session, Branching::Default);
    formula.replay(&mut solver).unwrap();
    solver
}
