//! `encode` and `decode`.

use libtest_mimic::Trial;
use tilesat_proof::export::FormulaFile;

use crate::harness::{trial_for_each_solver, trials};
use crate::inputs::{
    LARGE_HAND, PUZZLES, UNSAT, assert_no_clause_repeats_a_variable, sandbox_with_instances,
    solve_by_hand,
};
use crate::support::Sandbox;
use crate::support::exit::{
    BAD_INPUT, NO, SOLVER_FAILED, SUCCESS, UNKNOWN, UNSATISFIABLE, VALID, YES,
};

pub fn all() -> Vec<Trial> {
    let mut all = trials![
        encoding_is_repeatable,
        no_clause_names_a_variable_twice,
        decode_passes_on_the_solvers_verdict,
        a_file_of_an_unknown_version_decodes,
        refuting_a_narrowed_formula_shows_nothing,
        decode_needs_two_readable_inputs,
        a_broken_solver_output_is_named,
        a_broken_formula_is_named,
        a_false_map_gives_no_answer needs ["cadical"],
        headers_are_harmless,
        awkward_symbols_survive_the_header needs ["cadical"],
        questions_that_are_not_one_formula_are_refused,
    ];
    all.extend(trial_for_each_solver("dimacs::round_trip", round_trip));
    all
}

/// A sandbox with the shared instances, and the formula of a question as `f.cnf`.
fn sandbox_with_formula(question: &str) -> Sandbox {
    let sandbox = sandbox_with_instances();
    sandbox
        .run(&format!("encode {question} -o f.cnf"))
        .exits(SUCCESS);
    sandbox
}

fn round_trip(solver: &str) {
    for puzzle in PUZZLES {
        let sandbox = sandbox_with_formula(&format!("{puzzle}-yes.json"));
        solve_by_hand(&sandbox, solver);
        let decoded = sandbox.run("decode f.cnf f.out --json").exits(YES);
        sandbox
            .run_with_input(&format!("verify {puzzle}-yes.json -"), decoded.stdout)
            .exits(VALID);

        let sandbox = sandbox_with_formula(&format!("{puzzle}-no.json"));
        solve_by_hand(&sandbox, solver);
        let decoded = sandbox.run("decode f.cnf f.out --json").exits(NO);
        assert_eq!(decoded.json()["evidence"], "solver");
    }
}

fn encoding_is_repeatable() {
    for question in ["hand-yes.json", "board-yes.json", LARGE_HAND] {
        let sandbox = sandbox_with_formula(question);
        let again = sandbox.run(&format!("encode {question}")).exits(SUCCESS);

        // `assert_eq` would print both formulas.
        assert!(again.stdout == sandbox.read("f.cnf"), "{question}");
    }
}

fn no_clause_names_a_variable_twice() {
    let sandbox = sandbox_with_instances();
    for question in [
        "hand-yes.json",
        "hand-no.json",
        "board-yes.json",
        "--tiles 'ab?' --words ab,bb --fixed a",
    ] {
        let run = sandbox.run(&format!("encode {question}")).exits(SUCCESS);
        let file = FormulaFile::parse(run.stdout.as_bytes()).unwrap();
        assert_no_clause_repeats_a_variable(&file.formula);
    }
}

fn decode_passes_on_the_solvers_verdict() {
    let sandbox = sandbox_with_formula("board-no.json");

    sandbox
        .run_with_input("decode f.cnf - --sat-exit-codes", UNSAT)
        .exits(UNSATISFIABLE);
    sandbox
        .run_with_input("decode f.cnf -", "s UNKNOWN\n")
        .exits(UNKNOWN);
}

fn a_file_of_an_unknown_version_decodes() {
    let sandbox = sandbox_with_formula("board-no.json");
    sandbox.edit("f.cnf", |text| {
        text.replace("c encoding_version: ", "c encoding_version: 9")
    });
    sandbox.edit("f.cnf", |text| text.replace('\n', "\r\n"));

    sandbox
        .run_with_input("decode f.cnf -", "UNSAT\n")
        .exits(NO);
}

fn refuting_a_narrowed_formula_shows_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("encode {LARGE_HAND} -o f.cnf"))
        .exits(SUCCESS)
        .complains("narrowed");
    assert!(sandbox.read("f.cnf").contains("\nc complete: no\n"));

    let run = sandbox.run_with_input("decode f.cnf - --json", UNSAT);
    let answer = run.exits(UNKNOWN).prints("narrowed").json();
    assert!(answer["word_list"].is_string());
}

fn decode_needs_two_readable_inputs() {
    let sandbox = sandbox_with_formula("board-yes.json");

    sandbox
        .run("decode f.cnf absent.out")
        .exits(BAD_INPUT)
        .complains("absent.out");
    sandbox.run("decode - -").exits(BAD_INPUT);
}

fn a_broken_solver_output_is_named() {
    let sandbox = sandbox_with_formula("board-yes.json");
    for (output, message) in [
        ("", "f.out: it holds no verdict"),
        ("s SATISFIABLE\nv 1 2", "f.out:2: the model is cut short"),
        ("s SATISFIABLE\nv 0\n", "f.out: the model is false"),
        (
            "c\ns SATISFIABLE\nv 99999999 0\n",
            "f.out:3: the model has the literal",
        ),
    ] {
        sandbox.write("f.out", output);
        sandbox
            .run("decode f.cnf f.out")
            .exits(SOLVER_FAILED)
            .complains(message);
    }
}

fn a_broken_formula_is_named() {
    let sandbox = sandbox_with_formula("board-yes.json");
    let whole = sandbox.read("f.cnf");
    sandbox.write("f.out", UNSAT);

    let unended = whole.strip_suffix(" 0\n").unwrap();
    for (formula, message) in [
        ("p cnf 1 1\n1 0\n".into(), "f.cnf:1: the header has no"),
        (unended.into(), "is not ended by 0"),
        (
            whole.replace("tilesat_format: 1", "tilesat_format: 2"),
            "needs a newer tilesat",
        ),
        (
            whole.replace("complete: yes", "complete: maybe"),
            "f.cnf:5: complete",
        ),
        (whole.replace("\"board\"", "\"bored\""), "instance"),
        (whole.replace("c map: {", "c map: ["), "map"),
    ] {
        sandbox.write("f.cnf", formula);
        sandbox
            .run("decode f.cnf f.out")
            .exits(BAD_INPUT)
            .complains(message);
    }
}

fn a_false_map_gives_no_answer() {
    let sandbox = sandbox_with_formula("board-yes.json");
    solve_by_hand(&sandbox, "cadical");
    sandbox.edit("f.cnf", |text| {
        text.replace("\"target\":64", "\"target\":128")
    });

    sandbox.run("decode f.cnf f.out").exits(SOLVER_FAILED);
}

/// Its id looks like an option, and its symbols have dashes, spaces and accents.
const AWKWARD: &str =
    r#"{"id": " --plain=1 \n é😀 ", "tiles": ["--", "é", "a b"], "words": [["é", "--", "a b"]]}"#;

/// Every solver skips a short comment in ASCII. CaDiCaL obeys an `--option` in one.
fn headers_are_harmless() {
    let sandbox = Sandbox::new();
    sandbox.write("awkward.json", AWKWARD);

    for question in ["awkward.json", LARGE_HAND] {
        let run = sandbox.run(&format!("encode {question}")).exits(SUCCESS);
        for line in run.stdout.lines().take_while(|line| line.starts_with('c')) {
            assert!(line.len() < 256, "{line}");
            assert!(line.is_ascii(), "{line}");
            assert!(!line.contains("--"), "{line}");
        }

        let file = FormulaFile::parse(run.stdout.as_bytes()).unwrap();
        assert!(file.header.map.is_some());
    }
}

fn awkward_symbols_survive_the_header() {
    let sandbox = Sandbox::new();
    sandbox.write("awkward.json", AWKWARD);
    sandbox.run("encode awkward.json -o f.cnf").exits(SUCCESS);
    solve_by_hand(&sandbox, "cadical");

    let answer = sandbox.run("decode f.cnf f.out --json").exits(YES).json();
    assert_eq!(answer["id"], " --plain=1 \n é😀 ");
}

fn questions_that_are_not_one_formula_are_refused() {
    let sandbox = sandbox_with_instances();
    sandbox.write("f.cnf", "mine");

    for (question, missing) in [
        ("--board '2 2' --target 4", "max-moves"),
        ("hand-yes.json --minimize area", "at_most"),
    ] {
        sandbox
            .run(&format!("encode {question} -o f.cnf"))
            .exits(BAD_INPUT)
            .complains(missing);
        assert_eq!(sandbox.read("f.cnf"), "mine");
    }
}
