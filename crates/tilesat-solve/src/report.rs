//! What the engine tells its caller while it works.

use std::sync::Arc;

use tilesat_verify::Verified;

use crate::result::Count;

/// News from a run in progress.
#[derive(Clone, Copy, Debug)]
pub enum Report<'a> {
    /// A stage has begun, or moved on.
    Progress {
        /// The stage's name.
        stage: &'static str,
        /// Its size, such as "9 moves, 31000 clauses".
        detail: &'a str,
    },
    /// A solution better than any before it, or a tighter bound.
    Improved {
        /// The best solution so far.
        solution: &'a Verified,
        /// As in [`SolveResult`](crate::SolveResult).
        bound: u128,
        /// Whether every better solution is refuted.
        is_optimal: bool,
        /// Whether native search has helped so far.
        lookahead: bool,
    },
    /// The count of solutions has doubled.
    Counted {
        /// The latest solution.
        solution: &'a Verified,
        /// How many there are so far.
        count: Count,
        /// Whether native search has helped so far.
        lookahead: bool,
    },
    /// Something that the user should know, such as that this run cannot end in a proof.
    Notice(&'a str),
}

/// Receives reports, from any thread.
pub type ReportHandler = Arc<dyn Fn(Report<'_>) + Send + Sync>;
