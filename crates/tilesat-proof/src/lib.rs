//! Formulas that leave the program, and the evidence that comes back: self-describing DIMACS files,
//! and the checker of certificates. Nothing here knows a solver.
//!
//! A certificate claims `no`, or that an answer is optimal. Either way it comes down to
//! [`questions`] whose answer must be `no`, each by a one-line argument or by a clausal proof about
//! a complete formula.

mod certify;
pub mod export;
mod files;
mod legal_runs;
mod manifest;
mod questions;
mod same_question;

pub use certify::{Certification, certify};
pub use files::Files;
pub use manifest::{
    ANSWER_FILE, Assertion, INSTANCE_FILE, MANIFEST_FILE, Manifest, RefutedFormula,
};
pub use questions::{QUESTION_NAMES, Question, questions};
pub use same_question::difference;
