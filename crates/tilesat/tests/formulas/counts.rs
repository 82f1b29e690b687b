//! `solve --count --proof` and `--unique --proof` certify an exact count.

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::harness::trials;
use crate::support::Sandbox;
use crate::support::exit::{INVALID, NO, VALID, YES};

pub fn all() -> Vec<Trial> {
    trials![
        a_count_is_certified_with_its_optimum,
        a_dropped_solution_is_missed,
        only_an_exact_count_is_certified,
        a_count_of_none_is_a_no,
        a_count_that_is_not_proved_in_time_is_not_exact needs ["sh", "cadical"],
    ]
}

const HAND: &str = "--tiles catot --words cat,act,tot,to,at";
const BOARD: &str = "--board '2 2 4/0 0 8' --target 16";

fn manifest(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("why/manifest.json")).unwrap()
}

/// Counts with a certificate, which must be valid and agree with a count without one.
fn certified_count(question: &str, flags: &str) -> (Sandbox, u64) {
    let sandbox = Sandbox::new();
    let solve = format!("solve {question} {flags} --json");
    let count = sandbox.run(&solve).json()["count"].clone();

    let answer = sandbox
        .run(&format!("{solve} --proof why"))
        .exits(YES)
        .json();
    assert_eq!((&answer["count"], &answer["exact"]), (&count, &json!(true)));
    assert_eq!(manifest(&sandbox)["claim"], "count");
    sandbox
        .run(&format!("certify why {question}"))
        .exits(VALID)
        .prints(&format!("a count of exactly {count}"));

    (sandbox, count.as_u64().unwrap())
}

fn a_count_is_certified_with_its_optimum() {
    for (question, optimum) in [
        (HAND.to_owned(), "another"),
        (format!("{HAND} --minimize area"), "better"),
        (BOARD.to_owned(), "shorter"),
        (
            "--board '2 2/0 4' --maximize score --max-moves 3".into(),
            "better",
        ),
    ] {
        for flags in ["--count", "--count --pure --backend varisat"] {
            let (sandbox, _) = certified_count(&question, flags);
            sandbox.run("certify why").prints(&format!("\n  {optimum}"));
        }
    }
}

fn a_dropped_solution_is_missed() {
    for question in [HAND, BOARD] {
        let (sandbox, count) = certified_count(question, "--count");
        assert!(count > 1);

        sandbox.edit("why/solutions.jsonl", |lines| {
            lines.split_once('\n').unwrap().1.into()
        });
        sandbox.run("certify why").exits(INVALID);

        sandbox.edit_json("why/manifest.json", |manifest| {
            manifest["count"] = json!(count - 1);
        });
        sandbox
            .run("certify why")
            .exits(INVALID)
            .prints("is not the formula");
    }
}

fn only_an_exact_count_is_certified() {
    let (_, count) = certified_count("--tiles cat --words cat,at", "--unique");
    assert_eq!(count, 1);

    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("solve {HAND} --unique --proof why"))
        .complains("no certificate");
    assert!(sandbox.files("").is_empty());

    sandbox.run(&format!("solve {BOARD} --unique --proof why"));
    assert_eq!(manifest(&sandbox)["claim"], "optimal");
}

fn a_count_of_none_is_a_no() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("solve --tiles catdog --words cat,dog --count --proof why --json");

    assert_eq!(run.exits(NO).json()["exact"], true);
    assert_eq!(manifest(&sandbox)["claim"], "no");
}

fn a_count_that_is_not_proved_in_time_is_not_exact() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "slow",
        r#"if [ -n "$2" ]; then sleep 60; fi; exec cadical -q "$1""#,
    );

    let flags = "--count --pure --solver 'sh slow' --proof why --timeout 2 --json";
    let run = sandbox.run(&format!("solve --tiles cat --words cat,act {flags}"));
    let answer = run.exits(YES).gives_reason("not certified").json();

    assert_eq!(
        (&answer["count"], &answer["exact"]),
        (&json!(2), &json!(false))
    );
    assert_eq!(sandbox.files(""), ["slow"]);
}
