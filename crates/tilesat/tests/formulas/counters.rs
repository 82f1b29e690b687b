//! Faithful files in other tools' own parsers, exactly as `encode` writes them.

use std::collections::HashSet;

use libtest_mimic::Trial;

use crate::harness::{is_ci, trial, trial_for_each_solver, trials};
use crate::inputs::solve_by_hand;
use crate::support::exit::{SUCCESS, YES};
use crate::support::{Sandbox, has_python_module};

/// Questions, and how many solutions each has.
const COUNTS: [(&str, u32); 7] = [
    ("--tiles pigo --words pig,go,pi", 2),
    ("--tiles pi?o --words pig,go,pi", 2),
    ("--tiles pigo --words pig,go --clause '-word(go)'", 0),
    ("--tiles ñuño --words ñu,ño,uño", 8),
    ("--board '4 4' --target 8 --max-moves 3", 2),
    // These have nothing to project on.
    ("--tiles '' --words pig", 1),
    ("--board '4 4' --target 4 --max-moves 0", 1),
];

pub fn all() -> Vec<Trial> {
    let mut all = trials![
        files_have_the_form_that_ganak_requires,
        maxsat_is_not_called_counting,
    ];

    let lacks_d4 = !is_ci() && !has_python_module("py_d4");
    all.push(trial("counters::d4_counts", &[], d4_counts).with_ignored_flag(lacks_d4));
    all.extend(trial_for_each_solver(
        "counters::a_long_line_is_read",
        a_long_line_is_read,
    ));
    all
}

fn d4_counts() {
    let sandbox = Sandbox::new();
    let script = r#"import py_d4; print("count:", py_d4.Solver("f.cnf").count().getResult())"#;
    for (question, count) in COUNTS {
        sandbox
            .run(&format!("encode {question} --faithful -o f.cnf"))
            .exits(SUCCESS);
        sandbox
            .tool(&format!("python3 -c '{script}'"))
            .exits(SUCCESS)
            .prints(&format!("count: {count}\n"));
    }
}

/// Whether the line is the `p` line, or a comment to which Ganak's parser gives a meaning.
fn is_directive(line: &str) -> bool {
    let starts = ["p ", "c t ", "c p ", "c ind ", "c red ", "c MUST "];
    starts.iter().any(|start| line.starts_with(start))
}

/// Ganak, ApproxMC and CryptoMiniSat share a parser. It takes one `c p show` line, of distinct
/// variables that the `p` line has declared.
fn files_have_the_form_that_ganak_requires() {
    for (question, _) in COUNTS {
        let run = Sandbox::new().run(&format!("encode {question} --faithful"));
        let text = run.exits(SUCCESS).stdout;
        let directives: Vec<&str> = text.lines().filter(|line| is_directive(line)).collect();
        let [size, "c t pmc", show] = directives[..] else {
            panic!("{question}: {directives:?}");
        };

        let declared: u32 = size.split(' ').nth(2).unwrap().parse().unwrap();
        let numbers = show.strip_prefix("c p show ").unwrap();
        let mut seen = HashSet::new();
        for number in numbers.strip_suffix(" 0").unwrap().split(' ') {
            let variable: u32 = number.parse().unwrap();
            assert!((1..=declared).contains(&variable), "{question}: {show}");
            assert!(seen.insert(variable), "{question}: {show}");
        }
    }
}

fn maxsat_is_not_called_counting() {
    let command = "encode --board '4 4' --target 8 --max-moves 9 --faithful --format wcnf";
    let run = Sandbox::new().run(command).exits(SUCCESS);

    assert_eq!(run.stdout.matches("\nc p show ").count(), 1);
    run.does_not_print("\nc t ");
}

/// The projection is one line, which here is longer than a parser's buffer may be.
fn a_long_line_is_read(solver: &str) {
    const BUFFER_BYTES: usize = 1 << 16;
    let sandbox = Sandbox::new();
    // The game is won from the start, so its formula is easy, but every move has its variables.
    sandbox
        .run("encode --board '4 4' --target 4 --max-moves 3200 --faithful -o f.cnf")
        .exits(SUCCESS);
    let text = sandbox.read("f.cnf");
    assert!(text.lines().any(|line| line.len() > BUFFER_BYTES));

    solve_by_hand(&sandbox, solver);
    sandbox.run("decode f.cnf f.out").exits(YES);
}
