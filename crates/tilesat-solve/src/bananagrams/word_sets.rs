//! For small word lists: count with crossings, and try to lay out the words of each model.

use tilesat_cnf::{Lit, Sink};
use tilesat_encode::Branching;
use tilesat_encode::bananagrams::{Recipe, encode_counting, estimate};
use tilesat_prepare::bananagrams::{Letter, Problem};
use tilesat_search::bananagrams::{Words, applies_to};

use super::cost_limit;
use super::formula::refutation;
use super::lookahead::Lookahead;
use crate::engine::{CubeQueue, Progress, Searcher, Stage, Turn};
use crate::{SolveError, Solver, Status, Tuning, Work};

/// For each word, whether a model uses it.
type Uses<'a> = Vec<(&'a [Letter], Lit)>;

pub(super) struct WordSets<'a> {
    problem: &'a Problem,
    estimate: Option<u64>,
    loaded: Option<(Solver, Uses<'a>)>,
    /// Whether some model has been set aside, after which UNSAT proves nothing.
    has_skipped: bool,
    credit: Work,
}

impl<'a> WordSets<'a> {
    pub fn applies_to(problem: &Problem, tuning: &Tuning) -> bool {
        let few_words = problem.words.len() <= tuning.crossings_words_a_tile * problem.size();
        few_words
            && problem.size() >= tuning.crossings_from_tiles
            && problem.every_tile_is_in_a_word()
            && !problem.narrowed
    }

    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, estimate: None, loaded: None, has_skipped: false, credit: 0 }
    }
}

impl Stage for WordSets<'_> {
    fn name(&self) -> &'static str {
        "crossings"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, SolveError> {
        let (session, tuning) = (turn.session, &turn.session.options.tuning);
        let clauses = *self.estimate.get_or_insert_with(|| {
            let clauses = estimate(self.problem, &Recipe::Crossings {});
            self.credit = -tuning.cost_of_clauses(clauses);
            clauses
        });
        self.credit += work;
        if !session.can_hold(clauses) {
            return Ok(Progress::Spent);
        } else if self.credit <= 0 {
            return Ok(Progress::Paused);
        }
        let work = std::mem::take(&mut self.credit);
        let (solver, uses) = match &mut self.loaded {
            Some(loaded) => loaded,
            unloaded => {
                let mut solver = Solver::new(session, Branching::Light);
                let uses = session.timed("encode", || encode_counting(self.problem, true, &mut solver))?;
                unloaded.insert((solver, uses))
            }
        };
        turn.report(&format!("{} clauses", solver.size().clauses));
        match solver.solve(&[], Some((work / tuning.crossings_conflict) as u64 + 1))? {
            Status::OverBudget => {}
            Status::Unsatisfiable if self.has_skipped => return Ok(Progress::Spent),
            Status::Unsatisfiable => {
                turn.refuted(cost_limit(self.problem), refutation(&Recipe::Crossings {}), solver.size())
            }
            Status::Satisfiable(model) => {
                self.has_skipped = true;
                (solver as &mut dyn Sink).clause(uses.iter().map(|&(_, used)| used.is(!model.holds(used))));
                let chosen = uses.iter().filter(|(_, used)| model.holds(*used)).map(|(word, _)| *word);
                let narrowed = Problem { narrowed: true, ..self.problem.narrowed_to(chosen) };
                if applies_to(&narrowed) {
                    let (words, queue) = (Words::new(&narrowed), CubeQueue::default());
                    Lookahead::new(&narrowed, Box::new(|| &words), &queue, None)
                        .advance(work, &turn.named("lookahead"))?;
                }
            }
        }
        Ok(Progress::Paused)
    }
}
