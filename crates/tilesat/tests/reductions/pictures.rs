//! `render`: its formats, and the pictures in the manual.

use std::fs;

use crate::support::exit::{BAD_INPUT, INVALID, SUCCESS};
use crate::support::{Sandbox, read_fixture, repository};

const RENDER: &str = "render --board '2 2' --target 4";

#[test]
fn the_name_of_a_file_chooses_its_format() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{RENDER} L -o a.SVG")).exits(SUCCESS);
    sandbox.run(&format!("{RENDER} -o a.html")).exits(SUCCESS);
    sandbox
        .run(&format!("{RENDER} -o a.png"))
        .exits(BAD_INPUT)
        .complains("a.png: the name must end in .svg, .html or .ipuz");

    assert_eq!(sandbox.files(""), ["a.SVG", "a.html"]);
    assert!(sandbox.read("a.SVG").starts_with("<svg"));
    assert!(sandbox.read("a.html").starts_with("<!doctype html>"));
}

#[test]
fn a_flag_chooses_the_printed_format() {
    let sandbox = Sandbox::new();
    sandbox.run(RENDER).exits(SUCCESS).prints("<svg xmlns");
    sandbox
        .run(&format!("{RENDER} --format html"))
        .exits(SUCCESS)
        .prints("<!doctype html>");
    assert!(sandbox.files("").is_empty());
}

/// A sandbox whose `board.json` cannot be won.
fn sandbox_with_lost_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("board.json", r#"{"board": [[2, 2]], "target": 8}"#);
    sandbox
}

#[test]
fn only_a_valid_solution_is_drawn() {
    let sandbox = sandbox_with_lost_game();
    sandbox.write("old.svg", "kept");

    sandbox
        .run("render board.json L -o old.svg")
        .exits(INVALID)
        .complains("short of 8");
    assert_eq!(sandbox.read("old.svg"), "kept");
}

#[test]
fn a_no_is_drawn_with_its_reason_escaped() {
    let answer = r#"{"verdict": "no", "reason": "4 < 8"}"#;
    sandbox_with_lost_game()
        .run_with_input("render board.json -", answer)
        .exits(SUCCESS)
        .prints("The answer given is no: 4 &#60; 8.");
}

/// A sandbox with a reduced hand `hand.json`, its solution `grid.json`, and a reduced `board.json`.
fn sandbox_with_reductions() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("sets.json", read_fixture("reductions/six-yes.json"));
    sandbox.write("cover.txt", "a b c\nd e f");
    sandbox.write("formula.cnf", read_fixture("reductions/two-yes.cnf"));

    for command in [
        "reduce x3c sets.json -o hand.json",
        "reduce x3c sets.json --witness cover.txt -o grid.json",
        "reduce 3sat formula.cnf -o board.json",
    ] {
        sandbox.run(command).exits(SUCCESS);
    }
    sandbox
}

/// Run with `UPDATE_IMAGES=1` to draw them again.
#[test]
fn the_pictures_in_the_manual_are_current() {
    let sandbox = sandbox_with_reductions();
    let grid = "l..b....i/u..a....n/crossword/k..i....e/y..c....x";
    let crossword = format!("--tiles 'crosswordlu?ybaicinex' {grid}");
    let play = "--board '2 4 0 2/8 64 16 16/0 4 32 8/2 0 4 2' --target 128 DLDL";

    for (name, arguments) in [
        ("crossword.svg", crossword.as_str()),
        ("board.svg", play),
        ("x3c.svg", "hand.json grid.json"),
        ("3sat.svg", "board.json RDRDLUL"),
    ] {
        let drawn = sandbox.run(&format!("render {arguments}")).exits(SUCCESS);
        let path = repository().join("docs/images").join(name);
        if std::env::var_os("UPDATE_IMAGES").is_some() {
            fs::write(&path, &drawn.stdout).unwrap();
        }

        let is_current = fs::read_to_string(path).unwrap() == drawn.stdout;
        assert!(
            is_current,
            "{name} is stale: run this test with UPDATE_IMAGES=1"
        );
    }
}
