//! Checks tilesat's certificates, with no solver. The formats that they are made of are defined here too.
//!
//! A certificate claims `no`, or that an answer is optimal. Either way it comes down to [`questions`] whose answer
//! must be `no`, each by a one-line argument or by a [clausal] proof about a complete formula.

mod certify;
pub mod clausal;
mod digest;
mod formula_file;
mod header;
mod manifest;
mod questions;
mod same_question;

use tilesat_cnf::{Cnf, Halted, Lit, Sink};
use tilesat_encode::{EncodeError, Encoded, Recipe};
use tilesat_model::Puzzle;

pub use certify::{Certification, certify};
pub use digest::ClauseDigest;
pub use formula_file::{Edit, FormulaFile, parse_file};
pub use header::{Encoding, Header};
pub use manifest::{ANSWER_FILE, Assertion, INSTANCE_FILE, MANIFEST_FILE, Manifest, RefutedFormula, word_list_hash};
pub use questions::{QUESTION_NAMES, Question, questions};

/// Long work asks this now and then, and ends early once it says yes.
pub type IsStopped<'a> = &'a dyn Fn() -> bool;

/// The program and version, as stored files name them.
const GENERATOR: &str = concat!("tilesat ", env!("CARGO_PKG_VERSION"));

/// The formula that `recipe` names, in memory.
pub fn build(puzzle: &Puzzle, recipe: &Recipe, is_stopped: IsStopped) -> Result<(Cnf, Encoded), EncodeError> {
    let mut formula = Cnf::default();
    let encoded = tilesat_encode::encode(puzzle, recipe, &mut Stoppable { sink: &mut formula, is_stopped })?;
    Ok((formula, encoded))
}

/// A sink that halts the encoder when it is told to.
pub struct Stoppable<'a> {
    /// Where the clauses go.
    pub sink: &'a mut dyn Sink,
    /// When to halt.
    pub is_stopped: IsStopped<'a>,
}

impl Sink for Stoppable<'_> {
    fn fresh(&mut self) -> Lit {
        self.sink.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.sink.push_clause(clause);
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        if (self.is_stopped)() { Err(Halted) } else { self.sink.checkpoint() }
    }
}
