//! Answers that tilesat stands behind.

mod public;
mod statistics;
mod subject;

pub use public::Answer;
pub use statistics::Statistics;
pub(crate) use subject::{Optimality, Subject};
