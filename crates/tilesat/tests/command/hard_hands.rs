//! Dense boxes, proved bounds, and the argument that weighs letters.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::exit::{INVALID, NO, SUCCESS, VALID, YES};

const SQUARE: &str = "--tiles bitaceted --words bit,ace,ted,bat,ice,cab --box 3x3";

#[test]
fn a_word_square_is_filled_by_the_solver() {
    let run = Sandbox::new().run(&format!("solve {SQUARE} --pure --json"));
    assert_eq!(run.exits(YES).json()["grid"][2], json!(["t", "e", "d"]));
}

#[test]
fn a_word_square_is_exported_as_lines() {
    Sandbox::new()
        .run(&format!("encode {SQUARE}"))
        .exits(SUCCESS)
        .prints("bananagrams-lines");
}

#[test]
fn an_impossible_word_square_is_certified() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("solve {SQUARE} --forbid ice --proof why"))
        .exits(NO);
    sandbox.run("certify why").exits(VALID);
}

/// No square of familiar words exists, and the solver would need seconds to show that.
#[test]
fn the_solver_spends_little_on_better_words_for_a_word_square() {
    let hand = "--tiles aaaaadeeeeffiijklrrssttuv --box 5x5 --distinct-words";
    let run = Sandbox::new().run(&format!("solve {hand} --threads 1 --stats --json"));
    let seconds = &run.exits(YES).json()["stats"]["seconds"];

    // It takes a few milliseconds, so this leaves room for a busy machine.
    let in_solver = seconds["solve"].as_f64().unwrap_or(0.0);
    assert!(in_solver < 1.0, "{seconds}");
}

#[test]
fn a_box_of_one_row_or_column_needs_no_search() {
    let sandbox = Sandbox::new();

    let run = sandbox.run("solve --tiles aabceefhilnooprsttuwy --box 1x21 --pure --json");
    assert_eq!(run.exits(NO).json()["evidence"], "argument");

    sandbox
        .run("solve --tiles aaabdegilmnnr --allow bananagramled,ranalbanigmed --box 40x1 --pure")
        .exits(YES);
}

#[test]
fn weights_prove_the_fewest_words() {
    // By length two words would do, but no word has two of q, x and z.
    let hand = "--tiles qxzaaaa --words qaa,axa,aaz,aaaaa --minimize words";
    let run = Sandbox::new().run(&format!("solve {hand} --proof why --json"));
    let answer = run.exits(YES).json();

    assert_eq!(answer["value"], 3);
    assert_eq!(answer["optimal"], true);
    let reason = answer["reason"].as_str().unwrap();
    assert!(reason.ends_with("at least 3 words"), "{reason}");
}

#[test]
fn a_certificate_holds_with_its_weights_and_not_with_others() {
    let sandbox = Sandbox::new();
    let hand = "--tiles qxzaaaaaa --words qaa,axa,aaz,aaaaaa --minimize words --at-most 2";
    sandbox
        .run(&format!("solve {hand} --proof why"))
        .exits(NO)
        .prints("weighing");
    sandbox.run(&format!("certify why {hand}")).exits(VALID);

    sandbox.edit_json("why/manifest.json", |manifest| {
        manifest["weights"]["solution"] = json!({"letters": {"q": 1, "x": 1}, "joint": 0});
    });
    sandbox.run("certify why").exits(INVALID);
}

#[test]
fn an_answer_that_is_not_optimal_gives_the_proved_bound() {
    let tiles = "aaabcdeeeefghiiijklmnnooopqrrssttuuvwxyz";
    let command = format!("solve --tiles {tiles} --minimize area --timeout 2 --json");
    let answer = Sandbox::new().run(&command).exits(YES).json();

    assert_eq!(answer["optimal"], false);
    let area = answer["value"].as_u64().unwrap();
    let bound = answer["bound"].as_u64().unwrap();
    assert!((tiles.len() as u64..area).contains(&bound), "{answer}");
}
