//! `solve --proof` writes a certificate for what it claims, and `certify` accepts it.

use libtest_mimic::Trial;

use crate::harness::trials;
use crate::inputs::sandbox_with_instances;
use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, INVALID, NO, SOLVER_FAILED, SUCCESS, UNKNOWN, VALID, YES};

pub fn all() -> Vec<Trial> {
    trials![
        the_default_backend_proves_every_claim,
        varisat_proves_every_claim,
        an_external_solver_proves_every_claim needs ["cadical"],
        rate_accepts_the_proofs needs ["rate"],
        a_certificate_holds_only_the_playable_words,
        the_playable_words_are_worked_out_again,
        a_folder_with_a_file_in_the_way_is_refused,
        a_certificate_replaces_an_older_one_and_keeps_other_files,
        a_plain_yes_has_no_certificate,
        a_false_proof_is_not_stored needs ["sh"],
        an_unfinished_proof_is_not_stored needs ["sh"],
    ]
}

/// The ending of the default backend's proof files.
pub const PROOF: &str = if cfg!(feature = "cadical") {
    "lrat"
} else {
    "drat"
};

/// Questions whose answer is a `no` or an optimum, each with its verdict.
const CLAIMS: [(&str, i32); 8] = [
    ("hand-no.json", NO),
    ("hand-yes.json --minimize area", YES),
    ("hand-no.json --minimize dumped", YES),
    ("board-no.json", NO),
    ("board-yes.json", YES),
    ("--board '4 0 2/2 0 8' --target 16", NO),
    ("--board '2 2 4/0 0 8' --maximize score --max-moves 3", YES),
    (
        "--board '2 2/0 0' --spawns best --target 8 --max-moves 4",
        YES,
    ),
];

/// A sandbox whose folder `why` holds a valid certificate for the question.
pub fn sandbox_with_certificate(question: &str) -> Sandbox {
    let sandbox = sandbox_with_instances();
    sandbox.run(&format!("solve {question} --proof why"));
    sandbox.run("certify why").exits(VALID);
    sandbox
}

/// Solves one of the [`CLAIMS`], and leaves its certificate in the folder `why`.
fn prove(question: &str, verdict: i32, solver_flags: &str) -> Sandbox {
    let sandbox = sandbox_with_instances();
    let run = sandbox.run(&format!(
        "solve {question} {solver_flags} --proof why --json"
    ));
    let answer = run.exits(verdict).json();

    let is_proved = answer["evidence"] == "proof" || answer["optimal"] == true;
    assert!(is_proved, "{question}: {answer}");
    sandbox
}

fn assert_every_claim_is_certified(solver_flags: &str) {
    for (question, verdict) in CLAIMS {
        let sandbox = prove(question, verdict, solver_flags);

        let is_file = !question.starts_with("--");
        let flag = if is_file { "--instance" } else { "" };
        sandbox
            .run(&format!("certify why {flag} {question}"))
            .exits(VALID)
            .prints("it is the given question");
    }
}

fn the_default_backend_proves_every_claim() {
    assert_every_claim_is_certified("");
}

fn varisat_proves_every_claim() {
    assert_every_claim_is_certified("--backend varisat");
}

fn an_external_solver_proves_every_claim() {
    assert_every_claim_is_certified("--solver cadical");
}

fn rate_accepts_the_proofs() {
    for (question, verdict) in CLAIMS {
        // rate reads no LRAT, which is what the default backend writes.
        let sandbox = prove(question, verdict, "--backend varisat");

        let files = sandbox.files("why");
        for name in files.iter().filter_map(|file| file.strip_suffix(".cnf")) {
            sandbox
                .tool(&format!("rate why/{name}.cnf why/{name}.drat"))
                .exits(SUCCESS)
                .prints("s VERIFIED");
        }
    }
}

fn a_certificate_holds_only_the_playable_words() {
    let sandbox = sandbox_with_certificate("hand-no.json");
    assert!(!sandbox.read("why/instance.json").contains("zoo"));

    sandbox.run("certify why").prints("taken on trust");
    sandbox
        .run("certify why --instance hand-no.json --words abc,cab,bca")
        .exits(VALID)
        .prints("cannot be played");
    sandbox
        .run("certify why --instance hand-no.json --allow ab")
        .exits(INVALID)
        .prints("lacks the playable word \"ab\"");
}

fn the_playable_words_are_worked_out_again() {
    for hand in [
        "--tiles 'qqz?' --words quiz,qi,za,zzz,qat",
        "--tiles '[ll][ll]a?x' --words all,llama,lax,ox --forbid lax,ox --allow al",
        "--tiles aatt --words at,ta,tat --min-word-length 3 --distinct-words",
    ] {
        sandbox_with_certificate(hand)
            .run(&format!("certify why {hand}"))
            .exits(VALID);
    }
}

fn a_folder_with_a_file_in_the_way_is_refused() {
    let sandbox = sandbox_with_instances();
    sandbox.write("taken/instance.json", "mine");
    sandbox.write("notes.txt", "mine");

    sandbox
        .run("solve board-no.json --proof taken")
        .exits(BAD_INPUT)
        .complains("instance.json");
    assert_eq!(sandbox.files("taken"), ["instance.json"]);
    assert_eq!(sandbox.read("taken/instance.json"), "mine");

    sandbox
        .run("solve board-no.json --proof notes.txt")
        .exits(BAD_INPUT);
    assert_eq!(sandbox.read("notes.txt"), "mine");
}

fn a_certificate_replaces_an_older_one_and_keeps_other_files() {
    let sandbox = sandbox_with_instances();
    sandbox.write("why/notes.txt", "mine");

    sandbox.run("solve board-yes.json --proof why").exits(YES);
    sandbox.run("solve board-no.json --proof why").exits(NO);
    sandbox
        .run("solve why/instance.json --target 32 --proof why")
        .exits(BAD_INPUT)
        .complains("an input of this command");

    let proof = format!("solution.{PROOF}");
    let expected = [
        "instance.json",
        "manifest.json",
        "notes.txt",
        "solution.cnf",
        &proof,
    ];
    assert_eq!(sandbox.files("why"), expected);
    assert_eq!(sandbox.read("why/notes.txt"), "mine");
}

fn a_plain_yes_has_no_certificate() {
    let sandbox = sandbox_with_instances();
    let before = sandbox.files("");

    sandbox
        .run("solve hand-yes.json --proof why")
        .exits(YES)
        .complains("no certificate");
    assert_eq!(sandbox.files(""), before);
}

fn a_false_proof_is_not_stored() {
    let sandbox = sandbox_with_instances();
    let script = r#"echo s UNSATISFIABLE; if [ -n "$2" ]; then echo 0 > "$2"; fi"#;
    sandbox.write("liar", script);
    let before = sandbox.files("");

    sandbox
        .run("solve board-yes.json --pure --solver 'sh liar' --proof why")
        .exits(SOLVER_FAILED)
        .complains("not valid");
    assert_eq!(sandbox.files(""), before);
}

fn an_unfinished_proof_is_not_stored() {
    let sandbox = sandbox_with_instances();
    sandbox.write("slow", crate::support::ENDLESS_PROOF_SCRIPT);
    let before = sandbox.files("");

    sandbox
        .run("solve board-no.json --pure --solver 'sh slow' --timeout 1 --proof why")
        .exits(UNKNOWN);
    assert_eq!(sandbox.files(""), before);
}
