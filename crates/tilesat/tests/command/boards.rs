//! Typed boards that can be read in two ways, and saved games.

use serde_json::json;

use crate::support::Sandbox;

/// As a square, this has a merge. As a row or a column, it has none.
const NINE: &str = "4 2 8 4 16 32 64 128 256";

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
        let note = run.exits(1).complains(other_size).stderr;

        let spellings: Vec<&str> = note.split('\'').skip(1).step_by(2).collect();
        let [as_rows, as_read] = spellings[..] else {
            panic!("{note}");
        };
        for (spelling, exit) in [(as_rows, 0), (as_read, 1)] {
            let run = sandbox.run(&format!("solve --board '{spelling}' --merging-moves 1"));
            assert_eq!(run.exits(exit).stderr, "", "{text:?}");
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
        assert_eq!(run.exits(1).stderr, "", "{text:?}");
    }
}

#[test]
fn a_row_that_tilesat_wrote_has_no_note() {
    let sandbox = Sandbox::new();
    let question = "--board '2 2 4 0 0 0 0 0 0/' --target 8 --max-moves 2";
    let printed = sandbox.run(&format!("solve {question}")).exits(0).stdout;
    let run = sandbox.run_with_input("solve - --target 8", printed);
    assert_eq!(run.exits(0).stderr, "");

    let none = "--board '2 2 4 0 0 0 0 0 0/' --target 8 --max-moves 1";
    sandbox.run(&format!("solve {none} --proof proof")).exits(1);
    assert_eq!(sandbox.run("solve proof/instance.json").exits(1).stderr, "");
}

#[test]
fn a_saved_game_is_a_file_or_a_board() {
    let tile = |y: usize| json!({"position": {"x": 1, "y": y}, "value": 8});
    let cells = json!([[null, null], [tile(0), tile(1)]]);
    let saved = json!({"grid": {"size": 2, "cells": cells}, "score": 32, "over": false});
    let sandbox = Sandbox::new();
    sandbox.write("saved.json", saved.to_string());

    let in_flag = format!("--board '{saved}'");
    for board in ["saved.json", "--board saved.json", &in_flag] {
        let run = sandbox.run(&format!("solve {board} --target 16 --json"));
        let moves = &run.exits(0).json()["moves"];
        assert!(moves == "U" || moves == "D", "{moves}");
    }
    sandbox
        .run("solve saved.json --score 32")
        .exits(1)
        .complains("without the points of the saved game");
}
