//! A step of a proof, and the forms in which it is written.

use std::io;

use crate::Lit;

pub(super) const CUT_SHORT: &str = "the step is cut short";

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
