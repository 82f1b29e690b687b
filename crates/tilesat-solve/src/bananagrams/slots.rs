//! The stage in which native search fills the slots of a shape.

use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Size;
use tilesat_model::Evidence;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{Outcome, SlotFiller};

use super::costs::cost_limit;
use super::verifying::verify_layout;
use crate::Work;
use crate::engine::{Progress, Refutation, Searcher, Stage, Turn};

pub(super) const STAGE: &str = "slots";

pub(super) struct Slots<'a> {
    problem: &'a Problem,
    /// Made on first use, since the solver often needs no help.
    filler: Option<SlotFiller<'a>>,
    rng: Pcg64Mcg,
    credit: Work,
}

impl<'a> Slots<'a> {
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            filler: None,
            rng,
            credit: 0,
        }
    }
}

impl Stage for Slots<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let tuning = &turn.session.options.tuning;
        let filler = self
            .filler
            .get_or_insert_with(|| SlotFiller::new(self.problem));
        self.credit = self.credit.saturating_add(work);

        while self.credit > 0 {
            turn.session.check()?;
            let granted = self.credit.min(tuning.slice);
            let mut steps = granted * tuning.steps_a_work;
            let outcome = turn
                .session
                .timed(STAGE, || filler.run(&mut steps, &mut self.rng));
            self.credit -= granted - steps / tuning.steps_a_work;

            match outcome {
                Outcome::Paused => continue,
                Outcome::Found(layout) => {
                    turn.found(verify_layout(self.problem, &layout)?, Size::default())
                }
                Outcome::Refuted if self.problem.narrowed => {}
                Outcome::Refuted => {
                    let refutation =
                        Refutation::new(Evidence::Search, "every way of filling the shape fails");
                    turn.refuted(cost_limit(self.problem), refutation, Size::default());
                }
            }
            return Ok(Progress::Spent);
        }

        Ok(Progress::Paused)
    }
}
