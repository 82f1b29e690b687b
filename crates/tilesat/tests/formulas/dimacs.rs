//! `encode` and `decode`.

use libtest_mimic::Trial;
use tilesat_proof::export::FormulaFile;

use crate::support::Sandbox;
use crate::{PUZZLES, sandbox, trial, trials};

/// Each solver as it is run by hand. MiniSat writes its own result file.
pub const BY_HAND: [&str; 5] = ["cadical", "minisat", "picosat", "cryptominisat5", "z3"];

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; encoding_is_repeatable, decode_obeys_the_header, broken_files_are_named, headers_are_harmless,
            no_clause_names_a_variable_twice, questions_that_are_not_one_formula_are_refused],
        trials![["cadical"]; a_false_map_gives_no_answer, awkward_symbols_survive_the_header],
        BY_HAND
            .map(|solver| {
                trial(
                    format!("dimacs::round_trip::{solver}"),
                    &[solver],
                    move || round_trip(solver),
                )
            })
            .into(),
    ]
}

pub fn solve_by_hand(sandbox: &Sandbox, solver: &str) {
    match solver {
        "minisat" => _ = sandbox.tool("minisat f.cnf f.out"),
        _ => _ = sandbox.write("f.out", sandbox.tool(&format!("{solver} f.cnf")).stdout),
    }
}

fn round_trip(solver: &str) {
    let sandbox = sandbox();
    for puzzle in PUZZLES {
        sandbox
            .run(&format!("encode {puzzle}-yes.json -o f.cnf"))
            .exits(0);
        solve_by_hand(&sandbox, solver);
        let answer = sandbox.run("decode f.cnf f.out --json").exits(0);
        sandbox
            .run_with_input(&format!("verify {puzzle}-yes.json -"), answer.stdout)
            .exits(0);
        sandbox
            .run(&format!("encode {puzzle}-no.json -o f.cnf"))
            .exits(0);
        solve_by_hand(&sandbox, solver);
        assert_eq!(
            sandbox.run("decode f.cnf f.out --json").exits(1).json()["evidence"],
            "solver"
        );
    }
}

fn encoding_is_repeatable() {
    let sandbox = sandbox();
    for arguments in [
        "hand-yes.json",
        "board-yes.json",
        "--tiles aabdeeeiilnnoorrsttuw",
    ] {
        sandbox
            .run(&format!("encode {arguments} -o f.cnf"))
            .exits(0);
        assert!(
            sandbox.run(&format!("encode {arguments}")).exits(0).stdout == sandbox.read("f.cnf")
        );
    }
}

fn no_clause_names_a_variable_twice() {
    let sandbox = sandbox();
    for arguments in [
        "hand-yes.json",
        "hand-no.json",
        "board-yes.json",
        "--tiles 'ab?' --words ab,bb --fixed a",
    ] {
        let text = sandbox.run(&format!("encode {arguments}")).exits(0).stdout;
        crate::stored::assert_tidy(&FormulaFile::parse(text.as_bytes()).unwrap().formula);
    }
}

fn decode_obeys_the_header() {
    let sandbox = sandbox();
    sandbox.run("encode board-no.json -o f.cnf").exits(0);
    sandbox
        .run_with_input("decode f.cnf - --sat-exit-codes", "s UNSATISFIABLE\n")
        .exits(20);
    sandbox
        .run_with_input("decode f.cnf -", "s UNKNOWN\n")
        .exits(3);
    sandbox.edit("f.cnf", |text| {
        text.replace("c encoding_version: ", "c encoding_version: 9")
            .replace('\n', "\r\n")
    });
    sandbox.run_with_input("decode f.cnf -", "UNSAT\n").exits(1);
    sandbox
        .run("encode --tiles aabdeeeiilnnoorrsttuw -o f.cnf")
        .exits(0)
        .complains("narrowed");
    assert!(sandbox.read("f.cnf").contains("\nc complete: no\n"));
    let run = sandbox
        .run_with_input("decode f.cnf - --json", "s UNSATISFIABLE\n")
        .exits(3)
        .prints("narrowed");
    assert!(run.json()["word_list"].is_string());
}

fn broken_files_are_named() {
    let sandbox = sandbox();
    let whole = sandbox.run("encode board-yes.json").exits(0).stdout;
    sandbox
        .write("f.cnf", &whole)
        .run("decode f.cnf absent.out")
        .exits(2)
        .complains("absent.out");
    sandbox.run("decode - -").exits(2);
    for (output, message) in [
        ("", "f.out: it holds no verdict"),
        ("s SATISFIABLE\nv 1 2", "f.out:2: the model is cut short"),
        ("s SATISFIABLE\nv 0\n", "f.out: the model is false"),
        (
            "c\ns SATISFIABLE\nv 99999999 0\n",
            "f.out:3: the model has the literal",
        ),
    ] {
        sandbox
            .write("f.out", output)
            .run("decode f.cnf f.out")
            .exits(4)
            .complains(message);
    }
    sandbox.write("f.out", "s UNSATISFIABLE\n");
    for (formula, message) in [
        ("p cnf 1 1\n1 0\n".into(), "f.cnf:1: the header has no"),
        (whole[..whole.len() - 3].into(), "is not ended by 0"),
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
        sandbox
            .write("f.cnf", formula)
            .run("decode f.cnf f.out")
            .exits(2)
            .complains(message);
    }
}

fn a_false_map_gives_no_answer() {
    let sandbox = sandbox();
    sandbox.run("encode board-yes.json -o f.cnf").exits(0);
    solve_by_hand(&sandbox, "cadical");
    sandbox.edit("f.cnf", |text| {
        text.replace("\"target\":64", "\"target\":128")
    });
    sandbox.run("decode f.cnf f.out").exits(4);
}

const AWKWARD: &str =
    r#"{"id": " --plain=1 \n é😀 ", "tiles": ["--", "é", "a b"], "words": [["é", "--", "a b"]]}"#;

fn headers_are_harmless() {
    let sandbox = sandbox();
    sandbox.write("awkward.json", AWKWARD);
    for arguments in ["awkward.json", "--tiles aabdeeeiilnnoorrsttuw"] {
        let text = sandbox.run(&format!("encode {arguments}")).exits(0).stdout;
        let is_harmless = |line: &str| line.len() < 256 && line.is_ascii() && !line.contains("--");
        assert!(
            text.lines()
                .take_while(|line| line.starts_with('c'))
                .all(is_harmless)
        );
        assert!(
            FormulaFile::parse(text.as_bytes())
                .unwrap()
                .header
                .map
                .is_some()
        );
    }
}

fn awkward_symbols_survive_the_header() {
    let sandbox = sandbox();
    sandbox
        .write("awkward.json", AWKWARD)
        .run("encode awkward.json -o f.cnf")
        .exits(0);
    solve_by_hand(&sandbox, "cadical");
    assert_eq!(
        sandbox.run("decode f.cnf f.out --json").exits(0).json()["id"],
        " --plain=1 \n é😀 "
    );
}

fn questions_that_are_not_one_formula_are_refused() {
    let sandbox = sandbox();
    sandbox.write("f.cnf", "mine");
    sandbox
        .run("encode --board '2 2' --target 4 -o f.cnf")
        .exits(2)
        .complains("max-moves");
    sandbox
        .run("encode hand-yes.json --minimize area -o f.cnf")
        .exits(2)
        .complains("at_most");
    assert_eq!(sandbox.read("f.cnf"), "mine");
}
