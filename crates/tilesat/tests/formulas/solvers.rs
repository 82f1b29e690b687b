//! `solve --solver`.

use libtest_mimic::Trial;

use crate::harness::{trial_for_each_solver, trials};
use crate::inputs::{PUZZLES, sandbox_with_instances};
use crate::support::exit::{NO, SOLVER_FAILED, SUCCESS, UNKNOWN, VALID, YES};
use crate::support::{Run, Sandbox, wait_until};

pub fn all() -> Vec<Trial> {
    let mut all = trials![
        a_failing_solver_is_reported,
        a_solver_that_gives_up_gives_unknown,
        an_empty_proof_refutes_the_empty_clause needs ["cadical"],
        signals_leave_nothing_behind,
    ];
    all.extend(trial_for_each_solver("solvers::decides", decides));
    all
}

fn decides(solver: &str) {
    let sandbox = sandbox_with_instances();
    let before = sandbox.files("");

    for (instance, verdict) in [
        ("hand-yes.json", YES),
        ("hand-no.json", NO),
        ("board-yes.json", YES),
        ("board-no.json", NO),
    ] {
        let command = format!("solve {instance} --pure --solver {solver} --json --stats");
        let answer = sandbox.run(&command).exits(verdict).json();
        assert_eq!(answer["stats"]["backend"], solver);
    }
    assert_eq!(sandbox.files(""), before);
}

/// Solves a solvable instance with a shell script as the solver.
fn solve_with_script(puzzle: &str, script: &str) -> Run {
    let sandbox = sandbox_with_instances();
    sandbox.write("script", script);
    sandbox.run(&format!("solve {puzzle}-yes.json --solver 'sh script'"))
}

fn a_failing_solver_is_reported() {
    for puzzle in PUZZLES {
        for (script, message) in [
            ("echo licence expired >&2; exit 1", "licence expired"),
            ("echo s SATISFIABLE; echo v 0", "false model"),
            ("echo s SATISFIABLE; printf 'v 1'", "cut short"),
        ] {
            solve_with_script(puzzle, script)
                .exits(SOLVER_FAILED)
                .complains(message);
        }
    }
}

fn a_solver_that_gives_up_gives_unknown() {
    for puzzle in PUZZLES {
        solve_with_script(puzzle, "echo s UNKNOWN").exits(UNKNOWN);
    }
}

/// CaDiCaL 3 writes no LRAT at all for a formula that holds the empty clause.
fn an_empty_proof_refutes_the_empty_clause() {
    let sandbox = Sandbox::new();
    let empties_its_proof = r#"cadical -q "$@"; if [ -n "$2" ]; then : > "$2"; fi"#;
    sandbox.write("script", empties_its_proof);

    sandbox
        .run("solve --tiles catdog --words cat,dog --solver 'sh script' --proof why")
        .exits(NO);
    assert!(sandbox.read("why/solution.cnf").contains("\n0\n"));

    sandbox.write("why/solution.drat", "");
    sandbox.run("certify why").exits(VALID);
}

/// Whether the process whose id is in the file `pid` is gone, or is a zombie.
fn has_ended(sandbox: &Sandbox) -> bool {
    let ps = sandbox.tool(&format!("ps -o stat= -p {}", sandbox.read("pid")));
    let state = ps.stdout.trim();
    state.is_empty() || state.starts_with('Z')
}

fn signals_leave_nothing_behind() {
    for signal in ["INT", "TERM"] {
        // The solver starts a process of its own, which must be ended too.
        let sandbox = sandbox_with_instances();
        sandbox.write("script", "sleep 60 & echo $! > pid; wait");
        sandbox.write("pid", "");
        let before = sandbox.files("");

        let command = "solve board-yes.json --pure --threads 1 --solver 'sh script'";
        let child = sandbox.command(command).spawn().unwrap();
        wait_until(|| sandbox.read("pid").ends_with('\n'));
        sandbox
            .shell(&format!("kill -{signal} {}", child.id()))
            .exits(SUCCESS);

        Run::wait_for(child).prints("interrupted");
        assert_eq!(sandbox.files(""), before);
        wait_until(|| has_ended(&sandbox));
    }
}
