//! WCNF, and what MaxSAT solvers print.

use libtest_mimic::Trial;
use serde_json::Value;

use crate::harness::trials;
use crate::inputs::{UNSAT, sandbox_with_instances};
use crate::support::exit::{BAD_INPUT, SOLVER_FAILED, SUCCESS, UNKNOWN, YES};
use crate::support::{Run, Sandbox, read_fixture};

pub fn all() -> Vec<Trial> {
    trials![
        rc2_agrees_with_solve needs ["rc2.py"],
        an_optimum_is_claimed_on_the_solvers_word,
        the_last_model_counts,
        a_model_alone_is_no_optimum,
        an_edited_formula_gives_no_optimum_and_no_refutation,
        no_model_gives_unknown,
        a_false_output_is_named,
        a_clause_needs_a_weight,
    ]
}

fn number_of_moves(answer: &Value) -> Option<usize> {
    answer["moves"].as_str().map(str::len)
}

fn rc2_agrees_with_solve() {
    let sandbox = sandbox_with_instances();
    for question in [
        "hand-yes.json --minimize area",
        "board-yes.json",
        "board-no.json --maximize score",
        "board-no.json",
    ] {
        let solved = sandbox.run(&format!("solve {question} --json"));
        let best = solved.json();
        sandbox
            .run(&format!("encode {question} -o f.wcnf"))
            .exits(SUCCESS);

        for model_style in ["", "--vnew"] {
            let rc2 = sandbox.tool(&format!("rc2.py -vv {model_style} f.wcnf"));
            let decoded = sandbox.run_with_input("decode f.wcnf - --json", rc2.stdout);
            let found = decoded.exits(solved.code).json();

            assert_eq!(found["value"], best["value"], "{question}");
            assert_eq!(found["optimal"], best["optimal"], "{question}");
            assert_eq!(
                number_of_moves(&found),
                number_of_moves(&best),
                "{question}"
            );
        }
    }
}

/// What a solver printed for the stored formula: an optimum and its model.
fn stored_output() -> String {
    read_fixture("stored/dimacs-v1-maxsat.out")
}

/// Decodes an output for the stored formula, with some lines added to that.
fn decode_with_added_lines(added: &str, output: &str) -> Run {
    let formula = read_fixture("stored/dimacs-v1-maxsat.wcnf");
    let sandbox = Sandbox::new();
    sandbox.write("f.wcnf", formula + added);
    sandbox.run_with_input("decode f.wcnf -", output)
}

fn decode(output: &str) -> Run {
    decode_with_added_lines("", output)
}

fn an_optimum_is_claimed_on_the_solvers_word() {
    decode(&stored_output())
        .exits(YES)
        .prints("the fewest possible")
        .prints("on the MaxSAT solver's word");
}

fn the_last_model_counts() {
    let output = format!("o 9\nv 0\n{}", stored_output().replace('\n', "\r\n"));
    decode(&output).exits(YES).prints("the fewest possible");
}

fn a_model_alone_is_no_optimum() {
    for status in ["s SATISFIABLE", "s UNKNOWN", "c stopped"] {
        let output = stored_output().replace("s OPTIMUM FOUND", status);
        decode(&output).exits(YES).prints("not proved");
    }
}

fn an_edited_formula_gives_no_optimum_and_no_refutation() {
    decode_with_added_lines("5 1 0\n", &stored_output())
        .exits(YES)
        .prints("not proved");
    decode_with_added_lines("h 1 0\n", UNSAT).exits(UNKNOWN);
}

fn no_model_gives_unknown() {
    decode("s UNKNOWN\n").exits(UNKNOWN);
}

fn a_false_output_is_named() {
    let too_cheap = stored_output() + "o 0\n";
    for (output, message) in [
        (too_cheap.as_str(), "said to cost 0"),
        ("s OPTIMUM FOUND\no 2\n", "no model"),
        ("s OPTIMUM FOUND\nv 01\n", "the model is false"),
    ] {
        decode(output).exits(SOLVER_FAILED).complains(message);
    }
}

fn a_clause_needs_a_weight() {
    decode_with_added_lines("x 1 0\n", &stored_output())
        .exits(BAD_INPUT)
        .complains("expected h or a weight");
}
