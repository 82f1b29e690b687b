//! External solvers, played by shell scripts, that crash, lie, hang or have unusual habits.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::{self, sleep};
use std::time::Duration;

use tilesat_cnf::Lit;
use tilesat_runtime::Failure;
use tilesat_solve::{Backend, Status};

use crate::formulas::{loaded, pigeonhole, script, session};

pub const TESTS: [(&str, fn()); 6] = [
    ("failures are named", failures_are_named),
    ("giving up is not failing", giving_up_is_not_failing),
    (
        "a model must obey the assumptions",
        a_model_must_obey_the_assumptions,
    ),
    ("MallobSat's output is read", mallobsat_output_is_read),
    ("nothing outlives a stop", nothing_outlives_a_stop),
    ("nothing outlives a verdict", nothing_outlives_a_verdict),
];

/// Solves the formula `1 2 0`.
fn solve(backend: &Backend, assumptions: &[Lit]) -> Result<Status, Failure> {
    loaded(&pigeonhole(1, 2), &session(backend, None)).solve(assumptions, None)
}

fn assert_fails_with(backend: &Backend, expected: &str) {
    match solve(backend, &[]) {
        Err(Failure::SolverFailed(message)) => assert!(message.contains(expected), "{message}"),
        other => panic!("{other:?}, where a failure should say: {expected}"),
    }
}

fn assert_gives_up(backend: &Backend) {
    let result = solve(backend, &[]);
    assert!(matches!(result, Err(Failure::GaveUp(_))), "{result:?}");
}

fn failures_are_named() {
    for (text, message) in [
        (
            "echo out of memory >&2; exit 1",
            "failed (exit status: 1); its stderr ends:\nout of memory",
        ),
        ("echo s UNSATISFIABLE; kill -KILL $$", "failed (signal: 9"),
        (
            "echo parse error",
            "gave no verdict (exit status: 0); its stdout ends:\nparse error",
        ),
        ("exit 20", "gave no verdict"),
        ("echo s UNSATISFIABLE; exit 10", "its exit code contradicts"),
        (
            "echo s SATISFIABLE; echo v -1 -2 0",
            "false model, which breaks clause 1",
        ),
        (
            "echo s SATISFIABLE; printf 'v 1'",
            "line 2: the model is cut short",
        ),
        (
            "head -c 1000000 /dev/zero >&2; echo last words >&2; exit 3",
            "last words",
        ),
    ] {
        assert_fails_with(&script(text, "solver"), message);
    }

    let missing = Backend::External(vec!["./no such solver".into()]);
    assert_fails_with(&missing, "could not be run");
}

fn giving_up_is_not_failing() {
    assert_gives_up(&script("echo s INDETERMINATE; exit 15", "solver"));
    assert_gives_up(&script("true", "cadical"));
}

fn a_model_must_obey_the_assumptions() {
    let one_model_only = script("echo s SATISFIABLE; echo v 1 0", "solver");

    let obeyed = solve(&one_model_only, &[Lit::positive(1)]);
    assert!(matches!(obeyed, Ok(Status::Satisfiable(_))));

    let ignored = solve(&one_model_only, &[Lit::positive(2)]);
    assert!(matches!(ignored, Err(Failure::SolverFailed(_))));
}

fn mallobsat_output_is_read() {
    // Like the real one, it needs the formula's absolute path, and starts with a line of its log.
    let mallob = |answer: &str| {
        let start = r#"cd /; test -f "${1#-mono=}" || exit 1; echo 'c 0.012 0 Mono instance'"#;
        script(&format!("{start}\n{answer}"), "build/mallob")
    };

    let to_file = r#"echo s SATISFIABLE; printf 's SATISFIABLE\nv -1 2 0\n' > "${2#-s2f=}""#;
    let to_stdout = "echo s SATISFIABLE; echo v -1 2 0; echo 'c 0.4 0 Exiting'";
    for answer in [to_file, to_stdout] {
        let Ok(Status::Satisfiable(model)) = solve(&mallob(answer), &[]) else {
            panic!("{answer}");
        };
        assert!(model.holds(Lit::positive(2)));
    }

    let refuting = mallob("echo s UNSATISFIABLE");
    assert_eq!(solve(&refuting, &[]).unwrap(), Status::Unsatisfiable);

    assert_gives_up(&mallob(""));
}

/// Whether a process runs, and is not just waiting to be reaped.
fn is_running(id: &str) -> bool {
    let ps = Command::new("ps").args(["-o", "stat=", "-p", id]).output();
    let state = ps.unwrap().stdout;
    !matches!(state.trim_ascii(), [] | [b'Z', ..])
}

/// The note holds the path of the formula, and then process ids.
fn assert_all_gone(note: &Path) {
    const MOST_WAITS: usize = 250;

    let note = fs::read_to_string(note).unwrap();
    let (formula, ids) = note.split_once('\n').unwrap();
    assert!(!Path::new(formula).parent().unwrap().exists());

    for id in ids.split_whitespace() {
        let mut waits = 0;
        while is_running(id) {
            waits += 1;
            assert!(waits < MOST_WAITS, "process {id} lives");
            sleep(Duration::from_millis(20));
        }
    }
}

fn nothing_outlives_a_stop() {
    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("note");

    // It ignores the polite signal, and has two children, of which one leaves its process group.
    let leave_the_group = if cfg!(target_os = "linux") {
        "setsid"
    } else {
        ""
    };
    let text = format!(
        r#"trap '' TERM
           sleep 60 &
           first=$!
           {leave_the_group} sleep 60 &
           printf '%s\n' "$1" $$ $first $! > "$0.new"
           mv "$0.new" "$0"
           wait"#
    );
    let backend = script(&text, note.to_str().unwrap());
    let session = session(&backend, Some(Duration::from_secs(30)));

    thread::scope(|scope| {
        scope.spawn(|| {
            while !note.exists() && !session.stop.is_set() {
                sleep(Duration::from_millis(5));
            }
            session.stop.cancel();
        });

        let result = loaded(&pigeonhole(1, 2), &session).model(&[]);
        assert!(matches!(result, Err(Failure::Stopped)));
    });
    assert_all_gone(&note);
}

fn nothing_outlives_a_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("note");
    let text = r#"sleep 60 & printf '%s\n' "$1" $! > "$0"; echo s UNSATISFIABLE"#;
    let backend = script(text, note.to_str().unwrap());

    assert_eq!(solve(&backend, &[]).unwrap(), Status::Unsatisfiable);
    assert_all_gone(&note);
}
