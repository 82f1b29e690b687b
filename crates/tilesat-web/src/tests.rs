//! The protocol, tested on the host. The page itself is tested in a browser, from `tests/`.

use std::{env, fs};

use serde_json::{Value, json};
use ts_rs::{Config, TS};

use crate::protocol as p;
use crate::responder::Responder;

const PROTOCOL_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page/library/protocol.ts");
const PROTOCOL_HEADER: &str = "// Generated from src/protocol.rs, which says how. Do not edit.\n";

fn declaration<T: TS>() -> String {
    // The page reads every integer with `JSON.parse`, which gives no bigint.
    let config = Config::new().with_large_int("number");
    let docs = T::docs().unwrap_or_default();
    format!("{docs}export {}\n", T::decl(&config))
}

#[test]
fn the_typescript_of_the_protocol_is_current() {
    let parts = [
        PROTOCOL_HEADER.to_owned(),
        declaration::<p::PageRequest>(),
        declaration::<p::PageReply>(),
        declaration::<p::Message>(),
        declaration::<p::PuzzleForm>(),
        declaration::<p::ListForm>(),
        declaration::<p::ListRead>(),
        declaration::<p::SolveForm>(),
        declaration::<p::Finding>(),
        declaration::<p::ShownHint>(),
        declaration::<p::ShownTile>(),
        declaration::<p::TileMark>(),
        declaration::<p::Table>(),
        declaration::<p::ShownWord>(),
        declaration::<p::TradeForm>(),
        declaration::<p::Traded>(),
        declaration::<p::Position>(),
        declaration::<p::Advice>(),
        declaration::<p::BoardForm>(),
        declaration::<p::DealtBoard>(),
        declaration::<p::Crossword>(),
        declaration::<p::ShownPuzzle>(),
        declaration::<p::FormulaForm>(),
        declaration::<p::Compiled>(),
        declaration::<p::GroupSize>(),
    ];
    let generated = parts.join("\n");

    if env::var_os("UPDATE_PROTOCOL").is_some() {
        fs::write(PROTOCOL_FILE, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(PROTOCOL_FILE).unwrap() == generated,
        "protocol.ts is out of date; run this test with UPDATE_PROTOCOL=1 to write:\n{generated}"
    );
}

fn ask(request: &Value) -> Value {
    serde_json::from_str(&Responder::new(|_| {}).respond(&request.to_string())).unwrap()
}

fn value(request: &Value) -> Value {
    let reply = ask(request);
    assert_eq!(reply["ask"], request["ask"], "{reply}");
    reply["value"].clone()
}

fn solve(fields: &Value) -> Value {
    json!({"ask": "solve", "puzzle": {"fields": fields}, "seed": 0})
}

fn table(fields: &Value, grid: &str) -> Value {
    value(&json!({"ask": "table", "puzzle": {"fields": fields}, "grid": grid, "before": ""}))
}

#[test]
fn a_position_has_its_cells_and_legal_moves() {
    let position = value(&json!({"ask": "position", "board": "2 2 #", "moves": "L"}));
    assert_eq!(position["cells"], json!([["4", "0", "#"]]));
    assert_eq!(position["legal"], "R");
    assert_eq!(position["largest"], "4");
}

#[test]
fn a_word_list_serves_the_puzzles_that_name_it() {
    let mut responder = Responder::new(|_| {});
    let mut read = |layout: &str| -> Value {
        let form = json!({"name": "mine.txt", "layout": layout, "column": ""});
        let reply = responder.read_words(&form.to_string(), b"qzz cry\nzq sigh\n".to_vec());
        serde_json::from_str(&reply).unwrap()
    };

    let refusal = &read("")["error"];
    assert_eq!(refusal["field"], "list");
    assert_eq!(refusal["isAboutLayout"], true);
    let list = read("definitions")["value"].clone();
    assert_eq!(list["count"], 2);

    let solved = |id: &Value| -> Value {
        let puzzle = json!({"fields": {"tiles": "cry"}, "list": id});
        let request = json!({"ask": "solve", "puzzle": puzzle, "seed": 0});
        serde_json::from_str(&responder.respond(&request.to_string())).unwrap()
    };
    let reason = solved(&list["id"])["value"]["reason"].to_string();
    assert!(reason.contains("mine.txt"), "{reason}");
    assert_eq!(solved(&json!("another"))["error"]["field"], "list");
}

#[test]
fn a_table_is_judged_against_the_hand() {
    let hand = json!({"tiles": "catop"});

    let begun = table(&hand, "cat");
    assert_eq!(begun["rack"], json!(["o", "p"]));
    assert_eq!(
        (&begun["faults"], &begun["isSolved"]),
        (&json!([]), &json!(false))
    );

    let foreign = table(&hand, "zoo");
    assert_eq!(
        foreign["faults"],
        json!(["You have no z.", "You have only 1 of o."])
    );
    assert_eq!(foreign["isFromHand"], false);

    assert_eq!(table(&hand, "cat/..o/..p")["isSolved"], true);
    assert_eq!(table(&hand, "....")["isSolved"], false);
}

#[test]
fn a_stored_grid_reads_back_as_it_was() {
    let cases = [
        ("at", "..../.at."),
        ("at", "./a/t"),
        ("a?", ".../.a(t)"),
        ("[qu]it", "..../.[qu]it"),
        ("0/", r#"{"grid": [["0", "/"]], "origin": [1, 2]}"#),
    ];
    for (tiles, grid) in cases {
        let hand = json!({"tiles": tiles, "box": "4x4"});
        let first = table(&hand, grid);
        let second = table(&hand, first["grid"].as_str().unwrap());
        assert_eq!(first["tiles"][0]["row"], 1, "{grid}");
        assert_eq!(first, second, "{grid}");
    }
}

#[test]
fn a_dump_takes_from_the_rack_before_the_table() {
    let trade = |tiles: &str, given: &str| {
        let puzzle = json!({"fields": {"tiles": tiles}});
        ask(
            &json!({"ask": "trade", "puzzle": puzzle, "grid": "toot", "given": given, "taken": "ab[qu]"}),
        )
    };

    assert_eq!(
        trade("toott", "t")["value"],
        json!({"tiles": "oottab[qu]", "grid": "toot"})
    );
    assert_eq!(
        trade("toot", "t")["value"],
        json!({"tiles": "ootab[qu]", "grid": ".oot"})
    );
    assert_eq!(trade("toot", "z")["error"]["field"], "given");
}

#[test]
fn a_no_names_a_rule_without_which_there_is_a_grid() {
    let fields = json!({"tiles": "cat", "box": "5x5", "forbid": "dog", "require": "zebra"});
    assert_eq!(value(&solve(&fields))["cause"], "require");
    assert_eq!(
        value(&solve(&json!({"tiles": "vvv", "box": "5x5"})))["cause"],
        json!(null)
    );
}

#[test]
fn no_message_speaks_of_the_command_line() {
    let crossword = |words: &str| json!({"ask": "crossword", "puzzle": {"fields": {"interlock": words}}, "grid": ""});
    let long_game =
        json!({"fields": {"board": "2 2 4 8/2 4 8 2", "target": "16", "max_moves": "900000"}});
    let requests = [
        solve(&json!({"tiles": "cat", "box": "wide"})),
        solve(&json!({"tiles": "cat", "require": "[\""})),
        solve(&json!({"interlock": "Ida,Bob"})),
        solve(&json!({"board": "2 2", "target": "8"})),
        crossword("Ida\nX"),
        crossword("Ida\n#Sam\nAl"),
        crossword("Birds:\nowl\nwren"),
        crossword("cat feline\ndog hound"),
        crossword("Pupils\nIda\nAl"),
        crossword("owl,bird\nelk,deer"),
        json!({"ask": "position", "board": "2 ?", "moves": ""}),
        json!({"ask": "position", "board": "[[2,", "moves": ""}),
        json!({"ask": "dimacs", "formula": {"puzzle": long_game, "complete": true, "faithful": true}}),
    ];

    for request in requests {
        let reply = ask(&request);
        let said = [
            &reply["error"]["text"],
            &reply["notes"][0]["text"],
            &reply["value"]["reason"],
        ];
        let text: String = said.into_iter().filter_map(Value::as_str).collect();

        assert!(text.len() > 15, "{reply}");
        for jargon in [
            "--",
            "JSON",
            "ROWS",
            " run",
            "spawn",
            "max_moves",
            "tilesat ",
        ] {
            assert!(!text.contains(jargon), "{text}");
        }
    }
}

#[test]
fn a_clause_without_its_zero_is_blamed_on_its_own_line() {
    let read =
        |text: &str| ask(&json!({"ask": "problem", "puzzle": {"fields": {}, "formula": text}}));
    let blame = "Line 2: it does not end in 0, so its clause runs on into the next line.";

    assert_eq!(read("p cnf 2 2\n1 -2\n2 0")["error"]["text"], blame);

    let joined = read("p cnf 2 1\n1\n-2 0");
    assert_eq!(joined["value"], "Read as 1 clause: (x1 ∨ ¬x2)");
    assert_eq!(joined["notes"][0]["text"], blame);
}

#[test]
fn a_real_game_has_the_chance_of_each_move() {
    // Either slide leaves one empty cell, where a 2 ends the game and a 4 wins on the next move.
    let advice = value(&json!({"ask": "advise", "board": "2 2", "goal": "8", "within": "2"}));
    assert_eq!(advice["chances"], json!([["L", "10.00%"], ["R", "10.00%"]]));
}
