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
