use std::fs;

use crate::support::{Sandbox, fixture, repository};

#[test]
fn the_name_or_the_flag_chooses_the_format() {
    let sandbox = Sandbox::new();
    let board = "render --board '2 2' --target 4";
    sandbox.run(&format!("{board} L -o a.SVG")).exits(0);
    sandbox.run(&format!("{board} -o a.html")).exits(0);
    assert!(
        sandbox.read("a.SVG").starts_with("<svg")
            && sandbox.read("a.html").starts_with("<!doctype html>")
    );
    sandbox.run(board).exits(0).prints("<svg xmlns");
    sandbox
        .run(&format!("{board} --format html"))
        .exits(0)
        .prints("<!doctype html>");
    sandbox
        .run(&format!("{board} -o a.png"))
        .exits(2)
        .complains("a.png: the name must end in .svg or .html");
    assert_eq!(sandbox.files(""), ["a.SVG", "a.html"]);
}

#[test]
fn only_a_valid_solution_is_drawn() {
    let sandbox = Sandbox::new();
    sandbox
        .write("board.json", r#"{"board": [[2, 2]], "target": 8}"#)
        .write("old.svg", "kept");
    sandbox
        .run("render board.json L -o old.svg")
        .exits(1)
        .complains("short of 8");
    assert_eq!(sandbox.read("old.svg"), "kept");
    let no = r#"{"verdict": "no", "reason": "4 < 8"}"#;
    sandbox
        .run_with_input("render board.json -", no)
        .exits(0)
        .prints("The answer given is no: 4 &#60; 8.");
}

/// Run with `UPDATE_IMAGES=1` to draw them again.
#[test]
fn the_pictures_in_the_manual_are_current() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!(
            "reduce x3c '{}' -o hand.json",
            fixture("reductions/six-yes.json")
        ))
        .exits(0);
    let embed = format!(
        "reduce x3c '{}' --witness - -o grid.json",
        fixture("reductions/six-yes.json")
    );
    sandbox.run_with_input(&embed, "a b c\nd e f").exits(0);
    sandbox
        .run(&format!(
            "reduce 3sat '{}' -o board.json",
            fixture("reductions/two-yes.cnf")
        ))
        .exits(0);
    for (name, arguments) in [
        (
            "crossword.svg",
            "--tiles 'crosswordlu?ybaicinex' 'l..b....i/u..a....n/crossword/k..i....e/y..c....x'",
        ),
        (
            "board.svg",
            "--board '2 4 0 2/8 64 16 16/0 4 32 8/2 0 4 2' --target 128 DLDL",
        ),
        ("x3c.svg", "hand.json grid.json"),
        ("3sat.svg", "board.json RDRDLUL"),
    ] {
        let (drawn, path) = (
            sandbox.run(&format!("render {arguments}")).exits(0).stdout,
            repository().join("docs/images").join(name),
        );
        if std::env::var_os("UPDATE_IMAGES").is_some() {
            fs::write(&path, &drawn).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap() == drawn,
            "{name} is stale: run this test with UPDATE_IMAGES=1"
        );
    }
}
