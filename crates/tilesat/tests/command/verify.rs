use crate::support::{Sandbox, fixture};

#[test]
fn an_answer_is_a_file_or_standard_input_or_the_text_itself() {
    let sandbox = Sandbox::new();
    let [hand, grid, board, moves] = [
        "hands/cato.json",
        "typed/grid.txt",
        "typed/board.txt",
        "typed/moves.txt",
    ]
    .map(fixture);
    sandbox
        .run(&format!("verify '{hand}' '{grid}'"))
        .exits(0)
        .prints("valid");
    sandbox
        .run(&format!("verify '{board}' --target 16 '{moves}'"))
        .exits(0);
    sandbox
        .run_with_input(&format!("verify '{hand}' -"), "CAT\r\n--O\r\n")
        .exits(0);
    sandbox.run("verify --tiles cato cat/..o").exits(0);
    sandbox.run("verify --board 4 --target 4 ''").exits(0);
}

#[test]
fn the_first_broken_rule_is_named_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox
        .run("verify --tiles cato --words cat cat/..o")
        .exits(1)
        .prints("\"to\" (down from row 1, column 3)");
    let result = sandbox
        .run("verify --board '2 2 4' --target 8 LU --json")
        .exits(1)
        .json();
    assert!(result["valid"] == false && result["reason"] == "move 2 (U) changes nothing");
    let lie = r#"{"verdict": "yes", "moves": "L", "value": 8}"#;
    sandbox
        .run_with_input("verify --board '2 2' --maximize score -", lie)
        .exits(1)
        .prints("value");
}

#[test]
fn a_no_and_an_optimum_are_left_to_certify() {
    let sandbox = Sandbox::new();
    for no in [r#"{"verdict": "no"}"#, "no: it cannot be done"] {
        sandbox
            .run_with_input("verify --tiles qq -", no)
            .exits(3)
            .prints("certify");
    }
    let optimal = r#"{"verdict": "yes", "moves": "L", "optimal": true}"#;
    sandbox
        .run_with_input("verify --board '2 2' --target 4 -", optimal)
        .exits(0)
        .prints("certify");
}

#[test]
fn what_is_no_answer_is_bad_input() {
    let sandbox = Sandbox::new();
    sandbox
        .write("empty", "")
        .write("cut", "{\"verdict\": \"yes\",\n\"grid\": [[");
    sandbox
        .run("verify --tiles at empty")
        .exits(2)
        .complains("empty: it is empty");
    sandbox
        .run("verify --tiles at cut")
        .exits(2)
        .complains("cut:2:");
    sandbox
        .run("verify --tiles at answer.json")
        .exits(2)
        .complains("answer.json");
    sandbox
        .run("verify hand.json")
        .exits(2)
        .complains("INSTANCE ANSWER");
    sandbox
        .run("verify - -")
        .exits(2)
        .complains("standard input");
}

#[test]
fn stored_files_of_version_1_still_open() {
    for puzzle in ["bananagrams", "2048"] {
        let [instance, answer] =
            ["instance", "answer"].map(|kind| fixture(&format!("stored/{kind}-v1-{puzzle}.json")));
        Sandbox::new()
            .run(&format!("verify '{instance}' '{answer}'"))
            .exits(0);
    }
}

#[test]
fn every_answer_of_a_list_is_checked() {
    let sandbox = Sandbox::new();
    for puzzle in ["--tiles hen --words hen,neh", "--board '2 2' --target 4"] {
        let all = sandbox.run(&format!("solve {puzzle} --all")).exits(0);
        let indented: String = all
            .json_lines()
            .iter()
            .map(|answer| format!("{answer:#}\n"))
            .collect();

        sandbox
            .run_with_input(&format!("verify {puzzle} -"), &all.stdout)
            .exits(0)
            .prints("valid: line 1: ")
            .prints("valid: line 2: ");
        for saved in [all.stdout.replace('\n', "\r\n\r\n"), indented] {
            sandbox.write("all", saved);
            let run = sandbox.run(&format!("verify {puzzle} all --json"));
            let results = run.exits(0).json_lines();
            assert_eq!(results.len(), 2);
            assert!(results.iter().all(|result| result["valid"] == true));
        }
    }

    let grids = "{\"grid\": \"hen\"}\n{\"grid\": \"hne\"}\n";
    sandbox
        .run_with_input("verify - --words hen", grids)
        .exits(1)
        .prints("valid: line 1: ")
        .prints("invalid: line 2: \"hne\"");
}

#[test]
fn a_list_exits_with_its_gravest_result_and_names_each_line() {
    let verify = |flags: &str, lines: &[&str]| {
        let command = format!("verify --board '2 2' --target 4 - {flags}");
        Sandbox::new().run_with_input(&command, lines.join("\n"))
    };
    let valid = r#"{"moves": "L"}"#;
    let invalid = r#"{"moves": "U"}"#;
    let unknown = r#"{"verdict": "unknown"}"#;
    let cut_short = r#"{"moves": "#;

    verify("", &[unknown, valid]).exits(3);
    verify("", &[valid, "", invalid, unknown])
        .exits(1)
        .prints("invalid: line 3: move 1 (U) changes nothing");
    verify("", &[cut_short, invalid, valid])
        .exits(2)
        .complains("standard input:1:")
        .prints("valid: line 3: ");

    let results = verify("--json", &[invalid, cut_short, valid])
        .exits(2)
        .json_lines();
    assert!(
        results
            .iter()
            .map(|result| &result["line"])
            .eq(&[1, 2, 3].map(serde_json::Value::from))
    );
    assert_eq!(results[0]["valid"], false);
    assert!(results[1]["error"].is_string());
    assert_eq!(results[2]["valid"], true);
}

#[test]
fn one_answer_may_have_objects_at_the_start_of_its_lines() {
    let answer = "{\"moves\": \"L\", \"spawns\": [\n{\"value\": 2, \"cell\": [0, 1]}\n]}";
    Sandbox::new()
        .run_with_input("verify --board '2 2' --target 4 --spawns 2@0,1 -", answer)
        .exits(0)
        .prints("valid: the moves");
}
