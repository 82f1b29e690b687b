//! The rules of Bananagrams.

use std::sync::Arc;

use serde_json::{Value, json};
use tilesat_model::{Folding, Grid, Hand, Objective, Tile, Word, WordList};
use tilesat_verify::{GridFault, VerifiedGrid};

use crate::{accepts, refuses};

fn hand(tiles: &str, rules: Value) -> Value {
    let mut hand = json!({"tiles": tiles, "words": ["cat", "to", "at", "ta", "tot", "act"]});
    for (key, value) in rules.as_object().unwrap() {
        hand[key] = value.clone();
    }
    hand
}

fn plain(tiles: &str) -> Value {
    hand(tiles, json!({}))
}

#[test]
fn every_tile_is_used_once() {
    accepts(&plain("cato"), "cat/..o");
    refuses(&plain("cato"), "cat", "left over: o");
    refuses(
        &plain("cato"),
        "cat/..o/..t",
        "\"t\" at row 3, column 3 is one more than the hand holds (1)",
    );
}

#[test]
fn no_tiles_and_one_tile_are_solutions() {
    accepts(&plain(""), r#"{"grid": []}"#);
    accepts(&plain("q"), "q");
    accepts(&plain("?"), "?");
    accepts(&hand("q", json!({"min_word_length": 3})), "q");
}

#[test]
fn tiles_connect_along_edges() {
    refuses(
        &plain("atto"),
        "at../..to",
        "row 2, column 3 is not connected",
    );
    refuses(&plain("atto"), "at.to", "not connected");
}

#[test]
fn every_maximal_run_reads_forwards_as_a_word() {
    accepts(&plain("atta"), "at/ta");
    refuses(
        &plain("cat"),
        "tac",
        "\"tac\" (across from row 1, column 1)",
    );
    refuses(&plain("cato"), "cato", "\"cato\"");
    refuses(
        &plain("cato"),
        "..o/cat",
        "\"ot\" (down from row 1, column 3)",
    );
    refuses(&plain("atto"), "to/at", "\"ot\"");
}

#[test]
fn a_text_word_has_any_split_and_a_symbol_word_has_one() {
    let tiles = json!(["q", "u", "it"]);
    let grid = r#"{"grid": [["q", "u", "it"]]}"#;
    accepts(&json!({"tiles": tiles, "words": ["quit"]}), grid);
    refuses(
        &json!({"tiles": tiles, "words": [["qu", "it"]]}),
        grid,
        "not in the word list",
    );
    let twice = json!({"tiles": ["l", "l", "a", "ll"], "words": ["lla"], "distinct_words": true});
    refuses(
        &twice,
        r#"{"grid": [[null, null, "ll"], ["l", "l", "a"]]}"#,
        "used twice",
    );
}

#[test]
fn capitals_in_listed_tiles_count() {
    accepts(
        &json!({"tiles": ["A", "a"], "words": ["Aa"]}),
        r#"{"grid": [["A", "a"]]}"#,
    );
    refuses(
        &json!({"tiles": ["A", "a"], "words": ["Aa"]}),
        r#"{"grid": [["a", "A"]]}"#,
        "not in the word list",
    );
}

#[test]
fn a_blank_stands_for_one_symbol_of_the_list() {
    accepts(
        &plain("c?t"),
        r#"{"grid": [["c", "a", "t"]], "blanks": [[0, 1]]}"#,
    );
    refuses(
        &plain("c?t"),
        r#"{"grid": [["c", "a", "t"]]}"#,
        "one more than the hand holds (0)",
    );
    refuses(
        &plain("cat"),
        r#"{"grid": [["c", "a", "t"]], "blanks": [[0, 1]]}"#,
        "\"?\"",
    );
    refuses(
        &plain("c?"),
        r#"{"grid": [["c", "at"]], "blanks": [[0, 1]]}"#,
        "not one symbol",
    );
    refuses(&plain("c?t"), "c?t", "not in the word list");
    refuses(&plain("?"), "(z)", "not one symbol");
    accepts(&hand("?a", json!({"allow": ["za"]})), "(z)a");
}

#[test]
fn house_rules_on_words() {
    refuses(
        &hand("cato", json!({"min_word_length": 3})),
        "cat/..o",
        "fewer than 3",
    );
    refuses(
        &hand("cato", json!({"forbid": ["to"]})),
        "cat/..o",
        "forbidden",
    );
    refuses(
        &hand("za", json!({"allow": ["za"], "forbid": ["za"]})),
        "za",
        "forbidden",
    );
    accepts(
        &hand("cato", json!({"require": ["to", "cat", "to"]})),
        "cat/..o",
    );
    refuses(
        &hand("cato", json!({"require": ["at"]})),
        "cat/..o",
        "\"at\" is missing",
    );
    refuses(
        &hand("za", json!({"require": ["za"]})),
        "za",
        "not in the word list",
    );
    accepts(&plain("att"), "at/t.");
    refuses(
        &hand("att", json!({"distinct_words": true})),
        "at/t.",
        "used twice",
    );
}

#[test]
fn a_box_floats_unless_the_hand_has_a_frame() {
    accepts(&hand("cato", json!({"box": [2, 3]})), "..../.cat/...o");
    refuses(
        &hand("cato", json!({"box": [3, 2]})),
        "cat/..o",
        "outside the 3x2 box",
    );
    let framed = hand("cato", json!({"box": [2, 3], "fixed": "t"}));
    refuses(
        &framed,
        r#"{"grid": "cat/..o", "origin": [0, -2]}"#,
        "outside",
    );
}

#[test]
fn fixed_tiles_stay() {
    let fixed = hand("cato", json!({"fixed": "to"}));
    accepts(&fixed, r#"{"grid": "c./a./to", "origin": [-2, 0]}"#);
    refuses(&fixed, "c./a./to", "fixed \"t\" is not at row 1, column 1");
    accepts(&hand("t?", json!({"fixed": "to"})), "t(o)");
    refuses(&hand("?t", json!({"fixed": "?"})), "t(o)", "fixed \"?\"");
}

#[test]
fn each_objective_has_its_value() {
    assert_eq!(accepts(&plain("cato"), "cat/..o"), None);
    for (tiles, objective, grid, value) in [
        ("cato", "area", "cat/..o", 6),
        ("cato", "words", "cat/..o", 2),
        ("catqq", "dumped", "cat", 2),
    ] {
        let minimising = hand(tiles, json!({"minimize": objective}));
        assert_eq!(accepts(&minimising, grid), Some(value), "{objective}");
    }

    let bounded = hand("cato", json!({"minimize": "area", "at_most": 5}));
    refuses(&bounded, "cat/..o", "6, above the 5");
}

#[test]
fn new_tiles_and_tiles_that_left_the_hand_move_for_free() {
    for (tiles, previous, grid, moved) in [
        ("cato", "cat", "cat/..o", 0),
        ("cat", "cat", "act", 2),
        ("at", "cat", ".at", 0),
        ("to", "tot", "to", 0),
        ("to", "tot", ".to", 2),
    ] {
        let hand = hand(tiles, json!({"previous": previous}));
        assert_eq!(accepts(&hand, grid), Some(moved), "{previous} to {grid}");
    }
}

#[test]
fn claimed_fields_are_checked() {
    let dumping = hand("catqz", json!({"minimize": "dumped"}));
    accepts(
        &dumping,
        r#"{"grid": "cat", "value": 2, "dumped": ["z", "q"]}"#,
    );
    refuses(
        &dumping,
        r#"{"grid": "cat", "value": 1}"#,
        "value as 1, but it is 2",
    );
    refuses(&dumping, r#"{"grid": "cat", "dumped": ["q"]}"#, "dumped");

    let meaningless_fields = r#"{"grid": "cat", "value": 3, "moved": [[0, 0]]}"#;
    assert_eq!(accepts(&plain("cat"), meaningless_fields), None);

    let peel = hand("to", json!({"previous": "tot"}));
    accepts(&peel, r#"{"grid": ".to", "moved": [[0, 1], [0, 0]]}"#);
    accepts(&peel, r#"{"grid": ".to", "moved": [[0, 1], [0, 2]]}"#);
    refuses(
        &peel,
        r#"{"grid": ".to", "moved": [[0, 0], [0, 2]]}"#,
        "moved",
    );
    refuses(&peel, r#"{"grid": ".to", "moved": [[0, 1]]}"#, "moved");
}

#[test]
fn extreme_cells_do_not_overflow() {
    let hand = Hand::new(vec!["a".into(), "b".into()], Arc::default());
    let grid = Grid::from_iter([
        ((i32::MIN, i32::MIN), Tile::new("a")),
        ((i32::MAX, i32::MAX), Tile::new("b")),
    ]);
    assert!(matches!(
        VerifiedGrid::new(&hand, grid),
        Err(GridFault::TooFar(_))
    ));
}

#[test]
fn a_staircase_across_billions_of_cells_is_judged_tile_by_tile() {
    let steps = 50_000;
    let grid: Grid = (0..steps)
        .flat_map(|i| [(i, i), (i, i + 1)])
        .map(|cell| (cell, Tile::new("a")))
        .collect();
    let words = Arc::new(WordList::new([Word::Text("aa".into())], Folding::default()));
    let mut hand = Hand::new(vec!["a".into(); 2 * steps as usize], words);
    hand.minimize = Some(Objective::Area);

    let verified = VerifiedGrid::new(&hand, grid).unwrap();
    assert_eq!(verified.value(), Some(50_000 * 50_001));
}
