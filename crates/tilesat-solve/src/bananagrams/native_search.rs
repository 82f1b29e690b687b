//! The stage in which native search places words: quick dives, and an exhaustive search that can also refute.

use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Size;
use tilesat_model::Evidence;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{Diver, Exhaustive, Outcome, Words};

use super::costs::cost_limit;
use super::table_square::table_side;
use super::verifying::verify_layout;
use crate::engine::{CubeQueue, Progress, Refutation, Searcher, Stage, Turn};
use crate::{Session, Work};

const STAGE: &str = "lookahead";

pub(super) struct NativeSearch<'a> {
    problem: &'a Problem,
    words: Box<dyn Fn() -> &'a Words<'a> + 'a>,
    /// The cases of the exhaustive search, which are its first words.
    queue: &'a CubeQueue,
    /// `None` if there are to be no dives.
    rng: Option<Pcg64Mcg>,
    diver: Option<Diver<'a>>,
    dives: usize,
    exhaustive: Option<Exhaustive<'a>>,
    case: Option<usize>,
    credit: Work,
    /// The work spent on dives, and on the exhaustive search.
    spent: (Work, Work),
}

impl<'a> NativeSearch<'a> {
    pub fn new(
        problem: &'a Problem,
        words: Box<dyn Fn() -> &'a Words<'a> + 'a>,
        queue: &'a CubeQueue,
        rng: impl Into<Option<Pcg64Mcg>>,
    ) -> Self {
        Self {
            problem,
            words,
            queue,
            rng: rng.into(),
            diver: None,
            dives: 0,
            exhaustive: None,
            case: None,
            credit: 0,
            spent: (0, 0),
        }
    }

    /// `None` if there is nothing to dive into.
    fn dive(&mut self, steps: &mut i64, session: &Session) -> Option<Outcome> {
        if self.diver.is_none() {
            self.diver = Diver::new((self.words)(), self.rng.clone()?);
        }
        let diver = self.diver.as_mut()?;
        let is_stopped = || session.stop.is_set();
        let tuning = &session.options.tuning;
        while *steps > 0 && !is_stopped() {
            let side = table_side(self.problem, tuning)
                .map(|side| side + self.dives / tuning.dives_a_widening);
            self.dives += 1;
            if let Some(layout) = diver.dive(side, steps, &is_stopped) {
                return Some(Outcome::Found(layout));
            }
        }
        Some(Outcome::Paused)
    }

    /// [`Outcome::Refuted`] means that every case is, and `None` that no case is left for this lane.
    fn exhaust(&mut self, steps: &mut i64) -> Option<Outcome> {
        if self.exhaustive.is_none() {
            self.exhaustive = Exhaustive::new((self.words)());
        }
        let search = self.exhaustive.as_mut()?;
        loop {
            if self.case.is_none() {
                self.case = Some(
                    self.queue
                        .take(search.cases())
                        .inspect(|&case| search.begin(case))?,
                );
            }
            match search.run(steps) {
                Outcome::Refuted if !self.queue.refute(search.cases()) => self.case = None,
                outcome => return Some(outcome),
            }
        }
    }

    fn slice(&mut self, session: &Session) -> Option<Outcome> {
        let (tuning, (dives, exhaustive)) = (&session.options.tuning, self.spent);
        let diving_first = if self.problem.size() > tuning.exhaustible_tiles {
            Work::MAX
        } else {
            tuning.diving_first
        };
        let is_dive = self.rng.is_some()
            && dives
                < (4 * exhaustive + 2 * tuning.slice)
                    .min(diving_first)
                    .max(exhaustive / 4);
        let granted = self.credit.min(tuning.slice);
        let mut steps = granted * tuning.steps_a_work;
        let outcome = if is_dive {
            self.dive(&mut steps, session)
        } else {
            self.exhaust(&mut steps)
        };
        let used = granted - steps.min(0) / tuning.steps_a_work;
        self.credit -= used;
        *(if is_dive {
            &mut self.spent.0
        } else {
            &mut self.spent.1
        }) += used;
        outcome
    }
}

impl Stage for NativeSearch<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        self.credit = self.credit.saturating_add(work);
        while self.credit > 0 {
            turn.session.check()?;
            match turn.session.timed(STAGE, || self.slice(turn.session)) {
                Some(Outcome::Paused) => continue,
                Some(Outcome::Found(layout)) => {
                    turn.found(verify_layout(self.problem, &layout)?, Size::default())
                }
                Some(Outcome::Refuted) if !self.problem.narrowed => {
                    let refutation = Refutation::new(
                        Evidence::Search,
                        "every way of building outwards from one word fails",
                    );
                    turn.refuted(cost_limit(self.problem), refutation, Size::default());
                }
                Some(Outcome::Refuted) | None => {}
            }
            return Ok(Progress::Spent);
        }
        if let Some((case, search)) = self.case.zip(self.exhaustive.as_ref()) {
            turn.report(&format!("first word {} of {}", case + 1, search.cases()));
        }
        Ok(Progress::Paused)
    }
}
