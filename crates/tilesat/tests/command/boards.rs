//! Typed boards that can be read in two ways, and saved games.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::exit::{NO, YES};

/// As a square, this has a merge. As a row or a column, it has none.
const NINE: &str = "4 2 8 4 16 32 64 128 256";

/// The parts of a message that stand between single quotes.
fn quoted_parts(message: &str) -> Vec<&str> {
    message.split('\'').skip(1).step_by(2).collect()
}

#[test]
fn a_flat_board_has_a_note_whose_spellings_settle_it() {
    let sandbox = Sandbox::new();
    let list = NINE.replace(' ', ", ");
    for (text, other_size) in [
        (NINE.to_owned(), "3x3"),
        (NINE.replace(' ', "\n"), "3x3"),
        (format!("[{list}]"), "3x3"),
        (format!("np.array([{list}])"), "3x3"),
        ("4 2 #|4 16 8".into(), "2x3"),
        ("| 4 2 | 4 16 |".into(), "2x2"),
        ("4 2, 4 16, 8 2".into(), "3x2"),
        ("4,2 4,16".into(), "2x2"),
        ("4 2  4 16".into(), "2x2"),
        ("[4 2|4 16]".into(), "2x2"),
    ] {
        sandbox.write("board", &text);
        let run = sandbox.run("solve board --merging-moves 1");
        let note = run.exits(NO).complains(other_size).stderr;

        let [as_rows, as_read] = quoted_parts(&note)[..] else {
            panic!("{text:?}: {note}");
        };
        for (spelling, verdict) in [(as_rows, YES), (as_read, NO)] {
            sandbox
                .run(&format!("solve --board '{spelling}' --merging-moves 1"))
                .exits(verdict)
                .does_not_complain();
        }
    }
}

#[test]
fn a_board_whose_shape_is_plain_has_no_note() {
    let sandbox = Sandbox::new();
    let list = NINE.replace(' ', ",");
    for text in [
        "4 2 4 16".to_owned(),
        "| 4 | 2 | 4 | 16 |".into(),
        "4, 2, 4, 16,".into(),
        format!("[[{list}]]"),
        format!("[[{NINE}]]"),
        format!("1x9\n{NINE}"),
        NINE.replace(' ', "/"),
    ] {
        let run = sandbox.run_with_input("solve - --merging-moves 1", &text);
        assert_eq!(run.exits(NO).stderr, "", "{text:?}");
    }
}

const ROW_OF_NINE: &str = "--board '2 2 4 0 0 0 0 0 0/' --target 8";

#[test]
fn a_row_in_a_printed_answer_has_no_note() {
    let sandbox = Sandbox::new();
    let solved = sandbox
        .run(&format!("solve {ROW_OF_NINE} --max-moves 2"))
        .exits(YES);

    sandbox
        .run_with_input("solve - --target 8", solved.stdout)
        .exits(YES)
        .does_not_complain();
}

#[test]
fn a_row_in_a_certificate_has_no_note() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("solve {ROW_OF_NINE} --max-moves 1 --proof proof"))
        .exits(NO);

    sandbox
        .run("solve proof/instance.json")
        .exits(NO)
        .does_not_complain();
}

/// As the original game saves itself: `cells` is a list of columns, and the second holds two 8s.
fn saved_game() -> String {
    let tile = |y: usize| json!({"position": {"x": 1, "y": y}, "value": 8});
    let cells = json!([[null, null], [tile(0), tile(1)]]);
    json!({"grid": {"size": 2, "cells": cells}, "score": 32, "over": false}).to_string()
}

#[test]
fn a_saved_game_is_a_file_or_a_board() {
    let sandbox = Sandbox::new();
    sandbox.write("saved.json", saved_game());

    let in_flag = format!("--board '{}'", saved_game());
    for board in ["saved.json", "--board saved.json", &in_flag] {
        let run = sandbox.run(&format!("solve {board} --target 16 --json"));
        let moves = &run.exits(YES).json()["moves"];
        assert!(moves == "U" || moves == "D", "{moves}");
    }
}

#[test]
fn the_points_of_a_saved_game_do_not_count_and_a_note_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("saved.json", saved_game());

    sandbox
        .run("solve saved.json --score 32")
        .exits(NO)
        .complains("without the points of the saved game");
}
