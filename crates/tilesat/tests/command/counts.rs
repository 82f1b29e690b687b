//! `--count`, `--unique` and `--all`.

use crate::support::exit::{NO, YES};
use crate::support::{Run, Sandbox};

#[test]
fn solutions_are_counted() {
    for (flags, count) in [
        ("--words cat,act,tac --count", 3),
        ("--words cat --unique", 1),
        ("--words at --count", 0),
    ] {
        let run = Sandbox::new().run(&format!("solve --tiles cat --json {flags}"));
        let answer = run.json();
        assert_eq!(answer["count"], count, "{flags}");
        assert_eq!(answer["exact"], true, "{flags}");
    }
}

#[test]
fn unique_stops_at_the_second_solution() {
    let run = Sandbox::new().run("solve --tiles cat --json --words cat,act,tac --unique");
    let answer = run.json();
    assert_eq!(answer["count"], 2);
    assert_eq!(answer["exact"], false);
}

#[test]
fn all_lists_each_solution() {
    let run = Sandbox::new().run("solve --board '2 2' --target 4 --all");
    let answers = run.exits(YES).json_lines();

    let mut moves: Vec<&str> = answers
        .iter()
        .map(|answer| answer["moves"].as_str().unwrap())
        .collect();
    moves.sort_unstable();
    assert_eq!(moves, ["L", "R"]);
}

#[test]
fn all_says_no_if_there_is_no_solution() {
    let run = Sandbox::new().run("solve --board '2 4' --target 8 --all");
    assert_eq!(run.exits(NO).json()["verdict"], "no");
}

/// Asserts the exact count, with and without native search.
#[track_caller]
fn assert_count(hand: &str, count: u64) {
    for purity in ["", "--pure"] {
        let run = Sandbox::new().run(&format!("solve {hand} {purity} --count --json"));
        let answer = run.exits(YES).json();
        assert_eq!(answer["count"], count, "{purity}");
        assert_eq!(answer["exact"], true, "{purity}");
    }
}

#[test]
fn a_count_takes_in_the_empty_grid() {
    assert_count(
        "--tiles g --words go --box 1x1 --minimize dumped --at-most 1",
        2,
    );
    assert_count("--tiles go --words go --minimize dumped --at-most 2", 4);
}

#[test]
fn a_count_takes_in_each_reading_of_a_blank_once() {
    assert_count("--tiles '?' --fixed '?' --words go", 2);
}

/// Asserts that a hand has one grid, up to the symmetries that a count leaves out.
#[track_caller]
fn solve_unique(hand: &str) -> Run {
    let run = Sandbox::new().run(&format!("solve {hand} --unique"));
    run.exits(YES).prints("exactly 1")
}

#[test]
fn a_unique_grid_says_if_its_transpose_is_a_solution_too() {
    solve_unique("--shape xx/x. --tiles ofn --words of,on")
        .complains("its transpose")
        .complains("fills the shape too");
    solve_unique("--fixed o --tiles ofn --words of,on").complains("its transpose");
}

#[test]
fn a_unique_grid_says_if_a_shifted_copy_is_a_solution_too() {
    solve_unique("--box 1x3 --tiles of --words of --clause '-empty(0,1)'")
        .complains("a shifted copy");
}

#[test]
fn a_unique_grid_has_no_note_if_it_is_pinned_down_or_wholly_free() {
    solve_unique("--shape xx/x. --fixed .f --tiles ofn --words of,on").does_not_complain();
    solve_unique("--tiles ofn --words of,on").does_not_complain();
}
