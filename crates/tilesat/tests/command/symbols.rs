//! Capitals, accents and ligatures, with blanks and tiles on the table.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

fn solve(instance: Value, flags: &str) -> Run {
    Sandbox::new().run_with_input(&format!("solve - --json {flags}"), instance.to_string())
}

#[test]
fn a_blank_may_copy_a_capital_tile() {
    let instance = json!({"tiles": ["N", "U", "?"], "fixed": "NUN"});
    let answer = solve(instance.clone(), "").exits(0);
    assert_eq!(answer.json()["grid"], json!([["N", "U", "N"]]));
    Sandbox::new()
        .write("i", instance.to_string())
        .write("a", answer.stdout)
        .run("verify i a")
        .exits(0);
}

#[test]
fn case_does_not_multiply_grids() {
    for tiles in [json!(["O", "?"]), json!(["O", "o"]), json!("o?")] {
        let instance = json!({"tiles": tiles, "words": ["oo"], "case_sensitive": false});
        assert_eq!(solve(instance, "--count").exits(0).json()["count"], 1);
    }
}

#[test]
fn answers_show_tiles_as_they_were_written() {
    let instance = json!({"tiles": ["Q", "É", "t", "e"], "words": ["ete"], "case_sensitive": false, "box": [1, 3]});
    let answer = solve(instance, "--ignore-accents --minimize dumped")
        .exits(0)
        .json();
    assert_eq!(
        (&answer["grid"], &answer["dumped"]),
        (&json!([["É", "t", "e"]]), &json!(["Q"]))
    );
}

#[test]
fn symbols_that_differ_only_in_case_stay_apart() {
    solve(json!({"tiles": ["a", "a"], "words": [["a", "A"]]}), "").exits(1);
    solve(json!({"tiles": "aA", "words": [["a", "A"]]}), "").exits(0);
}

#[test]
fn each_language_folds_in_its_own_way() {
    for (arguments, row) in [
        ("--tiles SIR --words sır,sir", "sır"),
        ("--tiles SİR --words sır,sir", "sir"),
        ("--tiles SIR --words sır,sir --dotless-i=false", "sir"),
        ("--tiles ΠΩΣ --words πως", "πωσ"),
        ("--tiles ĳs --words ijs", "ĳs"),
        ("--tiles GRUSS --words gruß", "gruss"),
        ("--tiles fin --words ﬁn", "fin"),
        ("--tiles ימ --words ים --ignore-accents", "ימ"),
    ] {
        let answer = Sandbox::new()
            .run(&format!("solve {arguments} --box 1x9 --json"))
            .exits(0)
            .json();
        let cells = answer["grid"][0]
            .as_array()
            .unwrap()
            .iter()
            .map(|cell| cell.as_str().unwrap());
        assert_eq!(cells.collect::<String>(), row, "{arguments}");
    }
}

#[test]
fn a_previous_grid_is_not_lost_in_silence() {
    let sandbox = Sandbox::new();
    sandbox
        .write("empty.txt", "\n")
        .run("solve --tiles at --previous empty.txt")
        .exits(2)
        .complains("it is empty");
    sandbox.run("solve --tiles at --previous '[]'").exits(0);
    sandbox
        .run("solve --tiles s --previous at")
        .exits(0)
        .complains("leave the table: a t");
    assert_eq!(
        sandbox
            .run("solve --tiles sat --previous at")
            .exits(0)
            .stderr,
        ""
    );
}

#[test]
fn a_combining_sign_gets_no_cell_of_its_own() {
    let sandbox = Sandbox::new();
    let row = |arguments: &str| {
        let run = sandbox.run(&format!("solve {arguments} --box 1x9 --json"));
        run.exits(0).json()["grid"][0].clone()
    };
    assert_eq!(row("--interlock ဆရာ"), json!(["ဆ", "ရာ"]));
    assert_eq!(row("--tiles ရာဆ --words ဆရာ"), json!(["ဆ", "ရာ"]));
    assert_eq!(row("--tiles 'ဆ?' --words ဆရာ"), json!(["ဆ", "ရာ"]));

    // These share only a vowel sign.
    sandbox.run("solve --interlock ဆရာ,မိသား").exits(1);
    sandbox
        .run("solve --interlock ငါး,ဓား")
        .exits(1)
        .complains("is one letter");
    sandbox.run("solve --interlock ငါး").exits(1);
    sandbox
        .run("solve --interlock \u{102c}ဆရာ")
        .exits(2)
        .complains("no letter before it");
}
