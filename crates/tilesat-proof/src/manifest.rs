//! The table of contents of a certificate.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tilesat_formats::InputError;
use tilesat_prepare::bananagrams::Weights;

use crate::export::{GENERATOR, StoredEncoding};
use crate::files::Files;
use crate::names::{ANSWER_FILE, INSTANCE_FILE, MANIFEST_FILE, SOLUTIONS_FILE, question_of_file};

/// Version 2 adds counts, boxes, trees and listed fillings.
const NEWEST_VERSION: u32 = 2;

/// What a certificate says of its instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Assertion {
    /// It has no solution.
    No,
    /// It has none better than the stored answer.
    Optimal,
    /// It has just the stored solutions, and none that is better.
    Count,
}

/// A formula that has a proof beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefutedFormula {
    /// The name of its [question](crate::Question), and of its files.
    pub name: String,
    /// How to build it.
    pub encoding: StoredEncoding,
    /// How many fillings of the box it leaves to the verifier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fillings: Option<usize>,
}

/// What a tree of cases branches on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TreeKind {
    /// The run through a tile.
    Runs,
    /// The letter in a cell of a shape.
    Cells,
    /// The next of the fewest words.
    Words,
}

/// The contents of [`MANIFEST_FILE`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    version: u32,
    generator: String,
    /// What is claimed.
    pub claim: Assertion,
    /// If that is a count, the number of solutions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    /// The [hash](crate::export::word_list_hash) of the full word list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word_list_sha256: Option<String>,
    /// The questions that are split into boxes, each of which is then a question.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub by_boxes: BTreeSet<String>,
    /// The questions that a one-line argument settles, each with the argument in words.
    pub arguments: BTreeMap<String, String>,
    /// For those whose argument is by weighing letters, the weights.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<String, Weights>,
    /// The questions that a tree of cases settles.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub trees: BTreeMap<String, TreeKind>,
    /// The other questions.
    pub formulas: Vec<RefutedFormula>,
}

impl Manifest {
    /// A manifest that lists nothing yet.
    pub(crate) fn new(claim: Assertion, word_list_sha256: Option<String>) -> Self {
        Self {
            version: NEWEST_VERSION,
            generator: GENERATOR.into(),
            claim,
            count: None,
            word_list_sha256,
            by_boxes: BTreeSet::new(),
            arguments: BTreeMap::new(),
            weights: BTreeMap::new(),
            trees: BTreeMap::new(),
            formulas: Vec::new(),
        }
    }

    /// Reads the manifest among `files`.
    pub fn read(files: &dyn Files) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        // The version is read first, since a later one may have fields that this one refuses.
        let source = files.text(MANIFEST_FILE)?;
        let malformed = |error: serde_json::Error| source.error(error);
        let Versioned { version } = serde_json::from_str(&source.text).map_err(malformed)?;
        if !(1..=NEWEST_VERSION).contains(&version) {
            return Err(source.error(format_args!("version {version} needs a newer tilesat")));
        }

        serde_json::from_str(&source.text).map_err(malformed)
    }

    /// Its text, in the oldest version that can hold it, so that more releases can check it.
    pub(crate) fn into_json(mut self) -> serde_json::Result<String> {
        let lists_fillings = self
            .formulas
            .iter()
            .any(|formula| formula.fillings.is_some());
        if self.count.is_none()
            && self.by_boxes.is_empty()
            && self.trees.is_empty()
            && !lists_fillings
        {
            self.version = 1;
        }
        serde_json::to_string_pretty(&self)
    }

    /// The questions that have files of their own.
    pub(crate) fn questions_with_files(&self) -> impl Iterator<Item = &String> {
        let of_formulas = self.formulas.iter().map(|formula| &formula.name);
        of_formulas.chain(self.trees.keys())
    }

    /// Whether a file of this name is a part of this certificate.
    pub fn owns(&self, file: &str) -> bool {
        match file {
            MANIFEST_FILE | INSTANCE_FILE => true,
            ANSWER_FILE => self.claim == Assertion::Optimal,
            SOLUTIONS_FILE => self.claim == Assertion::Count,
            _ => self
                .questions_with_files()
                .any(|name| question_of_file(file) == Some(name)),
        }
    }
}
