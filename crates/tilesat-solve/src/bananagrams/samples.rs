//! The stage that solves formulas over samples of the words.
//!
//! Each turn takes a fresh sample, with about one clause for each unit of the turn's work, and so
//! the formulas grow with the rounds. The stage ends when the complete formula would be no larger.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use tilesat_encode::bananagrams::{Recipe, cells_within, estimate, sampled};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

use super::formula::OneFormula;
use super::loaded::stage_name;
use crate::engine::{Credit, Progress, Searcher, Stage, Turn};
use crate::tuning::Work;

pub(super) struct Samples<'a> {
    problem: &'a Problem,
    rng: Pcg64Mcg,
    credit: Credit,
}

impl<'a> Samples<'a> {
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            rng,
            credit: Credit::default(),
        }
    }

    /// A formula of about so many clauses, unless that is no real saving.
    fn sample(&mut self, clauses: u64) -> Option<OneFormula> {
        let seed = self.rng.random();
        if Recipe::links_give_solutions(self.problem) {
            sample_of_links(self.problem, clauses, seed)
        } else {
            sample_of_cells(self.problem, clauses, seed)
        }
    }
}

fn sample_of_links(problem: &Problem, clauses: u64, seed: u64) -> Option<OneFormula> {
    let all_words = problem.words.len();
    let all_clauses = estimate(problem, &Recipe::LINKS).max(1);
    let words = (all_words as u64 * clauses / all_clauses) as usize;
    if words >= all_words / 2 {
        return None;
    }

    let narrowed = sampled(problem, Some((words, seed)));
    Some(OneFormula::new(&narrowed, Recipe::LINKS))
}

fn sample_of_cells(problem: &Problem, clauses: u64, seed: u64) -> Option<OneFormula> {
    let recipe = cells_within(problem, clauses, seed);
    let is_narrowed = recipe != Recipe::CELLS;
    is_narrowed.then(|| OneFormula::new(problem, recipe))
}

impl Stage for Samples<'_> {
    fn name(&self) -> &'static str {
        if Recipe::links_give_solutions(self.problem) {
            stage_name(&Recipe::LINKS)
        } else {
            stage_name(&Recipe::CELLS)
        }
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let tuning = turn.tuning();
        self.credit.grant(work.min(tuning.longest_round));
        if !self.credit.covers(tuning.least_sample) {
            return Ok(Progress::Paused);
        }

        let work = self.credit.take_all();
        let clauses = (work as u64).min(tuning.largest_sample);
        let Some(mut formula) = self.sample(clauses) else {
            return Ok(Progress::Spent);
        };

        // However this sample ends, the next may do better.
        formula.advance(work, turn)?;
        Ok(Progress::Paused)
    }
}
