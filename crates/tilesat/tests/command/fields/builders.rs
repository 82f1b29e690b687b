//! The builders against JSON: they give every field, and make the same instances and errors.

use serde_json::{Value, json};
use tilesat::input::fields::FieldRole;
use tilesat::input::{Reader, Source};
use tilesat::{
    ErrorKind, Game, Grid, Hand, Instance, Measure, Objective, Options, Result, Tile, Words,
};

use super::assert_lists;

/// The fields that no builder sets, besides labels. `Words` stands for those about the word list,
/// and a program that knows its tiles needs no `peel` or `dump`.
const NOT_IN_THE_BUILDERS: &[&str] = &[
    "dictionary",
    "words",
    "word_list",
    "dictionary_layout",
    "dictionary_column",
    "dictionary_encoding",
    "keep_capitalised",
    "ignore_accents",
    "dotless_i",
    "case_sensitive",
    "peel",
    "dump",
];

/// What a builder makes, and the JSON that must mean the same.
type Pair = (Result<Instance>, Value);

fn words() -> Words {
    Words::new(["cat", "at", "to"])
}

fn cat() -> Hand {
    Hand::new("Cat?", &words())
}

fn row() -> Game {
    Game::new([[2, 2, 0]]).reach(Measure::Tile, 4)
}

/// `hand` and the fields that it has besides those of [`cat`].
fn of_cat(hand: Hand, mut fields: Value) -> Pair {
    fields["tiles"] = json!("Cat?");
    (hand.build(), fields)
}

/// `game` and the fields that it has besides those of [`row`].
fn of_row(game: Game, mut fields: Value) -> Pair {
    fields["board"] = json!([[2, 2, 0]]);
    fields["target"] = json!(4);
    (game.build(), fields)
}

fn one_tile(row: i32, column: i32, tile: Tile) -> Grid {
    Grid::from_iter([((row, column), tile)])
}

fn read(json: &Value) -> Result<Instance> {
    let source = Source::flag("JSON", json.to_string());
    Reader::with_words(&words()).instance(Some(&source), &Options::default())
}

fn good_hands() -> Vec<Pair> {
    let blank = Tile {
        symbol: "o".into(),
        blank: true,
    };

    vec![
        of_cat(cat().within(2, 3), json!({"box": [2, 3]})),
        of_cat(cat().min_word_length(3), json!({"min_word_length": 3})),
        of_cat(cat().require(["CAT"]), json!({"require": ["CAT"]})),
        of_cat(cat().forbid(["at"]), json!({"forbid": ["at"]})),
        of_cat(cat().allow(["ta"]), json!({"allow": ["ta"]})),
        of_cat(cat().prefer(["to"]), json!({"prefer": ["to"]})),
        of_cat(cat().distinct_words(), json!({"distinct_words": true})),
        of_cat(
            cat().prefer(["at"]).familiar_only(),
            json!({"prefer": ["at"], "vocabulary": "familiar"}),
        ),
        of_cat(
            cat().shape(["___", "##_"]).shape_cell('_'),
            json!({"shape": ["___", "##_"], "shape_cell": "_"}),
        ),
        of_cat(
            cat().fixed(&one_tile(-1, 2, blank)),
            json!({"fixed": {"cells": [[-1, 2, "o"]], "blanks": [[-1, 2]]}}),
        ),
        of_cat(
            cat().previous(&one_tile(0, 1, Tile::new("?"))),
            json!({"previous": ".?"}),
        ),
        of_cat(
            cat().minimize(Objective::Words).at_most(2),
            json!({"minimize": "words", "at_most": 2}),
        ),
        of_cat(
            cat().clauses([["word(cat)", "-word(at)"]]),
            json!({"clauses": [["word(cat)", "-word(at)"]]}),
        ),
        (
            Hand::of_symbols(["qu", "A"], &words()).build(),
            json!({"tiles": ["qu", "A"]}),
        ),
        (
            Hand::interlocking_with_clues([("elk", "A deer"), ("eel", "")])
                .title("Animals")
                .build(),
            json!({"interlock": [{"word": "elk", "clue": "A deer"}, "eel"], "title": "Animals"}),
        ),
        (
            Hand::interlocking(["Mary-Ann", "ned"]).build(),
            json!({"interlock": ["Mary-Ann", "ned"]}),
        ),
    ]
}

fn good_games() -> Vec<Pair> {
    vec![
        (
            Game::new([[2, Game::UNKNOWN]])
                .largest_tile(2)
                .final_board([[4, Game::UNKNOWN]])
                .max_moves(1)
                .build(),
            json!({"board": [[2, "?"]], "largest_tile": 2, "final_board": [[4, "?"]], "max_moves": 1}),
        ),
        of_row(
            row().spawns([(4, (0, 2))]),
            json!({"spawns": [{"value": 4, "cell": [0, 2]}]}),
        ),
        of_row(
            row().max_moves(2).best_spawns().opening_spawns(1),
            json!({"max_moves": 2, "spawns": "best", "opening_spawns": 1}),
        ),
        of_row(row().title("Four"), json!({"title": "Four"})),
        of_row(row().random_spawns(), json!({"spawns": "random"})),
        of_row(row().worst_spawns(), json!({"spawns": "worst"})),
        of_row(
            row().clauses([["move(2,L)"]]).play_on(),
            json!({"clauses": [["move(2,L)"]], "play_on": true}),
        ),
        (
            Game::new([[2, Game::WALL]])
                .reach(Measure::Score, 8)
                .build(),
            json!({"board": [[2, "#"]], "score": 8}),
        ),
        // A goal replaces an earlier one.
        (
            row().reach(Measure::MergingMoves, 1).build(),
            json!({"board": [[2, 2, 0]], "merging_moves": 1}),
        ),
        (
            row().maximize(Measure::Score).build(),
            json!({"board": [[2, 2, 0]], "maximize": "score"}),
        ),
    ]
}

#[test]
fn the_builders_give_every_field_as_json_does() {
    let mut keys = Vec::new();
    for (built, json) in good_hands().into_iter().chain(good_games()) {
        let built = built.unwrap();
        let expected = read(&json).unwrap();
        assert_eq!(format!("{built:?}"), format!("{expected:?}"), "{json}");
        assert_eq!(built.to_json(), expected.to_json(), "{json}");

        keys.extend(json.as_object().unwrap().keys().cloned());
    }

    assert_lists(
        "the builders' test",
        keys.iter().map(String::as_str),
        |field| {
            (field.role != FieldRole::Label || field.flag.is_some())
                && !NOT_IN_THE_BUILDERS.contains(&field.key)
        },
    );
}

fn bad_hands() -> Vec<Pair> {
    vec![
        of_cat(
            cat().min_word_length(100_001),
            json!({"min_word_length": 100_001}),
        ),
        of_cat(cat().require(["c\nt"]), json!({"require": ["c\nt"]})),
        of_cat(cat().at_most(3), json!({"at_most": 3})),
        of_cat(
            cat().minimize(Objective::Area).at_most(u64::MAX),
            json!({"minimize": "area", "at_most": u64::MAX}),
        ),
        of_cat(
            cat().minimize(Objective::Moved),
            json!({"minimize": "moved"}),
        ),
        of_cat(cat().shape(["xx"]), json!({"shape": ["xx"]})),
        of_cat(cat().shape_cell('_'), json!({"shape_cell": "_"})),
        of_cat(
            cat().shape(["xxxx"]).within(1, 4),
            json!({"shape": ["xxxx"], "box": [1, 4]}),
        ),
        of_cat(
            cat().fixed(&one_tile(0, 0, Tile::new(""))),
            json!({"fixed": {"cells": [[0, 0, ""]]}}),
        ),
        of_cat(
            cat().clauses([["word(cot)"]]),
            json!({"clauses": [["word(cot)"]]}),
        ),
        (
            Hand::of_symbols(["a", ""], &words()).build(),
            json!({"tiles": ["a", ""]}),
        ),
        (
            Hand::interlocking(["ned", "N"]).build(),
            json!({"interlock": ["ned", "N"]}),
        ),
        (
            Hand::interlocking(["ned"]).distinct_words().build(),
            json!({"interlock": ["ned"], "distinct_words": true}),
        ),
    ]
}

fn bad_games() -> Vec<Pair> {
    let with_goal = |rows: Vec<Vec<u64>>| {
        let json = json!({"board": rows, "target": 4});
        (Game::new(rows).reach(Measure::Tile, 4).build(), json)
    };

    vec![
        with_goal(vec![vec![2, 3]]),
        with_goal(vec![vec![2, 2], vec![2]]),
        with_goal(Vec::new()),
        of_row(row().max_moves(1_000_001), json!({"max_moves": 1_000_001})),
        of_row(row().best_spawns(), json!({"spawns": "best"})),
        of_row(row().opening_spawns(1), json!({"opening_spawns": 1})),
        of_row(
            row().spawns([(3, (0, 0))]),
            json!({"spawns": [{"value": 3, "cell": [0, 0]}]}),
        ),
        of_row(
            row().spawns([(2, (1, 0))]),
            json!({"spawns": [{"value": 2, "cell": [1, 0]}]}),
        ),
    ]
}

#[test]
fn the_builders_fail_with_the_messages_of_json() {
    for (built, json) in bad_hands().into_iter().chain(bad_games()) {
        let error = built.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput, "{json}");

        // A builder's message starts with the key, and the other with the name of its source.
        let message = error.to_string();
        let (key, fault) = message.split_once(": ").unwrap();
        assert!(json.get(key).is_some(), "{json}: {message}");
        assert_eq!(
            read(&json).unwrap_err().to_string(),
            format!("JSON: {fault}")
        );
    }
}

#[test]
fn the_builders_refuse_what_json_would_spell_otherwise() {
    let far_out = one_tile(i32::MIN, 0, Tile::new("a"));
    for (built, expected) in [
        (cat().within(0, 3).build(), "box: expected ROWSxCOLS"),
        (cat().previous(&far_out).build(), "within the limit of"),
        (row().spawns([(0, (0, 0))]).build(), "expected a spawn"),
        (
            row().spawns([(Game::WALL, (0, 0))]).build(),
            "is not a tile",
        ),
    ] {
        let message = built.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
