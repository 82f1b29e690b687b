//! Help that a player can follow: hints, dumps, and words that are not familiar.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::exit::{SUCCESS, VALID, YES};

type Table = BTreeMap<(i64, i64), char>;

fn cell(value: &Value) -> (i64, i64) {
    (value[0].as_i64().unwrap(), value[1].as_i64().unwrap())
}

fn table_of(rows: &[&str]) -> Table {
    let mut table = Table::new();
    for (row, tiles) in (0..).zip(rows) {
        for (column, tile) in (0..).zip(tiles.chars()) {
            if tile != '.' {
                table.insert((row, column), tile);
            }
        }
    }
    table
}

/// The table as a player would type it, from its own top left.
fn at_origin(table: &Table) -> Table {
    let top = table.keys().map(|&(row, _)| row).min().unwrap();
    let left = table.keys().map(|&(_, column)| column).min().unwrap();
    table
        .iter()
        .map(|(&(row, column), &tile)| ((row - top, column - left), tile))
        .collect()
}

fn instance(table: &Table, tiles: &str) -> Value {
    let cells: Vec<Value> = table
        .iter()
        .map(|((row, column), tile)| json!([row, column, tile]))
        .collect();
    json!({"tiles": tiles, "previous": {"cells": cells}})
}

/// Does as the hint says, and asserts that this can be done.
fn follow(hint: &Value, table: &mut Table) {
    for lifted in hint["lift"].as_array().unwrap() {
        assert!(table.remove(&cell(lifted)).is_some(), "{hint}");
    }

    let (row, column) = cell(&hint["cell"]);
    let (down, right) = if hint["direction"] == "down" {
        (1, 0)
    } else {
        (0, 1)
    };
    let along = |steps: i64| (row + steps * down, column + steps * right);
    let word = hint["word"].as_str().unwrap();

    let tiles_before = table.len();
    for (steps, letter) in (0..).zip(word.chars()) {
        assert_eq!(
            *table.entry(along(steps)).or_insert(letter),
            letter,
            "{hint}"
        );
    }
    assert!(table.len() > tiles_before, "{hint}");
    assert!(
        !table.contains_key(&along(-1)) && !table.contains_key(&along(word.len() as i64)),
        "{hint}"
    );
}

#[test]
fn hints_lead_to_a_finished_grid() {
    let sandbox = Sandbox::new();
    let start = table_of(&["house", "a...a", "n...t", "dog.."]);
    let hand: String = start.values().collect();
    let mut lifts = 0;

    for peel in ["b", "c", "j", "q", "v", "w", "z", "cv", "kwy", "fjv"] {
        let tiles = format!("{hand}{peel}");
        let mut table = start.clone();

        while table.len() < tiles.len() {
            let question = instance(&table, &tiles).to_string();
            let sentence = sandbox
                .run_with_input("solve - --hint --threads 1", &question)
                .exits(YES)
                .stdout;
            assert!(!sentence.contains(" -"), "{sentence}");

            let answer = sandbox
                .run_with_input("solve - --hint --threads 1 --json", &question)
                .json();
            lifts += answer["hint"]["lift"].as_array().unwrap().len();
            follow(&answer["hint"], &mut table);
            table = at_origin(&table);
        }

        let finished = instance(&table, &tiles)["previous"].to_string();
        sandbox
            .run_with_input(&format!("verify --tiles {tiles} -"), finished)
            .exits(VALID);
    }
    assert!(lifts > 0);
}

#[test]
fn a_hint_says_what_to_lift_and_points_by_the_table() {
    let sandbox = Sandbox::new();
    for (puzzle, sentence) in [
        (
            "--previous cat --peel op --words cat,top",
            "try top down, with its t on the t of cat",
        ),
        (
            "--previous eye --peel s --words eye,eyes",
            "try eyes across, with its first e on the first e of eye",
        ),
        (
            "--previous cat --peel r --words cart",
            "lift the t of cat; then try cart across, with its c on the c of cat",
        ),
        (
            "--previous at --peel '?' --words cat",
            "try cat across, with its a on the a of at, and a blank for its c",
        ),
    ] {
        sandbox
            .run(&format!("solve {puzzle} --hint"))
            .prints(sentence);
    }
}

#[test]
fn the_fewest_dumps_leave_the_table_alone() {
    let answer = Sandbox::new()
        .run("solve --previous house/a...a/n...t/dog.. --peel qq --minimize dumped --vocabulary familiar --json")
        .exits(YES)
        .json();

    let dumped = answer["dumped"].as_array().unwrap();
    assert_eq!(answer["value"], dumped.len());
    assert!(answer["moved"].as_array().unwrap().len() < 11, "{answer}");

    let answer = Sandbox::new().run("solve --previous cat/..o --peel qs --words cat,cats,to,sat,cot,so --minimize dumped --json").json();
    assert_eq!(
        (&answer["dumped"], &answer["moved"]),
        (&json!(["q"]), &json!([]))
    );
}

#[test]
fn a_tile_that_was_never_laid_can_be_dumped() {
    Sandbox::new()
        .run("solve --previous cat --dump q --peel ops --words cat,tops")
        .exits(YES)
        .prints("6 tiles")
        .complains("never laid");
}

#[test]
fn an_unfamiliar_word_on_the_table_is_named() {
    let sandbox = Sandbox::new();
    let peel = "solve --previous qat --peel ui --vocabulary familiar";
    sandbox.run(peel).complains("--allow qat");
    assert!(
        !sandbox
            .run(&format!("{peel} --allow qat"))
            .stderr
            .contains("--allow")
    );
}

#[test]
fn odd_words_stay_legal_and_come_last() {
    let sandbox = Sandbox::new();
    let list = sandbox
        .run("words --vocabulary familiar")
        .exits(SUCCESS)
        .stdout;
    for word in ["oat", "zap", "jeep", "sushi"] {
        assert!(list.lines().any(|listed| listed == word), "{word}");
    }
    assert!(!list.lines().any(|listed| listed == "qat"));

    for word in ["hes", "mes", "pis", "qua", "mu"] {
        sandbox
            .run(&format!(
                "verify --vocabulary familiar --tiles {word} {word}"
            ))
            .exits(VALID);
    }
    for seed in 0..5 {
        let solve = format!("solve --tiles ips --box 1x3 --vocabulary familiar --seed {seed}");
        sandbox.run(&solve).prints("words: sip");
    }
}

#[test]
fn only_statistics_and_json_tell_of_look_ahead() {
    let sandbox = Sandbox::new();
    let solve = "solve --board '4 0' --target 8 --spawns random";
    sandbox.run(solve).does_not_print("--pure");
    sandbox
        .run(&format!("{solve} --stats"))
        .prints("look-ahead: native search helped");
    assert_eq!(
        sandbox.run(&format!("{solve} --json")).json()["lookahead"],
        true
    );
}
