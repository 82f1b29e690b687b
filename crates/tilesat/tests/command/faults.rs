use std::io::Write;
use std::process::Child;
use std::time::Duration;

use crate::ENDLESS;
use crate::support::{Run, Sandbox, TILESAT};

/// A formula of many megabytes.
const ENCODE: &str =
    "--board '2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2' --target 2048 --spawns best --max-moves 3000";

fn wait_until(child: &mut Child, is_ready: impl Fn() -> bool) {
    while !is_ready() {
        assert_eq!(child.try_wait().unwrap(), None, "it ended too soon");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn send(signal: libc::c_int, child: &Child) {
    // SAFETY: the child has not been waited for, so the number is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
}

#[test]
fn an_interrupt_gives_unknown() {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let sandbox = Sandbox::new();
        let mut child = sandbox
            .command(&format!(
                "solve --board '2 2 4' --target 8 {ENDLESS} --json"
            ))
            .spawn()
            .unwrap();
        wait_until(&mut child, || sandbox.path("started").exists());
        send(signal, &child);
        assert!(
            Run::wait_for(child).exits(3).json()["reason"]
                .as_str()
                .unwrap()
                .contains("interrupted")
        );
        assert_eq!(sandbox.files(""), ["started"]);
    }
}

#[test]
fn an_interrupted_write_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .write("out.cnf", "old")
        .command(&format!("encode {ENCODE} -o out.cnf"))
        .spawn()
        .unwrap();
    wait_until(&mut child, || sandbox.files("").len() > 1);
    send(libc::SIGINT, &child);
    assert_ne!(Run::wait_for(child).code, 0);
    assert_eq!(
        (sandbox.files(""), sandbox.read("out.cnf")),
        (vec!["out.cnf".into()], "old".into())
    );
}

#[test]
fn a_file_that_cannot_grow_is_an_error_and_is_not_left() {
    let sandbox = Sandbox::new();
    let command = "ulimit -f 8; exec \"$0\" encode --board '2 2 4 8/2 2 4 8' --target 32 --max-moves 30 -o out.cnf";
    script(&sandbox, command)
        .exits(2)
        .complains("cannot write out.cnf");
    assert!(sandbox.files("").is_empty());
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    for (arguments, code) in [
        ("solve -", 1),
        ("solve --batch -", 0),
        ("solve - --target 4 --all", 0),
        ("encode -", 0),
    ] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        writeln!(
            child.stdin.take().unwrap(),
            r#"{{"board": [[2, 2]], "target": 8, "max_moves": 2}}"#
        )
        .unwrap();
        assert_eq!(Run::wait_for(child).exits(code).stderr, "");
    }
}

/// Runs a shell script in which `$0` is the program.
fn script(sandbox: &Sandbox, text: &str) -> Run {
    Run::of(sandbox.program("sh").args(["-c", text, TILESAT]), b"")
}

#[test]
fn a_file_that_is_open_already_is_written_where_it_stands() {
    let sandbox = Sandbox::new();
    let line = sandbox.run("generate board").exits(0).stdout;
    std::os::unix::fs::symlink("/dev/stdout", sandbox.path("link")).unwrap();
    let outputs = [
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("/dev/fd/3", 3),
        ("link", 1),
        ("/proc/self/fd/1", 1),
    ];
    for (output, number) in outputs
        .into_iter()
        .filter(|output| cfg!(target_os = "linux") || !output.0.contains("proc"))
    {
        for (redirection, kept) in [(">>", "old\n"), (">", "")] {
            let commands = format!(
                "echo before >&{number}; \"$0\" generate board -o {output}; echo after >&{number}"
            );
            script(
                sandbox.write("log", "old\n"),
                &format!("{{ {commands}; }} {number}{redirection} log"),
            )
            .exits(0);
            assert_eq!(
                sandbox.read("log"),
                format!("{kept}before\n{line}after\n"),
                "{output}"
            );
        }
    }
}

#[test]
fn no_command_writes_over_its_own_input() {
    let sandbox = Sandbox::new();
    let files = [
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
    files
        .iter()
        .for_each(|(name, text)| _ = sandbox.write(name, text));
    script(
        &sandbox,
        "ln -s hand/hand.json soft && ln hand/hand.json hard",
    )
    .exits(0);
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
        script(&sandbox, &format!("\"$0\" {command}"))
            .exits(2)
            .complains("it is an input of this command");
        files
            .iter()
            .for_each(|(name, text)| assert_eq!(sandbox.read(name), *text, "{command}"));
    }
    sandbox
        .write("cato", "old")
        .run("encode --tiles cato --dictionary hand/words.dic -o cato")
        .exits(0);
    assert!(sandbox.read("cato").starts_with("c tilesat_format"));
}

/// Nothing polls while a file is read, and this one never ends.
#[test]
fn a_limit_holds_even_while_reading() {
    let sandbox = Sandbox::new();
    let waiting =
        "mkfifo words; exec \"$0\" solve --tiles cat --dictionary words --timeout 0.1 --json";
    assert_eq!(
        script(&sandbox, waiting).exits(3).json()["reason"],
        "time limit"
    );
    let counted = script(&Sandbox::new(), &format!("{waiting} --count"))
        .exits(3)
        .json();
    assert_eq!(
        (&counted["count"], &counted["exact"]),
        (&0.into(), &false.into())
    );
    let stats = &script(&Sandbox::new(), &format!("{waiting} --stats"))
        .exits(3)
        .json()["stats"];
    assert_eq!(
        (&stats["stage"], &stats["lookahead"]),
        (&"none".into(), &false.into())
    );
    assert!(stats["seconds"]["total"].as_f64().unwrap() >= 0.1);
    if cfg!(target_os = "linux") {
        let flooded = "yes cat | \"$0\" solve --tiles cat --dictionary - --memory-limit 40M";
        script(&sandbox, flooded)
            .exits(3)
            .prints("unknown: memory limit");
    }
}
