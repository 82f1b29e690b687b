//! Stages that give the solver one formula for the whole hand.

use std::sync::Arc;

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Assignment;
use tilesat_encode::Encoded;
use tilesat_encode::bananagrams::{
    Recipe, VariableMap, cells_within, decode, encode, estimate, sampled,
};
use tilesat_model::{Evidence, Grid};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

use super::costs::cost_limit;
use super::verifying::verify;
use crate::engine::{Attempt, CubeQueue, CubeSolver, Progress, Refutation, Searcher, Stage, Turn};
use crate::{Event, ProofHint, Session, Solver, Work};

const MAY_NOT_END: &str = "the complete formula is too large, so without look-ahead (--pure, or clauses) this run can find a grid but may never prove that there is none";

/// A formula in a solver.
pub(super) struct Loaded {
    pub solver: Solver,
    pub encoded: Encoded,
}

impl Loaded {
    pub fn new(problem: &Problem, recipe: &Recipe, session: &Session) -> Result<Self, Failure> {
        let mut solver = Solver::new(session, recipe.branching());
        let encoded = session.timed("encode", || encode(problem, recipe, &mut solver))?;
        Ok(Self { solver, encoded })
    }

    pub fn map(&self) -> Option<&VariableMap> {
        match &self.encoded.map {
            Some(tilesat_encode::VariableMap::Bananagrams(map)) => Some(map),
            _ => None,
        }
    }

    /// The grid in a model, unless the formula can only refute.
    pub fn grid(&self, model: &Assignment) -> Result<Option<Grid>, Failure> {
        Ok(self.map().map(|map| decode(map, model)).transpose()?)
    }
}

/// The name of a formula's stage, and what its UNSAT shows.
fn describe(recipe: &Recipe) -> (&'static str, &'static str) {
    match recipe {
        Recipe::Shapes { .. } => ("shapes", "no shape can be filled"),
        Recipe::Counting {} => (
            "counting",
            "no choice of across words and down words uses every tile",
        ),
        Recipe::Crossings {} => (
            "crossings",
            "no choice of words that can cross each other uses every tile",
        ),
        Recipe::Links { .. } => (
            "links",
            "no way of joining these tiles makes a connected grid of words",
        ),
        Recipe::Lines {} | Recipe::FirstLines {} => (
            "lines",
            "no filling of the rows and columns obeys every rule",
        ),
        Recipe::Cells { .. } | Recipe::Named { .. } => (
            "cells",
            "no placement of the playable words obeys every rule",
        ),
    }
}

/// What the solver's UNSAT on a complete formula amounts to.
pub(super) fn refutation(recipe: &Recipe) -> Refutation {
    let hint = ProofHint::Refuted(tilesat_encode::Recipe::Bananagrams(recipe.clone()));
    Refutation {
        hint,
        ..Refutation::new(Evidence::Solver, describe(recipe).1)
    }
}

/// Solves one formula, once enough work has been granted to pay for building it.
pub(super) struct OneFormula {
    problem: Problem,
    recipe: Recipe,
    /// Where lanes that race take the options of its first decision from.
    queue: Option<Arc<CubeQueue>>,
    /// The work after which to say that the formula is too large, if it is.
    notice: Option<Work>,
    estimate: Option<u64>,
    loaded: Option<Loaded>,
    cubes: CubeSolver,
    credit: Work,
}

impl OneFormula {
    pub fn new(problem: &Problem, recipe: Recipe) -> Self {
        let (problem, cubes) = (problem.clone(), CubeSolver::default());
        Self {
            problem,
            recipe,
            queue: None,
            notice: None,
            estimate: None,
            loaded: None,
            cubes,
            credit: 0,
        }
    }

    pub fn complete(problem: &Problem, queue: &Arc<CubeQueue>, notice: Option<Work>) -> Self {
        Self {
            queue: Some(queue.clone()),
            notice,
            ..Self::new(problem, Recipe::complete(problem))
        }
    }

    fn load(&mut self, session: &Session) -> Result<Progress, Failure> {
        // Even the estimate takes a pass over the words.
        if self.credit < self.problem.words.total_letters() as Work / 8 {
            return Ok(Progress::Paused);
        }
        let (tuning, clauses) = (
            &session.options.tuning,
            *self
                .estimate
                .get_or_insert_with(|| estimate(&self.problem, &self.recipe)),
        );
        if !session.can_hold(clauses) {
            if self.notice.is_some_and(|after| self.credit < after) {
                return Ok(Progress::Paused);
            }
            self.notice
                .inspect(|_| session.report(Event::Notice(MAY_NOT_END)));
            return Ok(Progress::Spent);
        }
        if self.credit
            >= tuning.cost_of_clauses(clauses) * (1 + clauses / tuning.large_formula) as Work
        {
            self.credit -= tuning.cost_of_clauses(clauses);
            self.loaded = Some(Loaded::new(&self.problem, &self.recipe, session)?);
        }
        Ok(Progress::Paused)
    }
}

impl Stage for OneFormula {
    fn name(&self) -> &'static str {
        describe(&self.recipe).0
    }

    fn searcher(&self) -> Searcher {
        if self.recipe.encoding().looks_ahead {
            Searcher::Native
        } else {
            Searcher::Solver
        }
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        self.credit = self.credit.saturating_add(work);
        let waiting = if self.loaded.is_none() {
            self.load(turn.session)?
        } else {
            Progress::Paused
        };
        let Some(loaded) = &mut self.loaded else {
            return Ok(waiting);
        };
        let size = loaded.solver.size();
        turn.report(&format!("{} clauses", size.clauses));
        if let Some(queue) = self.queue.take_if(|_| turn.is_racing) {
            let first = &loaded.encoded.choices[..loaded.encoded.choices.len().min(1)];
            self.cubes = CubeSolver::shared(first, usize::MAX, &queue);
        }
        // A conflict costs more in a larger formula, and most where each letter propagates through whole automata.
        let cost = 10
            + if self.recipe == (Recipe::Lines {}) {
                size.clauses / 200
            } else {
                size.clauses.isqrt() / 6
            } as Work;
        match self.cubes.advance(
            &mut loaded.solver,
            &[],
            &mut self.credit,
            cost,
            turn.session,
        )? {
            Attempt::Paused => return Ok(Progress::Paused),
            Attempt::Model(model) => {
                if let Some(grid) = loaded.grid(&model)? {
                    turn.found(verify(&self.problem, grid)?, size);
                }
            }
            Attempt::Refuted if loaded.encoded.complete => {
                turn.refuted(cost_limit(&self.problem), refutation(&self.recipe), size)
            }
            Attempt::Refuted | Attempt::NoCubeLeft => {}
        }
        Ok(Progress::Spent)
    }
}

/// Solves ever larger formulas over fresh samples of the words, until the complete one would be no larger.
pub(super) struct Samples<'a> {
    problem: &'a Problem,
    rng: Pcg64Mcg,
    credit: Work,
}

impl<'a> Samples<'a> {
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            rng,
            credit: 0,
        }
    }

    fn stage_within(&mut self, clauses: u64) -> Option<OneFormula> {
        let (problem, seed) = (self.problem, self.rng.random());
        if !Recipe::links_give_solutions(problem) {
            let recipe = cells_within(problem, clauses, seed);
            return (recipe != Recipe::CELLS).then(|| OneFormula::new(problem, recipe));
        }
        let words = (problem.words.len() as u64 * clauses
            / estimate(problem, &Recipe::LINKS).max(1)) as usize;
        (words < problem.words.len() / 2)
            .then(|| OneFormula::new(&sampled(problem, Some((words, seed))), Recipe::LINKS))
    }
}

impl Stage for Samples<'_> {
    fn name(&self) -> &'static str {
        describe(if Recipe::links_give_solutions(self.problem) {
            &Recipe::LINKS
        } else {
            &Recipe::CELLS
        })
        .0
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let tuning = &turn.session.options.tuning;
        self.credit += work.min(tuning.longest_round);
        if self.credit < tuning.least_sample {
            return Ok(Progress::Paused);
        }
        let work = std::mem::take(&mut self.credit);
        let Some(mut stage) = self.stage_within((work as u64).min(tuning.largest_sample)) else {
            return Ok(Progress::Spent);
        };
        stage.advance(work, turn).map(|_| Progress::Paused)
    }
}
