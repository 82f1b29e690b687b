//! Files of each stored version must open for ever, even once their encodings are retired.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Trial;
use tilesat::formulas::Formula;
use tilesat_encode::ENCODINGS;
use tilesat_proof::Manifest;
use tilesat_proof::export::{ClauseDigest, FormulaFile, build};

use crate::harness::trials;
use crate::inputs::assert_no_clause_repeats_a_variable;
use crate::support::exit::{INVALID, NO, UNKNOWN, VALID, YES};
use crate::support::{Sandbox, fixture, read_fixture};

pub fn all() -> Vec<Trial> {
    trials![
        formulas_decode,
        refutations_decode,
        several_show_lines_are_one_projection,
        clauses_change_only_with_a_version,
        every_encoding_is_pinned,
        the_two_versions_of_lines_are_told_apart,
        certificates_check,
        a_strategy_verifies,
        jobs_join,
        jobs_of_a_hand_join,
        a_false_certificate_is_refused,
    ]
}

fn stored(name: &str) -> PathBuf {
    fixture(&format!("stored/{name}")).into()
}

/// The entries of `folder` whose names start and end so.
fn entries(folder: &Path, start: &str, end: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.starts_with(start) && name.ends_with(end) {
            paths.push(folder.join(name));
        }
    }
    paths
}

fn certificates() -> Vec<PathBuf> {
    entries(&stored(""), "certificate-", "")
}

/// The formulas that have a solver's model beside them.
fn satisfied_formulas() -> Vec<PathBuf> {
    let mut paths = entries(&stored(""), "dimacs-", "cnf");
    paths.extend(entries(&stored(""), "dimacs-", "qdimacs"));
    paths
}

/// The formulas that have a solver's UNSAT beside them.
fn refuted_formulas() -> Vec<PathBuf> {
    entries(&stored(""), "refuted-", "cnf")
}

/// Every stored formula, alone or in a certificate.
fn all_formulas() -> Vec<PathBuf> {
    let mut paths = satisfied_formulas();
    paths.extend(refuted_formulas());
    for certificate in certificates() {
        paths.extend(entries(&certificate, "", ".cnf"));
    }
    paths
}

fn formulas_decode() {
    for path in satisfied_formulas() {
        let output = path.with_extension("out");
        Sandbox::new()
            .run(&format!("decode {path:?} {output:?}"))
            .exits(YES);
    }
}

fn refutations_decode() {
    assert!(refuted_formulas().len() >= 10);
    for path in refuted_formulas() {
        let output = path.with_extension("out");
        let run = Sandbox::new().run(&format!("decode {path:?} {output:?} --json"));
        assert_eq!(run.exits(NO).json()["evidence"], "solver", "{path:?}");
    }
}

/// Such a file is written again with one line.
fn several_show_lines_are_one_projection() {
    let text = read_fixture("stored/refuted-v1-several-show-lines.cnf");
    assert_eq!(text.matches("\nc p show ").count(), 3);
    let formula = Formula::read_dimacs("old", text.as_bytes()).unwrap();
    assert_eq!(formula.projection().unwrap().len(), 52);

    let mut rewritten = Vec::new();
    formula.write_dimacs(&mut rewritten).unwrap();
    let rewritten = String::from_utf8(rewritten).unwrap();
    assert_eq!(rewritten.matches("\nc p show ").count(), 1);

    let again = Formula::read_dimacs("new", rewritten.as_bytes()).unwrap();
    assert_eq!(again.projection(), formula.projection());
    assert!(again.is_complete());
}

/// If this fails, an encoding has changed. Raise its version, so that old certificates are not
/// called false.
fn clauses_change_only_with_a_version() {
    let never_stopped = || false;
    for path in all_formulas() {
        let file = FormulaFile::read(&path).unwrap();
        let header = file.header;
        let puzzle = &header.instance.puzzle;
        let Some(recipe) = header.encoding.recipe() else {
            // This version is no longer built.
            continue;
        };
        // What leaves out solutions or fillings is built again with its certificate.
        if !header.complete && path.parent() != Some(&stored("")) {
            continue;
        }

        let digest = ClauseDigest::of(&file.formula);
        let Some(encoded) = digest.matches(puzzle, &recipe, &never_stopped).unwrap() else {
            panic!("{path:?} is no longer what its recipe gives");
        };
        assert_eq!(encoded.complete, header.complete, "{path:?}");
        assert_eq!(encoded.naming, header.naming, "{path:?}");
        assert_eq!(encoded.soft, header.soft, "{path:?}");
        assert_eq!(encoded.universal, header.universal, "{path:?}");

        // A map may name a tile as it was written or as it is folded.
        let built_map = format!("{:?}", encoded.map).to_lowercase();
        let stored_map = format!("{:?}", header.map).to_lowercase();
        assert_eq!(built_map, stored_map, "{path:?}");

        let (formula, _) = build(puzzle, &recipe, &never_stopped).unwrap();
        assert_no_clause_repeats_a_variable(&formula);
    }
}

/// If this fails, store a small certificate or formula of the new encoding or version under
/// `fixtures/stored`.
fn every_encoding_is_pinned() {
    let mut pinned = BTreeSet::new();
    for path in all_formulas() {
        let encoding = FormulaFile::read(&path).unwrap().header.encoding;
        if encoding.recipe().is_some() {
            let is_listed = ENCODINGS.iter().any(|listed| listed.name == encoding.name);
            assert!(is_listed, "{path:?}");
            pinned.insert((encoding.name, encoding.version));
        }
    }

    for encoding in ENCODINGS {
        let name = encoding.name;
        let version = encoding.version;
        let is_pinned = pinned.contains(&(name.to_owned(), version));
        assert!(is_pinned, "no stored file has version {version} of {name}");
    }
}

/// In these hands the standing tiles lie in two pieces, which only version 2 has clauses against.
fn the_two_versions_of_lines_are_told_apart() {
    for (version, other_version) in [(1, 2), (2, 1)] {
        let sandbox = Sandbox::new();
        for name in [
            "instance.json",
            "manifest.json",
            "solution.cnf",
            "solution.lrat",
        ] {
            let path = format!("stored/certificate-v{version}-lines-apart/{name}");
            sandbox.write(&format!("why/{name}"), read_fixture(&path));
        }
        sandbox
            .run("certify why")
            .exits(VALID)
            .prints(&format!("(bananagrams-lines {version}) was rebuilt"));

        sandbox.edit_json("why/manifest.json", |manifest| {
            manifest["formulas"][0]["encoding"]["version"] = other_version.into();
        });
        sandbox
            .run("certify why")
            .exits(INVALID)
            .prints("is not the formula of instance.json");
    }
}

fn certificates_check() {
    for folder in certificates() {
        let Manifest {
            formulas, trees, ..
        } = Manifest::read(&folder).unwrap();
        let is_rebuilt = formulas
            .iter()
            .all(|formula| formula.encoding.recipe().is_some());
        let code = if is_rebuilt { VALID } else { UNKNOWN };
        let grounds = if !trees.is_empty() {
            "each of its leaves holds"
        } else if formulas.is_empty() {
            "refuted by an argument"
        } else {
            "the proof refutes"
        };

        Sandbox::new()
            .run(&format!("certify {folder:?}"))
            .exits(code)
            .prints(grounds);
    }
}

fn a_strategy_verifies() {
    let instance = stored("instance-v1-real-game.json");
    let strategy = stored("answer-v1-strategy.json");
    Sandbox::new()
        .run(&format!("verify {instance:?} {strategy:?}"))
        .exits(VALID);
}

fn jobs_join() {
    Sandbox::new()
        .run(&format!("join {:?} --proof why", stored("jobs-v1")))
        .exits(NO)
        .prints("evidence: proof");
}

fn jobs_of_a_hand_join() {
    Sandbox::new()
        .run(&format!("join {:?}", stored("jobs-v1-hand")))
        .exits(YES)
        .prints("yes: 4 tiles");
}

/// The first release wrote this for a solvable hand, in which a blank stands for a capital.
fn a_false_certificate_is_refused() {
    Sandbox::new()
        .run(&format!("certify {:?}", stored("false-certificate-v1")))
        .exits(INVALID);
}
