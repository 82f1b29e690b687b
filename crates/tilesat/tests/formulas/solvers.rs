//! `solve --solver`.

use std::thread::sleep;
use std::time::Duration;

use libtest_mimic::Trial;

use crate::support::{Run, Sandbox};
use crate::{PUZZLES, sandbox, trial, trials};

const SOLVERS: [&str; 5] = ["cadical", "minisat", "picosat", "cryptominisat5", "z3"];

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; a_failing_solver_gives_exit_4, a_solver_that_gives_up_gives_unknown, signals_leave_nothing_behind],
        trials![["cadical"]; an_empty_proof_refutes_the_empty_clause],
        SOLVERS
            .map(|solver| {
                trial(
                    format!("solvers::decides::{solver}"),
                    &[solver],
                    move || decides(solver),
                )
            })
            .into(),
    ]
}

fn decides(solver: &str) {
    let sandbox = sandbox();
    let before = sandbox.files("");
    for (puzzle, (verdict, code)) in PUZZLES
        .into_iter()
        .flat_map(|p| [(p, ("yes", 0)), (p, ("no", 1))])
    {
        let run = sandbox.run(&format!(
            "solve {puzzle}-{verdict}.json --pure --solver {solver} --json --stats"
        ));
        assert_eq!(run.exits(code).json()["stats"]["backend"], solver);
    }
    assert_eq!(sandbox.files(""), before);
}

fn with_script(sandbox: &Sandbox, puzzle: &str, script: &str) -> Run {
    sandbox
        .write("script", script)
        .run(&format!("solve {puzzle}-yes.json --solver 'sh script'"))
}

fn a_failing_solver_gives_exit_4() {
    let sandbox = sandbox();
    for puzzle in PUZZLES {
        with_script(&sandbox, puzzle, "echo out of cheese >&2; exit 1")
            .exits(4)
            .complains("out of cheese");
        with_script(&sandbox, puzzle, "echo s SATISFIABLE; echo v 0")
            .exits(4)
            .complains("false model");
        with_script(&sandbox, puzzle, "echo s SATISFIABLE; printf 'v 1'")
            .exits(4)
            .complains("cut short");
    }
}

fn a_solver_that_gives_up_gives_unknown() {
    PUZZLES
        .iter()
        .for_each(|puzzle| _ = with_script(&sandbox(), puzzle, "echo s UNKNOWN").exits(3));
}

/// CaDiCaL 3 writes no LRAT at all for a formula that holds the empty clause.
fn an_empty_proof_refutes_the_empty_clause() {
    let sandbox = sandbox();
    sandbox.write(
        "script",
        r#"cadical -q "$@"; if [ -n "$2" ]; then : > "$2"; fi"#,
    );
    sandbox
        .run("solve --tiles catdog --words cat,dog --solver 'sh script' --proof why")
        .exits(1);
    assert!(sandbox.read("why/solution.cnf").contains("\n0\n"));
    sandbox
        .write("why/solution.drat", "")
        .run("certify why")
        .exits(0);
}

/// Waits up to half a minute for `condition`.
pub fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        sleep(Duration::from_millis(10));
        condition()
    })
}

fn signals_leave_nothing_behind() {
    for signal in ["INT", "TERM"] {
        let sandbox = sandbox();
        sandbox
            .write("script", "sleep 60 & echo $! > pid; wait")
            .write("pid", "");
        let before = sandbox.files("");
        let child = sandbox
            .command("solve board-yes.json --pure --threads 1 --solver 'sh script'")
            .spawn()
            .unwrap();
        assert!(eventually(|| sandbox.read("pid").ends_with('\n')));
        sandbox
            .tool(&format!("sh -c 'kill -{signal} {}'", child.id()))
            .exits(0);
        Run::wait_for(child).prints("interrupted");
        assert_eq!(sandbox.files(""), before);
        let state = || {
            sandbox
                .tool(&format!("ps -o stat= -p {}", sandbox.read("pid")))
                .stdout
        };
        assert!(eventually(|| matches!(
            state().trim().as_bytes(),
            [] | [b'Z', ..]
        )));
    }
}
