//! Typed and saved boards of 2048.

use serde_json::{Value, json};
use tilesat_formats::{Instance, Override, Source, WordCache};
use tilesat_model::Puzzle;

use crate::game;

#[test]
fn a_board_reads_the_same_in_every_form() {
    let board = |board: Value| game(&json!({"board": board, "target": 16})).board;
    for form in [
        "2 2 1024/0 0 8",
        "2 2 1024; . . 8",
        "2,2,1024;0,0,8",
        "2, 2, 1024 / -, -, 8",
        "2\t2\t1,024\n\t\t8\n",
        "2;2;1024\n;;8",
        "# my board\n2 2 1024\n# the 2nd row\n0 0 8",
        "##########\n# 2048\n#\n2 2 1024\n0 0 8\n\ntarget: 16",
        "2 3\n2 2 1024\n0 0 8",
        "My board\n2x3\n2,2,1024\n,,8",
        "Level 2\n２ 2E+00 1.024E+03\n0 0 8",
        "My board\nA,B,C\n\"2\",2.0,\"1,024\"\n,,8\n\n",
        "+---+---+------+\n| 2 | 2 | 1024 |\n|   |   |    8 |",
        "yes: 1 move\n\nstart:\n   2    2 1024\n   .    .    8\n\nmove 1: left\n4 1024 .\n8 . .",
    ] {
        assert_eq!(
            board(json!(form)),
            board(json!([[2, 2.0, 1024], [0, null, 8]])),
            "{form:?}"
        );
    }
    assert_eq!(board(json!("2; 2; 4")), board(json!([[2, 2, 4]])));
}

/// The exponents, row by row, of the board in a file that is given with a goal.
fn board_file(text: &str) -> Result<Vec<Vec<u8>>, String> {
    let goal = [Override {
        key: "target",
        value: Source::flag("--target", "16"),
    }];
    let read = Instance::read(Some(&Source::new("f", text)), &goal, &WordCache::default());
    let Puzzle::Game2048(game) = read.map_err(|error| error.to_string())?.puzzle else {
        panic!("{text:?}")
    };
    Ok(game
        .board
        .exponents
        .chunks(game.board.columns)
        .map(<[u8]>::to_vec)
        .collect())
}

#[test]
fn a_board_reads_as_programs_print_it() {
    for form in [
        "[[4 2]\n [0 8]]\n",
        "[[4. 2.]\n [0.\n  8.]]",
        "[[4.e+00 2.e+00]\n [0.e+00 8.e+00]]",
        "array([[4, 2],\n       [0, 8]], dtype=int32)",
        "# from my notebook\nboard = np.array([[4., 2.], [0., 8.]], dtype=np.float32)",
        "[[np.int64(4), np.int64(2)], [np.int64(0), np.int64(8)]]",
        "[\n  [4, 2,],\n  [None, 8],\n]",
        "[4, 2]\n[0, 8]\n",
        "((4, 2), (0, 8))",
        "[4 2; 0 8]",
        "2\n4 2\n0 8",
        "2 x 2\n4 2\n0 8",
    ] {
        assert_eq!(
            board_file(form),
            Ok(vec![vec![2, 1], vec![0, 3]]),
            "{form:?}"
        );
    }
    for form in [
        "[[4, 2], [0, 8]",
        "[[4 2]\n ...\n [0 8]]",
        "[[4 nan] [0 8]]",
        "[[[4 2]] [[0 8]]]",
        "[[4 2] [8]]",
    ] {
        assert!(board_file(form).is_err(), "{form:?}");
    }
}

#[test]
fn a_board_reads_the_same_in_every_frame() {
    for form in [
        "---------\n| 4 | 2 |\n---------\n|   | 8 |\n---------\n",
        "=========\n| 4 | 2 |\n|===+===|\n|   | 8 |\n=========",
        " _______\n| 4 | 2 |\n| . | 8 |\n ~~~~~~~",
        "4 | 2\n-----\n  | 8",
        "My board\n========\n4 2\n0 8",
        "-----\nScore: 12\n-----\n4 2\n0 8\n-----",
        "┌───┬───┐\n│ 4 │ 2 │\n├───┼───┤\n│   │ 8 │\n└───┴───┘",
        "╔═╦═╗\n║4║2║\n╠═╬═╣\n║ ║8║\n╚═╩═╝",
        "-----\n[[4 2]\n [0 8]]\n-----",
    ] {
        let expected = vec![vec![2, 1], vec![0, 3]];
        assert_eq!(board_file(form), Ok(expected), "{form:?}");
    }
}

#[test]
fn a_rule_is_never_a_row_and_never_joins_two_boards() {
    let expected = vec![vec![2, 1, 0], vec![0, 0, 0]];
    assert_eq!(board_file("4 2 -\n- - -"), Ok(expected.clone()));
    assert_eq!(board_file("|4|2|-|\n|-|-|-|"), Ok(expected));

    for (form, expected) in [
        ("4 2 0\n---\n0 8 0", "row 2, column 1"),
        ("4 2\n0 8\n-----\n2 2\n8 0", "several boards"),
    ] {
        let error = board_file(form).unwrap_err();
        assert!(error.contains(expected), "{form:?}: {error}");
    }
}

/// The board `4 2 0/0 0 8`, as the original game would save it.
fn saved_game() -> Value {
    let tile =
        |x: usize, y: usize, value: u64| json!({"position": {"x": x, "y": y}, "value": value});
    let cells = json!([
        [tile(0, 0, 4), null],
        [tile(1, 0, 2), null],
        [null, tile(2, 1, 8)]
    ]);
    json!({"grid": {"size": 3, "cells": cells}, "score": 20, "over": false, "won": false, "keepPlaying": false})
}

#[test]
fn a_saved_game_is_read_by_columns() {
    let saved = saved_game();
    let storage = json!({"bestScore": "20", "gameState": saved.to_string()});
    for form in [&saved, &saved["grid"], &storage] {
        let expected = vec![vec![2, 1, 0], vec![0, 0, 3]];
        assert_eq!(board_file(&format!("{form:#}")), Ok(expected), "{form}");

        let as_field = game(&json!({"board": form, "target": 16}));
        assert_eq!(as_field.board.exponents, [2, 1, 0, 0, 0, 3], "{form}");
    }
}

#[test]
fn a_saved_game_has_no_goal_and_hides_no_field() {
    let error = Instance::from_json("f", &saved_game().to_string()).unwrap_err();
    assert!(error.to_string().contains("--target"), "{error}");

    for (place, value, expected) in [
        ("/grid/cells/1/0/value", json!(6), "\"6\" is not a tile"),
        ("/grid/cells/1/0", json!(2), "a saved tile"),
        (
            "/grid/cells/1/0/position",
            json!({"x": 0, "y": 1}),
            "saves cells[x][y]",
        ),
        ("/grid/cells/2", json!([null]), "cells[2] has 1 cells"),
        ("/grid/cells", json!([]), "no cells"),
    ] {
        let mut saved = saved_game();
        *saved.pointer_mut(place).unwrap() = value;
        let error = board_file(&saved.to_string()).unwrap_err();
        assert!(error.contains(expected), "{saved}: {error}");
    }

    let mut with_field = saved_game();
    with_field["max_moves"] = json!(1);
    let error = board_file(&with_field.to_string()).unwrap_err();
    assert!(error.contains("as the \"board\" of an instance"), "{error}");
}

#[test]
fn a_first_row_that_could_be_the_size_can_be_told_from_it() {
    assert!(
        board_file("2 2\n4 2\n0 8")
            .unwrap_err()
            .contains("may be the board's size or its first row")
    );
    for form in [
        "3x2\n2 2\n4 2\n0 8",
        "2 2/4 2/0 8",
        "2,2\n4,2\n0,8",
        "start:\n2 2\n4 2\n. 8",
        "[[2 2] [4 2] [0 8]]",
    ] {
        assert_eq!(
            board_file(form),
            Ok(vec![vec![1, 1], vec![2, 1], vec![0, 3]]),
            "{form:?}"
        );
    }
}

#[test]
fn walls_read_the_same_in_every_form() {
    let board = |form: Value| game(&json!({"board": form, "target": 4})).board;
    let expected = board(json!([["#", "#", "#"], ["#", 2, 0], [4, 2, "#"]]));
    assert_eq!(Vec::from_iter(expected.walls.clone()), [0, 1, 2, 3, 8]);
    for form in [
        "# # #/# 2 0/4 2 #",
        "# my level\n# # #\n# 2 .\n4 2 #\n# the end",
        "#,#,#\n#,2,\n4,2,#",
        "\"#\";\"#\";\"#\"\n\"#\";2;0\n4;2;\"#\"",
        "[['#', '#', '#'], ['#', 2, 0], [4, 2, '#']]",
        "| # | # | # |\n| # | 2 |   |\n| 4 | 2 | # |",
    ] {
        assert_eq!(board(json!(form)), expected, "{form:?}");
    }
}

#[test]
fn a_doubtful_board_is_refused() {
    for (form, expected) in [
        ("2 2/2", "row 2 has 1"),
        ("2 x/2 2", "row 1, column 2"),
        ("NaN,2\n2,2", "\"NaN\""),
        ("#N/A,2\n2,2", "row 1"),
        ("about 2,2\n2,2", "row 1"),
        ("4 4 2\n# 2\n2 2 8", "row 2 has 2 cells"),
        ("# 2048\n2 2", "may be a title"),
        ("2 2 8\n###", "row 2, column 1"),
        ("x x\n2 2", "row 1, column 1"),
        ("NaN,None\n2,2", "row 1, column 1"),
        ("x,2,\n2,2,4", "row 1, column 1"),
        ("board: 2 2\n4 4", "may be a row"),
        ("2 2\nnote: then\n4 4", "stands between rows"),
        ("2 2\n0 0\n\n4 4\n0 0", "several boards"),
        ("4\n2 2\n4 4", "row 2 has 2 cells"),
        ("2,2,\n0,8,", "may be padding"),
        ("My board,\n,\n2,2\n0,8", "may be padding"),
        ("2 2.5", "\"2.5\""),
        ("", "no cells"),
    ] {
        let error =
            Instance::from_json("f", &json!({"board": form, "target": 4}).to_string()).unwrap_err();
        assert!(error.to_string().contains(expected), "{form:?}: {error}");
    }
}
