//! `render` for teaching: worksheets, and plays that lose.

use crate::support::exit::{BAD_INPUT, INVALID, SUCCESS};
use crate::support::{Sandbox, fixture};

#[test]
fn a_worksheet_has_the_task_and_the_solution() {
    Sandbox::new()
        .run("render --board '2 2 4' --target 8 LL --worksheet")
        .exits(SUCCESS)
        .prints("Make 8 in 2 moves")
        .prints("the solution");
}

#[test]
fn a_worksheet_must_be_html() {
    Sandbox::new()
        .run("render --shape xxx --worksheet -o sheet.svg")
        .exits(BAD_INPUT)
        .complains(".html");
}

#[test]
fn a_losing_play_of_a_reduction_shows_the_clause_that_fails() {
    let sandbox = Sandbox::new();
    let formula = fixture("reductions/two-yes.cnf");
    sandbox
        .run(&format!("reduce 3sat '{formula}' -o board.json"))
        .exits(SUCCESS);

    sandbox
        .run("render board.json RDLD --format html")
        .exits(SUCCESS)
        .prints("the clause C2 (x2) fails");
}

#[test]
fn a_losing_play_of_any_other_board_is_refused() {
    Sandbox::new()
        .run("render --board '2 2 4' --target 8 L")
        .exits(INVALID);
}
