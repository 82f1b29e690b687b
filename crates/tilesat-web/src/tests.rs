//! The protocol, tested on the host. The page itself is tested in a browser, from `tests/`.

use std::{env, fs};

use serde_json::{Value, json};
use ts_rs::{Config, TS};

use crate::protocol::{
    BoardForm, CheckedAnswer, DealtBoard, FormulaForm, FormulaSize, GroupSize, ListRead, News,
    PageReply, PageRequest, PuzzleForm, Shown, ShownGrid, ShownPosition, ShownWord,
};
use crate::responder::Responder;

const PROTOCOL_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page/protocol.ts");

const PROTOCOL_HEADER: &str = r#"// Generated from src/protocol.rs, which says how. Do not edit.

import type { Answer, Witness } from "./formats";
"#;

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
        declaration::<PageRequest>(),
        declaration::<PageReply>(),
        declaration::<PuzzleForm>(),
        declaration::<BoardForm>(),
        declaration::<FormulaForm>(),
        declaration::<Shown>(),
        declaration::<ShownGrid>(),
        declaration::<ShownWord>(),
        declaration::<CheckedAnswer>(),
        declaration::<ShownPosition>(),
        declaration::<DealtBoard>(),
        declaration::<FormulaSize>(),
        declaration::<GroupSize>(),
        declaration::<ListRead>(),
        declaration::<News>(),
    ];
    let generated = parts.join("\n");

    if env::var_os("UPDATE_PROTOCOL").is_some() {
        fs::write(PROTOCOL_FILE, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(PROTOCOL_FILE).unwrap() == generated,
        "page/protocol.ts is out of date; run this test with UPDATE_PROTOCOL=1 to write:\n{generated}"
    );
}

fn responder() -> Responder {
    Responder::new(|_| {})
}

fn ask(responder: &Responder, request: &Value) -> Value {
    serde_json::from_str(&responder.respond(&request.to_string())).unwrap()
}

#[test]
fn a_position_has_its_cells_and_legal_moves() {
    let puzzle = json!({"fields": {"board": "2 2 #", "target": "4"}});
    let request = json!({"ask": "play", "puzzle": puzzle, "moves": "L"});

    let position = &ask(&responder(), &request)["value"];
    assert_eq!(position["cells"], json!([["4", "0", "#"]]));
    assert_eq!(position["legal"], "R");
    assert_eq!(position["isWon"], true);
}

#[test]
fn the_users_own_words_serve_once_they_are_read() {
    let puzzle = json!({"fields": {"tiles": "zq?"}, "ownWords": true});
    let request = json!({"ask": "solve", "puzzle": puzzle, "seed": 0});
    let mut responder = responder();

    let refusal = json!({"error": "list: choose the file of your word list"});
    assert_eq!(ask(&responder, &request), refusal);

    let list = responder.read_words(b"qzz\n".to_vec());
    assert_eq!(list, r#"{"value":{"count":1,"doubts":[]}}"#);

    let shown = &ask(&responder, &request)["value"];
    let words = json!([{"word": "qzz", "isUnfamiliar": false}]);
    assert_eq!(shown["answer"]["verdict"], "yes");
    assert_eq!(shown["table"]["tiles"], "?qz");
    assert_eq!(shown["table"]["words"], words);
}

#[test]
fn every_other_request_gets_the_reply_of_its_name() {
    let hand = json!({"fields": {"tiles": "cat"}});
    let board = json!({"fields": {"board": "2 2", "target": "4", "max_moves": "1"}});
    let formula = json!({"puzzle": board, "complete": true, "faithful": false});

    let requests = [
        json!({"ask": "hint", "puzzle": hand}),
        json!({"ask": "draw", "puzzle": {"formula": "p cnf 1 1\n1 0\n"}}),
        json!({"ask": "check", "puzzle": hand, "answer": "tca"}),
        json!({"ask": "dealHand", "seed": 1}),
        json!({"ask": "dealBoard", "rows": 2, "columns": 3, "walls": 0, "moves": 2, "seed": 1}),
        json!({"ask": "worksheet", "puzzle": hand, "answer": "cat"}),
        json!({"ask": "page", "puzzle": board, "answer": "L"}),
        json!({"ask": "size", "puzzle": board, "complete": true, "faithful": false}),
        json!({"ask": "dimacs", "puzzle": board, "complete": true, "faithful": false}),
        json!({"ask": "decode", "compile": formula, "output": "s UNSATISFIABLE"}),
    ];
    for request in requests {
        let reply = ask(&responder(), &request);
        assert_eq!(reply["ask"], request["ask"], "{reply}");
    }
}
