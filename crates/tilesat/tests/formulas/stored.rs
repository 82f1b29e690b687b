//! Files of each stored version must open for ever, even once their encodings are retired.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use libtest_mimic::Trial;
use tilesat_cnf::Cnf;
use tilesat_encode::ENCODINGS;
use tilesat_export::{ClauseDigest, FormulaFile, build};
use tilesat_proof::Manifest;

use crate::support::{Sandbox, fixture};
use crate::trials;

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; formulas_decode, clauses_change_only_with_a_version, every_encoding_is_pinned, certificates_check,
        jobs_join, a_false_certificate_is_refused],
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

/// Every stored formula whose encoding is still built, with its path.
fn pins() -> impl Iterator<Item = (PathBuf, FormulaFile)> {
    let paths = certificates()
        .into_iter()
        .flat_map(|folder| entries(&folder, "", ".cnf"))
        .chain(exported());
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
            "weighing"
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

/// The first release wrote this for a solvable hand, in which a blank stands for a capital.
fn a_false_certificate_is_refused() {
    Sandbox::new()
        .run(&format!("certify '{}'", stored("false-certificate-v1")))
        .exits(1);
}
