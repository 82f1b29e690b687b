use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Sandbox, fixture};
use crate::{dimacs, x3c};

/// Takes a witness to an answer and back, and returns the answer.
fn round_trip(kind: &str, source: &str, witness: &Value) -> Value {
    let sandbox = Sandbox::new();
    sandbox
        .write("source", source)
        .write("witness", witness.to_string());
    sandbox
        .run(&format!("reduce {kind} source -o instance.json"))
        .exits(0);
    let answer = sandbox
        .run(&format!("reduce {kind} source --witness witness"))
        .exits(0);
    sandbox
        .run_with_input("verify instance.json -", &answer.stdout)
        .exits(0);
    assert_eq!(
        &sandbox
            .run_with_input("lift instance.json -", &answer.stdout)
            .exits(0)
            .json(),
        witness
    );
    answer.json()
}

#[test]
fn a_cover_of_3000_elements_round_trips() {
    let cover = (0..1000).map(|i| vec![i, 1000 + i, 2999 - i]).collect_vec();
    let decoys = (0..1000).map(|i| vec![i, i + 1, i + 2]).collect_vec();
    let answer = round_trip(
        "x3c",
        &x3c(3000, &[decoys, cover.clone()].concat()),
        &json!({"cover": cover}),
    );
    assert_eq!(answer["cells"].as_array().unwrap().len(), 12_001);
}

#[test]
fn a_model_of_50_variables_and_200_clauses_round_trips() {
    let model = (1..=50)
        .map(|k| if k % 3 == 0 { -k } else { k })
        .collect_vec();
    let clauses = (0..200)
        .map(|j| vec![-model[j * 7 % 50], model[j % 50], -model[j * 11 % 50]])
        .collect_vec();
    let answer = round_trip("3sat", &dimacs(50, &clauses), &json!({"assignment": model}));
    assert_eq!(answer["moves"].as_str().unwrap().len(), 103);
}

#[test]
fn empty_sources_round_trip() {
    assert_eq!(
        round_trip("x3c", &x3c(0, &[]), &json!({"cover": []}))["grid"],
        json!([["z"]])
    );
    assert_eq!(
        round_trip("3sat", &dimacs(0, &[]), &json!({"assignment": []}))["moves"],
        "LDLUL"
    );
}

/// A sandbox with a small formula as `f.cnf`, and its board as `board.json`.
fn with_board() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "f.cnf",
        std::fs::read(fixture("reductions/two-yes.cnf")).unwrap(),
    );
    sandbox.run("reduce 3sat f.cnf -o board.json").exits(0);
    sandbox
}

#[test]
fn the_instance_keeps_its_source_and_its_horizon() {
    let instance = with_board().run("reduce 3sat f.cnf").exits(0).json();
    assert_eq!(
        instance["source"],
        json!({"problem": "3sat", "variables": 2, "clauses": [[1, -2], [2]]})
    );
    assert_eq!(
        [
            &instance["puzzle"],
            &instance["target"],
            &instance["max_moves"]
        ],
        [&json!("2048"), &json!(2048), &json!(7)]
    );
}

#[test]
fn a_wrong_witness_is_invalid_and_writes_nothing() {
    let sandbox = with_board();
    sandbox
        .run_with_input("reduce 3sat f.cnf --witness - -o a.json", "-1 2")
        .exits(1)
        .complains("clause 1 [1, -2]");
    sandbox
        .run_with_input("reduce 3sat f.cnf --witness - -o a.json", "one two")
        .exits(2)
        .complains("standard input");
    sandbox
        .run("reduce 3sat - --witness -")
        .exits(2)
        .complains("only one");
    sandbox
        .run("reduce x3c f.cnf -o a.json")
        .exits(2)
        .complains("f.cnf: expected JSON");
    assert_eq!(sandbox.files(""), ["board.json", "f.cnf"]);
}

#[test]
fn lift_trusts_neither_the_answer_nor_the_source() {
    let sandbox = with_board();
    sandbox
        .run("lift board.json RDRDLUR")
        .exits(0)
        .prints(r#"{"assignment": [1, 2]}"#);
    assert_eq!(
        sandbox
            .run("lift board.json RDRD")
            .exits(1)
            .complains("short of 2048")
            .stdout,
        ""
    );
    sandbox
        .run_with_input("lift board.json -", r#"{"verdict": "no"}"#)
        .exits(2)
        .complains("nothing to lift");
    let with_source = |source: Value| {
        let mut instance: Value = serde_json::from_str(&sandbox.read("board.json")).unwrap();
        instance["source"] = source;
        sandbox.run_with_input("lift - RDRDLUL", instance.to_string())
    };
    with_source(json!({"problem": "3sat", "variables": 2, "clauses": [[1], [2]]}))
        .exits(1)
        .complains("board differs");
    with_source(json!({"problem": "x3c", "universe": [], "sets": []}))
        .exits(1)
        .complains("the other puzzle");
    with_source(json!({"problem": "3sat", "variables": 4_000_000_000u32, "clauses": []}))
        .exits(2)
        .complains("limit");
    with_source(json!("a newspaper"))
        .exits(2)
        .complains("not one that `tilesat reduce` writes");
    sandbox
        .run_with_input("lift - L", r#"{"board": [[2, 2]], "target": 4}"#)
        .exits(2)
        .complains("no \"source\"");
}

#[test]
fn a_stored_reduction_still_lifts() {
    let sandbox = Sandbox::new();
    for (name, answer, witness) in [
        ("x3c", "..yyy../zzabczz/..yyy..", r#"[["a", "b", "c"]]"#),
        ("3sat", "LDLUL", "[-1]"),
    ] {
        let instance = fixture(&format!("reductions/stored/{name}-v1.json"));
        sandbox
            .run(&format!("lift '{instance}' {answer}"))
            .exits(0)
            .prints(witness);
    }
}

#[test]
fn sets_alone_are_solved_and_every_answer_is_lifted() {
    let sandbox = Sandbox::new();
    sandbox.write("sets", "p q r\nr s t\ns t u\n");
    sandbox
        .run("reduce x3c sets -o hand.json")
        .exits(0)
        .complains("every line was read as a set");

    let answer = sandbox.run("solve hand.json --json").exits(0).stdout;
    let run = sandbox.run_with_input("lift hand.json -", answer.repeat(2));
    let covers = run.exits(0).json_lines();
    assert_eq!(covers.len(), 2);
    for cover in covers {
        let sets = cover["cover"]
            .as_array()
            .unwrap()
            .iter()
            .map(Value::to_string);
        assert!(sets.sorted().eq([r#"["p","q","r"]"#, r#"["s","t","u"]"#]));
    }
}

#[test]
fn lift_prints_a_line_for_each_answer_of_a_list() {
    let sandbox = with_board();
    let model = json!({"assignment": [1, 2]});
    let all = sandbox.run("solve board.json --all").exits(0).stdout;
    let run = sandbox.run_with_input("lift board.json -", &all);
    assert_eq!(
        run.exits(0).json_lines(),
        vec![model.clone(); all.lines().count()]
    );

    let answers = "{\"moves\": \"RDRD\"}\n{\"moves\": \"RDRDLUL\"}\n";
    let lines = sandbox
        .run_with_input("lift board.json -", answers)
        .exits(1)
        .complains("standard input:1: the answer is invalid")
        .json_lines();
    assert!(lines[0]["line"] == 1 && lines[0]["error"].is_string());
    assert_eq!(lines[1], model);
}
