//! The table of contents of a certificate.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilesat_formats::InputError;
use tilesat_prepare::bananagrams::Weights;

use crate::export::{GENERATOR, StoredEncoding};
use crate::files::Files;

/// The manifest's name in its folder.
pub const MANIFEST_FILE: &str = "manifest.json";
/// The name of the self-contained instance.
pub const INSTANCE_FILE: &str = "instance.json";
/// The name of the answer that is said to be optimal.
pub const ANSWER_FILE: &str = "answer.json";

const VERSION: u32 = 1;

/// What a certificate says of its instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Assertion {
    /// It has no solution.
    No,
    /// It has none better than the stored answer.
    Optimal,
}

/// A formula that has a proof beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefutedFormula {
    /// The name of its [question](crate::Question), and of its files.
    pub name: String,
    /// How to build it.
    pub encoding: StoredEncoding,
}

/// The contents of [`MANIFEST_FILE`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    version: u32,
    generator: String,
    /// What is claimed.
    pub claim: Assertion,
    /// The [hash](crate::export::word_list_hash) of the full word list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word_list_sha256: Option<String>,
    /// The questions that a one-line argument settles, each with the argument in words.
    pub arguments: BTreeMap<String, String>,
    /// For those whose argument is by weighing letters, the weights.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<String, Weights>,
    /// The other questions.
    pub formulas: Vec<RefutedFormula>,
}

impl Manifest {
    /// A manifest that lists nothing yet.
    pub fn new(claim: Assertion, word_list_sha256: Option<String>) -> Self {
        Self {
            version: VERSION,
            generator: GENERATOR.into(),
            claim,
            word_list_sha256,
            arguments: BTreeMap::new(),
            weights: BTreeMap::new(),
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
        if version != VERSION {
            return Err(source.error(format_args!("version {version} needs a newer tilesat")));
        }
        serde_json::from_str(&source.text).map_err(malformed)
    }
}
