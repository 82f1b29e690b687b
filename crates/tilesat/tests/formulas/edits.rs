//! A formula that was edited gives `yes` or `unknown`, never `no`.

use std::fs;

use libtest_mimic::Trial;

use crate::support::{Sandbox, fixture};
use crate::{sandbox, trials};

const UNSAT: &str = "s UNSATISFIABLE\n";

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; no_edit_decodes_to_no, saving_again_is_no_edit, no_edit_joins_to_no],
        trials![["minisat"]; the_users_variables_decode, a_model_that_is_no_solution_is_unknown],
    ]
}

/// Refuted formulas: two that have hashes, and two that were stored without.
fn refuted_formulas(sandbox: &Sandbox) -> [String; 4] {
    let encoded = |instance| sandbox.run(&format!("encode {instance}")).exits(0).stdout;
    let stored =
        |name| fs::read_to_string(fixture(&format!("stored/certificate-v1-{name}.cnf"))).unwrap();
    [
        encoded("hand-no.json"),
        encoded("board-no.json"),
        stored("bananagrams/solution"),
        stored("2048/shorter"),
    ]
}

/// The same text with the counts of its `p` line raised.
fn recounted(text: &str, variables: i64, clauses: i64) -> String {
    let line = text.lines().find(|line| line.starts_with("p cnf")).unwrap();
    let count = |index| line.split(' ').nth(index).unwrap().parse::<i64>().unwrap();
    text.replace(
        line,
        &format!("p cnf {} {}", count(2) + variables, count(3) + clauses),
    )
}

fn no_edit_decodes_to_no() {
    let sandbox = sandbox();
    for text in refuted_formulas(&sandbox) {
        sandbox
            .write("f.cnf", &text)
            .run_with_input("decode f.cnf -", UNSAT)
            .exits(1);
        let shorter = format!("{}\n", text.trim_end().rsplit_once('\n').unwrap().0);
        let unhashed: String = text
            .split_inclusive('\n')
            .filter(|line| !line.contains("s_sha256"))
            .collect();
        for edited in [
            format!("{text}1 0\n"),
            format!("{text}99999 0\n-99999 0\n"),
            format!("{unhashed}1 0\n"),
            recounted(&text, 0, 1) + "1 0\n",
            format!("{shorter}-2 0\n"),
            recounted(&shorter, 0, -1),
            shorter,
            text.replace(r#""tiles":[""#, r#""tiles":["b",""#)
                .replace(r#""target":"#, r#""score":"#),
        ] {
            sandbox
                .write("f.cnf", edited)
                .run_with_input("decode f.cnf -", UNSAT)
                .exits(3)
                .prints("was edited");
        }
    }
    let narrowed = sandbox
        .run("encode --tiles aabdeeeiilnnoorrsttuw")
        .exits(0)
        .stdout;
    sandbox.write("f.cnf", narrowed.replace("complete: no", "complete: yes"));
    sandbox
        .run_with_input("decode f.cnf -", UNSAT)
        .exits(3)
        .prints("its header");
}

fn saving_again_is_no_edit() {
    let sandbox = sandbox();
    for text in refuted_formulas(&sandbox) {
        let spread = text.replace(' ', " \t").replace('\n', "\r\n\r\n");
        for saved in [
            format!("\u{feff}c mine\n{text}c the end"),
            text.replace(" 0\n", " 0 "),
            spread,
        ] {
            sandbox
                .write("f.cnf", saved)
                .run_with_input("decode f.cnf -", UNSAT)
                .exits(1);
        }
    }
}

fn no_edit_joins_to_no() {
    let sandbox = sandbox();
    sandbox.run("split board-no.json -o new --jobs 2").exits(0);
    for name in ["cubes.icnf", "job-1.cnf", "job-2.cnf"] {
        sandbox.write(
            &format!("old/{name}"),
            fs::read(fixture(&format!("stored/jobs-v1/{name}"))).unwrap(),
        );
    }
    for folder in ["new", "old"] {
        (1..=2).for_each(|job| _ = sandbox.write(&format!("{folder}/job-{job}.out"), UNSAT));
        for name in ["job-2.cnf", "cubes.icnf"].map(|name| format!("{folder}/{name}")) {
            let whole = sandbox.read(&name);
            sandbox
                .write(&name, format!("{whole}-1 0\n"))
                .run(&format!("join {folder}"))
                .exits(3)
                .prints("was edited");
            sandbox
                .write(&name, whole.replace('\n', "\r\n"))
                .run(&format!("join {folder}"))
                .exits(1);
        }
        fs::remove_file(sandbox.path(&format!("{folder}/job-1.cnf"))).unwrap();
        sandbox.run(&format!("join {folder}")).exits(1);
    }
}

fn the_users_variables_decode() {
    let sandbox = sandbox();
    sandbox.run("encode board-yes.json -o f.cnf").exits(0);
    sandbox
        .run("split board-yes.json -o jobs --jobs 1")
        .exits(0);
    for (name, command) in [("f", "decode f.cnf f.out"), ("jobs/job-1", "join jobs")] {
        sandbox.edit(&format!("{name}.cnf"), |text| {
            text + "99999 0\n-99999 99998 0\n"
        });
        sandbox
            .tool(&format!("minisat {name}.cnf {name}.out"))
            .exits(10);
        sandbox.run(command).exits(0);
    }
}

fn a_model_that_is_no_solution_is_unknown() {
    let sandbox = sandbox();
    for text in refuted_formulas(&sandbox) {
        sandbox.write(
            "f.cnf",
            format!("{}p cnf 1 1\n1 0\n", text.split("p cnf").next().unwrap()),
        );
        sandbox.tool("minisat f.cnf f.out").exits(10);
        sandbox
            .run("decode f.cnf f.out")
            .exits(3)
            .prints("was edited");
    }
}
