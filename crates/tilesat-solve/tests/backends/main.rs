//! One suite for every backend. The tests of a program that is not installed are ignored, or fail
//! if `CI` is set.

mod formulas;
#[cfg(unix)]
mod misbehaving;
mod proving;
mod solving;

use std::env;

use libtest_mimic::{Arguments, Trial};
use tilesat_solve::Backend;

/// What a backend writes when it is asked for a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WrittenProof {
    Nothing,
    /// DRAT or a subset of it, which the outside checker `rate` reads too.
    Drat,
    Lrat,
}

/// The commands of the solvers that Debian has.
const EXTERNAL: [(&str, WrittenProof); 7] = [
    ("cadical", WrittenProof::Drat),
    ("cadical -q --no-binary {cnf} {proof}", WrittenProof::Drat),
    ("minisat", WrittenProof::Nothing),
    ("minisat -verb=0 {cnf} {out}", WrittenProof::Nothing),
    ("picosat", WrittenProof::Drat),
    ("cryptominisat5 --verb 0", WrittenProof::Nothing),
    ("z3", WrittenProof::Nothing),
];

/// Those of others, which are tried only where they are installed. `cadical3` is CaDiCaL 3.
const OPTIONAL: [(&str, WrittenProof); 4] = [
    ("cadical3 --lrat", WrittenProof::Lrat),
    ("cadical3 --lrat --no-binary", WrittenProof::Lrat),
    ("kissat", WrittenProof::Drat),
    ("glucose-simp", WrittenProof::Drat),
];

fn main() {
    let mut trials = Vec::new();

    for backend in Backend::bundled() {
        if backend.name() == "cadical" {
            trials.extend(suite(&backend, &[], WrittenProof::Lrat));
            let test = move || proving::lrat_is_accepted(&backend);
            trials.push(trial("LRAT is accepted".into(), &[], test));
        } else {
            trials.extend(suite(&backend, &[], WrittenProof::Drat));
        }
    }

    let installed = OPTIONAL
        .into_iter()
        .filter(|(command, _)| is_installed(program_of(command)));
    for (command, proof) in EXTERNAL.into_iter().chain(installed) {
        let backend = Backend::External(command.split(' ').map(String::from).collect());
        trials.extend(suite(&backend, &[program_of(command)], proof));
    }

    #[cfg(unix)]
    for (name, test) in misbehaving::TESTS {
        trials.push(trial(format!("misbehaving: {name}"), &[], test));
    }

    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// The tests of one backend, which needs these programs.
fn suite(backend: &Backend, programs: &[&str], proof: WrittenProof) -> Vec<Trial> {
    let kind = if matches!(backend, Backend::External(_)) {
        "external"
    } else {
        "bundled"
    };
    let trial_of = |name: &str, test: fn(&Backend), programs: &[&str]| {
        let name = format!("{kind} {}: {name}", backend.name());
        let backend = backend.clone();
        trial(name, programs, move || test(&backend))
    };

    let about_proofs = if proof == WrittenProof::Nothing {
        &proving::TESTS_WITHOUT_PROOFS[..]
    } else {
        &proving::TESTS[..]
    };
    let mut trials = Vec::new();
    for &(name, test) in solving::TESTS.iter().chain(about_proofs) {
        trials.push(trial_of(name, test, programs));
    }

    if proof == WrittenProof::Drat {
        let with_rate = [programs, &["rate"]].concat();
        let test = proving::rate_accepts_its_proofs;
        trials.push(trial_of("rate accepts its proofs", test, &with_rate));
    }
    trials
}

/// A test that needs these programs.
fn trial(name: String, programs: &[&str], test: impl FnOnce() + Send + 'static) -> Trial {
    let lacks_a_program = !programs.iter().copied().all(is_installed);
    let is_in_ci = env::var("CI").as_deref() == Ok("true");

    let trial = Trial::test(name, move || {
        test();
        Ok(())
    });
    trial.with_ignored_flag(lacks_a_program && !is_in_ci)
}

fn program_of(command: &str) -> &str {
    command.split(' ').next().unwrap()
}

fn is_installed(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(program).is_file())
}
