//! The user's own clauses, from flag to certificate.

use libtest_mimic::Trial;
use serde_json::json;

use crate::harness::trials;
use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, INVALID, NO, SUCCESS, VALID, YES};

const BOARD: &str = "--board '2 2 4/0 0 8' --target 16";
const HAND: &str = "--tiles catot --words cat,act,tot,to,at,zebra";
const NEVER_LEFT: &str =
    "--clause '-move(1,L)' --clause '-move(2,L)' --clause '-move(3,L)' --clause '-move(4,L)'";

pub fn all() -> Vec<Trial> {
    trials![
        every_listed_solution_obeys_the_clauses,
        verify_names_the_clause_that_is_false,
        a_move_after_the_goal_counts_only_with_play_on,
        a_named_cell_places_the_grid_in_its_box,
        a_wrong_name_for_a_board_suggests_the_right_one,
        a_wrong_name_for_a_hand_suggests_the_right_one,
        an_empty_file_of_clauses_is_refused,
        clauses_read_as_people_write_them,
        a_certificate_for_a_hand_is_about_its_clauses,
        a_certificate_for_a_board_is_about_its_clauses,
        a_large_hand_obeys_clauses_about_words,
    ]
}

fn every_listed_solution_obeys_the_clauses() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&format!("solve {BOARD} {NEVER_LEFT} --all"));
    let wins = run.exits(YES).json_lines();
    for win in &wins {
        assert!(!win["moves"].as_str().unwrap().contains('L'), "{win}");
    }

    let all_wins = sandbox.run(&format!("solve {BOARD} --all")).json_lines();
    assert!(wins.len() < all_wins.len());
}

fn verify_names_the_clause_that_is_false() {
    Sandbox::new()
        .run(&format!("verify {BOARD} {NEVER_LEFT} LLU"))
        .exits(INVALID)
        .prints("clause 1 is false: -move(1,L)");
}

fn a_move_after_the_goal_counts_only_with_play_on() {
    // The third move reaches the goal.
    let verify = format!("verify {BOARD} --clause 'move(4,D)' RRUD");
    let sandbox = Sandbox::new();

    sandbox.run(&verify).exits(INVALID);
    sandbox.run(&format!("{verify} --play-on")).exits(VALID);
}

fn a_named_cell_places_the_grid_in_its_box() {
    let sandbox = Sandbox::new();
    let hand = "--tiles cat --words cat --box 4x4 --clause 'tile(3,1,c)'";
    let as_json = sandbox.run(&format!("solve {hand} --json")).exits(YES);
    let as_text = sandbox.run(&format!("solve {hand}"));

    let answer = as_json.json();
    assert_eq!(answer["grid"], json!([["c", "a", "t"]]));
    assert_eq!(answer["origin"], json!([3, 1]));

    for solved in [as_json, as_text] {
        sandbox
            .run_with_input(&format!("verify {hand} -"), solved.stdout)
            .exits(VALID);
    }
    sandbox.run(&format!("verify {hand} cat")).exits(INVALID);
}

#[track_caller]
fn assert_advice(puzzle: &str, name: &str, advice: &str) {
    Sandbox::new()
        .run(&format!("solve {puzzle} --clause '{name}'"))
        .exits(BAD_INPUT)
        .complains("--clause")
        .complains(advice);
}

fn a_wrong_name_for_a_board_suggests_the_right_one() {
    for (name, advice) in [
        ("mvoe(1,L)", "did you mean move(1,L)?"),
        ("move(1,left)", "did you mean move(1,L)?"),
        ("move(0,U)", "did you mean move(1,U)?"),
        ("move(1,U", "did you mean move(1,U)?"),
        ("move(1,X)", "U, D, L or R"),
        ("move(1)", "expected move(t,D)"),
        ("move(99999999999,L)", "not a number of moves"),
        ("cell(1,2,0,4)", "rows 0 to 1"),
        ("cell(1,0,0,5)", "did you mean cell(1,0,0,4)?"),
        (
            "word(cat)",
            "the names are move(t,D), cell(t,row,col,value)",
        ),
        ("", "empty"),
    ] {
        assert_advice(BOARD, name, advice);
    }
}

fn a_wrong_name_for_a_hand_suggests_the_right_one() {
    assert_advice(HAND, "word(catt)", "did you mean word(cat)?");
    assert_advice(HAND, "tile(0,0,c)", "give box or fixed");

    let boxed = format!("{HAND} --box 3x3");
    assert_advice(&boxed, "empty(-1,0)", "rows 0 to 2");
    assert_advice(&boxed, "tile(0,0,cc)", "did you mean c?");
}

fn an_empty_file_of_clauses_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "");

    sandbox
        .run("solve --board '2 2' --target 4 --clauses empty.txt")
        .exits(BAD_INPUT)
        .complains("it is empty");
}

fn clauses_read_as_people_write_them() {
    let sandbox = Sandbox::new();
    let typed = "\u{feff}# first\r\n−move(1, l)\r\n\r\nMove( 2 ,U ), move(2,D)\r\n";
    sandbox.write("rules.txt", typed);
    sandbox.write("rules.json", r#"[["-move(1,L)"], "move(2,U) move(2,D)"]"#);

    for file in ["rules.txt", "rules.json"] {
        sandbox
            .run(&format!("encode {BOARD} --max-moves 4 --clauses {file}"))
            .exits(SUCCESS)
            .prints(r#""clauses":[["-move(1,L)"],["move(2,U)","move(2,D)"]]"#);
    }
}

/// Asserts that the certificate is valid with these further flags, and only with them.
#[track_caller]
fn assert_certified_only_with(puzzle: &str, flags: &str, verdict: i32) {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("solve {puzzle} {flags} --proof why"))
        .exits(verdict);

    sandbox
        .run(&format!("certify why {puzzle} {flags}"))
        .exits(VALID);
    sandbox
        .run(&format!("certify why {puzzle}"))
        .exits(INVALID)
        .prints("another question");
    sandbox.run("solve why/instance.json").exits(verdict);
}

fn a_certificate_for_a_hand_is_about_its_clauses() {
    let two_anagrams = "--clause 'word(zebra) word(act)' --clause 'word(cat)'";
    assert_certified_only_with(HAND, two_anagrams, NO);
    assert_certified_only_with(HAND, "--minimize area --clause '-word(to)'", YES);
}

fn a_certificate_for_a_board_is_about_its_clauses() {
    assert_certified_only_with(BOARD, "--clause 'move(1,D)'", YES);
    assert_certified_only_with(BOARD, "--clause 'move(1,U)' --clause 'move(2,U)'", NO);

    let maximize = |measure: &str| format!("--board '2 2/0 0' --maximize {measure}");
    assert_certified_only_with(&maximize("score"), "--clause 'move(3,U)'", YES);
    assert_certified_only_with(&maximize("tile"), "--clause 'move(1,U)'", NO);
}

fn a_large_hand_obeys_clauses_about_words() {
    let hand = "--tiles aabceefhilnooprsttuwyadeginors";
    let rules = "--clause 'word(fauna) word(pretty)' --clause '-word(fauna)' --clause '-word(to)'";

    Sandbox::new()
        .run(&format!("solve {hand} {rules} --stats"))
        .exits(YES)
        .prints("pretty")
        .prints("stage shapes");
}
