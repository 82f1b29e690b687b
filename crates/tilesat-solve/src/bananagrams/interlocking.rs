//! The stage in which native search lays out the words that are given to interlock.
//!
//! Two searches share each slice of work. Rebuilding parts of a layout finds small ones quickly.
//! Backtracking gets the lesser share, and can show that there is no smaller one.

use itertools::Itertools;
use rand_pcg::Pcg64Mcg;
use tilesat_prepare::bananagrams::{Problem, Room};
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{Layouter, SearchOutcome};

use super::criterion::{cost_limit, cost_to_beat};
use super::verifying::offer_layout;
use crate::engine::{Credit, Progress, Searcher, Stage, Turn};
use crate::result::HandSearch;
use crate::tuning::{FULL_SHARE, Work};

const STAGE: &str = "layout";

pub(super) struct Interlocking<'a> {
    problem: &'a Problem,
    /// Made on first use.
    layouter: Option<Layouter<'a>>,
    /// The layouter keeps to areas below this.
    area_limit: u64,
    rng: Pcg64Mcg,
    rebuilding_steps: Credit,
    backtracking_steps: Credit,
}

impl<'a> Interlocking<'a> {
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            layouter: None,
            area_limit: u64::MAX,
            rng,
            rebuilding_steps: Credit::default(),
            backtracking_steps: Credit::default(),
        }
    }

    /// Runs both searches in slices, until one has a result or `work` is done.
    fn search(&mut self, work: Work, turn: &Turn) -> Result<SearchOutcome, Failure> {
        let problem = self.problem;
        let session = turn.session;
        let tuning = turn.tuning();
        let is_stopped = || session.stop.is_set();

        let layouter = self.layouter.get_or_insert_with(|| {
            Layouter::new(problem, &problem.playable_entries().collect_vec())
        });
        let area_limit = cost_to_beat(problem, turn);
        if area_limit != self.area_limit && !problem.hand.leaves_words_out() {
            self.area_limit = area_limit;
            layouter.confine(Room::floating(&problem.at_most(Some(area_limit - 1))));
        }

        let slices = tuning.search_turn(work) / tuning.slice + 1;
        let steps_a_share = tuning.steps_for(work.min(tuning.slice)) / FULL_SHARE + 1;
        let rebuilding_share = tuning.likelier_search_share;
        let backtracking_share = FULL_SHARE - rebuilding_share;

        for _ in 0..slices {
            session.check()?;
            self.rebuilding_steps
                .renew(rebuilding_share * steps_a_share);
            self.backtracking_steps
                .renew(backtracking_share * steps_a_share);

            let outcome = session.timed(STAGE, || {
                let steps = self.rebuilding_steps.balance_mut();
                if let Some(layout) = layouter.rebuild(steps, &mut self.rng, &is_stopped) {
                    return SearchOutcome::Found(layout);
                }

                let steps = self.backtracking_steps.balance_mut();
                layouter.backtrack(steps, &mut self.rng, &is_stopped)
            });
            if !matches!(outcome, SearchOutcome::Paused) {
                return Ok(outcome);
            }
        }
        Ok(SearchOutcome::Paused)
    }
}

impl Stage for Interlocking<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        match self.search(work, turn)? {
            SearchOutcome::Paused => {}
            SearchOutcome::Found(layout) => offer_layout(self.problem, &layout, turn)?,
            SearchOutcome::Refuted => {
                let reason = "every way of crossing the words fails";
                let floor = self.area_limit.min(cost_limit(self.problem));
                turn.refuted_by_search(floor, reason, HandSearch::Outward.into());
            }
        }
        Ok(Progress::Paused)
    }
}
