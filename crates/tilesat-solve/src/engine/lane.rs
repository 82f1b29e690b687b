//! One thread's stages, which take turns in rounds. Each round has twice the work of the last, up
//! to a cap, so that easy puzzles are answered soon and hard ones are seldom interrupted.

use std::thread;
use std::time::Duration;

use tilesat_runtime::Failure;

use super::incumbent::Incumbent;
use super::plan::{Plan, Scheduled};
use super::stage::{Progress, Searcher, Turn};
use crate::session::Session;
use crate::tuning::{UNLIMITED, Work};

/// How long a lane sleeps when all its stages wait for other lanes.
const IDLE_SLEEP: Duration = Duration::from_micros(200);

pub(super) struct Lane<'a> {
    plan: &'a dyn Plan,
    incumbent: &'a Incumbent,
    session: &'a Session,
    /// The stages that are not spent.
    stages: Vec<Scheduled<'a>>,
    is_racing: bool,
    /// The work of the next round.
    round: Work,
    /// The work of all rounds so far.
    elapsed: Work,
}

/// How a round ended.
enum RoundEnd {
    Done,
    /// A stage waited for another lane, and none worked.
    Blocked,
}

impl<'a> Lane<'a> {
    pub fn new(
        plan: &'a dyn Plan,
        index: usize,
        incumbent: &'a Incumbent,
        session: &'a Session,
    ) -> Self {
        let mut stages = plan.stages(index);
        if session.options.pure {
            stages.retain(|scheduled| scheduled.stage.searcher() == Searcher::Solver);
        }

        // Every lane but the first joins when that has had its time alone.
        let pace = plan.pace();
        let elapsed = if index == 0 { 0 } else { pace.work_alone };

        Self {
            plan,
            incumbent,
            session,
            stages,
            is_racing: false,
            round: pace.first_round.max(1),
            elapsed,
        }
    }

    /// As [`work_until`](Self::work_until), beside other lanes. An answer or a failure stops them
    /// all.
    pub fn race_until(mut self, end: Work) -> Result<bool, Failure> {
        self.is_racing = true;
        let result = self.work_until(end);

        let has_given_up = matches!(result, Ok(false));
        if !has_given_up {
            self.session.stop.cancel();
        }
        result
    }

    /// Works until the question is answered, which it returns, or every stage is spent, or the
    /// rounds add up to `end`.
    pub fn work_until(&mut self, end: Work) -> Result<bool, Failure> {
        while !self.is_answered() {
            if self.stages.is_empty() || self.elapsed >= end {
                return Ok(false);
            }

            match self.run_round(end)? {
                RoundEnd::Done => self.prepare_next_round(),
                RoundEnd::Blocked => thread::sleep(IDLE_SLEEP),
            }
        }
        Ok(true)
    }

    fn is_answered(&self) -> bool {
        self.plan.is_answered(self.incumbent)
    }

    /// Gives each stage a turn, and drops those that are spent.
    fn run_round(&mut self, end: Work) -> Result<RoundEnd, Failure> {
        let mut has_worked = false;
        let mut has_waited = false;

        let mut index = 0;
        while index < self.stages.len() && !self.is_answered() {
            self.session.check()?;
            match self.give_turn(index, end)? {
                Some(Progress::Spent) => {
                    self.stages.remove(index);
                    continue;
                }
                Some(Progress::Paused) => has_worked = true,
                Some(Progress::Waiting) => has_waited = true,
                None => {}
            }
            index += 1;
        }

        if has_waited && !has_worked {
            Ok(RoundEnd::Blocked)
        } else {
            Ok(RoundEnd::Done)
        }
    }

    /// Returns `None` if the stage sits this round out.
    fn give_turn(&mut self, index: usize, end: Work) -> Result<Option<Progress>, Failure> {
        // A stage that has the lane to itself need never pause, which makes some solvers restart.
        let work = if end == UNLIMITED && self.stages.len() == 1 {
            UNLIMITED
        } else {
            self.stages[index].work_in(self.round, self.elapsed)
        };
        if work <= 0 {
            return Ok(None);
        }

        let stage = self.stages[index].stage.as_mut();
        let mut turn = Turn::new(stage, self.incumbent, self.session);
        turn.is_racing = self.is_racing;
        Ok(Some(stage.advance(work, &turn)?))
    }

    fn prepare_next_round(&mut self) {
        // Unlimited work must never be used up.
        self.elapsed = self.elapsed.saturating_add(self.round).min(UNLIMITED - 1);

        let longest = self.session.tuning().longest_round;
        if self.round < longest {
            self.round = longest.min(2 * self.round);
        }
    }
}
