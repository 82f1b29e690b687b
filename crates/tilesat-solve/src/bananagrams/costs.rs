//! A hand's objective, in the terms of the incumbent.

use tilesat_prepare::bananagrams::Problem;

use crate::engine::Turn;

/// Every solution of the problem costs less than this, so refuting it raises the floor this far.
pub(super) fn cost_limit(problem: &Problem) -> u64 {
    let at_most = problem.hand.minimize.and(problem.hand.at_most);
    at_most.map_or(u64::MAX, |at_most| at_most + 1)
}

/// The same, or the cost of the best solution so far if that is less.
pub(super) fn cost_to_beat(problem: &Problem, turn: &Turn) -> u64 {
    cost_limit(problem).min(turn.incumbent.bound().cost_limit())
}
