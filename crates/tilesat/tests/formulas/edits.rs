//! A formula that was edited gives `yes` or `unknown`, never `no`.

use libtest_mimic::Trial;

use crate::harness::trials;
use crate::inputs::{LARGE_HAND, UNSAT, sandbox_with_instances, without_last_line};
use crate::support::exit::{NO, SATISFIABLE, SUCCESS, UNKNOWN, YES};
use crate::support::{Run, Sandbox, read_fixture};

pub fn all() -> Vec<Trial> {
    trials![
        no_edit_decodes_to_no,
        a_narrowed_formula_cannot_be_relabelled,
        saving_again_is_no_edit,
        no_edit_of_new_jobs_joins_to_no,
        no_edit_of_stored_jobs_joins_to_no,
        the_users_variables_decode needs ["minisat"],
        a_model_that_is_no_solution_is_unknown needs ["minisat"],
    ]
}

/// Formulas that have no model: two with hashes, and two that were stored without.
fn refuted_formulas() -> [String; 4] {
    let sandbox = sandbox_with_instances();
    [
        sandbox.run("encode hand-no.json").exits(SUCCESS).stdout,
        sandbox.run("encode board-no.json").exits(SUCCESS).stdout,
        read_fixture("stored/certificate-v1-bananagrams/solution.cnf"),
        read_fixture("stored/certificate-v1-2048/shorter.cnf"),
    ]
}

/// Decodes a solver's UNSAT for this formula.
fn decode_unsat(formula: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", formula);
    sandbox.run_with_input("decode f.cnf -", UNSAT)
}

/// The same text, with `change` added to the number of clauses in its `p` line.
fn with_clause_count_changed(text: &str, change: i64) -> String {
    let line = text.lines().find(|line| line.starts_with("p cnf")).unwrap();
    let (start, clauses) = line.rsplit_once(' ').unwrap();
    let clauses: i64 = clauses.parse().unwrap();
    text.replace(line, &format!("{start} {}", clauses + change))
}

/// The formula after each of several edits, to its clauses or to its question.
fn edits_of(text: &str) -> [String; 8] {
    let shorter = without_last_line(text);
    let lines = text.split_inclusive('\n');
    let unhashed: String = lines.filter(|line| !line.contains("s_sha256")).collect();
    let other_question = text
        .replace(r#""tiles":[""#, r#""tiles":["b",""#)
        .replace(r#""target":"#, r#""score":"#);

    [
        format!("{text}1 0\n"),
        format!("{text}99999 0\n-99999 0\n"),
        format!("{unhashed}1 0\n"),
        with_clause_count_changed(text, 1) + "1 0\n",
        format!("{shorter}-2 0\n"),
        with_clause_count_changed(&shorter, -1),
        shorter,
        other_question,
    ]
}

fn no_edit_decodes_to_no() {
    for text in refuted_formulas() {
        decode_unsat(&text).exits(NO);
        for edited in edits_of(&text) {
            decode_unsat(&edited).exits(UNKNOWN).prints("was edited");
        }
    }
}

fn a_narrowed_formula_cannot_be_relabelled() {
    let run = Sandbox::new().run(&format!("encode {LARGE_HAND}"));
    let narrowed = run.exits(SUCCESS).stdout;

    let relabelled = narrowed.replace("complete: no", "complete: yes");
    decode_unsat(&relabelled)
        .exits(UNKNOWN)
        .prints("its header");
}

fn saving_again_is_no_edit() {
    for text in refuted_formulas() {
        let commented = format!("\u{feff}c mine\n{text}c the end");
        let on_one_line = text.replace(" 0\n", " 0 ");
        let spread_out = text.replace(' ', " \t").replace('\n', "\r\n\r\n");

        for saved in [commented, on_one_line, spread_out] {
            decode_unsat(&saved).exits(NO);
        }
    }
}

/// The folder `jobs` must hold two jobs that have no model.
fn assert_no_edit_joins_to_no(sandbox: &Sandbox) {
    sandbox.write("jobs/job-1.out", UNSAT);
    sandbox.write("jobs/job-2.out", UNSAT);

    for name in ["jobs/job-2.cnf", "jobs/cubes.icnf"] {
        let whole = sandbox.read(name);
        sandbox.write(name, format!("{whole}-1 0\n"));
        sandbox.run("join jobs").exits(UNKNOWN).prints("was edited");

        sandbox.write(name, whole.replace('\n', "\r\n"));
        sandbox.run("join jobs").exits(NO);
    }

    // To remove a finished job is no edit.
    sandbox.remove("jobs/job-1.cnf");
    sandbox.run("join jobs").exits(NO);
}

fn no_edit_of_new_jobs_joins_to_no() {
    let sandbox = sandbox_with_instances();
    sandbox
        .run("split board-no.json -o jobs --jobs 2")
        .exits(SUCCESS);

    assert_no_edit_joins_to_no(&sandbox);
}

fn no_edit_of_stored_jobs_joins_to_no() {
    let sandbox = Sandbox::new();
    for name in ["cubes.icnf", "job-1.cnf", "job-2.cnf"] {
        let text = read_fixture(&format!("stored/jobs-v1/{name}"));
        sandbox.write(&format!("jobs/{name}"), text);
    }

    assert_no_edit_joins_to_no(&sandbox);
}

fn the_users_variables_decode() {
    let sandbox = sandbox_with_instances();
    sandbox.run("encode board-yes.json -o f.cnf").exits(SUCCESS);
    sandbox
        .run("split board-yes.json -o jobs --jobs 1")
        .exits(SUCCESS);

    for (name, command) in [("f", "decode f.cnf f.out"), ("jobs/job-1", "join jobs")] {
        sandbox.edit(&format!("{name}.cnf"), |text| {
            format!("{text}99999 0\n-99999 99998 0\n")
        });
        sandbox
            .tool(&format!("minisat {name}.cnf {name}.out"))
            .exits(SATISFIABLE);
        sandbox.run(command).exits(YES);
    }
}

fn a_model_that_is_no_solution_is_unknown() {
    let sandbox = Sandbox::new();
    for text in refuted_formulas() {
        let (header, _) = text.split_once("p cnf").unwrap();
        sandbox.write("f.cnf", format!("{header}p cnf 1 1\n1 0\n"));
        sandbox.tool("minisat f.cnf f.out").exits(SATISFIABLE);

        sandbox
            .run("decode f.cnf f.out")
            .exits(UNKNOWN)
            .prints("was edited");
    }
}
