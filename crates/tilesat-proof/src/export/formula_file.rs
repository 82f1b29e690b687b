//! Reading back a file that tilesat wrote, and telling whether it has been edited since.

use std::io::{self, BufRead};
use std::path::Path;

use tilesat_cnf::dimacs::{self, ParseError};
use tilesat_cnf::{Cnf, Lit};
use tilesat_formats::{InputError, Source, open_packed, unpacked};

use super::comments::CommentFields;
use super::digest::ClauseDigest;
use super::header::Header;
use super::seal::Seal;

/// A DIMACS, iCNF or WCNF file that tilesat wrote.
#[derive(Clone, Debug)]
pub struct FormulaFile {
    /// What it says about itself.
    pub header: Header,
    /// Its clauses.
    pub formula: Cnf,
    /// Its cubes, if it is iCNF.
    pub cubes: Option<Vec<Vec<Lit>>>,
    seal: Option<Seal>,
}

/// Why a file's clauses may not stand for the question in its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Edit {
    /// Clauses were added, changed or removed.
    #[error("the formula was edited: its clauses are not those that tilesat wrote")]
    Clauses,
    /// The clauses are as they were written, but for another question.
    #[error(
        "the formula was edited: its header, cubes, quantifiers or soft clauses are not those that tilesat wrote"
    )]
    Question,
    /// There is nothing to compare with.
    #[error(
        "the formula may have been edited: it has no hash, and this version of its encoding is no longer built"
    )]
    Unknowable,
}

impl FormulaFile {
    /// A formula as the encoder has just made it.
    pub fn new(header: Header, formula: Cnf) -> Self {
        let seal = Seal {
            clauses_sha256: ClauseDigest::of(&formula).sha256(),
            question_is_intact: true,
        };
        Self {
            header,
            formula,
            cubes: None,
            seal: Some(seal),
        }
    }

    /// Reads the text of one.
    pub fn parse(input: impl BufRead) -> Result<Self, ParseError> {
        let document = dimacs::read_document(input)?;
        let fields = CommentFields::new(&document.comments);
        let header = Header::parse(&fields, &document)?;
        let seal = Seal::parse(&fields, &document);

        // Neither iCNF nor WCNF has counts, and the last variables may be in no clause.
        let mut formula = document.formula;
        if document.cubes.is_some() || document.soft.is_some() {
            let variables: u32 = fields.json("variables")?;
            formula.reserve_variables(variables.min(dimacs::MAX_VARIABLES));
        }

        Ok(Self {
            header,
            formula,
            cubes: document.cubes,
            seal,
        })
    }

    /// Reads the file at `path`, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        parse_file(path, |input| Self::parse(input))
    }

    /// What has changed since the file was written, by its hashes or, if it has none, by building
    /// its formula again.
    ///
    /// Encodings leave out solutions that others stand for, so one more clause can refute a puzzle
    /// that is solvable.
    pub fn edit(&self) -> Option<Edit> {
        let digest = ClauseDigest::of(&self.formula);
        let Some(seal) = &self.seal else {
            return self.edit_by_rebuilding(&digest);
        };

        if seal.clauses_sha256 != digest.sha256() {
            Some(Edit::Clauses)
        } else if !seal.question_is_intact {
            Some(Edit::Question)
        } else {
            None
        }
    }

    fn edit_by_rebuilding(&self, digest: &ClauseDigest) -> Option<Edit> {
        // Files with soft clauses or quantifiers have always been written with hashes.
        if self.header.soft.is_some() || self.header.universal.is_some() {
            return Some(Edit::Question);
        }
        let Some(recipe) = self.header.encoding.recipe() else {
            return Some(Edit::Unknowable);
        };

        match digest.matches(&self.header.instance.puzzle, &recipe, &|| false) {
            Ok(None) => Some(Edit::Clauses),
            Ok(Some(encoded)) if encoded.complete || !self.header.complete => None,
            Ok(Some(_)) | Err(_) => Some(Edit::Question),
        }
    }
}

/// Runs `parser` on the file at `path`, or on standard input for `-`, and names the file in any
/// error.
pub fn parse_file<T>(
    path: &Path,
    parser: impl FnOnce(&mut dyn BufRead) -> Result<T, ParseError>,
) -> Result<T, InputError> {
    parse_named(&Source::name_of(path), open_packed(path), parser)
}

/// Runs `parser` on an input that errors call `name`, unpacked if it is gzip or xz.
pub fn parse_named<T>(
    name: &str,
    input: io::Result<impl BufRead>,
    parser: impl FnOnce(&mut dyn BufRead) -> Result<T, ParseError>,
) -> Result<T, InputError> {
    let parsed = match input.and_then(unpacked) {
        Ok(mut input) => parser(&mut input),
        Err(cause) => Err(ParseError::Io(cause)),
    };
    parsed.map_err(|error| match error {
        ParseError::Io(cause) => InputError::new(name, cause),
        ParseError::Malformed { line, problem } => {
            InputError::new(format!("{name}:{line}"), problem)
        }
    })
}
