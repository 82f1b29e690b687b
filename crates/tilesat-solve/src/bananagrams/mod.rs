//! The stages of a hand. `docs/bananagrams.md` says how they fit together.

mod box_by_box;
mod boxes;
mod cases;
mod choosing;
mod criterion;
mod decide;
mod distinct_grids;
mod enumerate;
mod filling;
mod formula;
mod growth;
mod interlocking;
mod loaded;
mod method;
mod optimise;
mod outward;
mod plan;
mod preferences;
mod prepare;
mod proof;
mod samples;
mod slots;
mod streams;
mod table_square;
mod tie_breaks;
mod verifying;
mod vocabulary;
mod word_sets;

use tilesat_model::Objective;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

pub(crate) use criterion::criterion;
pub(crate) use enumerate::list_others;
pub(crate) use formula::cost_of_conflict;
pub use method::HandMethod;
pub(crate) use prepare::prepare;
pub(crate) use proof::plan_proof;

use crate::engine::Incumbent;
use crate::result::SolveResult;
use crate::session::Session;
use crate::tuning::{UNLIMITED, Work};

/// Whether some search knows the problem's clauses together with its other rules.
pub(crate) fn has_native_search(problem: &Problem, session: &Session) -> bool {
    let searches = [HandMethod::Exhaustive, HandMethod::Slots];
    searches
        .iter()
        .any(|method| method.applies_to(problem, session))
}

/// Decides or optimises the problem, and then looks for a more pleasing grid of the same value.
pub(crate) fn solve(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    if problem.hand.minimize == Some(Objective::Words) {
        optimise::weigh(problem, incumbent, session);
    }

    match (problem.hand.minimize, problem.hand.at_most) {
        (Some(objective), None) => {
            optimise::optimise(problem, objective, UNLIMITED, incumbent, session)?;
        }
        _ => decide::decide_fully(problem, incumbent, session)?,
    }

    let hand = &problem.hand;
    if hand.interlock {
        tie_breaks::fit_a_page(problem, incumbent, session)
    } else if hand.minimize == Some(Objective::Dumped)
        && hand.previous.is_some()
        && hand.at_most.is_none()
    {
        tie_breaks::move_few_tiles(problem, incumbent, session)
    } else {
        preferences::polish(problem, incumbent, session)
    }
}

impl HandMethod {
    /// What this method alone makes of a yes-or-no problem with about so much work.
    pub fn run_alone(
        self,
        problem: &Problem,
        work: Work,
        session: &Session,
    ) -> Result<SolveResult, Failure> {
        let incumbent = Incumbent::new(criterion(&problem.hand));
        let allowance = plan::Allowance {
            work,
            head_start: 0,
            scope: plan::Scope::Only(self),
        };

        let ending = plan::run_stages(problem, &incumbent, allowance, session);
        incumbent.conclude(ending.map(drop), session)
    }
}
