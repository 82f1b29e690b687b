//! `--shape`: a grid that fills exactly the given cells.

use serde_json::{Value, json};

use crate::support::exit::{BAD_INPUT, INVALID, NO, SUCCESS, VALID, YES};
use crate::support::{Run, Sandbox};

const CAT_TO: &str = "--tiles cato --words cat,to";
const GO: &str = "--tiles go --words go";

#[test]
fn a_shape_is_filled_exactly() {
    for purity in ["", "--pure"] {
        let run = Sandbox::new().run(&format!("solve --shape xxx/..x {CAT_TO} --json {purity}"));
        let answer = run.exits(YES).json();
        assert_eq!(answer["grid"], json!([["c", "a", "t"], [null, null, "o"]]));
    }
}

#[test]
fn a_certificate_is_about_its_own_shape() {
    let sandbox = Sandbox::new();
    for purity in ["", "--pure"] {
        sandbox
            .run(&format!(
                "solve --shape xxx/x.. {CAT_TO} --proof why {purity}"
            ))
            .exits(NO);
    }

    sandbox
        .run(&format!("certify why --shape xxx/..x {CAT_TO}"))
        .exits(INVALID)
        .prints("shape");
}

#[test]
fn a_grid_of_another_shape_is_invalid() {
    Sandbox::new()
        .run(&format!("verify --shape xxx/..x {CAT_TO} c./a./to"))
        .exits(INVALID)
        .prints("outside the shape");
}

#[test]
fn a_shape_with_no_tiles_is_filled_with_familiar_words() {
    Sandbox::new()
        .run("solve --shape XXXXX/X.X.X/XXXXX")
        .exits(YES)
        .prints("13 tiles in 3x5")
        .does_not_print("unfamiliar");
}

/// The solver would need many times as long.
#[test]
fn the_fillings_of_a_large_cross_are_counted_by_its_slots() {
    let mut rows = [".....xx......"; 13];
    rows[5..7].fill("xxxxxxxxxxxxx");
    let shape = rows.join("/");

    let run = Sandbox::new().run(&format!(
        "solve --shape {shape} --count --threads 1 --stats --json"
    ));
    let answer = run.exits(YES).json();
    assert_eq!(answer["count"], 2);
    assert_eq!(answer["exact"], true);
    assert_eq!(answer["stats"]["stage"], "slots");
    assert_eq!(answer["stats"]["seconds"].get("solve"), None, "{answer}");
}

#[test]
fn a_shape_needs_a_cell_for_each_tile() {
    Sandbox::new()
        .run("solve --shape xx --tiles cat")
        .exits(BAD_INPUT)
        .complains("2 cells");
}

#[test]
fn a_strange_mark_is_named_with_its_place() {
    Sandbox::new()
        .run("solve --shape xo")
        .exits(BAD_INPUT)
        .complains("column 2");
}

#[test]
fn a_shape_keeps_its_margin_for_clauses() {
    let solve = |flags: &str| Sandbox::new().run(&format!("solve {GO} {flags} --json"));

    let answer = solve("--shape ..xx --clause 'tile(0,2,g)'")
        .exits(YES)
        .json();
    assert_eq!(answer["origin"], json!([0, 2]));
    solve("--shape '../.x/.x' --clause 'tile(2,1,o)' --pure").exits(YES);
    solve("--shape 'xx./...' --clause 'empty(0,2)' --clause 'empty(1,0)'").exits(YES);
}

#[test]
fn no_tile_lies_in_the_margin() {
    let solve = |rule: &str| Sandbox::new().run(&format!("solve {GO} --shape ..xx {rule} --json"));

    solve("--clause 'tile(0,0,g) tile(0,1,g)'")
        .exits(NO)
        .prints("is not in the shape");
    solve("--fixed g")
        .exits(NO)
        .prints("lies outside the shape");
}

#[test]
fn a_clause_about_a_cell_beyond_the_margin_is_refused() {
    Sandbox::new()
        .run(&format!(
            "solve {GO} --shape ..xx --clause 'tile(0,4,g)' --json"
        ))
        .exits(BAD_INPUT)
        .complains("the shape has rows 0 to 0 and columns 0 to 3");
}

#[test]
fn the_names_in_a_formula_count_the_margin() {
    Sandbox::new()
        .run(&format!("encode {GO} --shape '.xx./....' --faithful"))
        .exits(SUCCESS)
        .prints(" tile(0,2,o)\n");
}

#[test]
fn a_certificate_keeps_the_margin() {
    let sandbox = Sandbox::new();
    let hand = format!("{GO} --clause 'tile(0,1,o)' --clause 'empty(1,3)'");
    sandbox
        .run(&format!("solve {hand} --shape '.xx./....' --proof why"))
        .exits(NO);

    sandbox
        .run(&format!("certify why {hand} --shape '.xx./....'"))
        .exits(VALID);
    sandbox
        .run(&format!("certify why {hand} --shape 'xx../....'"))
        .exits(INVALID)
        .prints("they differ in the shape");
}

#[test]
fn an_answer_needs_the_margin_only_if_a_rule_names_a_cell() {
    let verify = |rule: &str| Sandbox::new().run(&format!("verify {GO} --shape .xx {rule} go"));

    verify("").exits(VALID);
    verify("--clause 'tile(0,1,g)'").exits(INVALID);
}

#[test]
fn a_printed_answer_keeps_the_margin() {
    let sandbox = Sandbox::new();
    let hand = format!("{GO} --shape .xx --clause 'tile(0,1,g)'");
    for format in ["", "--json"] {
        let solved = sandbox.run(&format!("solve {hand} {format}")).exits(YES);
        sandbox
            .run_with_input(&format!("verify {hand} -"), solved.stdout)
            .exits(VALID);
    }
}

/// A sandbox whose `hand.json` asks for "go" in these cells.
fn sandbox_with_cells(cells: Value) -> Sandbox {
    let sandbox = Sandbox::new();
    let hand = json!({"tiles": "go", "words": ["go"], "shape": {"cells": cells}});
    sandbox.write("hand.json", hand.to_string());
    sandbox
}

#[test]
fn a_shape_left_of_its_frame_is_refused_only_where_other_cells_are_named() {
    let sandbox = sandbox_with_cells(json!([[0, -1, "x"], [0, 0, "x"]]));
    sandbox.run("solve hand.json").exits(YES);

    for command in ["solve", "encode"] {
        for rule in ["--fixed o", "--clause 'tile(0,0,o)'"] {
            sandbox
                .run(&format!("{command} hand.json {rule}"))
                .exits(BAD_INPUT)
                .complains("[0, -1] is above or left");
        }
    }
}

#[test]
fn a_shape_far_from_the_origin_is_solved_and_stored() {
    let sandbox = sandbox_with_cells(json!([[900_000, 800_000, "x"], [900_000, 800_001, "x"]]));

    let answer = sandbox.run("solve hand.json --json").exits(YES).json();
    assert_eq!(answer["origin"], json!([900_000, 800_000]));

    sandbox
        .run("solve hand.json --clause 'tile(900000,800000,o)' --proof why")
        .exits(NO);
    sandbox.run("certify why").exits(VALID);
}

/// Fills a drawn shape with "owl" and "lid".
fn solve_drawing(drawing: &str, flags: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("shape.txt", drawing);
    sandbox.run(&format!("solve --shape shape.txt --words owl,lid {flags}"))
}

/// Drawings of one shape, each with the mark of its cells. By default they are read otherwise.
const UNUSUAL_DRAWINGS: [(&str, char); 5] = [
    ("---\nXX-\nXX-\n", '-'),
    ("___\n##_\n##_\n", '_'),
    ("...\n  .\n  .\n", '.'),
    ("ooo\n..o\n..o\n", 'o'),
    ("1,1,1\n0,0,1\n0,0,1\n", '1'),
];

#[test]
fn shape_cell_says_which_mark_is_a_cell() {
    for (drawing, mark) in UNUSUAL_DRAWINGS {
        solve_drawing(drawing, &format!("--shape-cell={mark}"))
            .exits(YES)
            .prints("5 tiles in 3x3");
    }
}

#[test]
fn an_unusual_drawing_has_a_message_that_names_shape_cell() {
    for (drawing, mark) in UNUSUAL_DRAWINGS {
        solve_drawing(drawing, "").complains(&format!("--shape-cell '{mark}'"));
    }

    solve_drawing("...\nXX.\nXX.\n", "")
        .exits(NO)
        .complains("--shape-cell '.'")
        .prints("a shape of 4 cells");
    solve_drawing("---\nxx-\nxx-\n", "--tiles owlid")
        .exits(BAD_INPUT)
        .complains("--shape-cell '-'");
}

#[test]
fn a_drawing_that_is_usual_or_settled_has_no_note() {
    solve_drawing("xxx\n..x\n..x\n", "")
        .exits(YES)
        .does_not_complain();
    solve_drawing("---\nXX-\nXX-\n", "--shape-cell x")
        .exits(NO)
        .does_not_complain();
}

#[test]
fn shape_cell_needs_a_shape_of_two_marks() {
    solve_drawing("---\nXO-\nXX-\n", "--shape-cell=-")
        .exits(BAD_INPUT)
        .complains("a third mark");
    Sandbox::new()
        .run("solve --tiles go --shape-cell x")
        .exits(BAD_INPUT)
        .complains("give shape too");
}
