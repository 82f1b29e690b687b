//! The stages of a hand. `docs/bananagrams.md` says how they fit together.

mod cases;
mod costs;
mod decide;
mod distinct_grids;
mod enumerate;
mod filling;
mod formula;
mod growth;
mod layouts;
mod method;
mod native_search;
mod optimise;
mod plan;
mod preferences;
mod proof;
mod slots;
mod table_square;
mod verifying;
mod word_sets;

use tilesat_model::{Hand, Objective, Puzzle};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

pub(crate) use enumerate::list_others;
pub use method::HandMethod;
pub(crate) use proof::plan_proof;

use crate::engine::Incumbent;
use crate::{Session, SolveResult, Work};

pub(crate) fn prepare(hand: &Hand, session: &Session) -> Result<Problem, Failure> {
    Ok(session.timed("prepare", || {
        Problem::prepare(hand, &|| session.stop.is_set())
    })?)
}

pub(crate) fn solve(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    if problem.hand.minimize == Some(Objective::Words) {
        optimise::weigh(problem, incumbent, session);
    }

    match (problem.hand.minimize, problem.hand.at_most) {
        (Some(objective), None) => optimise::optimise(problem, objective, incumbent, session)?,
        _ => decide::decide_fully(problem, incumbent, session)?,
    }

    preferences::polish(problem, incumbent, session)
}

impl HandMethod {
    /// What this method alone makes of a yes-or-no problem with about so much work.
    pub fn run_alone(
        self,
        problem: &Problem,
        work: Work,
        session: &Session,
    ) -> Result<SolveResult, Failure> {
        let incumbent = Incumbent::new(&Puzzle::Bananagrams(problem.hand.clone()));
        let effort = plan::Effort {
            work,
            head_start: 0,
            scope: plan::Scope::Only(self),
        };

        let ending = plan::run_stages(problem, &incumbent, effort, session);
        incumbent.conclude(ending.map(drop), session)
    }
}
