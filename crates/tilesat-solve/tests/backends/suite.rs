//! What every backend must do.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tilesat_cnf::clausal::{Format, check_proof};
use tilesat_cnf::{Assignment, Cnf, Lit, Sink, dimacs};
use tilesat_encode::Branching;
use tilesat_runtime::{Failure, Stop};
use tilesat_solve::{Backend, Options, Session, Solver, Status};

pub type Test = (&'static str, fn(&Backend));

pub const SOLVING: [Test; 4] = [
    ("smallest formulas", smallest_formulas),
    ("agrees with truth tables", agrees_with_truth_tables),
    ("small budgets add up", small_budgets_add_up),
    ("stops at the deadline", stops_at_the_deadline),
];
pub const PROVING: [Test; 2] = [
    ("proofs check", proofs_check),
    ("a model gives no proof", a_model_gives_no_proof),
];
pub const NOT_PROVING: [Test; 1] = [("declines to prove", declines_to_prove)];
pub const BY_RATE: Test = ("rate accepts its proofs", rate_accepts_its_proofs);

const BRANCHINGS: [Branching; 3] = [
    Branching::Default,
    Branching::Light,
    Branching::InOrder { first: true },
];

pub fn session(backend: &Backend, timeout: Option<Duration>) -> Session {
    Session::new(
        Options {
            backend: backend.clone(),
            ..Options::default()
        },
        Stop::default().child(timeout, None),
    )
}

/// Each pigeon has a hole, and no two share one. Variable `p * holes + h + 1` puts pigeon `p` in hole `h`.
pub fn pigeons(pigeons: usize, holes: usize) -> Cnf {
    let mut formula = Cnf::default();
    let sink: &mut dyn Sink = &mut formula;
    let seats: Vec<Vec<Lit>> = (0..pigeons).map(|_| sink.fresh_many(holes)).collect();
    seats
        .iter()
        .for_each(|pigeon| sink.clause(pigeon.iter().copied()));
    for (a, b) in seats.iter().tuple_combinations() {
        (0..holes).for_each(|hole| sink.clause([!a[hole], !b[hole]]));
    }
    formula
}

pub fn loaded(formula: &Cnf, session: &Session) -> Solver {
    let mut solver = Solver::new(session, Branching::Default);
    formula.replay(&mut solver).unwrap();
    solver
}

fn smallest_formulas(backend: &Backend) {
    let mut solver = Solver::new(&session(backend, None), Branching::Default);
    assert!(solver.model(&[]).unwrap().is_some());
    let (used, unused) = (solver.fresh(), solver.fresh());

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

/// Clauses and variables keep coming between solves, as they do in the engines.
fn agrees_with_truth_tables(backend: &Backend) {
    let rounds = if matches!(backend, Backend::External(_)) {
        3
    } else {
        600
    };
    let (mut random, mut verdicts) = (Pcg64::seed_from_u64(1), [0, 0]);
    for branching in BRANCHINGS.into_iter().cycle().take(rounds) {
        let (mut solver, mut formula) = (
            Solver::new(&session(backend, None), branching),
            Cnf::default(),
        );
        for variables in 1..=8 {
            assert_eq!(solver.fresh(), formula.fresh());
            for _ in 0..variables / 2 {
                let clause = random_lits(&mut random, variables, 3);
                solver.push_clause(&clause);
                formula.push_clause(&clause);
            }
            let assumptions = random_lits(&mut random, variables, variables as usize % 5);
            let fits = |model: &Assignment| {
                formula.first_false_clause(model).is_none()
                    && assumptions.iter().all(|&lit| model.holds(lit))
            };
            let row = |bits: u32| {
                (1..=variables)
                    .map(|v| Lit::positive(v).is(bits >> (v - 1) & 1 == 1))
                    .collect()
            };
            let model = solver.model(&assumptions).unwrap();
            assert_eq!(
                model.is_some(),
                (0..1 << variables).any(|bits| fits(&row(bits))),
                "{formula:?}"
            );
            assert!(model.iter().all(fits));
            verdicts[usize::from(model.is_some())] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 0));
}

fn small_budgets_add_up(backend: &Backend) {
    let mut solver = loaded(&pigeons(7, 6), &session(backend, None));
    let tries =
        (0..10_000).position(|_| solver.solve(&[], Some(10)).unwrap() == Status::Unsatisfiable);
    assert!(
        tries.is_some_and(|tries| tries > 0 || matches!(backend, Backend::External(_))),
        "{tries:?}"
    );
}

fn stops_at_the_deadline(backend: &Backend) {
    let start = Instant::now();
    let mut solver = loaded(
        &pigeons(21, 20),
        &session(backend, Some(Duration::from_millis(100))),
    );
    assert!(matches!(solver.model(&[]), Err(Failure::Stopped)));
    assert!(start.elapsed() < Duration::from_secs(10));
}

/// The format of the proof at `path`, if the backend refutes the formula.
fn refute(
    formula: &Cnf,
    branching: Branching,
    path: &Path,
    backend: &Backend,
) -> Result<Option<Format>, Failure> {
    let written = std::cell::Cell::new(None);
    let is_refuted = backend.refute(
        formula,
        None,
        &session(backend, None).setup(branching),
        &|format| {
            written.set(Some(format));
            Ok(Box::new(File::create(path)?))
        },
    )?;
    Ok(written.get().filter(|_| is_refuted))
}

fn for_each_proof(backend: &Backend, check: impl Fn(&Cnf, &Path)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let formulas = [pigeons(1, 0), pigeons(2, 1), pigeons(5, 4), pigeons(7, 6)];
    for (formula, branching) in formulas.into_iter().cartesian_product(BRANCHINGS) {
        refute(&formula, branching, &path, backend)
            .unwrap()
            .unwrap();
        check(&formula, &path);
    }
}

fn proofs_check(backend: &Backend) {
    for_each_proof(backend, |formula, proof| {
        _ = check_proof(formula, File::open(proof).unwrap(), &|| false).unwrap()
    });
}

fn rate_accepts_its_proofs(backend: &Backend) {
    for_each_proof(backend, |formula, proof| {
        let cnf = proof.with_extension("cnf");
        dimacs::write(File::create(&cnf).unwrap(), formula, &[]).unwrap();
        let output = Command::new("rate").arg(cnf).arg(proof).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("s VERIFIED"),
            "{output:?}"
        );
    });
}

fn try_to_refute(formula: &Cnf, backend: &Backend) -> Result<Option<Format>, Failure> {
    refute(
        formula,
        Branching::Default,
        &tempfile::tempdir().unwrap().path().join("proof"),
        backend,
    )
}

fn a_model_gives_no_proof(backend: &Backend) {
    assert_eq!(try_to_refute(&pigeons(3, 3), backend).unwrap(), None);
}

fn declines_to_prove(backend: &Backend) {
    assert!(matches!(
        try_to_refute(&pigeons(3, 2), backend),
        Err(Failure::Unsuitable(_))
    ));
}

/// Older packaged solvers write no LRAT, so the bundled CaDiCaL records one, and a script plays it back.
pub fn lrat_is_accepted(cadical: &Backend) {
    let (folder, formula) = (tempfile::tempdir().unwrap(), pigeons(7, 6));
    let (recorded, path) = (folder.path().join("recorded"), folder.path().join("proof"));
    let script = "cp \"$0\" \"$2\"; echo s UNSATISFIABLE";
    let player = Backend::External(
        ["sh", "-c", script, recorded.to_str().unwrap()]
            .map(String::from)
            .into(),
    );
    for (backend, path) in [(cadical, &recorded), (&player, &path)] {
        assert_eq!(
            refute(&formula, Branching::Default, path, backend).unwrap(),
            Some(Format::Lrat)
        );
        assert!(check_proof(&formula, File::open(path).unwrap(), &|| false).unwrap() > 100);
        assert!(check_proof(&pigeons(6, 6), File::open(path).unwrap(), &|| false).is_err());
    }
}
