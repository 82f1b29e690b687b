//! Small inputs on which two rules meet, each with its right answer.

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::exit::{INVALID, NO, SUCCESS, VALID, YES};

/// With `owl/.../pig` on the table, every tile is placed, but in two pieces.
const OWL_AND_PIG: &str = "--tiles owlpig --words owl,pig,op,wi,lg --box 3x3";

#[test]
fn previous_tiles_that_fill_their_cells_are_moved_to_connect() {
    let run = Sandbox::new().run(&format!(
        "solve {OWL_AND_PIG} --previous owl/.../pig --json"
    ));
    let answer = run.exits(YES).json();

    assert_eq!(answer["value"], 3);
    assert_eq!(answer["optimal"], true);
}

#[test]
fn fixed_tiles_that_fill_their_cells_must_still_connect() {
    Sandbox::new()
        .run(&format!("solve {OWL_AND_PIG} --fixed owl/.../pig --pure"))
        .exits(NO);
}

#[test]
fn a_blank_on_the_table_cannot_stay_as_a_tile_that_no_blank_may_be() {
    // The tile `qu` spells part of a word, but is no symbol of the list.
    let hand = "solve --tiles ?[qu]ita --words quit,qua,it,at --pure --json";
    let sandbox = Sandbox::new();

    sandbox.run(&format!("{hand} --fixed (qu)it")).exits(NO);
    sandbox.run(&format!("{hand} --previous (qu)it")).exits(YES);
}

#[test]
fn a_certificate_is_not_taken_for_a_list_that_tells_two_splits_apart() {
    let hand = |words: Value| {
        json!({"tiles": ["no", "t", "n", "ot"], "words": words, "distinct_words": true}).to_string()
    };
    let sandbox = Sandbox::new();
    sandbox.write("text.json", hand(json!(["not", ["t", "n"]])));
    sandbox.write(
        "symbols.json",
        hand(json!([["no", "t"], ["n", "ot"], ["t", "n"]])),
    );

    sandbox.run("solve symbols.json").exits(YES);
    sandbox.run("solve text.json --proof why").exits(NO);

    sandbox.run("certify why --instance text.json").exits(VALID);
    sandbox
        .run("certify why --instance symbols.json")
        .exits(INVALID)
        .prints("distinct_words");
}

#[test]
fn a_certificate_is_not_taken_for_a_list_that_lets_a_blank_copy_a_tile() {
    // Only a word that is given as symbols lets the blank stand for a second "qu".
    let hand = |words: Value| json!({"tiles": ["qu", "a", "?"], "words": words}).to_string();
    let sandbox = Sandbox::new();
    sandbox.write("text.json", hand(json!(["aqu"])));
    sandbox.write("symbols.json", hand(json!([["a", "qu"]])));

    sandbox.run("solve symbols.json --shape xx/x.").exits(YES);
    sandbox
        .run("solve text.json --shape xx/x. --proof why")
        .exits(NO);

    sandbox
        .run("certify why --instance symbols.json --shape xx/x.")
        .exits(INVALID)
        .prints("a blank can stand for");
}

#[test]
fn a_certificate_is_not_taken_for_a_list_that_gives_a_blank_more_letters() {
    let sandbox = Sandbox::new();
    let run = |command: &str| sandbox.run(&format!("{command} --tiles '?' --fixed z"));

    run("solve --words go,zoo").exits(YES);
    run("solve --words go --proof why").exits(NO);

    run("certify why --words go").exits(VALID);
    run("certify why --words go,zoo")
        .exits(INVALID)
        .prints("a blank can stand for");
}

#[test]
fn an_open_blank_obeys_clauses_only_as_some_symbol() {
    let hand = "--tiles '?' --words oo --box 1x1";
    let run = |command: &str| Sandbox::new().run(&format!("{command} {hand}"));

    run("solve --clause '-tile(0,0,o)'").exits(NO);
    run("verify '?' --clause '-tile(0,0,o)'").exits(INVALID);
    run("verify '?' --clause '-tile(0,0,z)'").exits(VALID);
}

#[cfg(unix)]
#[test]
fn an_optimum_without_its_certificate_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("slow", crate::support::ENDLESS_PROOF_SCRIPT);

    // The previous grid is optimal, so the solver is right to refute every formula.
    let hand = "--previous of/n. --words of,on --minimize area";
    let command = format!("solve {hand} --pure --solver 'sh slow' --proof why --timeout 1 --json");
    let answer = sandbox.run(&command).exits(YES).json();

    assert_eq!(answer["optimal"], false);
    let reason = answer["reason"].as_str().unwrap();
    assert!(
        reason.starts_with("the optimum is known, but not certified"),
        "{answer}"
    );
}

#[test]
fn a_no_for_a_board_names_what_it_assumes() {
    for (question, assumption) in [
        ("--board '2 4/8 0' --target 64", "no tile spawns"),
        ("--board '2 4 2' --score 4", "no tile spawns"),
        (
            "--board '2 2 4 8' --target 16 --max-moves 2",
            "a move limit of 2 moves",
        ),
        (
            "--board '2 2' --target 4 --clause 'move(1,U)'",
            "the clause \"move(1,U)\"",
        ),
        (
            "--board '2 4' --target 64 --spawns 2@0,0",
            "only the listed tiles spawn",
        ),
    ] {
        Sandbox::new()
            .run(&format!("solve {question} --json"))
            .exits(NO)
            .gives_reason(assumption);
    }
}

#[test]
fn a_no_for_a_hand_names_what_it_assumes() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "go\n");

    for (question, assumption) in [
        ("--tiles qq", "the built-in word list"),
        (
            "--tiles qat --vocabulary familiar",
            "only the familiar words",
        ),
        ("--tiles no --dictionary mine.txt", "the word list mine.txt"),
        ("--tiles go --words go --forbid go", "forbid \"go\""),
        (
            "--tiles go --words go --min-word-length 3",
            "a minimum word length of 3",
        ),
        ("--tiles goo --words go --distinct-words", "distinct words"),
        ("--tiles goo --words go --box 1x4", "a 1x4 box"),
        (
            "--tiles goo --words go --minimize area --at-most 3",
            "an area of at most 3",
        ),
        ("--tiles go --words go --fixed og", "the fixed tiles stay"),
        (
            "--tiles go --words go,yak --clause 'word(yak)'",
            "the hand cannot spell yak",
        ),
        (
            "--tiles go --words go,og --forbid og --clause 'word(og)'",
            "do not allow og",
        ),
        (
            "--tiles go --words go --box 2x2 --clause 'tile(0,0,z)'",
            "no tile of the hand can read z",
        ),
        (
            "--tiles go --words go --require yak",
            "the hand cannot spell yak",
        ),
    ] {
        sandbox
            .run(&format!("solve {question} --json"))
            .exits(NO)
            .gives_reason(assumption);
    }
}

#[test]
fn a_decoded_no_names_what_it_assumes() {
    let sandbox = Sandbox::new();
    sandbox
        .run("encode --board '2 2 4 8' --target 16 --max-moves 2 -o board.cnf")
        .exits(SUCCESS);

    sandbox
        .run_with_input("decode board.cnf -", "s UNSATISFIABLE\n")
        .exits(NO)
        .prints("a move limit of 2 moves");
}
