//! Files of each stored version must open for ever, even once their encodings are retired.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use libtest_mimic::Trial;
use tilesat::formulas::Formula;
use tilesat_cnf::Cnf;
use tilesat_encode::ENCODINGS;
use tilesat_proof::Manifest;
use tilesat_proof::export::{ClauseDigest, FormulaFile, build};

use crate::support::{Sandbox, fixture};
use crate::trials;

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; formulas_decode, clauses_change_only_with_a_version, every_encoding_is_pinned, certificates_check,
        refutations_decode, several_show_lines_are_one_projection, jobs_join, jobs_of_a_hand_join, a_false_certificate_is_refused],
    ]
}

fn stored(name: &str) -> String {
    fixture(&format!("stored/{name}"))
}

/// What `folder` holds whose name starts and ends so.
fn entries(folder: &Path, start: &str, end: &str) -> Vec<PathBuf> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| name.starts_with(start) && name.ends_with(end))
        .map(|name| folder.join(name))
        .collect()
}

fn certificates() -> Vec<PathBuf> {
    entries(stored("").as_ref(), "certificate-", "")
}

fn exported() -> Vec<PathBuf> {
    entries(stored("").as_ref(), "dimacs-", "cnf")
}

fn refuted() -> Vec<PathBuf> {
    entries(stored("").as_ref(), "refuted-", "cnf")
}

/// Every stored formula whose encoding is still built, with its path.
fn pins() -> impl Iterator<Item = (PathBuf, FormulaFile)> {
    let paths = certificates()
        .into_iter()
        .flat_map(|folder| entries(&folder, "", ".cnf"))
        .chain(exported())
        .chain(refuted());
    let files = paths.map(|path| (path.clone(), FormulaFile::read(&path).unwrap()));
    files.filter(|(_, file)| file.header.encoding.recipe().is_some())
}

pub fn assert_tidy(formula: &Cnf) {
    assert_eq!(
        formula
            .clauses()
            .find(|clause| !clause.iter().map(|lit| lit.variable()).all_unique()),
        None
    );
}

fn formulas_decode() {
    for path in exported() {
        Sandbox::new()
            .run(&format!("decode {path:?} {:?}", path.with_extension("out")))
            .exits(0);
    }
}

fn refutations_decode() {
    assert!(refuted().len() >= 10);
    for path in refuted() {
        let output = path.with_extension("out");
        let run = Sandbox::new().run(&format!("decode {path:?} {output:?} --json"));
        assert_eq!(run.exits(1).json()["evidence"], "solver", "{path:?}");
    }
}

/// Such a file is written again with one line.
fn several_show_lines_are_one_projection() {
    let text = fs::read_to_string(stored("refuted-v1-several-show-lines.cnf")).unwrap();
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

/// If this fails, an encoding has changed: raise its version, so that old certificates are not called false.
fn clauses_change_only_with_a_version() {
    for (
        path,
        FormulaFile {
            header, formula, ..
        },
    ) in pins()
    {
        let (puzzle, recipe) = (&header.instance.puzzle, &header.encoding.recipe().unwrap());
        let encoded = ClauseDigest::of(&formula)
            .matches(puzzle, recipe, &|| false)
            .unwrap();
        let encoded = encoded.unwrap_or_else(|| panic!("{path:?}"));
        // A map may name a tile as it was written or as it is folded.
        let [built, stored] =
            [encoded.map, header.map].map(|map| format!("{map:?}").to_lowercase());
        assert_eq!(
            (encoded.complete, built),
            (header.complete, stored),
            "{path:?}"
        );
        assert_eq!(
            (encoded.naming, encoded.soft),
            (header.naming.clone(), header.soft.clone()),
            "{path:?}"
        );
        assert_tidy(&build(puzzle, recipe, &|| false).unwrap().0);
    }
}

/// If this fails, store a small certificate or formula of the new encoding or version under `fixtures/stored`.
fn every_encoding_is_pinned() {
    let pinned: BTreeSet<String> = pins().map(|(_, file)| file.header.encoding.name).collect();
    assert_eq!(
        pinned,
        ENCODINGS
            .iter()
            .map(|encoding| encoding.name.to_owned())
            .collect()
    );
}

fn certificates_check() {
    for folder in certificates() {
        let formulas = Manifest::read(&folder).unwrap().formulas;
        let is_retired = formulas
            .iter()
            .any(|formula| formula.encoding.recipe().is_none());
        let code = if is_retired { 3 } else { 0 };
        let ground = if formulas.is_empty() {
            "refuted by an argument"
        } else {
            "the proof refutes"
        };
        Sandbox::new()
            .run(&format!("certify {folder:?}"))
            .exits(code)
            .prints(ground);
    }
}

fn jobs_join() {
    Sandbox::new()
        .run(&format!("join '{}' --proof why", stored("jobs-v1")))
        .exits(1)
        .prints("evidence: proof");
}

fn jobs_of_a_hand_join() {
    Sandbox::new()
        .run(&format!("join '{}'", stored("jobs-v1-hand")))
        .exits(0)
        .prints("yes: 4 tiles");
}

/// The first release wrote this for a solvable hand, in which a blank stands for a capital.
fn a_false_certificate_is_refused() {
    Sandbox::new()
        .run(&format!("certify '{}'", stored("false-certificate-v1")))
        .exits(1);
}
