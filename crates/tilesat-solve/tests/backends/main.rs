//! One suite for every backend. The tests of a program that is not installed are ignored, or fail if `CI` is set.

#[cfg(unix)]
mod misbehaving;
mod suite;

use std::env;

use libtest_mimic::{Arguments, Trial};
use tilesat_solve::Backend;

/// Each command, and whether it can write a proof.
const EXTERNAL: [(&str, bool); 7] = [
    ("cadical", true),
    ("cadical -q --no-binary {cnf} {proof}", true),
    ("minisat", false),
    ("minisat -verb=0 {cnf} {out}", false),
    ("picosat", true),
    ("cryptominisat5 --verb 0", false),
    ("z3", false),
];

/// The same for programs that Debian lacks, which are tried only where they are installed. `cadical3` is CaDiCaL 3.
const OPTIONAL: [(&str, bool); 4] = [
    ("cadical3 --lrat", true),
    ("cadical3 --lrat --no-binary", true),
    ("kissat", true),
    ("glucose-simp", true),
];

fn is_installed(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(program).is_file())
}

/// A test that needs these programs.
fn trial(name: String, needs: &[&str], test: impl FnOnce() + Send + 'static) -> Trial {
    let skipped =
        !needs.iter().copied().all(is_installed) && env::var("CI").as_deref() != Ok("true");
    Trial::test(name, move || {
        test();
        Ok(())
    })
    .with_ignored_flag(skipped)
}

fn trials(backend: &Backend, needs: &[&str], writes_proofs: bool) -> Vec<Trial> {
    let proving = if writes_proofs {
        &suite::PROVING[..]
    } else {
        &suite::NOT_PROVING[..]
    };
    let one = |&(name, test): &suite::Test, needs: &[&str]| {
        let backend = backend.clone();
        let kind = if matches!(backend, Backend::External(_)) {
            "external"
        } else {
            "bundled"
        };
        trial(
            format!("{kind} {}: {name}", backend.name()),
            needs,
            move || test(&backend),
        )
    };
    // rate reads no LRAT.
    let writes_lrat = backend.name().contains("--lrat")
        || (backend.name() == "cadical" && !backend.is_external());
    let by_rate =
        (writes_proofs && !writes_lrat).then(|| one(&suite::BY_RATE, &[needs, &["rate"]].concat()));
    suite::SOLVING
        .iter()
        .chain(proving)
        .map(|test| one(test, needs))
        .chain(by_rate)
        .collect()
}

fn main() {
    let mut all: Vec<Trial> = Backend::bundled()
        .iter()
        .flat_map(|backend| trials(backend, &[], true))
        .collect();
    let optional = OPTIONAL
        .into_iter()
        .filter(|entry| entry.0.split(' ').next().is_some_and(is_installed));
    for (command, writes_proofs) in EXTERNAL.into_iter().chain(optional) {
        let words: Vec<&str> = command.split(' ').collect();
        let backend = Backend::External(words.iter().map(|word| word.to_string()).collect());
        all.extend(trials(&backend, &words[..1], writes_proofs));
    }
    let cadical = Backend::bundled()
        .into_iter()
        .find(|backend| backend.name() == "cadical");
    all.extend(cadical.map(|cadical| {
        trial("LRAT is accepted".into(), &[], move || {
            suite::lrat_is_accepted(&cadical)
        })
    }));
    #[cfg(unix)]
    all.extend(
        misbehaving::TESTS.map(|(name, test)| trial(format!("misbehaving: {name}"), &[], test)),
    );
    libtest_mimic::run(&Arguments::from_args(), all).exit();
}
