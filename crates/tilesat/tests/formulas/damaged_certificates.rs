//! `certify` refuses a certificate that was damaged, or that is passed off for another question.

use libtest_mimic::Trial;
use serde_json::json;

use crate::certificates::{PROOF, sandbox_with_certificate};
use crate::harness::trials;
use crate::inputs::{PUZZLES, without_last_line};
use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, INVALID, UNKNOWN};

pub fn all() -> Vec<Trial> {
    trials![
        an_argument_about_a_board_is_checked_again,
        an_argument_about_a_hand_is_checked_again,
        a_damaged_proof_is_refused,
        a_damaged_formula_is_refused,
        a_missing_proof_is_refused,
        a_damaged_manifest_is_refused,
        another_instance_is_refused,
        a_narrowed_formula_is_refused,
        a_longer_or_losing_play_is_refused,
        a_larger_grid_is_refused,
        a_retired_encoding_is_checked_in_part,
        the_proof_of_a_retired_encoding_is_checked,
        the_question_of_a_retired_encoding_is_compared,
    ]
}

/// Edits the instance of a certificate that holds no formula, so that it has a solution.
fn assert_argument_is_checked(question: &str, key: &str, solvable: serde_json::Value) {
    let sandbox = sandbox_with_certificate(question);
    assert_eq!(sandbox.files("why"), ["instance.json", "manifest.json"]);

    sandbox.edit_json("why/instance.json", |instance| instance[key] = solvable);
    sandbox
        .run("certify why")
        .exits(INVALID)
        .prints("no argument refutes it");
}

fn an_argument_about_a_board_is_checked_again() {
    assert_argument_is_checked("--board '2 2 4' --target 16", "target", json!(8));
}

fn an_argument_about_a_hand_is_checked_again() {
    let without_q = json!(["c", "a", "t"]);
    assert_argument_is_checked("--tiles catq --words cat,qi", "tiles", without_q);
}

/// For each puzzle, a sandbox with the certificate of a `no` that rests on a proof.
fn refutations() -> [Sandbox; 2] {
    PUZZLES.map(|puzzle| sandbox_with_certificate(&format!("{puzzle}-no.json")))
}

fn proof_file() -> String {
    format!("why/solution.{PROOF}")
}

fn a_damaged_proof_is_refused() {
    for sandbox in refutations() {
        let whole = sandbox.read(&proof_file());
        let first_half = &whole[..whole.len() / 2];
        let all_but_the_last_step = without_last_line(&whole);

        for (damaged, message) in [
            ("", "without the empty clause"),
            // The message starts with the name of the proof.
            (first_half, "rat:"),
            (all_but_the_last_step.trim_end(), "without the empty clause"),
            ("0\n", "does not follow"),
        ] {
            assert_ne!(damaged, whole);
            sandbox.write(&proof_file(), damaged);
            sandbox.run("certify why").exits(INVALID).prints(message);
        }
    }
}

/// The same formula, with the first literal of its last clause negated.
fn with_one_literal_negated(formula: &str) -> String {
    let (rest, last_clause) = formula.trim_end().rsplit_once('\n').unwrap();
    match last_clause.strip_prefix('-') {
        Some(positive) => format!("{rest}\n{positive}\n"),
        None => format!("{rest}\n-{last_clause}\n"),
    }
}

fn a_damaged_formula_is_refused() {
    for sandbox in refutations() {
        let whole = sandbox.read("why/solution.cnf");
        let only_the_empty_clause = "p cnf 0 1\n0\n".to_owned();

        for damaged in [with_one_literal_negated(&whole), only_the_empty_clause] {
            sandbox.write("why/solution.cnf", damaged);
            sandbox
                .run("certify why")
                .exits(INVALID)
                .prints("is not the formula of instance.json");
        }
    }
}

fn a_missing_proof_is_refused() {
    for sandbox in refutations() {
        sandbox.remove(&proof_file());
        sandbox
            .run("certify why")
            .exits(INVALID)
            .prints("has no .drat");

        sandbox.edit_json("why/manifest.json", |manifest| {
            manifest["formulas"] = json!([]);
        });
        let result = sandbox.run("certify why --json").exits(INVALID).json();
        assert_eq!(result["valid"], false);
    }
}

fn a_damaged_manifest_is_refused() {
    for sandbox in refutations() {
        sandbox.write("why/manifest.json", "{");
        sandbox
            .run("certify why")
            .exits(BAD_INPUT)
            .complains("manifest.json");
    }
}

fn another_instance_is_refused() {
    for puzzle in PUZZLES {
        let sandbox = sandbox_with_certificate(&format!("{puzzle}-no.json"));
        let solvable = format!("{puzzle}-yes.json");
        sandbox
            .run(&format!("certify why --instance {solvable}"))
            .exits(INVALID)
            .prints("another question");

        sandbox.copy(&solvable, "why/instance.json");
        sandbox.run("certify why").exits(INVALID);
    }
}

/// A true proof about five moves, passed off as one about seven.
fn a_narrowed_formula_is_refused() {
    let sandbox = sandbox_with_certificate("board-no.json");
    sandbox.copy("board-yes.json", "why/instance.json");

    sandbox.run("certify why").exits(INVALID).prints("narrowed");
}

fn a_longer_or_losing_play_is_refused() {
    let sandbox = sandbox_with_certificate("--board '2 2 0/0 0 0' --target 4");

    sandbox.write("why/answer.json", r#"{"moves": "DL"}"#);
    sandbox.run("certify why").exits(INVALID);

    sandbox.write("why/answer.json", r#"{"moves": "D"}"#);
    sandbox
        .run("certify why")
        .exits(INVALID)
        .prints("answer.json");
}

fn a_larger_grid_is_refused() {
    let sandbox = sandbox_with_certificate("--tiles catt --words cat,at,tact --minimize area");
    sandbox.write("why/answer.json", "cat\n.t.\n");

    sandbox.run("certify why").exits(INVALID);
}

/// Changes one field of the encoding that the manifest names.
fn set_in_encoding(sandbox: &Sandbox, key: &str, value: serde_json::Value) {
    sandbox.edit_json("why/manifest.json", |manifest| {
        manifest["formulas"][0]["encoding"][key] = value;
    });
}

/// A sandbox with a certificate that names a version, and parameters, that are not built.
fn sandbox_with_retired_encoding() -> Sandbox {
    let sandbox = sandbox_with_certificate("board-no.json");
    set_in_encoding(&sandbox, "version", json!(0));
    set_in_encoding(&sandbox, "parameters", json!("old"));
    sandbox
}

fn a_retired_encoding_is_checked_in_part() {
    let sandbox = sandbox_with_certificate("board-no.json");
    set_in_encoding(&sandbox, "version", json!(0));
    sandbox
        .run("certify why")
        .exits(UNKNOWN)
        .prints("was not rebuilt");

    set_in_encoding(&sandbox, "parameters", json!("old"));
    sandbox.run("certify why").exits(UNKNOWN);
}

fn the_proof_of_a_retired_encoding_is_checked() {
    let sandbox = sandbox_with_retired_encoding();
    sandbox.write(&proof_file(), "0\n");

    sandbox.run("certify why").exits(INVALID);
}

fn the_question_of_a_retired_encoding_is_compared() {
    let sandbox = sandbox_with_retired_encoding();
    sandbox.copy("board-yes.json", "why/instance.json");

    sandbox
        .run("certify why")
        .exits(INVALID)
        .prints("another question");
}
