//! Formulas that leave the program, and the evidence that comes back: self-describing DIMACS files,
//! and the files and the checker of certificates. Nothing here knows a solver.
//!
//! A certificate claims `no`, that an answer is optimal, or an exact count. Each comes down to
//! [`Question`]s that have no solution but the listed ones. A question is settled by a one-line
//! argument, by a clausal proof about a complete formula, by a tree of cases, or box by box.

mod boxes;
mod certify;
mod claim;
pub mod export;
mod failure;
mod files;
mod formula_check;
mod in_memory;
mod judge;
mod large_file;
mod legal_runs;
mod manifest;
mod names;
mod questions;
mod same_question;
mod trees;
mod writer;

pub use boxes::largest_boxes;
pub use certify::{Certification, certify};
pub use claim::{MOST_SOLUTIONS, Thesis};
pub use files::{Draft, Files};
pub use in_memory::DraftInMemory;
pub use large_file::LargeFile;
pub use manifest::{Assertion, Manifest, RefutedFormula, TreeKind};
pub use names::{MANIFEST_FILE, is_name_in_a_certificate};
pub use questions::{Question, any_other, questions};
pub use same_question::difference;
pub use trees::MOST_TILES_IN_A_TREE;
pub use writer::CertificateWriter;
