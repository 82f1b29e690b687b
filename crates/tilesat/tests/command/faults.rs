//! Signals, closed pipes, files that cannot be written, and input that never ends.

use std::io::Write;
use std::process::Child;

use serde_json::Value;

use crate::support::exit::{BAD_INPUT, NO, SUCCESS, UNKNOWN, YES};
use crate::support::{ENDLESS_SOLVER, Run, Sandbox, wait_until};

/// Its formula has many megabytes.
const LONG_GAME: &str =
    "--board '2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2' --target 2048 --spawns best --max-moves 1000";

/// Sends a signal once `is_ready` holds. The process must still be running then.
fn signal_when(child: &mut Child, signal: libc::c_int, is_ready: impl Fn() -> bool) {
    wait_until(|| {
        assert_eq!(child.try_wait().unwrap(), None, "it ended too soon");
        is_ready()
    });

    // SAFETY: the child has not been reaped, so the number is still its own.
    let status = unsafe { libc::kill(child.id() as libc::pid_t, signal) };
    assert_eq!(status, 0);
}

#[test]
fn an_interrupt_gives_unknown() {
    let command = format!("solve --board '2 2 4' --target 8 {ENDLESS_SOLVER} --json");
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(&command).spawn().unwrap();
        signal_when(&mut child, signal, || sandbox.path("started").exists());

        Run::wait_for(child)
            .exits(UNKNOWN)
            .gives_reason("interrupted");
        assert_eq!(sandbox.files(""), ["started"]);
    }
}

#[test]
fn an_interrupted_write_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("out.cnf", "old");

    let command = format!("encode {LONG_GAME} -o out.cnf");
    let mut child = sandbox.command(&command).spawn().unwrap();
    let has_begun_to_write = || sandbox.files("").len() > 1;
    signal_when(&mut child, libc::SIGINT, has_begun_to_write);

    assert_ne!(Run::wait_for(child).code, SUCCESS);
    assert_eq!(sandbox.files(""), ["out.cnf"]);
    assert_eq!(sandbox.read("out.cnf"), "old");
}

#[test]
fn a_file_that_cannot_grow_is_an_error_and_is_not_left() {
    let sandbox = Sandbox::new();
    let encode = "encode --board '2 2 4 8/2 2 4 8' --target 32 --max-moves 30 -o out.cnf";

    sandbox
        .shell(&format!("ulimit -f 8; exec \"$0\" {encode}"))
        .exits(BAD_INPUT)
        .complains("cannot write out.cnf");
    assert!(sandbox.files("").is_empty());
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    let instance = r#"{"board": [[2, 2]], "target": 8, "max_moves": 2}"#;
    for (command, code) in [
        ("solve -", NO),
        ("solve --batch -", SUCCESS),
        ("solve - --target 4 --all", YES),
        ("encode -", SUCCESS),
    ] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(command).spawn().unwrap();
        drop(child.stdout.take());
        writeln!(child.stdin.take().unwrap(), "{instance}").unwrap();

        Run::wait_for(child).exits(code).does_not_complain();
    }
}

#[test]
fn a_file_that_is_open_already_is_written_where_it_stands() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("generate board").exits(SUCCESS).stdout;
    std::os::unix::fs::symlink("/dev/stdout", sandbox.path("link")).unwrap();

    let mut outputs = vec![
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("/dev/fd/3", 3),
        ("link", 1),
    ];
    if cfg!(target_os = "linux") {
        outputs.push(("/proc/self/fd/1", 1));
    }

    for (path, descriptor) in outputs {
        let commands = format!(
            "echo before >&{descriptor}; \"$0\" generate board -o {path}; echo after >&{descriptor}"
        );
        for (redirection, kept) in [(">>", "old\n"), (">", "")] {
            sandbox.write("log", "old\n");
            let script = format!("{{ {commands}; }} {descriptor}{redirection} log");
            sandbox.shell(&script).exits(SUCCESS);

            let expected = format!("{kept}before\n{board}after\n");
            assert_eq!(sandbox.read("log"), expected, "{path}");
        }
    }
}

/// The name and the text of each file in [`sandbox_with_inputs`].
const INPUTS: [(&str, &str); 7] = [
    (
        "hand/hand.json",
        r#"{"tiles": "cato", "dictionary": "words.dic"}"#,
    ),
    ("hand/words.dic", "2\ncat\nto\n"),
    ("hand/words.aff", "SET UTF-8\n"),
    ("grid.txt", "cat\n..o\n"),
    ("board.txt", "2 2\n"),
    ("sets.txt", "a b c\na b c\n"),
    ("cover.txt", "a b c\n"),
];

fn sandbox_with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in INPUTS {
        sandbox.write(name, text);
    }
    sandbox
}

#[test]
fn no_command_writes_over_its_own_input() {
    let sandbox = sandbox_with_inputs();
    sandbox
        .shell("ln -s hand/hand.json soft && ln hand/hand.json hard")
        .exits(SUCCESS);

    for command in [
        "encode hand/hand.json -o ./hand/../hand/hand.json",
        "encode hand/hand.json -o soft",
        "encode hand/hand.json -o hard",
        "encode hand/hand.json -o /dev/stdout >> hard",
        "encode - --words cat,to -o hard < hand/hand.json",
        "encode hand/hand.json -o hand/words.dic",
        "encode hand/hand.json -o hand/words.aff",
        "encode --tiles cato --dictionary hand/words.dic -o hand/words.dic",
        "encode --tiles cato --words cat,to --prefer hand/words.dic -o hand/words.dic",
        "encode hand/hand.json --fixed grid.txt -o grid.txt",
        "encode board.txt --target 4 --max-moves 1 -o board.txt",
        "render hand/hand.json grid.txt --format svg -o grid.txt",
        "render --board board.txt --target 4 --format svg -o board.txt",
        "reduce x3c sets.txt -o sets.txt",
        "reduce x3c sets.txt --witness cover.txt -o cover.txt",
        "generate hand --dictionary hand/words.dic -o hand/words.dic",
    ] {
        sandbox
            .shell(&format!("\"$0\" {command}"))
            .exits(BAD_INPUT)
            .complains("it is an input of this command");
        for (name, text) in INPUTS {
            assert_eq!(sandbox.read(name), text, "{command}");
        }
    }
}

#[test]
fn a_file_that_is_named_like_the_tiles_is_no_input() {
    let sandbox = sandbox_with_inputs();
    sandbox.write("cato", "old");

    sandbox
        .run("encode --tiles cato --dictionary hand/words.dic -o cato")
        .exits(SUCCESS);
    assert!(sandbox.read("cato").starts_with("c tilesat_format"));
}

/// The answer when the word list is a pipe that nothing writes to. No limit is polled while a file
/// is read.
fn answer_while_reading(flags: &str) -> Value {
    let solve = format!("solve --tiles cat --dictionary words --timeout 0.1 --json {flags}");
    let run = Sandbox::new().shell(&format!("mkfifo words; exec \"$0\" {solve}"));
    run.exits(UNKNOWN).json()
}

#[test]
fn the_time_limit_holds_while_reading() {
    assert_eq!(answer_while_reading("")["reason"], "time limit");
}

#[test]
fn a_count_that_is_stopped_while_reading_is_not_exact() {
    let answer = answer_while_reading("--count");
    assert_eq!(answer["count"], 0);
    assert_eq!(answer["exact"], false);
}

#[test]
fn a_run_that_is_stopped_while_reading_has_statistics() {
    let stats = &answer_while_reading("--stats")["stats"];
    assert_eq!(stats["stage"], "none");
    assert_eq!(stats["lookahead"], false);
    assert!(stats["seconds"]["total"].as_f64().unwrap() >= 0.1);
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_holds_while_reading() {
    Sandbox::new()
        .shell("yes cat | \"$0\" solve --tiles cat --dictionary - --memory-limit 40M")
        .exits(UNKNOWN)
        .prints("unknown: memory limit");
}
