//! What the engine needs to know of a game to compare its solutions.

use tilesat_prepare::{Bound, Merit};
use tilesat_verify::Verified;

/// How the solutions of one puzzle are ranked, and what is known of them before any work.
pub(crate) struct Criterion {
    pub optimised: Optimised,
    /// What a solution must do to count.
    pub initial_bound: Bound,
    /// No solution that costs less beats that bound.
    pub initial_floor: u64,
    pub merit: fn(&Verified) -> Merit,
    /// Says in words what a floor shows, for the reason of an `unknown`.
    pub describe_floor: Option<fn(u64) -> String>,
}

/// The quantity that an answer's `optimal` and `bound` are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Optimised {
    /// The puzzle is a yes-or-no question.
    Nothing,
    /// The least cost is wanted.
    Cost,
    /// The most reward is wanted, and at that reward the least cost.
    Reward,
}
