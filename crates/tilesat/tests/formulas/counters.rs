//! Faithful files in other tools' own parsers, exactly as `encode` writes them.

use std::collections::HashSet;

use libtest_mimic::Trial;

use crate::dimacs::{BY_HAND, solve_by_hand};
use crate::support::{Sandbox, is_installed};
use crate::{trial, trials};

/// Questions, and how many solutions each has.
const COUNTS: [(&str, &str); 7] = [
    ("--tiles pigo --words pig,go,pi", "2"),
    ("--tiles pi?o --words pig,go,pi", "2"),
    ("--tiles pigo --words pig,go --clause '-word(go)'", "0"),
    ("--tiles ñuño --words ñu,ño,uño", "8"),
    ("--board '4 4' --target 8 --max-moves 3", "2"),
    // These have nothing to project on.
    ("--tiles '' --words pig", "1"),
    ("--board '4 4' --target 4 --max-moves 0", "1"),
];

pub fn all() -> Vec<Vec<Trial>> {
    let has_d4 =
        is_installed("python3") && Sandbox::new().tool("python3 -c 'import py_d4'").code == 0;
    let is_skipped = !has_d4 && std::env::var("CI").as_deref() != Ok("true");
    let d4 = trial("counters::d4_counts".into(), &[], d4_counts).with_ignored_flag(is_skipped);

    let long_lines = BY_HAND.map(|solver| {
        let name = format!("counters::a_long_line_is_read::{solver}");
        trial(name, &[solver], move || a_long_line_is_read(solver))
    });
    vec![
        trials![[]; files_have_the_form_that_ganak_requires, maxsat_is_not_called_counting],
        vec![d4],
        long_lines.into(),
    ]
}

fn d4_counts() {
    let sandbox = Sandbox::new();
    for (question, count) in COUNTS {
        sandbox
            .run(&format!("encode {question} --faithful -o f.cnf"))
            .exits(0);
        let script = r#"import py_d4; print("count:", py_d4.Solver("f.cnf").count().getResult())"#;
        sandbox
            .tool(&format!("python3 -c '{script}'"))
            .exits(0)
            .prints(&format!("count: {count}\n"));
    }
}

/// Ganak, ApproxMC and CryptoMiniSat share a parser. It takes one `c p show` line, of distinct variables that the `p`
/// line has declared, and gives a meaning to a few other comments.
fn files_have_the_form_that_ganak_requires() {
    for (question, _) in COUNTS {
        let run = Sandbox::new().run(&format!("encode {question} --faithful"));
        let text = run.exits(0).stdout;
        let is_obeyed = |line: &&str| {
            ["p ", "c t ", "c p ", "c ind ", "c red ", "c MUST "]
                .iter()
                .any(|start| line.starts_with(start))
        };
        let obeyed: Vec<&str> = text.lines().filter(is_obeyed).collect();
        let [size, "c t pmc", show] = obeyed[..] else {
            panic!("{question}: {obeyed:?}");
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
    let arguments = "encode --board '4 4' --target 8 --max-moves 9 --faithful --format wcnf";
    let text = Sandbox::new().run(arguments).exits(0).stdout;
    assert_eq!(text.matches("\nc p show ").count(), 1);
    assert!(!text.contains("\nc t "));
}

fn a_long_line_is_read(solver: &str) {
    let sandbox = Sandbox::new();
    sandbox
        .run("encode --board '4 4' --target 8 --max-moves 3200 --faithful -o f.cnf")
        .exits(0);
    assert!(
        sandbox
            .read("f.cnf")
            .lines()
            .any(|line| line.len() > 1 << 16)
    );

    solve_by_hand(&sandbox, solver);
    sandbox.run("decode f.cnf f.out").exits(0);
}
