//! DIMACS formulas, their iCNF extension with cubes, WCNF, QDIMACS, and what solvers print.

mod lines;
mod maxsat;
mod output;
mod quantified;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use lines::{Lines, ParseError, integer, quoted, tokens};
pub use maxsat::{Optimum, read_optimum};
pub use output::{SolverReport, read_report};
pub use quantified::{Block, QbfReport, read_qbf_report};
pub use read::{Document, MAX_VARIABLES, read, read_document, read_satlib};
pub use write::{Writer, write, write_literals, write_soft};
