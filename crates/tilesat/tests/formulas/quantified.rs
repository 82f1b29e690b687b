//! The game against an opponent as QDIMACS, and what QBF solvers say of it.

use std::collections::BTreeSet;

use itertools::iproduct;
use libtest_mimic::Trial;

use crate::harness::trials;
use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, NO, SOLVER_FAILED, SUCCESS, UNKNOWN, YES};

/// Only right wins: it puts the 8s in one column, where no spawn can part them.
const ONE_GOOD_MOVE: &str = "--board '8 0 0/2 4 8' --target 16 --max-moves 2 --spawns worst";

pub fn all() -> Vec<Trial> {
    trials![
        depqbf_agrees_with_search needs ["depqbf"],
        the_first_move_is_the_solvers needs ["depqbf"],
        a_verdict_is_read_in_each_form,
        what_search_refutes_is_the_solvers_fault,
        edited_quantifiers_give_no_verdict,
        each_wrong_request_says_what_to_do,
    ]
}

fn encoded(game: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("encode {game} -o game.qdimacs"))
        .exits(SUCCESS)
        .does_not_complain();
    sandbox
}

fn depqbf_agrees_with_search() {
    let boards = [
        "'4 2/2 0'",
        "'8 0 4/2 # 2'",
        "'4 4 8/0 2 8/0 0 2'",
        "'0 0/0 0' --opening-spawns 2",
        "'16'",
    ];
    let goals = [
        "--target 8",
        "--target 16",
        "--score 12",
        "--merging-moves 2",
    ];
    let mut verdicts = BTreeSet::new();

    for (board, goal, moves) in iproduct!(boards, goals, [0, 2, 3]) {
        let game = format!("--board {board} {goal} --max-moves {moves} --spawns worst");
        let sandbox = encoded(&game);
        let verdict = sandbox.run(&format!("solve {game}")).code;

        let output = sandbox.tool("depqbf --qdo game.qdimacs");
        assert_eq!(
            output.code,
            if verdict == YES { 10 } else { 20 },
            "{game}: {output:?}"
        );
        sandbox
            .run_with_input("decode game.qdimacs -", output.stdout)
            .exits(verdict);
        verdicts.insert(verdict);
    }
    assert_eq!(verdicts, BTreeSet::from([YES, NO]));
}

fn the_first_move_is_the_solvers() {
    let answer = encoded(ONE_GOOD_MOVE)
        .shell("depqbf --qdo game.qdimacs | \"$0\" decode game.qdimacs - --json")
        .exits(YES)
        .gives_reason("the verdict and the move are the QBF solver's")
        .json();
    assert_eq!(answer["move"], "R");
    assert_eq!(answer["lookahead"], true);
}

fn a_verdict_is_read_in_each_form() {
    let sandbox = encoded(ONE_GOOD_MOVE);
    for (output, code) in [
        ("c a solver\ns cnf 1 40 100\n", YES),
        ("SAT\r\n", YES),
        ("s cnf 0 40 100\n", NO),
        ("UNSAT\n", NO),
        ("s cnf -1 40 100\n", UNKNOWN),
        ("SAT\nUNSAT\n", SOLVER_FAILED),
        ("", SOLVER_FAILED),
    ] {
        sandbox
            .run_with_input("decode game.qdimacs -", output)
            .exits(code);
    }
}

fn what_search_refutes_is_the_solvers_fault() {
    encoded("--board '8 0/2 8' --target 32 --max-moves 2 --spawns worst")
        .run_with_input("decode game.qdimacs -", "s cnf 1 9 9\n")
        .exits(SOLVER_FAILED)
        .complains("it calls the formula true");

    // The first move is the two lowest variables of the map, of which only one pair wins.
    let sandbox = encoded(ONE_GOOD_MOVE);
    let text = sandbox.read("game.qdimacs");
    let outermost = text
        .lines()
        .find_map(|line| line.strip_prefix("e "))
        .unwrap();
    let variables: Vec<&str> = outermost.split(' ').take(2).collect();

    let mut codes = Vec::new();
    for (first, second) in iproduct!(["", "-"], ["", "-"]) {
        let output = format!(
            "s cnf 1 9 9\nV {first}{} 0\nV {second}{} 0\n",
            variables[0], variables[1]
        );
        codes.push(sandbox.run_with_input("decode game.qdimacs -", output).code);
    }
    codes.sort_unstable();
    assert_eq!(codes, [YES, SOLVER_FAILED, SOLVER_FAILED, SOLVER_FAILED]);
}

fn edited_quantifiers_give_no_verdict() {
    let sandbox = encoded(ONE_GOOD_MOVE);
    sandbox.edit("game.qdimacs", |text| text.replacen("\ne ", "\na ", 1));

    for output in ["s cnf 0 9 9", "s cnf 1 9 9"] {
        sandbox
            .run_with_input("decode game.qdimacs -", output)
            .exits(UNKNOWN)
            .prints("edited");
    }
}

fn each_wrong_request_says_what_to_do() {
    let sandbox = Sandbox::new();
    for (flags, advice) in [
        ("--max-moves 2 --spawns worst", "--format qdimacs"),
        (
            "--max-moves 2 --spawns random --format qdimacs",
            "no formula gives the chance",
        ),
        ("--max-moves 2 --format qdimacs", "give --spawns worst"),
        ("--spawns worst --format qdimacs", "max_moves"),
        (
            "--max-moves 2 --spawns worst --format qdimacs --faithful",
            "no names",
        ),
    ] {
        sandbox
            .run(&format!("encode --board '2 2' --target 8 {flags}"))
            .exits(BAD_INPUT)
            .complains(advice);
    }
}
