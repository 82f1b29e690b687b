//! How large a formula would be, without building it.

use tilesat_model::HandRule;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::crossings;

use super::cells::{self, Purpose};
use super::recipe::Recipe;
use super::sample::sampled;
use super::{counting, filling, links, shapes};
use crate::MAX_CLAUSES;

/// About so many steps of the search for crossings take as long as writing a clause.
const CROSSING_STEPS_PER_CLAUSE: u64 = 50;
const MILLION: u64 = 1_000_000;

/// Roughly how many clauses a formula has, or would have to have to take as long to build.
pub fn estimate(problem: &Problem, recipe: &Recipe) -> u64 {
    match *recipe {
        Recipe::Shapes {
            shapes,
            words_a_slot,
            ..
        } => shapes::estimate(problem, shapes, words_a_slot),
        Recipe::Counting {} => counting::estimate(problem),
        Recipe::Crossings {} => {
            let search = crossings::estimate(problem) / CROSSING_STEPS_PER_CLAUSE;
            2 * counting::estimate(problem) + search
        }
        Recipe::Links { .. } => links::estimate(problem),
        Recipe::Cells { sample, reach, .. } => {
            cells::estimate_placements(&sampled(problem, sample), Purpose::Decide { reach })
        }
        Recipe::Lines {} | Recipe::FirstLines {} => cells::estimate_lines(problem, Purpose::DECIDE),
        Recipe::Filling {} => {
            cells::estimate_lines(problem, Purpose::DECIDE) + filling::estimate_counters(problem)
        }
        Recipe::Named { weighted } => {
            cells::estimate_placements(problem, Purpose::of_named(weighted))
        }
        Recipe::NamedLines { weighted } => {
            // Naming the words takes about as much as placing them.
            let purpose = Purpose::of_named(weighted);
            cells::estimate_lines(problem, purpose)
                .saturating_add(cells::estimate_placements(problem, purpose))
        }
    }
}

/// Refuses a formula whose estimate is over [`MAX_CLAUSES`].
pub(crate) fn check_size(problem: &Problem, recipe: &Recipe) -> Result<(), Failure> {
    let clauses = estimate(problem, recipe);
    if clauses <= MAX_CLAUSES {
        return Ok(());
    }

    Err(Failure::TooLarge(format!(
        "the formula would have about {} million clauses, over the limit of {} million: {}",
        clauses / MILLION,
        MAX_CLAUSES / MILLION,
        advice_to_shrink(problem)
    )))
}

/// What would make the formulas of a hand smaller.
pub fn advice_to_shrink(problem: &Problem) -> &'static str {
    let has_box = problem.rules().contains(&HandRule::Box);
    match (problem.hand.interlock, has_box) {
        (true, true) => "use fewer words or a smaller box",
        (true, false) => "use fewer words",
        (false, true) => "use fewer tiles, fewer words or a smaller box",
        (false, false) => "use fewer tiles or fewer words",
    }
}
