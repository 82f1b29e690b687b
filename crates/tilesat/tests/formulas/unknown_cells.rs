//! Boards with unknown cells and final boards, from flag to certificate.

use libtest_mimic::Trial;
use serde_json::json;

use crate::harness::trials;
use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, INVALID, NO, SUCCESS, VALID, YES};

/// The 4 came from a 4 that slid, or from two 2s.
const BEFORE: &str = "--board '? ? ?' --final-board '4 0 0' --max-moves 1 --clause 'move(1,*)'";

pub fn all() -> Vec<Trial> {
    trials![
        solutions_differ_if_their_starts_do,
        an_answer_verifies_as_json_and_as_text,
        a_start_must_agree_with_the_board,
        a_board_that_nothing_leads_to_gets_a_certificate,
        a_certificate_is_about_its_largest_tile,
        what_unknown_cells_need_is_named,
        a_picture_shows_the_question_or_the_start,
    ]
}

fn solutions_differ_if_their_starts_do() {
    let sandbox = Sandbox::new();
    let wins = sandbox
        .run(&format!("solve {BEFORE} --all"))
        .exits(YES)
        .json_lines();

    let mut starts: Vec<String> = wins.iter().map(|win| win["start"].to_string()).collect();
    starts.sort();
    assert_eq!(
        starts,
        [
            "[[0,0,4]]",
            "[[0,2,2]]",
            "[[0,4,0]]",
            "[[2,0,2]]",
            "[[2,2,0]]"
        ]
    );

    let counted = sandbox
        .run(&format!("solve {BEFORE} --count --proof count --json"))
        .json();
    assert_eq!(
        (&counted["count"], &counted["exact"]),
        (&json!(5), &json!(true))
    );
    sandbox.run("certify count").exits(VALID);
}

fn an_answer_verifies_as_json_and_as_text() {
    let sandbox = Sandbox::new();
    let game = "--board '? # ?/2 ? 0' --target 16 --max-moves 3 --spawns '2@0,0 4@1,1' --clause 'move(2,*)'";

    for form in ["", "--json"] {
        let answer = sandbox
            .run(&format!("solve {game} {form}"))
            .exits(YES)
            .stdout;
        sandbox
            .run_with_input(&format!("verify {game} -"), answer)
            .exits(VALID);
    }
    sandbox
        .run_with_input(&format!("verify {BEFORE} -"), "start: 2 0 2\nmoves: L\n")
        .exits(VALID);
}

fn a_start_must_agree_with_the_board() {
    let sandbox = Sandbox::new();
    for (answer, fault) in [
        (json!({"moves": "L"}), "needs a start"),
        (
            json!({"start": [[4, 4]], "moves": "L"}),
            "differs from the board at row 1, column 1",
        ),
        (
            json!({"start": [[2, 4]], "moves": ""}),
            "above the largest_tile of 2",
        ),
        (
            json!({"start": [[2, "?"]], "moves": "L"}),
            "leaves a cell unknown",
        ),
        (
            json!({"start": [[2, "#"]], "moves": "L"}),
            "differs from the board",
        ),
        (
            json!({"start": [[2], [2]], "moves": "U"}),
            "is 2x1, but the board is 1x2",
        ),
    ] {
        let verify = "verify --board '2 ?' --target 4 --max-moves 1 -";
        sandbox
            .run_with_input(verify, answer.to_string())
            .exits(INVALID)
            .prints(fault);
    }

    sandbox
        .run("verify --board '2 2' --final-board '0 4' L")
        .exits(INVALID)
        .prints("row 1, column 1 holds 4, but the final board has 0");
}

fn a_board_that_nothing_leads_to_gets_a_certificate() {
    let sandbox = Sandbox::new();
    // Every move leaves the tiles against one edge.
    let game = "--board '? ?/? ?' --final-board '2 0/0 4' --max-moves 1 --clause 'move(1,*)'";

    sandbox
        .run(&format!("solve {game} --proof why"))
        .exits(NO)
        .prints("no ? is a tile above 4");
    sandbox.run("certify why").exits(VALID);
    sandbox
        .run(&format!("solve {game} --spawns best"))
        .exits(YES);
}

fn a_certificate_is_about_its_largest_tile() {
    let sandbox = Sandbox::new();
    let mut game = json!({"board": [[8, "?", 2]], "final_board": [[16, 2, 0]], "max_moves": 2, "largest_tile": 4});
    sandbox.write("small.json", game.to_string());
    game["largest_tile"] = json!(8);
    sandbox.write("large.json", game.to_string());

    sandbox.run("solve large.json").exits(YES);
    sandbox.run("solve small.json --proof why").exits(NO);
    sandbox
        .run("certify why --instance small.json")
        .exits(VALID);
    sandbox
        .run("certify why --instance large.json")
        .exits(INVALID);
}

fn what_unknown_cells_need_is_named() {
    let sandbox = Sandbox::new();
    for (flags, message) in [
        ("--board '? 2' --target 4", "needs max_moves"),
        ("--board '? 2' --score 4 --max-moves 1", "give largest_tile"),
        (
            "--board '??/??' --target 4 --max-moves 1",
            "a space between unknown cells",
        ),
        (
            "--board '? 0' --target 8 --max-moves 1 --spawns best --opening-spawns 1",
            "no opening_spawns",
        ),
        (
            "--board '2 2' --final-board '4 0 0'",
            "is 1x3, but the board is 1x2",
        ),
        (
            "--board '2 2' --final-board '4 #'",
            "row 1, column 2: only one of the two boards",
        ),
    ] {
        sandbox
            .run(&format!("solve {flags}"))
            .exits(BAD_INPUT)
            .complains(message);
    }
}

fn a_picture_shows_the_question_or_the_start() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "answer.json",
        json!({"start": [[2, 0, 2]], "moves": "L"}).to_string(),
    );

    sandbox
        .run(&format!("render {BEFORE} -o question.svg"))
        .exits(SUCCESS);
    assert_eq!(sandbox.read("question.svg").matches(">?</text>").count(), 3);

    sandbox
        .run(&format!("render {BEFORE} answer.json -o answer.svg"))
        .exits(SUCCESS);
    let picture = sandbox.read("answer.svg");
    assert!(!picture.contains(">?</text>"));
    assert_eq!(picture.matches(">2</text>").count(), 2);
}
