//! `verify`, on one answer and on a list of them.

use serde_json::Value;

use crate::support::exit::{BAD_INPUT, INVALID, UNKNOWN, VALID, YES};
use crate::support::{Run, Sandbox, fixture};

#[test]
fn an_answer_may_be_a_file() {
    let hand = fixture("hands/cato.json");
    let grid = fixture("typed/grid.txt");
    Sandbox::new()
        .run(&format!("verify '{hand}' '{grid}'"))
        .exits(VALID)
        .prints("valid");

    let board = fixture("typed/board.txt");
    let moves = fixture("typed/moves.txt");
    Sandbox::new()
        .run(&format!("verify '{board}' --target 16 '{moves}'"))
        .exits(VALID);
}

#[test]
fn an_answer_may_come_on_standard_input() {
    let hand = fixture("hands/cato.json");
    Sandbox::new()
        .run_with_input(&format!("verify '{hand}' -"), "CAT\r\n--O\r\n")
        .exits(VALID);
}

#[test]
fn an_answer_may_be_the_argument_itself() {
    let sandbox = Sandbox::new();
    sandbox.run("verify --tiles cato cat/..o").exits(VALID);
    sandbox.run("verify --board 4 --target 4 ''").exits(VALID);
}

#[test]
fn a_grid_alone_is_checked_by_its_own_tiles() {
    Sandbox::new().run("verify 'cat/..o/..(p)'").exits(VALID);
}

#[test]
fn a_false_word_is_named_with_its_place() {
    Sandbox::new()
        .run("verify --tiles cato --words cat cat/..o")
        .exits(INVALID)
        .prints("\"to\" (down from row 1, column 3)");
}

#[test]
fn every_false_word_is_printed() {
    Sandbox::new()
        .run("verify cxt.zq")
        .exits(INVALID)
        .prints("\"cxt\"")
        .prints("\"zq\"");
}

#[test]
fn every_fault_of_a_grid_is_listed_and_the_first_is_the_reason() {
    let run = Sandbox::new().run_with_input("verify - --json", "cxt.zq\n..o...\n......\ndog...");
    let result = run.exits(INVALID).json();

    let faults: Vec<String> = serde_json::from_value(result["faults"].clone()).unwrap();
    let count = |text: &str| faults.iter().filter(|fault| fault.contains(text)).count();
    assert_eq!(faults.len(), 4);
    assert_eq!(count("not connected"), 2);
    assert_eq!(count("not in the word list"), 2);
    assert_eq!(result["reason"], faults[0]);
}

#[test]
fn an_illegal_move_is_named_with_its_number() {
    let run = Sandbox::new().run("verify --board '2 2 4' --target 8 LU --json");
    let result = run.exits(INVALID).json();

    assert_eq!(result["valid"], false);
    assert_eq!(result["reason"], "move 2 (U) changes nothing");
}

#[test]
fn a_false_value_is_invalid() {
    let answer = r#"{"verdict": "yes", "moves": "L", "value": 8}"#;
    Sandbox::new()
        .run_with_input("verify --board '2 2' --maximize score -", answer)
        .exits(INVALID)
        .prints("value");
}

#[test]
fn a_no_is_left_to_certify() {
    for answer in [r#"{"verdict": "no"}"#, "no: it cannot be done"] {
        Sandbox::new()
            .run_with_input("verify --tiles qq -", answer)
            .exits(UNKNOWN)
            .prints("certify");
    }
}

#[test]
fn an_optimum_is_left_to_certify() {
    let answer = r#"{"verdict": "yes", "moves": "L", "optimal": true}"#;
    Sandbox::new()
        .run_with_input("verify --board '2 2' --target 4 -", answer)
        .exits(VALID)
        .prints("certify");
}

#[test]
fn what_is_no_answer_is_bad_input() {
    let sandbox = Sandbox::new();
    sandbox.write("empty", "");
    sandbox.write("cut", "{\"verdict\": \"yes\",\n\"grid\": [[");

    for (command, cause) in [
        ("verify --tiles at empty", "empty: it is empty"),
        ("verify --tiles at cut", "cut:2:"),
        ("verify --tiles at answer.json", "answer.json"),
        ("verify hand.json", "INSTANCE ANSWER"),
        ("verify - -", "standard input"),
    ] {
        sandbox.run(command).exits(BAD_INPUT).complains(cause);
    }
}

#[test]
fn stored_files_of_version_1_still_open() {
    for puzzle in ["bananagrams", "2048"] {
        let instance = fixture(&format!("stored/instance-v1-{puzzle}.json"));
        let answer = fixture(&format!("stored/answer-v1-{puzzle}.json"));
        Sandbox::new()
            .run(&format!("verify '{instance}' '{answer}'"))
            .exits(VALID);
    }
}

const PUZZLES_WITH_TWO_SOLUTIONS: [&str; 2] =
    ["--tiles hen --words hen,neh", "--board '2 2' --target 4"];

#[test]
fn every_answer_of_a_list_is_checked() {
    let sandbox = Sandbox::new();
    for puzzle in PUZZLES_WITH_TWO_SOLUTIONS {
        let all = sandbox.run(&format!("solve {puzzle} --all")).exits(YES);

        sandbox
            .run_with_input(&format!("verify {puzzle} -"), all.stdout)
            .exits(VALID)
            .prints("valid: line 1: ")
            .prints("valid: line 2: ");
    }
}

#[test]
fn a_list_may_have_empty_lines_or_indented_answers() {
    let sandbox = Sandbox::new();
    for puzzle in PUZZLES_WITH_TWO_SOLUTIONS {
        let all = sandbox.run(&format!("solve {puzzle} --all")).exits(YES);
        let spaced = all.stdout.replace('\n', "\r\n\r\n");
        let indent = |answer: &Value| format!("{answer:#}\n");
        let indented: String = all.json_lines().iter().map(indent).collect();

        for list in [spaced, indented] {
            sandbox.write("all", list);
            let run = sandbox.run(&format!("verify {puzzle} all --json"));
            let results = run.exits(VALID).json_lines();
            assert_eq!(results.len(), 2);
            assert!(results.iter().all(|result| result["valid"] == true));
        }
    }
}

#[test]
fn each_grid_of_a_list_is_checked_by_its_own_tiles() {
    let grids = "{\"grid\": \"hen\"}\n{\"grid\": \"hne\"}\n";
    Sandbox::new()
        .run_with_input("verify - --words hen", grids)
        .exits(INVALID)
        .prints("valid: line 1: ")
        .prints("invalid: line 2: \"hne\"");
}

// Answers to the board of `verify_lines`.
const WIN: &str = r#"{"moves": "L"}"#;
const ILLEGAL_MOVE: &str = r#"{"moves": "U"}"#;
const UNDECIDED: &str = r#"{"verdict": "unknown"}"#;
const CUT_SHORT: &str = r#"{"moves": "#;

fn verify_lines(lines: &[&str], flags: &str) -> Run {
    let command = format!("verify --board '2 2' --target 4 - {flags}");
    Sandbox::new().run_with_input(&command, lines.join("\n"))
}

#[test]
fn a_list_exits_with_its_gravest_result() {
    verify_lines(&[UNDECIDED, WIN], "").exits(UNKNOWN);
    verify_lines(&[WIN, "", ILLEGAL_MOVE, UNDECIDED], "")
        .exits(INVALID)
        .prints("invalid: line 3: move 1 (U) changes nothing");
    verify_lines(&[CUT_SHORT, ILLEGAL_MOVE, WIN], "")
        .exits(BAD_INPUT)
        .complains("standard input:1:")
        .prints("valid: line 3: ");
}

#[test]
fn each_result_in_json_names_its_line() {
    let run = verify_lines(&[ILLEGAL_MOVE, CUT_SHORT, WIN], "--json");
    let results = run.exits(BAD_INPUT).json_lines();

    let lines: Vec<&Value> = results.iter().map(|result| &result["line"]).collect();
    assert_eq!(lines, [1, 2, 3]);
    assert_eq!(results[0]["valid"], false);
    assert!(results[1]["error"].is_string());
    assert_eq!(results[2]["valid"], true);
}

#[test]
fn one_answer_may_have_objects_at_the_start_of_its_lines() {
    let answer = "{\"moves\": \"L\", \"spawns\": [\n{\"value\": 2, \"cell\": [0, 1]}\n]}";
    Sandbox::new()
        .run_with_input("verify --board '2 2' --target 4 --spawns 2@0,1 -", answer)
        .exits(VALID)
        .prints("valid: the moves");
}
