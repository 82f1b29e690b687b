//! Dense boxes, bounds, weighing and words to interlock.

use serde_json::{Value, json};

use crate::support::Sandbox;

const SQUARE: &str = "--tiles bitaceted --words bit,ace,ted,bat,ice,cab --box 3x3";

#[test]
fn a_word_square_is_filled_by_the_solver_and_exported_as_lines() {
    let sandbox = Sandbox::new();
    let answer = sandbox
        .run(&format!("solve {SQUARE} --pure --json"))
        .exits(0)
        .json();
    assert_eq!(answer["grid"][2], json!(["t", "e", "d"]));
    sandbox
        .run(&format!("encode {SQUARE}"))
        .exits(0)
        .prints("bananagrams-lines");
    sandbox
        .run(&format!("solve {SQUARE} --forbid ice --proof why"))
        .exits(1);
    sandbox.run("certify why").exits(0);
}

#[test]
fn a_box_of_one_row_needs_no_search() {
    let sandbox = Sandbox::new();
    let answer = sandbox
        .run("solve --tiles aabceefhilnooprsttuwy --box 1x21 --pure --json")
        .exits(1)
        .json();
    assert_eq!(answer["evidence"], "argument");
    sandbox
        .run("solve --tiles aaabdegilmnnr --allow bananagramled,ranalbanigmed --box 40x1 --pure")
        .exits(0);
}

#[test]
fn weights_prove_the_fewest_words_and_other_weights_do_not() {
    let sandbox = Sandbox::new();
    // By length two words would do, but no word has two of q, x and z.
    let hand = "--tiles qxzaaaa --words qaa,axa,aaz,aaaaa --minimize words";
    let answer = sandbox
        .run(&format!("solve {hand} --proof why --json"))
        .exits(0)
        .json();
    assert_eq!(
        (&answer["value"], &answer["optimal"]),
        (&json!(3), &json!(true))
    );
    assert!(
        answer["reason"]
            .as_str()
            .unwrap()
            .ends_with("at least 3 words")
    );
    let hand = "--tiles qxzaaaaaa --words qaa,axa,aaz,aaaaaa --minimize words --at-most 2";
    sandbox
        .run(&format!("solve {hand} --proof why"))
        .exits(1)
        .prints("weighing");
    sandbox.run(&format!("certify why {hand}")).exits(0);
    let mut manifest: Value = serde_json::from_str(&sandbox.read("why/manifest.json")).unwrap();
    manifest["weights"]["solution"] = json!({"letters": {"q": 1, "x": 1}, "joint": 0});
    sandbox
        .write("why/manifest.json", manifest.to_string())
        .run("certify why")
        .exits(1);
}

#[test]
fn an_answer_that_is_not_optimal_gives_the_proved_bound() {
    let tiles = "aaabcdeeeefghiiijklmnnooopqrrssttuuvwxyz";
    let answer = Sandbox::new()
        .run(&format!(
            "solve --tiles {tiles} --minimize area --timeout 2 --json"
        ))
        .exits(0)
        .json();
    assert_eq!(answer["optimal"], false);
    assert!((40..answer["value"].as_u64().unwrap()).contains(&answer["bound"].as_u64().unwrap()));
}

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
            .exits(0);
        assert_eq!(
            solved.json()["tiles"]
                .as_object()
                .unwrap()
                .values()
                .filter_map(Value::as_u64)
                .sum::<u64>(),
            12
        );
        sandbox
            .run_with_input(&format!("verify --interlock {names} -"), solved.stdout)
            .exits(0);
    }
    sandbox
        .run("solve --interlock ann,noa --pure")
        .exits(0)
        .prints("tiles to buy: ");
    sandbox
        .run("verify --interlock ann,noa,an ann/.o./.a.")
        .exits(1);
    sandbox
        .run("solve --interlock ann,noa,ann")
        .exits(2)
        .complains("listed twice");
    sandbox
        .run("solve --interlock ann,noa --tiles abc")
        .exits(2)
        .complains("does not go with");
}

#[test]
fn a_word_that_crosses_no_other_is_a_no_at_once() {
    let sandbox = Sandbox::new();
    let answer = sandbox
        .run("solve --interlock anna,noah,liz --proof why --json")
        .exits(1)
        .json();
    assert!(answer["evidence"] == "argument" && answer["reason"].as_str().unwrap().contains("liz"));
    sandbox
        .run("certify why --interlock anna,noah,liz")
        .exits(0);
}
