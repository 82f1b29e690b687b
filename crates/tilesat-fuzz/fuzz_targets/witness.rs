//! Covers and assignments. One that is accepted gives a solution, from which a witness can be
//! lifted.
#![no_main]

use std::sync::LazyLock;

use tilesat_formats::Source;
use tilesat_model::Puzzle;
use tilesat_reduce::Problem;

const SETS: &str = r#"{
    "universe": [0, 1, 2, "a", "b", "2"],
    "sets": [[0, 1, 2], [0, 1, "a"], ["a", "b", "2"]]
}"#;
const FORMULA: &str = "p cnf 3 2\n1 -2 3 0\n-2 0\n";

/// A problem, and the puzzle that it reduces to.
struct Reduced {
    problem: Problem,
    puzzle: Puzzle,
}

static REDUCTIONS: LazyLock<[Reduced; 2]> = LazyLock::new(|| {
    let x3c = Problem::read_x3c(&Source::new("sets", SETS)).unwrap();
    let sat = Problem::read_dimacs(&Source::new("formula", FORMULA)).unwrap();
    [x3c, sat].map(|problem| Reduced {
        puzzle: problem.reduce().puzzle,
        problem,
    })
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for Reduced { problem, puzzle } in REDUCTIONS.iter() {
        if let Ok(witness) = problem.read_witness(&Source::new("fuzz", text))
            && let Ok(solution) = problem.embed(puzzle, &witness)
        {
            problem.lift(puzzle, solution.to_solution()).unwrap();
        }
    }
});
