//! How every backend must solve.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tilesat_cnf::{Assignment, Cnf, Lit, Sink};
use tilesat_encode::Branching;
use tilesat_runtime::Failure;
use tilesat_solve::{Backend, SessionSolver, Status};

use crate::formulas::{BRANCHINGS, BackendTest, loaded, pigeonhole, session};

pub const TESTS: [BackendTest; 4] = [
    ("smallest formulas", smallest_formulas),
    ("agrees with truth tables", agrees_with_truth_tables),
    ("small budgets add up", small_budgets_add_up),
    ("stops at the deadline", stops_at_the_deadline),
];

fn smallest_formulas(backend: &Backend) {
    let mut solver = SessionSolver::new(&session(backend, None), Branching::Default);
    assert!(solver.model(&[]).unwrap().is_some());

    let used = solver.fresh();
    let unused = solver.fresh();
    solver.push_clause(&[used, used]);
    solver.push_clause(&[used, !used]);
    assert!(solver.model(&[Lit::TRUE]).unwrap().unwrap().holds(used));
    assert!(solver.model(&[unused]).unwrap().unwrap().holds(unused));

    for assumptions in [&[!used][..], &[unused, !unused], &[Lit::FALSE]] {
        assert_eq!(solver.model(assumptions).unwrap(), None);
    }
    assert!(solver.model(&[]).unwrap().is_some());

    solver.push_clause(&[]);
    assert_eq!(solver.model(&[]).unwrap(), None);
}

fn random_lits(random: &mut Pcg64, variables: u32, count: usize) -> Vec<Lit> {
    (0..count)
        .map(|_| Lit::positive(random.random_range(1..=variables)).is(random.random()))
        .collect()
}

fn every_assignment(variables: u32) -> impl Iterator<Item = Assignment> {
    (0..1u32 << variables).map(move |bits| {
        (0..variables)
            .map(|index| Lit::positive(index + 1).is(bits >> index & 1 == 1))
            .collect()
    })
}

/// Clauses and variables keep coming between solves, as they do in the engine.
fn agrees_with_truth_tables(backend: &Backend) {
    const MOST_VARIABLES: u32 = 8;
    const CLAUSE_LENGTH: usize = 3;

    // An external solver is started anew for each solve.
    let is_external = matches!(backend, Backend::External(_));
    let rounds = if is_external { 3 } else { 600 };
    let mut random = Pcg64::seed_from_u64(1);
    let mut satisfiable = 0;
    let mut unsatisfiable = 0;

    for branching in BRANCHINGS.into_iter().cycle().take(rounds) {
        let mut solver = SessionSolver::new(&session(backend, None), branching);
        let mut formula = Cnf::default();

        for variables in 1..=MOST_VARIABLES {
            assert_eq!(solver.fresh(), formula.fresh());
            for _ in 0..variables / 2 {
                let clause = random_lits(&mut random, variables, CLAUSE_LENGTH);
                solver.push_clause(&clause);
                formula.push_clause(&clause);
            }

            let assumptions = random_lits(&mut random, variables, variables as usize % 5);
            let is_a_model = |assignment: Assignment| {
                formula.first_false_clause(&assignment).is_none()
                    && assumptions.iter().all(|&lit| assignment.holds(lit))
            };
            if let Some(model) = solver.model(&assumptions).unwrap() {
                assert!(is_a_model(model), "{formula:?}");
                satisfiable += 1;
            } else {
                assert!(!every_assignment(variables).any(is_a_model), "{formula:?}");
                unsatisfiable += 1;
            }
        }
    }

    assert!(satisfiable > 0 && unsatisfiable > 0);
}

fn small_budgets_add_up(backend: &Backend) {
    const CONFLICTS_A_TRY: u64 = 10;
    const MOST_TRIES: usize = 10_000;

    let mut solver = loaded(&pigeonhole(7, 6), &session(backend, None));
    let mut tries = 1;
    while solver.solve(&[], Some(CONFLICTS_A_TRY)).unwrap() != Status::Unsatisfiable {
        tries += 1;
        assert!(tries <= MOST_TRIES);
    }

    // An external solver cannot be given a budget.
    assert!(tries > 1 || matches!(backend, Backend::External(_)));
}

fn stops_at_the_deadline(backend: &Backend) {
    let start = Instant::now();
    let session = session(backend, Some(Duration::from_millis(100)));
    let mut solver = loaded(&pigeonhole(21, 20), &session);

    assert!(matches!(solver.model(&[]), Err(Failure::Stopped)));
    assert!(start.elapsed() < Duration::from_secs(10));
}
