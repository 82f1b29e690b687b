//! `--interlock`: a grid of exactly the given words, from whatever tiles they need.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, INVALID, NO, SUCCESS, UNKNOWN, VALID, YES};

#[test]
fn names_interlock_however_they_are_listed() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "names.txt",
        "\u{feff}1. Mary-Ann\r\n2. Ruth\r\n\r\n3. Tom\r\n",
    );

    for names in ["maryann,ruth,tom", "'Mary Ann, RUTH, Tom'", "names.txt"] {
        let solved = sandbox
            .run(&format!("solve --interlock {names} --json"))
            .exits(YES);

        let answer = solved.json();
        let counts = answer["tiles"].as_object().unwrap().values();
        let tiles: u64 = counts.map(|count| count.as_u64().unwrap()).sum();
        assert_eq!(tiles, 12);

        sandbox
            .run_with_input(&format!("verify --interlock {names} -"), solved.stdout)
            .exits(VALID);
    }
}

#[test]
fn the_answer_lists_the_tiles_to_buy() {
    Sandbox::new()
        .run("solve --interlock ann,noa --pure")
        .exits(YES)
        .prints("tiles to buy: ");
}

#[test]
fn a_word_inside_another_is_not_on_the_grid() {
    Sandbox::new()
        .run("verify --interlock ann,noa,an ann/.o./.a.")
        .exits(INVALID);
}

#[test]
fn a_word_appears_as_often_as_it_is_listed() {
    let sandbox = Sandbox::new();
    // The two cross at their t, their o or their m.
    let answer = sandbox
        .run("solve --interlock tom,Tom --count --json")
        .exits(YES)
        .json();
    assert_eq!(
        (&answer["count"], &answer["exact"]),
        (&json!(3), &json!(true))
    );

    sandbox
        .run("verify --interlock tom,tom tom")
        .exits(INVALID)
        .prints("less often than it is listed");
    sandbox
        .run("verify --interlock tom,tom,mot tom/o.o/mot")
        .exits(INVALID)
        .prints("more often than it is listed");
}

#[test]
fn tiles_cannot_be_given_too() {
    Sandbox::new()
        .run("solve --interlock ann,noa --tiles abc")
        .exits(BAD_INPUT)
        .complains("does not go with");
}

#[test]
fn a_word_that_crosses_no_other_is_a_no_at_once() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("solve --interlock anna,noah,liz --proof why --json");
    let answer = run.exits(NO).gives_reason("liz").json();

    assert_eq!(answer["evidence"], "argument");
    sandbox
        .run("certify why --interlock anna,noah,liz")
        .exits(VALID);
}

/// A sandbox whose `hand.json` asks to interlock a thousand words from all over the built-in list.
fn sandbox_with_a_thousand_words() -> Sandbox {
    let sandbox = Sandbox::new();
    let list = sandbox.run("words").exits(SUCCESS).stdout;
    let long_words = list.lines().filter(|word| word.len() > 4);
    let words: Vec<&str> = long_words.step_by(101).take(1000).collect();

    sandbox.write("hand.json", json!({"interlock": words}).to_string());
    sandbox
}

#[test]
fn a_thousand_words_interlock() {
    let sandbox = sandbox_with_a_thousand_words();
    let solved = sandbox.run("solve hand.json --json").exits(YES);

    sandbox
        .run_with_input("verify hand.json -", solved.stdout)
        .exits(VALID);
}

#[test]
fn a_thousand_words_are_too_many_for_a_pure_run_and_no_box_is_advised() {
    sandbox_with_a_thousand_words()
        .run("solve hand.json --pure")
        .exits(UNKNOWN)
        .prints("use fewer words")
        .does_not_print("box");
}
