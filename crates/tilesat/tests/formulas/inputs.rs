//! The instances and the small steps that the tests of this folder share.

use itertools::Itertools;
use serde_json::json;
use tilesat_cnf::Cnf;

use crate::support::Sandbox;

/// How the names of the files in [`sandbox_with_instances`] start.
pub const PUZZLES: [&str; 2] = ["hand", "board"];

/// By default, its formula is narrowed.
pub const LARGE_HAND: &str = "--tiles aabdeeeiilnnoorrsttuw";

/// What a solver prints for a formula that has no model.
pub const UNSAT: &str = "s UNSATISFIABLE\n";

/// A sandbox with `hand-yes.json`, `hand-no.json`, `board-yes.json` and `board-no.json`. No
/// one-line argument refutes those that have no solution.
pub fn sandbox_with_instances() -> Sandbox {
    let words = [
        "cat", "act", "at", "to", "ta", "cod", "dog", "go", "do", "god", "zebra",
    ];
    let hand_yes = json!({"id": "h", "tiles": "catodog", "words": words});
    let hand_no = json!({"tiles": "aabbcc", "words": ["abc", "cab", "bca", "zoo"], "box": [2, 4]});

    let board = |max_moves: u32| {
        let cells = [[2, 16, 8], [0, 8, 2], [8, 8, 16]];
        json!({"puzzle": "2048", "board": cells, "target": 64, "max_moves": max_moves})
    };

    let sandbox = Sandbox::new();
    sandbox.write("hand-yes.json", hand_yes.to_string());
    sandbox.write("hand-no.json", hand_no.to_string());
    sandbox.write("board-yes.json", board(7).to_string());
    sandbox.write("board-no.json", board(5).to_string());
    sandbox
}

/// Runs an outside solver on `f.cnf`, as a user would, and leaves its answer in `f.out`.
pub fn solve_by_hand(sandbox: &Sandbox, solver: &str) {
    if solver == "minisat" {
        // It writes a result file of its own.
        sandbox.tool("minisat f.cnf f.out");
    } else {
        let run = sandbox.tool(&format!("{solver} f.cnf"));
        sandbox.write("f.out", run.stdout);
    }
}

/// Some checkers refuse a clause that repeats a variable.
pub fn assert_no_clause_repeats_a_variable(formula: &Cnf) {
    for clause in formula.clauses() {
        let mut variables = clause.iter().map(|literal| literal.variable());
        assert!(variables.all_unique(), "{clause:?}");
    }
}

/// The text without its last line.
pub fn without_last_line(text: &str) -> String {
    let (rest, _) = text.trim_end().rsplit_once('\n').unwrap();
    format!("{rest}\n")
}
