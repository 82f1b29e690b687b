//! `reduce` and `lift`: what they write, and what they refuse.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sources::{dimacs, x3c};
use crate::support::exit::{BAD_INPUT, INVALID, SUCCESS, VALID, YES};
use crate::support::{Sandbox, fixture, read_fixture};

/// Takes a witness to an answer and back, and returns the answer.
fn round_trip(kind: &str, source: &str, witness: &Value) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("source", source);
    sandbox.write("witness", witness.to_string());
    let reduce = |flags: &str| sandbox.run(&format!("reduce {kind} source {flags}"));

    reduce("-o instance.json").exits(SUCCESS);
    let answer = reduce("--witness witness").exits(SUCCESS);
    sandbox
        .run_with_input("verify instance.json -", &answer.stdout)
        .exits(VALID);

    let lifted = sandbox.run_with_input("lift instance.json -", &answer.stdout);
    assert_eq!(&lifted.exits(SUCCESS).json(), witness);
    answer.json()
}

#[test]
fn a_cover_of_3000_elements_round_trips() {
    let cover = (0..1000).map(|i| vec![i, 1000 + i, 2999 - i]).collect_vec();
    let other_sets = (0..1000).map(|i| vec![i, i + 1, i + 2]).collect_vec();
    let source = x3c(3000, &[other_sets, cover.clone()].concat());

    let answer = round_trip("x3c", &source, &json!({"cover": cover}));
    assert_eq!(answer["cells"].as_array().unwrap().len(), 12_001);
}

#[test]
fn a_model_of_50_variables_and_200_clauses_round_trips() {
    let model = (1..=50)
        .map(|variable| {
            if variable % 3 == 0 {
                -variable
            } else {
                variable
            }
        })
        .collect_vec();
    // Only the middle literal of each clause is true.
    let true_literal = |index: usize| model[index % model.len()];
    let clause = |j: usize| vec![-true_literal(j * 7), true_literal(j), -true_literal(j * 11)];
    let source = dimacs(50, &(0..200).map(clause).collect_vec());

    let answer = round_trip("3sat", &source, &json!({"assignment": model}));
    assert_eq!(answer["moves"].as_str().unwrap().len(), 103);
}

#[test]
fn an_empty_cover_round_trips() {
    let answer = round_trip("x3c", &x3c(0, &[]), &json!({"cover": []}));
    assert_eq!(answer["grid"], json!([["z"]]));
}

#[test]
fn an_empty_formula_round_trips() {
    let answer = round_trip("3sat", &dimacs(0, &[]), &json!({"assignment": []}));
    assert_eq!(answer["moves"], "LDLUL");
}

/// A sandbox with (x1 ∨ ¬x2) ∧ x2 as `f.cnf`, and its board as `board.json`.
fn sandbox_with_board() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", read_fixture("reductions/two-yes.cnf"));
    sandbox
        .run("reduce 3sat f.cnf -o board.json")
        .exits(SUCCESS);
    sandbox
}

#[test]
fn the_instance_keeps_its_source_and_its_horizon() {
    let run = sandbox_with_board().run("reduce 3sat f.cnf");
    let instance = run.exits(SUCCESS).json();

    let source = json!({"problem": "3sat", "variables": 2, "clauses": [[1, -2], [2]]});
    assert_eq!(instance["source"], source);
    assert_eq!(instance["puzzle"], "2048");
    assert_eq!(instance["target"], 2048);
    assert_eq!(instance["max_moves"], 7);
}

#[test]
fn a_wrong_witness_is_invalid_and_writes_nothing() {
    let sandbox = sandbox_with_board();
    let command = "reduce 3sat f.cnf --witness - -o a.json";

    sandbox
        .run_with_input(command, "-1 2")
        .exits(INVALID)
        .complains("clause 1 [1, -2]");
    sandbox
        .run_with_input(command, "one two")
        .exits(BAD_INPUT)
        .complains("standard input");
    assert_eq!(sandbox.files(""), ["board.json", "f.cnf"]);
}

#[test]
fn a_source_that_cannot_be_read_writes_nothing() {
    let sandbox = sandbox_with_board();
    for (command, cause) in [
        ("reduce 3sat - --witness -", "only one"),
        ("reduce x3c f.cnf -o a.json", "f.cnf: expected JSON"),
    ] {
        sandbox.run(command).exits(BAD_INPUT).complains(cause);
    }
    assert_eq!(sandbox.files(""), ["board.json", "f.cnf"]);
}

#[test]
fn lift_takes_only_a_winning_play() {
    let sandbox = sandbox_with_board();
    sandbox
        .run("lift board.json RDRDLUR")
        .exits(SUCCESS)
        .prints(r#"{"assignment": [1, 2]}"#);

    let unfinished = sandbox.run("lift board.json RDRD").exits(INVALID);
    assert_eq!(unfinished.complains("short of 2048").stdout, "");

    sandbox
        .run_with_input("lift board.json -", r#"{"verdict": "no"}"#)
        .exits(BAD_INPUT)
        .complains("nothing to lift");
}

#[test]
fn lift_does_not_trust_the_source() {
    let sandbox = sandbox_with_board();
    let lift_with = |source: Value| {
        sandbox.edit_json("board.json", |instance| instance["source"] = source);
        sandbox.run_with_input("lift - RDRDLUL", sandbox.read("board.json"))
    };

    lift_with(json!({"problem": "3sat", "variables": 2, "clauses": [[1], [2]]}))
        .exits(INVALID)
        .complains("board differs");
    lift_with(json!({"problem": "x3c", "universe": [], "sets": []}))
        .exits(INVALID)
        .complains("the other puzzle");
    lift_with(json!({"problem": "3sat", "variables": 4_000_000_000u32, "clauses": []}))
        .exits(BAD_INPUT)
        .complains("limit");
    lift_with(json!("a newspaper"))
        .exits(BAD_INPUT)
        .complains("not one that `tilesat reduce` writes");
}

#[test]
fn lift_needs_a_source() {
    Sandbox::new()
        .run_with_input("lift - L", r#"{"board": [[2, 2]], "target": 4}"#)
        .exits(BAD_INPUT)
        .complains("no \"source\"");
}

#[test]
fn a_stored_reduction_still_lifts() {
    for (kind, answer, witness) in [
        ("x3c", "..yyy../zzabczz/..yyy..", r#"[["a", "b", "c"]]"#),
        ("3sat", "LDLUL", "[-1]"),
    ] {
        let instance = fixture(&format!("reductions/stored/{kind}-v1.json"));
        Sandbox::new()
            .run(&format!("lift '{instance}' {answer}"))
            .exits(SUCCESS)
            .prints(witness);
    }
}

#[test]
fn sets_alone_are_solved_and_every_answer_is_lifted() {
    let sandbox = Sandbox::new();
    sandbox.write("sets", "p q r\nr s t\ns t u\n");
    sandbox
        .run("reduce x3c sets -o hand.json")
        .exits(SUCCESS)
        .complains("every line was read as a set");

    let answer = sandbox.run("solve hand.json --json").exits(YES).stdout;
    let run = sandbox.run_with_input("lift hand.json -", answer.repeat(2));
    let witnesses = run.exits(SUCCESS).json_lines();

    assert_eq!(witnesses.len(), 2);
    for witness in witnesses {
        let mut cover: Vec<Vec<String>> = serde_json::from_value(witness["cover"].clone()).unwrap();
        cover.sort();
        assert_eq!(cover, [["p", "q", "r"], ["s", "t", "u"]]);
    }
}

#[test]
fn lift_prints_a_line_for_each_answer_of_a_list() {
    let sandbox = sandbox_with_board();
    let all = sandbox.run("solve board.json --all").exits(YES).stdout;

    let lifted = sandbox.run_with_input("lift board.json -", &all);
    let expected = vec![json!({"assignment": [1, 2]}); all.lines().count()];
    assert_eq!(lifted.exits(SUCCESS).json_lines(), expected);
}

#[test]
fn lift_goes_on_after_an_invalid_answer() {
    let answers = "{\"moves\": \"RDRD\"}\n{\"moves\": \"RDRDLUL\"}\n";
    let lines = sandbox_with_board()
        .run_with_input("lift board.json -", answers)
        .exits(INVALID)
        .complains("standard input:1: the answer is invalid")
        .json_lines();

    assert_eq!(lines[0]["line"], 1);
    assert!(lines[0]["error"].is_string());
    assert_eq!(lines[1], json!({"assignment": [1, 2]}));
}
