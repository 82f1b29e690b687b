//! What makes one grid better than another. A grid earns no reward, and its cost is the quantity
//! that the hand minimises, if there is one.

use tilesat_model::Hand;
use tilesat_prepare::bananagrams::Problem;
use tilesat_prepare::{Bound, Merit};
use tilesat_verify::Verified;

use crate::engine::{Criterion, Optimised, Turn};

pub(crate) fn criterion(hand: &Hand) -> Criterion {
    // With a bound on its objective, a hand is a yes-or-no question.
    let optimised = if hand.minimize.is_some() && hand.at_most.is_none() {
        Optimised::Cost
    } else {
        Optimised::Nothing
    };

    Criterion {
        optimised,
        initial_bound: initial_bound(hand),
        initial_floor: 0,
        merit,
        describe_floor: None,
    }
}

fn initial_bound(hand: &Hand) -> Bound {
    Bound::new(0..=0, hand.minimize.and(hand.at_most))
}

fn merit(solution: &Verified) -> Merit {
    Merit {
        reward: 0,
        cost: solution.value().unwrap_or(0) as u64,
    }
}

/// Every solution of the problem costs less than this, so refuting it raises the floor this far.
pub(super) fn cost_limit(problem: &Problem) -> u64 {
    initial_bound(&problem.hand).cost_limit()
}

/// The same, or the cost of the best solution so far if that is less.
pub(super) fn cost_to_beat(problem: &Problem, turn: &Turn) -> u64 {
    cost_limit(problem).min(turn.incumbent.bound().cost_limit())
}
