//! Certificates that search writes, as they lie in a folder.

use std::io::Read;

use flate2::read::GzDecoder;
use libtest_mimic::Trial;

use crate::harness::trials;
use crate::support::exit::{BAD_INPUT, INVALID, NO, SUCCESS, VALID, YES};
use crate::support::{Sandbox, fixture, read_fixture};

pub fn all() -> Vec<Trial> {
    trials![
        a_large_proof_is_binary_and_packed,
        a_failed_write_leaves_nothing needs ["sh"],
        the_boxes_of_an_older_certificate_are_replaced,
        a_pure_run_splits_an_area_too,
        rate_accepts_the_lemmas_of_search needs ["rate"],
        a_trusted_search_is_named,
    ]
}

/// Search refutes this in a moment, in a proof of some 20 MB.
const LARGE: &str = "solve --tiles bcdefgilmoprsuv --box 4x4 --threads 1 --proof why --json";

fn a_large_proof_is_binary_and_packed() {
    let sandbox = Sandbox::new();
    let answer = sandbox.run(LARGE).exits(NO).json();
    assert_eq!(
        (&answer["evidence"], &answer["lookahead"]),
        (&"proof".into(), &true.into())
    );

    let files = [
        "instance.json",
        "manifest.json",
        "solution.cnf",
        "solution.lrat.gz",
    ];
    assert_eq!(sandbox.files("why"), files);

    let packed = std::fs::read(sandbox.path("why/solution.lrat.gz")).unwrap();
    let mut proof = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut proof).unwrap();

    assert_eq!(proof[0], b'a');

    sandbox.write("why/solution.lrat.gz", &packed[..packed.len() / 20]);
    sandbox
        .run("certify why")
        .exits(INVALID)
        .prints("solution.lrat");
}

fn a_failed_write_leaves_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .shell(&format!("trap '' XFSZ; ulimit -f 500; exec \"$0\" {LARGE}"))
        .exits(BAD_INPUT)
        .complains("cannot write why/solution.lrat.gz");
    assert!(sandbox.files("").is_empty());
}

const LEAST_AREA: &str = "solve --tiles bdeikouvw --minimize area --proof why --json";

fn the_boxes_of_an_older_certificate_are_replaced() {
    let sandbox = Sandbox::new();
    sandbox.run(LEAST_AREA).exits(YES);
    assert!(sandbox.files("why").contains(&"better-3x3.cnf".into()));

    sandbox.write("why/better-notes.cnf", "mine");
    sandbox.run("solve --tiles qqq --proof why").exits(NO);
    assert_eq!(
        sandbox.files("why"),
        ["better-notes.cnf", "instance.json", "manifest.json"]
    );

    sandbox.write("why/better-3x3.cnf", "mine");
    sandbox
        .run(LEAST_AREA)
        .exits(BAD_INPUT)
        .complains("better-3x3.cnf");
}

fn a_pure_run_splits_an_area_too() {
    let sandbox = Sandbox::new();
    let answer = sandbox
        .run(&format!("{LEAST_AREA} --pure"))
        .exits(YES)
        .json();
    assert_eq!(
        (&answer["optimal"], answer.get("lookahead")),
        (&true.into(), None)
    );

    sandbox
        .run("certify why")
        .exits(VALID)
        .prints("better: any such grid fits one of the boxes")
        .does_not_print("bananagrams-filling");
}

/// `rate` reads DRAT, which is LRAT without its numbers and hints.
fn rate_accepts_the_lemmas_of_search() {
    let folder = "stored/certificate-v2-boxes";
    let mut drat = String::new();
    for line in read_fixture(&format!("{folder}/better-2x4.lrat")).lines() {
        let (_number, rest) = line.split_once(' ').unwrap();
        let literals = rest.split(' ').take_while(|&word| word != "0");
        if !rest.starts_with('d') {
            drat.extend(literals.chain(["0\n"]).map(|word| format!(" {word}")));
        }
    }

    let formula = fixture(&format!("{folder}/better-2x4.cnf"));
    Sandbox::new()
        .write("proof", drat)
        .tool(&format!("rate '{formula}' proof"))
        .exits(SUCCESS)
        .prints("s VERIFIED");
}

fn a_trusted_search_is_named() {
    let certify = |name: &str| Sandbox::new().run(&format!("certify '{}'", fixture(name)));

    certify("stored/certificate-v1-crossings")
        .exits(VALID)
        .prints("taken on trust: the native search");
    certify("stored/certificate-v2-runs")
        .exits(VALID)
        .does_not_print("native search");
}
