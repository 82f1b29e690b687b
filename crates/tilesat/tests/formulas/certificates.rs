//! `solve --proof` and `certify`.

use std::fs;

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::Sandbox;
use crate::{PUZZLES, sandbox, trials};

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; every_claim_is_certified, arguments_are_rechecked, damage_is_refused, another_instance_is_refused,
            a_narrowed_formula_is_refused, a_worse_answer_is_refused, a_retired_encoding_is_checked_in_part,
            the_words_are_filtered_again, the_users_files_are_kept, what_is_not_proved_is_not_claimed],
        trials![["rate"]; rate_accepts_them],
        trials![["cadical"]; an_external_solver_proves],
    ]
}

/// The arguments of `solve`, and its exit code.
const CLAIMS: [(&str, i32); 8] = [
    ("hand-no.json", 1),
    ("hand-yes.json --minimize area", 0),
    ("hand-no.json --minimize dumped", 0),
    ("board-no.json", 1),
    ("board-yes.json", 0),
    ("--board '4 0 2/2 0 8' --target 16", 1),
    ("--board '2 2 4/0 0 8' --maximize score --max-moves 3", 0),
    (
        "--board '2 2/0 0' --spawns best --target 8 --max-moves 4",
        0,
    ),
];

fn for_each_certificate(solvers: &[&str], check: impl Fn(&Sandbox, &str)) {
    for (solver, (claim, code)) in solvers
        .iter()
        .flat_map(|solver| CLAIMS.map(|claim| (solver, claim)))
    {
        let sandbox = sandbox();
        let answer = sandbox
            .run(&format!("solve {claim} {solver} --proof why --json"))
            .exits(code)
            .json();
        assert!(
            answer["evidence"] == "proof" || answer["optimal"] == true,
            "{claim}: {answer}"
        );
        check(&sandbox, claim);
    }
}

/// The default backend, and the other if there is one.
const BUNDLED: [&str; 2] = ["", "--backend varisat"];

const PROOF: &str = if cfg!(feature = "cadical") {
    "lrat"
} else {
    "drat"
};

fn certify_against_the_question(sandbox: &Sandbox, claim: &str) {
    let flag = if claim.starts_with("--") {
        ""
    } else {
        "--instance"
    };
    sandbox
        .run(&format!("certify why {flag} {claim}"))
        .exits(0)
        .prints("it is the given question");
}

fn every_claim_is_certified() {
    for_each_certificate(&BUNDLED, certify_against_the_question);
}

fn an_external_solver_proves() {
    for_each_certificate(&["--solver cadical"], certify_against_the_question);
}

fn rate_accepts_them() {
    // rate reads no LRAT.
    for_each_certificate(&["--backend varisat"], |sandbox, _| {
        for name in sandbox
            .files("why")
            .iter()
            .filter_map(|file| file.strip_suffix(".cnf"))
        {
            sandbox
                .tool(&format!("rate why/{name}.cnf why/{name}.drat"))
                .exits(0)
                .prints("s VERIFIED");
        }
    });
}

fn proved(arguments: &str) -> Sandbox {
    let sandbox = sandbox();
    sandbox.run(&format!("solve {arguments} --proof why"));
    sandbox.run("certify why").exits(0);
    sandbox
}

fn arguments_are_rechecked() {
    for (arguments, key, solvable) in [
        ("--board '2 2 4' --target 16", "target", json!(8)),
        (
            "--tiles catq --words cat,qi",
            "tiles",
            json!(["c", "a", "t"]),
        ),
    ] {
        let sandbox = proved(arguments);
        assert_eq!(sandbox.files("why"), ["instance.json", "manifest.json"]);
        sandbox.edit_json("why/instance.json", |instance| instance[key] = solvable);
        sandbox
            .run("certify why")
            .exits(1)
            .prints("no argument refutes it");
    }
}

fn damage_is_refused() {
    type Damage = fn(String) -> String;
    let negate_last_clause: Damage = |text| {
        let (rest, last) = text.trim_end().rsplit_once('\n').unwrap();
        format!(
            "{rest}\n{}\n",
            last.strip_prefix('-')
                .map_or(format!("-{last}"), String::from)
        )
    };
    let damages: [(&str, Damage, &str); 6] = [
        (PROOF, |_| String::new(), "without the empty clause"),
        (PROOF, |text| text[..text.len() / 2].into(), "rat:"),
        (
            PROOF,
            |text| text[..text.trim_end().rfind('\n').unwrap()].into(),
            "without the empty clause",
        ),
        (PROOF, |_| "0\n".into(), "does not follow"),
        (
            "cnf",
            negate_last_clause,
            "is not the formula of instance.json",
        ),
        (
            "cnf",
            |_| "p cnf 0 1\n0\n".into(),
            "is not the formula of instance.json",
        ),
    ];
    for puzzle in PUZZLES {
        let sandbox = proved(&format!("{puzzle}-no.json"));
        for (extension, damage, message) in damages {
            let name = format!("why/solution.{extension}");
            let whole = sandbox.read(&name);
            sandbox.edit(&name, damage);
            sandbox.run("certify why").exits(1).prints(message);
            sandbox.write(&name, whole);
        }
        fs::remove_file(sandbox.path(&format!("why/solution.{PROOF}"))).unwrap();
        sandbox.run("certify why").exits(1).prints("has no .drat");
        sandbox.edit_json("why/manifest.json", |manifest| {
            manifest["formulas"] = json!([])
        });
        assert_eq!(
            sandbox.run("certify why --json").exits(1).json()["valid"],
            false
        );
        sandbox
            .write("why/manifest.json", "{")
            .run("certify why")
            .exits(2)
            .complains("manifest.json");
    }
}

fn another_instance_is_refused() {
    for puzzle in PUZZLES {
        let sandbox = proved(&format!("{puzzle}-no.json"));
        sandbox
            .run(&format!("certify why --instance {puzzle}-yes.json"))
            .exits(1)
            .prints("another question");
        sandbox.write(
            "why/instance.json",
            sandbox.read(&format!("{puzzle}-yes.json")),
        );
        sandbox.run("certify why").exits(1);
    }
}

/// A true proof about five moves, passed off as one about seven.
fn a_narrowed_formula_is_refused() {
    let sandbox = proved("board-no.json");
    sandbox.write("why/instance.json", sandbox.read("board-yes.json"));
    sandbox.run("certify why").exits(1).prints("narrowed");
}

fn a_worse_answer_is_refused() {
    let sandbox = proved("--board '2 2 0/0 0 0' --target 4");
    sandbox
        .write("why/answer.json", r#"{"moves": "DL"}"#)
        .run("certify why")
        .exits(1);
    sandbox
        .write("why/answer.json", r#"{"moves": "D"}"#)
        .run("certify why")
        .exits(1)
        .prints("answer.json");
    let sandbox = proved("--tiles catt --words cat,at,tact --minimize area");
    sandbox
        .write("why/answer.json", "cat\n.t.\n")
        .run("certify why")
        .exits(1);
}

fn a_retired_encoding_is_checked_in_part() {
    let sandbox = proved("board-no.json");
    sandbox.edit_json("why/manifest.json", |manifest| {
        manifest["formulas"][0]["encoding"]["version"] = json!(0)
    });
    sandbox
        .run("certify why")
        .exits(3)
        .prints("was not rebuilt");
    sandbox.edit_json("why/manifest.json", |manifest| {
        manifest["formulas"][0]["encoding"]["parameters"] = json!("old")
    });
    sandbox.run("certify why").exits(3);
    let whole = sandbox.read(&format!("why/solution.{PROOF}"));
    sandbox
        .write(&format!("why/solution.{PROOF}"), "0\n")
        .run("certify why")
        .exits(1);
    sandbox
        .write(&format!("why/solution.{PROOF}"), whole)
        .write("why/instance.json", sandbox.read("board-yes.json"));
    sandbox
        .run("certify why")
        .exits(1)
        .prints("another question");
}

fn the_words_are_filtered_again() {
    let sandbox = proved("hand-no.json");
    assert!(!sandbox.read("why/instance.json").contains("zoo"));
    sandbox.run("certify why").prints("taken on trust");
    sandbox
        .run("certify why --instance hand-no.json --words abc,cab,bca")
        .exits(0)
        .prints("cannot be played");
    sandbox
        .run("certify why --instance hand-no.json --allow ab")
        .exits(1)
        .prints("lacks the playable word \"ab\"");
    for hand in [
        "--tiles 'qqz?' --words quiz,qi,za,zzz,qat",
        "--tiles '[ll][ll]a?x' --words all,llama,lax,ox --forbid lax,ox --allow al",
        "--tiles aatt --words at,ta,tat --min-word-length 3 --distinct-words",
    ] {
        proved(hand).run(&format!("certify why {hand}")).exits(0);
    }
}

fn the_users_files_are_kept() {
    let sandbox = sandbox();
    sandbox
        .write("why/notes.txt", "mine")
        .write("taken/instance.json", "mine");
    sandbox
        .run("solve board-no.json --proof taken")
        .exits(2)
        .complains("instance.json");
    sandbox
        .run("solve board-no.json --proof why/notes.txt")
        .exits(2);
    assert_eq!(sandbox.files("taken"), ["instance.json"]);
    sandbox.run("solve board-yes.json --proof why").exits(0);
    sandbox.run("solve board-no.json --proof why").exits(1);
    sandbox
        .run("solve why/instance.json --target 32 --proof why")
        .exits(2)
        .complains("an input of this command");
    assert_eq!(
        sandbox.files("why"),
        [
            "instance.json",
            "manifest.json",
            "notes.txt",
            "solution.cnf",
            &format!("solution.{PROOF}")
        ]
    );
    assert_eq!(
        sandbox.read("why/notes.txt") + &sandbox.read("taken/instance.json"),
        "minemine"
    );
}

fn what_is_not_proved_is_not_claimed() {
    let sandbox = sandbox();
    let before = sandbox.files("");
    sandbox
        .run("solve hand-yes.json --proof why")
        .exits(0)
        .complains("no certificate");
    if cfg!(unix) {
        sandbox.write(
            "liar",
            "echo s UNSATISFIABLE; if [ -n \"$2\" ]; then echo 0 > \"$2\"; fi",
        );
        sandbox.write(
            "slow",
            "echo s UNSATISFIABLE; if [ -n \"$2\" ]; then sleep 60; fi",
        );
        sandbox
            .run("solve board-yes.json --pure --solver 'sh liar' --proof why")
            .exits(4)
            .complains("not valid");
        sandbox
            .run("solve board-no.json --pure --solver 'sh slow' --timeout 1 --proof why")
            .exits(3);
        ["liar", "slow"]
            .iter()
            .for_each(|script| fs::remove_file(sandbox.path(script)).unwrap());
    }
    assert_eq!(sandbox.files(""), before);
}
