//! The stage in which native search fills the slots of a shape.

use rand_pcg::Pcg64Mcg;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{SearchOutcome, SlotFiller};

use super::criterion::cost_limit;
use super::verifying::offer_layout;
use crate::engine::{Credit, Progress, Searcher, Stage, Turn};
use crate::result::HandSearch;
use crate::tuning::Work;

pub(super) const STAGE: &str = "slots";

pub(super) struct SlotFilling<'a> {
    problem: &'a Problem,
    /// Made on first use, since the solver often needs no help.
    filler: Option<SlotFiller<'a>>,
    rng: Pcg64Mcg,
    credit: Credit,
}

impl<'a> SlotFilling<'a> {
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            filler: None,
            rng,
            credit: Credit::default(),
        }
    }
}

impl Stage for SlotFilling<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let problem = self.problem;
        let session = turn.session;
        let tuning = turn.tuning();
        let filler = self.filler.get_or_insert_with(|| SlotFiller::new(problem));

        self.credit.grant(work);
        while self.credit.is_positive() {
            session.check()?;
            let slice = self.credit.balance().min(tuning.slice);
            let mut steps_left = tuning.steps_for(slice);
            let outcome = session.timed(STAGE, || filler.run(&mut steps_left, &mut self.rng));
            self.credit.charge(slice - tuning.cost_of_steps(steps_left));

            match outcome {
                SearchOutcome::Paused => continue,
                SearchOutcome::Found(layout) => offer_layout(problem, &layout, turn)?,
                SearchOutcome::Refuted if problem.narrowed => {}
                SearchOutcome::Refuted => {
                    let reason = "every way of filling the shape fails";
                    turn.refuted_by_search(cost_limit(problem), reason, HandSearch::Slots.into());
                }
            }
            return Ok(Progress::Spent);
        }

        Ok(Progress::Paused)
    }
}
