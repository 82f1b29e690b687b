//! How every backend must write proofs, or decline to.

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::process::Command;

use tilesat_cnf::clausal::{Format, check_proof};
use tilesat_cnf::{Cnf, dimacs};
use tilesat_encode::Branching;
use tilesat_runtime::Failure;
use tilesat_solve::Backend;

use crate::formulas::{BRANCHINGS, BackendTest, pigeonhole, script, session};

pub const TESTS: [BackendTest; 2] = [
    ("proofs check", proofs_check),
    ("a model gives no proof", a_model_gives_no_proof),
];
pub const TESTS_WITHOUT_PROOFS: [BackendTest; 1] = [("declines to prove", declines_to_prove)];

/// The format of the proof at `path`, if the backend refutes the formula.
fn refute(
    formula: &Cnf,
    branching: Branching,
    path: &Path,
    backend: &Backend,
) -> Result<Option<Format>, Failure> {
    let session = session(backend, None);
    let written = Cell::new(None);
    let is_refuted = backend.refute(formula, None, &session.setup(branching), &|format| {
        written.set(Some(format));
        Ok(Box::new(File::create(path)?))
    })?;

    Ok(written.get().filter(|_| is_refuted))
}

/// The same, where the proof itself is not wanted.
fn try_to_refute(formula: &Cnf, backend: &Backend) -> Result<Option<Format>, Failure> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    refute(formula, Branching::Default, &path, backend)
}

/// Has a few formulas refuted with each branching, and hands each with its proof to `check`.
fn for_each_proof(backend: &Backend, check: impl Fn(&Cnf, &Path)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");

    for holes in [0, 1, 4, 6] {
        let formula = pigeonhole(holes + 1, holes);
        for branching in BRANCHINGS {
            let format = refute(&formula, branching, &path, backend).unwrap();
            assert!(format.is_some());
            check(&formula, &path);
        }
    }
}

fn proofs_check(backend: &Backend) {
    for_each_proof(backend, |formula, proof| {
        check_proof(formula, File::open(proof).unwrap(), &|| false).unwrap();
    });
}

pub fn rate_accepts_its_proofs(backend: &Backend) {
    for_each_proof(backend, |formula, proof| {
        let cnf = proof.with_extension("cnf");
        dimacs::write(File::create(&cnf).unwrap(), formula, &[]).unwrap();

        let output = Command::new("rate").arg(cnf).arg(proof).output().unwrap();
        let stdout = String::from_utf8_lossy(&output.stdout);
        assert!(stdout.contains("s VERIFIED"), "{output:?}");
    });
}

fn a_model_gives_no_proof(backend: &Backend) {
    assert_eq!(try_to_refute(&pigeonhole(3, 3), backend).unwrap(), None);
}

fn declines_to_prove(backend: &Backend) {
    let result = try_to_refute(&pigeonhole(3, 2), backend);
    assert!(matches!(result, Err(Failure::Unsuitable(_))));
}

/// Older packaged solvers write no LRAT, so the bundled CaDiCaL records a proof, and a script plays
/// it back.
pub fn lrat_is_accepted(cadical: &Backend) {
    let folder = tempfile::tempdir().unwrap();
    let recorded = folder.path().join("recorded");
    let played_back = folder.path().join("proof");
    let player = script(
        r#"cp "$0" "$2"; echo s UNSATISFIABLE"#,
        recorded.to_str().unwrap(),
    );

    let formula = pigeonhole(7, 6);
    for (backend, path) in [(cadical, &recorded), (&player, &played_back)] {
        let format = refute(&formula, Branching::Default, path, backend).unwrap();
        assert_eq!(format, Some(Format::Lrat));

        let check_against =
            |formula: &Cnf| check_proof(formula, File::open(path).unwrap(), &|| false);
        assert!(check_against(&formula).unwrap() > 100);
        assert!(check_against(&pigeonhole(6, 6)).is_err());
    }
}
