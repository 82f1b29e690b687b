//! The stage in which native search chooses the fewest words that hold the tiles, and lays them
//! out.
//!
//! It works on both ends of the gap. One search looks for a grid of as few words as are not
//! refuted, and another for a grid that is just better than the best.

use rand_pcg::Pcg64Mcg;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{Chooser, SearchOutcome};

use super::criterion::cost_to_beat;
use super::verifying::offer_layout;
use crate::engine::{Credit, Progress, Searcher, Stage, Turn};
use crate::result::HandSearch;
use crate::session::Session;
use crate::tuning::Work;

const STAGE: &str = "choosing";

pub(super) struct Choosing<'a> {
    problem: &'a Problem,
    /// The searches at the lower end of the gap, and at the upper.
    ends: [GapEnd<'a>; 2],
    /// The largest number of words that was searched without a proof.
    searched_without_proof: u64,
    rng: Pcg64Mcg,
}

/// The search for a grid of some number of words.
#[derive(Default)]
struct GapEnd<'a> {
    chooser: Option<Chooser<'a>>,
    steps: Credit,
}

impl<'a> GapEnd<'a> {
    /// Searches for a grid of up to so many words. It starts afresh if that number has changed.
    fn search(
        &mut self,
        problem: &'a Problem,
        words: usize,
        rng: &mut Pcg64Mcg,
        session: &Session,
    ) -> SearchOutcome {
        let chooser = match &mut self.chooser {
            Some(chooser) if chooser.most_words() == words => chooser,
            outdated => outdated.insert(Chooser::new(problem, words)),
        };

        let is_stopped = || session.stop.is_set();
        session.timed(STAGE, || {
            chooser.run(self.steps.balance_mut(), rng, &is_stopped)
        })
    }

    fn is_exhaustive(&self) -> bool {
        self.chooser.as_ref().is_some_and(Chooser::is_exhaustive)
    }
}

impl<'a> Choosing<'a> {
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            ends: Default::default(),
            searched_without_proof: 0,
            rng,
        }
    }
}

impl Stage for Choosing<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let problem = self.problem;
        let tuning = turn.tuning();

        // Each tile is in at most two words, and each word has two tiles or more.
        let most_possible = problem.size() as u64;
        let fewest = turn.incumbent.floor().max(self.searched_without_proof + 1);
        let to_beat = cost_to_beat(problem, turn);
        let most = to_beat.saturating_sub(1).min(most_possible);
        if fewest > most {
            return Ok(Progress::Spent);
        }

        let mut targets = vec![fewest, most];
        targets.dedup();
        let steps_each = tuning.steps_for(tuning.search_turn(work)) / self.ends.len() as i64 + 1;

        for (end, words) in self.ends.iter_mut().zip(targets) {
            turn.report(&format!("{words} words"));
            end.steps.renew(steps_each);

            match end.search(problem, words as usize, &mut self.rng, turn.session) {
                SearchOutcome::Paused => continue,
                SearchOutcome::Found(layout) => offer_layout(problem, &layout, turn)?,
                SearchOutcome::Refuted if end.is_exhaustive() && !problem.narrowed => {
                    let floor = if words == most_possible {
                        to_beat
                    } else {
                        words + 1
                    };
                    let reason = format!("no choice of up to {words} words has a layout");
                    turn.refuted_by_search(floor, reason, HandSearch::Choosing.into());
                }
                SearchOutcome::Refuted => {
                    self.searched_without_proof = self.searched_without_proof.max(words);
                }
            }

            // The gap has changed, so the other target may be out of date.
            break;
        }
        Ok(Progress::Paused)
    }
}
