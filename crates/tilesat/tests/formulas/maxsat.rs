//! WCNF, and what MaxSAT solvers print.

use libtest_mimic::Trial;

use crate::support::fixture;
use crate::{sandbox, trials};

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; an_optimum_is_claimed_only_on_the_solvers_word],
        trials![["rc2.py"]; rc2_agrees_with_solve],
    ]
}

fn rc2_agrees_with_solve() {
    let sandbox = sandbox();
    for instance in [
        "hand-yes.json --minimize area",
        "board-yes.json",
        "board-no.json --maximize score",
        "board-no.json",
    ] {
        let best = sandbox.run(&format!("solve {instance} --json"));
        sandbox
            .run(&format!("encode {instance} -o f.wcnf"))
            .exits(0);
        for style in ["", "--vnew"] {
            let output = sandbox.tool(&format!("rc2.py -vv {style} f.wcnf")).stdout;
            let found = sandbox
                .run_with_input("decode f.wcnf - --json", output)
                .exits(best.code)
                .json();
            let summary = |it: &serde_json::Value| {
                (
                    it["value"].clone(),
                    it["moves"].as_str().map(str::len),
                    it["optimal"].clone(),
                )
            };
            assert_eq!(summary(&found), summary(&best.json()), "{instance}");
        }
    }
}

fn an_optimum_is_claimed_only_on_the_solvers_word() {
    let sandbox = sandbox();
    let [formula, output] = ["wcnf", "out"].map(|end| {
        std::fs::read_to_string(fixture(&format!("stored/dimacs-v1-maxsat.{end}"))).unwrap()
    });
    let decode = |formula: &str, output: &str| {
        sandbox
            .write("f.wcnf", formula)
            .run_with_input("decode f.wcnf -", output)
    };
    decode(&formula, &output)
        .exits(0)
        .prints("the fewest possible")
        .prints("on the MaxSAT solver's word");
    decode(
        &formula,
        &format!("o 9\nv 0\n{}", output.replace('\n', "\r\n")),
    )
    .exits(0)
    .prints("the fewest possible");
    for status in ["s SATISFIABLE", "s UNKNOWN", "c stopped"] {
        decode(&formula, &output.replace("s OPTIMUM FOUND", status))
            .exits(0)
            .prints("not proved");
    }
    decode(&format!("{formula}5 1 0\n"), &output)
        .exits(0)
        .prints("not proved");
    decode(&format!("{formula}h 1 0\n"), "s UNSATISFIABLE\n").exits(3);
    decode(&formula, "s UNKNOWN\n").exits(3);
    decode(&formula, &format!("{output}o 0\n"))
        .exits(4)
        .complains("said to cost 0");
    decode(&formula, "s OPTIMUM FOUND\no 2\n")
        .exits(4)
        .complains("no model");
    decode(&formula, "s OPTIMUM FOUND\nv 01\n")
        .exits(4)
        .complains("the model is false");
    decode(&format!("{formula}x 1 0\n"), &output)
        .exits(2)
        .complains("expected h or a weight");
}
