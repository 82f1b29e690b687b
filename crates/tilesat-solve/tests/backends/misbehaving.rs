//! External solvers, played by shell scripts, that crash, lie, hang or have unusual habits.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::{self, sleep};
use std::time::Duration;

use tilesat_cnf::Lit;
use tilesat_runtime::Failure;
use tilesat_solve::{Backend, Status};

use crate::suite::{loaded, pigeons, session};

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

/// `$0` is `name`, and the usual arguments follow.
fn script(text: &str, name: &str) -> Backend {
    Backend::External(["sh", "-c", text, name].map(String::from).into())
}

/// The formula is `1 2 0`.
fn solve(backend: &Backend, assumptions: &[Lit]) -> Result<Status, Failure> {
    loaded(&pigeons(1, 2), &session(backend, None)).solve(assumptions, None)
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
        let Err(Failure::SolverFailed(said)) = solve(&script(text, "solver"), &[]) else {
            panic!("{text}")
        };
        assert!(said.contains(message), "{said}");
    }
    let missing = solve(&Backend::External(vec!["./no such solver".into()]), &[]).unwrap_err();
    assert!(matches!(missing, Failure::SolverFailed(said) if said.contains("could not be run")));
}

fn giving_up_is_not_failing() {
    for backend in [
        script("echo s INDETERMINATE; exit 15", "solver"),
        script("true", "cadical"),
    ] {
        assert!(matches!(solve(&backend, &[]), Err(Failure::GaveUp(_))));
    }
}

fn a_model_must_obey_the_assumptions() {
    let stubborn = script("echo s SATISFIABLE; echo v 1 0", "solver");
    assert!(matches!(
        solve(&stubborn, &[Lit::positive(1)]),
        Ok(Status::Satisfiable(_))
    ));
    assert!(matches!(
        solve(&stubborn, &[Lit::positive(2)]),
        Err(Failure::SolverFailed(_))
    ));
}

fn mallobsat_output_is_read() {
    let log = r#"cd /; test -f "${1#-mono=}" || exit 1; echo 'c 0.012 0 Mono instance'"#;
    let to_file = format!(
        r#"{log}; echo s SATISFIABLE; printf 's SATISFIABLE\nv -1 2 0\n' > "${{2#-s2f=}}""#
    );
    let to_stdout = format!("{log}; echo s SATISFIABLE; echo v -1 2 0; echo 'c 0.4 0 Exiting'");
    for text in [to_file, to_stdout] {
        let Ok(Status::Satisfiable(model)) = solve(&script(&text, "build/mallob"), &[]) else {
            panic!("{text}")
        };
        assert!(model.holds(Lit::positive(2)));
    }
    let refuting = script(&format!("{log}; echo s UNSATISFIABLE"), "build/mallob");
    assert_eq!(solve(&refuting, &[]).unwrap(), Status::Unsatisfiable);
    assert!(matches!(
        solve(&script(log, "build/mallob"), &[]),
        Err(Failure::GaveUp(_))
    ));
}

/// The note holds the path of the formula, and then process ids.
fn assert_all_gone(note: &Path) {
    let note = fs::read_to_string(note).unwrap();
    let (formula, ids) = note.split_once('\n').unwrap();
    assert!(!Path::new(formula).parent().unwrap().exists());
    for id in ids.split_whitespace() {
        let state = || {
            Command::new("ps")
                .args(["-o", "stat=", "-p", id])
                .output()
                .unwrap()
                .stdout
        };
        let is_dead = |_| {
            matches!(state().trim_ascii(), [] | [b'Z', ..])
                || (sleep(Duration::from_millis(20)), false).1
        };
        assert!((0..250).any(is_dead), "process {id} lives");
    }
}

fn nothing_outlives_a_stop() {
    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("note");
    let leaves_the_group = if cfg!(target_os = "linux") {
        "setsid"
    } else {
        ""
    };
    let text = format!(
        r#"trap '' TERM; sleep 60 & a=$!; {leaves_the_group} sleep 60 & printf '%s\n' "$1" $$ $a $! > "$0.new"
           mv "$0.new" "$0"; wait"#
    );
    let session = session(
        &script(&text, note.to_str().unwrap()),
        Some(Duration::from_secs(30)),
    );
    thread::scope(|scope| {
        scope.spawn(|| {
            while !note.exists() && !session.stop.is_set() {
                sleep(Duration::from_millis(5));
            }
            session.stop.cancel();
        });
        assert!(matches!(
            loaded(&pigeons(1, 2), &session).model(&[]),
            Err(Failure::Stopped)
        ));
    });
    assert_all_gone(&note);
}

fn nothing_outlives_a_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("note");
    let text = r#"sleep 60 & printf '%s\n' "$1" $! > "$0"; echo s UNSATISFIABLE"#;
    assert_eq!(
        solve(&script(text, note.to_str().unwrap()), &[]).unwrap(),
        Status::Unsatisfiable
    );
    assert_all_gone(&note);
}
