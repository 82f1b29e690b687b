//! Turns functions into tests that are ignored where a program is missing.

use libtest_mimic::Trial;

use crate::support::is_installed;

/// The outside SAT solvers that tilesat is tested with.
const SOLVERS: [&str; 5] = ["cadical", "minisat", "picosat", "cryptominisat5", "z3"];

/// Whether a test is run even if what it needs is missing, so that it fails.
pub fn is_ci() -> bool {
    std::env::var("CI").as_deref() == Ok("true")
}

/// A test that needs these programs.
pub fn trial(name: &str, needs: &[&str], test: impl FnOnce() + Send + 'static) -> Trial {
    let can_run = needs.iter().all(|program| is_installed(program));
    let run = move || {
        test();
        Ok(())
    };
    Trial::test(name, run).with_ignored_flag(!can_run && !is_ci())
}

/// One test for each outside SAT solver. The function is given the solver's name.
pub fn trial_for_each_solver(name: &str, test: fn(&str)) -> Vec<Trial> {
    let mut trials = Vec::new();
    for solver in SOLVERS {
        let name = format!("{name}::{solver}");
        trials.push(trial(&name, &[solver], move || test(solver)));
    }
    trials
}

/// The tests of a module: a list of functions, each perhaps followed by `needs [PROGRAMS]`.
macro_rules! trials {
    ($($test:ident $(needs [$($program:literal),+])?,)+) => {
        vec![$(
            crate::harness::trial(
                concat!(module_path!(), "::", stringify!($test)),
                &[$($($program),+)?],
                $test,
            )
        ),+]
    };
}
pub(crate) use trials;
