//! Covers and assignments. One that is accepted gives a solution, from which a witness can be lifted.
#![no_main]

use std::sync::LazyLock;

use tilesat_formats::{Instance, Source};
use tilesat_reduce::Problem;

static PROBLEMS: LazyLock<[(Instance, Problem); 2]> = LazyLock::new(|| {
    let sets = r#"{"universe": [0, 1, 2, "a", "b", "2"], "sets": [[0, 1, 2], [0, 1, "a"], ["a", "b", "2"]]}"#;
    let formula = "p cnf 3 2\n1 -2 3 0\n-2 0\n";
    [
        Problem::read_x3c(&Source::new("sets", sets)),
        Problem::read_dimacs(&Source::new("formula", formula)),
    ]
    .map(Result::unwrap)
    .map(|problem| (problem.reduce(), problem))
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (Instance { puzzle, .. }, problem) in PROBLEMS.iter() {
        let Ok(witness) = problem.read_witness(&Source::new("fuzz", text)) else {
            continue;
        };
        if let Ok(solution) = problem.embed(puzzle, &witness) {
            problem.lift(puzzle, solution.to_solution()).unwrap();
        }
    }
});
