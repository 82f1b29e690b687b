//! The stage that gives the solver one formula for the whole hand.
//!
//! It saves up its work until that pays for building the formula, so an easy hand is answered by
//! another stage first. Once lanes race, they share out the options of the formula's first choice.

use std::sync::Arc;

use tilesat_encode::bananagrams::{Recipe, estimate};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

use super::criterion::cost_limit;
use super::loaded::{LoadedFormula, refutation, stage_name};
use super::verifying::verify;
use crate::engine::{Credit, CubeOutcome, CubeQueue, CubeSolver, Progress, Searcher, Stage, Turn};
use crate::session::Session;
use crate::tuning::Work;

/// Estimating a formula's size is a pass over the words, at so many letters a unit of work.
const ESTIMATED_LETTERS_A_WORK: Work = 8;
/// What a conflict costs in even the smallest formula.
const BASE_CONFLICT_COST: Work = 10;
/// As a rule, it costs more by the square root of the number of clauses, divided by this.
const CONFLICT_COST_DIVISOR: u64 = 6;
/// In the formula of lines it costs more by the number of clauses divided by this, since each
/// letter propagates through whole automata.
const LINES_CONFLICT_COST_DIVISOR: u64 = 200;

const MAY_NOT_END: &str = "the complete formula is too large, so without look-ahead this run \
    can find a grid but may never prove that there is none";

pub(super) struct OneFormula {
    problem: Problem,
    recipe: Recipe,
    /// The queue to take cubes from once lanes race. It is `None` from then on.
    race_queue: Option<Arc<CubeQueue>>,
    /// The work after which to say that the formula is too large, if it is.
    notice_after: Option<Work>,
    estimated_clauses: Option<u64>,
    loaded: Option<LoadedFormula>,
    cubes: CubeSolver,
    credit: Credit,
}

impl OneFormula {
    /// A formula that one lane solves by itself.
    pub fn new(problem: &Problem, recipe: Recipe) -> Self {
        Self {
            problem: problem.clone(),
            recipe,
            race_queue: None,
            notice_after: None,
            estimated_clauses: None,
            loaded: None,
            cubes: CubeSolver::whole(),
            credit: Credit::default(),
        }
    }

    /// The complete formula, which lanes share through `queue`.
    pub fn complete(problem: &Problem, queue: &Arc<CubeQueue>, notice_after: Option<Work>) -> Self {
        Self {
            race_queue: Some(queue.clone()),
            notice_after,
            ..Self::new(problem, Recipe::complete(problem))
        }
    }

    /// Builds the formula if the credit pays for that. The stage is spent if it never can.
    fn load_if_affordable(&mut self, session: &Session) -> Result<Progress, Failure> {
        let cost_of_estimate =
            self.problem.words.total_letters() as Work / ESTIMATED_LETTERS_A_WORK;
        if !self.credit.covers(cost_of_estimate) {
            return Ok(Progress::Paused);
        }

        let clauses = *self
            .estimated_clauses
            .get_or_insert_with(|| estimate(&self.problem, &self.recipe));
        if !session.can_hold(clauses) {
            return Ok(self.give_up(session));
        }

        let tuning = session.tuning();
        let cost = tuning.cost_of_clauses(clauses);
        let times_to_save = 1 + (clauses / tuning.large_formula) as Work;
        if self.credit.covers(cost * times_to_save) {
            self.credit.charge(cost);
            self.loaded = Some(LoadedFormula::new(&self.problem, &self.recipe, session)?);
        }
        Ok(Progress::Paused)
    }

    /// Ends the stage of a formula that is too large, but not before any notice of that is due.
    fn give_up(&self, session: &Session) -> Progress {
        match self.notice_after {
            Some(after) if !self.credit.covers(after) => return Progress::Paused,
            Some(_) => session.notice(MAY_NOT_END),
            None => {}
        }
        Progress::Spent
    }
}

impl Stage for OneFormula {
    fn name(&self) -> &'static str {
        stage_name(&self.recipe)
    }

    fn searcher(&self) -> Searcher {
        if self.recipe.encoding().looks_ahead {
            Searcher::Native
        } else {
            Searcher::Solver
        }
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        self.credit.grant(work);
        if self.loaded.is_none() && self.load_if_affordable(turn.session)? == Progress::Spent {
            return Ok(Progress::Spent);
        }
        let Some(loaded) = &mut self.loaded else {
            return Ok(Progress::Paused);
        };

        let size = loaded.solver.size();
        turn.report(&format!("{} clauses", size.clauses));

        if turn.is_racing
            && let Some(queue) = self.race_queue.take()
        {
            let first_choice = loaded.encoded.choices.get(..1).unwrap_or_default();
            self.cubes = CubeSolver::shared(first_choice, usize::MAX, &queue);
        }

        let outcome = self.cubes.advance(
            &mut loaded.solver,
            &[],
            &mut self.credit,
            cost_of_conflict(&self.recipe, size.clauses),
            turn.session,
        )?;
        match outcome {
            CubeOutcome::Paused => return Ok(Progress::Paused),
            CubeOutcome::Model(model) => {
                if let Some(grid) = loaded.grid(&model)? {
                    turn.found(verify(&self.problem, grid)?, size);
                }
            }
            CubeOutcome::Refuted if loaded.encoded.complete => {
                turn.refuted(cost_limit(&self.problem), refutation(&self.recipe), size);
            }
            CubeOutcome::Refuted | CubeOutcome::NoCubeLeft => {}
        }
        Ok(Progress::Spent)
    }
}

/// What a conflict costs in a formula of so many clauses.
pub(crate) fn cost_of_conflict(recipe: &Recipe, clauses: u64) -> Work {
    let for_size = match recipe {
        Recipe::Lines {} => clauses / LINES_CONFLICT_COST_DIVISOR,
        _ => clauses.isqrt() / CONFLICT_COST_DIVISOR,
    };
    BASE_CONFLICT_COST + for_size as Work
}
