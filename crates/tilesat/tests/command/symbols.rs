//! Capitals, accents and ligatures, with blanks and tiles on the table.

use serde_json::{Value, json};

use crate::support::exit::{BAD_INPUT, NO, VALID, YES};
use crate::support::{Run, Sandbox};

fn solve(instance: &Value, flags: &str) -> Run {
    Sandbox::new().run_with_input(&format!("solve - --json {flags}"), instance.to_string())
}

/// The cells of a hand's solution in a box of one row.
#[track_caller]
fn solve_in_a_row(hand: &str) -> Vec<String> {
    let run = Sandbox::new().run(&format!("solve {hand} --box 1x9 --json"));
    let row = run.exits(YES).json()["grid"][0].take();
    serde_json::from_value(row).unwrap()
}

#[test]
fn a_blank_may_copy_a_capital_tile() {
    let instance = json!({"tiles": ["N", "U", "?"], "fixed": "NUN"});
    let solved = solve(&instance, "").exits(YES);
    assert_eq!(solved.json()["grid"], json!([["N", "U", "N"]]));

    let sandbox = Sandbox::new();
    sandbox.write("instance", instance.to_string());
    sandbox.write("answer", solved.stdout);
    sandbox.run("verify instance answer").exits(VALID);
}

#[test]
fn case_does_not_multiply_grids() {
    for tiles in [json!(["O", "?"]), json!(["O", "o"]), json!("o?")] {
        let instance = json!({"tiles": tiles, "words": ["oo"], "case_sensitive": false});
        assert_eq!(solve(&instance, "--count").exits(YES).json()["count"], 1);
    }
}

#[test]
fn answers_show_tiles_as_they_were_written() {
    let instance = json!({
        "tiles": ["Q", "É", "t", "e"],
        "words": ["ete"],
        "case_sensitive": false,
        "box": [1, 3],
    });
    let run = solve(&instance, "--ignore-accents --minimize dumped");
    let answer = run.exits(YES).json();

    assert_eq!(answer["grid"], json!([["É", "t", "e"]]));
    assert_eq!(answer["dumped"], json!(["Q"]));
}

#[test]
fn symbols_that_differ_only_in_case_stay_apart() {
    solve(&json!({"tiles": ["a", "a"], "words": [["a", "A"]]}), "").exits(NO);
    solve(&json!({"tiles": "aA", "words": [["a", "A"]]}), "").exits(YES);
}

#[test]
fn each_language_folds_in_its_own_way() {
    for (hand, word) in [
        ("--tiles SIR --words sır,sir", "sır"),
        ("--tiles SİR --words sır,sir", "sir"),
        ("--tiles SIR --words sır,sir --dotless-i=false", "sir"),
        ("--tiles ΠΩΣ --words πως", "πωσ"),
        ("--tiles ĳs --words ijs", "ĳs"),
        ("--tiles GRUSS --words gruß", "gruss"),
        ("--tiles fin --words ﬁn", "fin"),
        ("--tiles ימ --words ים --ignore-accents", "ימ"),
    ] {
        assert_eq!(solve_in_a_row(hand).concat(), word, "{hand}");
    }
}

#[test]
fn a_combining_sign_gets_no_cell_of_its_own() {
    for hand in [
        "--interlock ဆရာ",
        "--tiles ရာဆ --words ဆရာ",
        "--tiles 'ဆ?' --words ဆရာ",
    ] {
        assert_eq!(solve_in_a_row(hand), ["ဆ", "ရာ"], "{hand}");
    }
}

#[test]
fn words_that_share_only_a_vowel_sign_do_not_cross() {
    Sandbox::new().run("solve --interlock ဆရာ,မိသား").exits(NO);
}

#[test]
fn a_letter_with_its_signs_is_too_short_for_a_word() {
    let sandbox = Sandbox::new();
    sandbox
        .run("solve --interlock ငါး,ဓား")
        .exits(NO)
        .complains("is one letter");
    sandbox.run("solve --interlock ငါး").exits(NO);
}

#[test]
fn a_word_cannot_start_with_a_combining_sign() {
    Sandbox::new()
        .run("solve --interlock \u{102c}ဆရာ")
        .exits(BAD_INPUT)
        .complains("no letter before it");
}
