//! Reading the steps of a proof.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use crate::{Lit, Size};

use super::binary::BinaryReader;
use super::text::TextReader;
use super::{ProofError, detect};

pub(super) const CUT_SHORT: &str = "the step is cut short";
const BUFFER_BYTES: usize = 1 << 16;

/// A kind of proof. Each has a text form and a binary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Lemmas and deletions alone.
    Drat,
    /// Numbered lemmas, each with the numbers of the clauses that it follows from.
    Lrat,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 2] = [Self::Drat, Self::Lrat];

    /// What the name of such a file ends in.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Drat => "drat",
            Self::Lrat => "lrat",
        }
    }
}

/// How the steps of a proof are spelt.
#[derive(Clone, Copy)]
pub(super) enum Notation {
    Text,
    Binary,
}

/// All that a reader must know of a proof.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub format: Format,
    pub notation: Notation,
}

/// A position in a proof, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Place {
    /// In text.
    #[error("line {0}")]
    Line(u64),
    /// In a binary file.
    #[error("step {0}")]
    Step(u64),
}

/// A lemma or a deletion.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// Whether this is a deletion.
    pub deletes: bool,
    /// The lemma; in DRAT, also the clause to delete.
    pub clause: Vec<Lit>,
    /// In LRAT, the lemma's number.
    pub id: i64,
    /// In LRAT, the lemma's hints or the numbers of the clauses to delete.
    pub ids: Vec<i64>,
}

impl Step {
    /// Whether this step ends the proof.
    pub fn is_empty_clause(&self) -> bool {
        !self.deletes && self.clause.is_empty()
    }

    /// Reads the literals and the numbers of clauses, as far as this kind of step has them. Each list ends with a 0.
    pub(super) fn read_lists(
        &mut self,
        format: Format,
        mut next_number: impl FnMut() -> Result<i64, Fault>,
    ) -> Result<(), Fault> {
        self.clause.clear();
        if format == Format::Drat || !self.deletes {
            loop {
                let number = next_number()?;
                if number == 0 {
                    break;
                }
                let lit =
                    Lit::from_dimacs(number).ok_or_else(|| format!("{number} is not a literal"))?;
                self.clause.push(lit);
            }
        }

        self.ids.clear();
        if format == Format::Lrat {
            loop {
                let id = next_number()?;
                if id == 0 {
                    break;
                }
                self.ids.push(id);
            }
        }
        Ok(())
    }
}

/// An error that has yet to be given its place.
pub(super) enum Fault {
    Io(io::Error),
    Malformed(String),
}

impl<T: Into<String>> From<T> for Fault {
    fn from(problem: T) -> Self {
        Self::Malformed(problem.into())
    }
}

enum Source<R> {
    Text(TextReader<R>),
    Binary(BinaryReader<R>),
}

/// Streams the steps of a proof.
pub struct Steps<R> {
    format: Format,
    source: Source<R>,
}

impl<R: Read> Steps<BufReader<Chain<Cursor<Vec<u8>>, R>>> {
    /// Opens a proof about a formula of this size, and tells its format from its start.
    pub fn new(mut proof: R, size: Size) -> io::Result<Self> {
        let (form, start) = detect::form_of(&mut proof, size)?;
        let whole = Cursor::new(start).chain(proof);
        Ok(Self::in_form(
            BufReader::with_capacity(BUFFER_BYTES, whole),
            form,
        ))
    }
}

impl<R: BufRead> Steps<R> {
    pub(super) fn in_form(input: R, form: Form) -> Self {
        let source = match form.notation {
            Notation::Text => Source::Text(TextReader::new(input)),
            Notation::Binary => Source::Binary(BinaryReader::new(input)),
        };
        Self {
            format: form.format,
            source,
        }
    }

    /// The kind of proof that this is.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Reads the next step into `step`. Returns whether there was one.
    pub fn read(&mut self, step: &mut Step) -> Result<bool, ProofError> {
        let outcome = match &mut self.source {
            Source::Text(reader) => reader.read_step(self.format, step),
            Source::Binary(reader) => reader.read_step(self.format, step),
        };
        outcome.map_err(|fault| match fault {
            Fault::Io(error) => ProofError::Io(error),
            Fault::Malformed(problem) => self.error(problem),
        })
    }

    /// An error at the step last read.
    pub(super) fn error(&self, problem: String) -> ProofError {
        let place = match &self.source {
            Source::Text(reader) => reader.place(),
            Source::Binary(reader) => reader.place(),
        };
        ProofError::Step { place, problem }
    }
}
