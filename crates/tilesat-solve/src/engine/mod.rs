//! The one scheduler. Stages take turns in rounds of doubling work, and report to one [`Incumbent`].
//!
//! Each thread is a *lane* with stages of its own. The first lane starts alone, and goes on as it was when others join.

mod cubes;
mod incumbent;
mod stage;

use std::thread;
use std::time::Duration;

pub(crate) use cubes::{Attempt, CubeQueue, CubeSolver};
pub use cubes::{Cube, split_into_cubes};
pub use incumbent::ProofHint;
pub(crate) use incumbent::{Incumbent, Refutation};
pub(crate) use stage::{Progress, Searcher, Stage, Turn};

use tilesat_runtime::Failure;

use crate::Session;
use crate::tuning::{UNLIMITED, Work};

/// How long a lane sleeps when all its stages wait for other lanes.
const NAP: Duration = Duration::from_micros(200);

/// How to go about one question.
pub(crate) trait Plan: Sync {
    /// The stages of one lane, in the order of their turns.
    fn stages(&self, lane: usize) -> Vec<Scheduled<'_>>;

    /// Whether the question needs no more work.
    fn is_answered(&self, incumbent: &Incumbent) -> bool;

    /// The work of the first round, and the work after which other threads join.
    fn pace(&self) -> (Work, Work);
}

/// A stage, and its place in the rounds.
pub(crate) struct Scheduled<'a> {
    stage: Box<dyn Stage + 'a>,
    /// The eighths of each round's work that it gets.
    eighths: Work,
    /// The work of the rounds that it sits out.
    delay: Work,
}

impl<'a> Scheduled<'a> {
    pub fn new(stage: impl Stage + 'a, eighths: Work) -> Self {
        Self::boxed(Box::new(stage), eighths)
    }

    pub fn boxed(stage: Box<dyn Stage + 'a>, eighths: Work) -> Self {
        Self {
            stage,
            eighths,
            delay: 0,
        }
    }

    pub fn after(self, delay: Work) -> Self {
        Self { delay, ..self }
    }
}

/// Works until the plan's question is answered, which it returns, or every stage is spent, or each has had `effort`.
pub(crate) fn run(
    plan: &dyn Plan,
    incumbent: &Incumbent,
    effort: Work,
    session: &Session,
) -> Result<bool, Failure> {
    let (threads, alone) = (session.options.threads, plan.pace().1);
    // The first lane's solvers outlive its time alone, so from the start they obey the signal that ends a race.
    let mut race = session.clone();
    race.stop = session.stop.child(None, None);
    let mut first = Lane::new(plan, 0, 0, incumbent, &race);
    if threads == 1 || effort <= alone {
        return first.work_until(effort);
    }
    if first.work_until(alone)? {
        return Ok(true);
    }
    session.count("races");
    let finish = |mut lane: Lane| {
        lane.is_racing = true;
        let result = lane.work_until(effort);
        if !matches!(result, Ok(false)) {
            race.stop.cancel();
        }
        result
    };
    let failures: Vec<Failure> = thread::scope(|scope| {
        let (finish, race) = (&finish, &race);
        let start = |index| {
            thread::Builder::new().spawn_scoped(scope, move || {
                finish(Lane::new(plan, index, alone, incumbent, race))
            })
        };
        let others: Vec<_> = (1..threads).map(start).collect();
        // A game's search runs on the second lane, so without it the question might never be answered.
        let own = match others.iter().find_map(|other| other.as_ref().err()) {
            None => finish(first),
            Some(error) => {
                race.stop.cancel();
                Err(Failure::TooLarge(format!(
                    "cannot start {threads} threads: {error}"
                )))
            }
        };
        let joined = others.into_iter().flatten().map(|other| {
            other
                .join()
                .unwrap_or_else(|p| std::panic::resume_unwind(p))
        });
        std::iter::once(own)
            .chain(joined)
            .filter_map(Result::err)
            .collect()
    });
    // A lane that is stopped by the end of the race has nothing to tell.
    match failures
        .into_iter()
        .min_by_key(|error| matches!(error, Failure::Stopped))
    {
        Some(error) if !plan.is_answered(incumbent) => Err(error),
        _ => Ok(plan.is_answered(incumbent)),
    }
}

struct Lane<'a> {
    plan: &'a dyn Plan,
    incumbent: &'a Incumbent,
    session: &'a Session,
    stages: Vec<Scheduled<'a>>,
    is_racing: bool,
    round: Work,
    /// The work of all rounds so far.
    elapsed: Work,
}

impl<'a> Lane<'a> {
    fn new(
        plan: &'a dyn Plan,
        index: usize,
        elapsed: Work,
        incumbent: &'a Incumbent,
        session: &'a Session,
    ) -> Self {
        let mut stages = plan.stages(index);
        stages.retain(|scheduled| {
            !session.options.pure || scheduled.stage.searcher() == Searcher::Solver
        });
        Self {
            plan,
            incumbent,
            session,
            stages,
            is_racing: false,
            round: plan.pace().0.max(1),
            elapsed,
        }
    }

    /// Returns whether the question is answered.
    fn work_until(&mut self, end: Work) -> Result<bool, Failure> {
        while !self.plan.is_answered(self.incumbent) {
            if self.stages.is_empty() || self.elapsed >= end {
                return Ok(false);
            }
            if self.take_turns(end == UNLIMITED)? {
                self.elapsed = self.elapsed.saturating_add(self.round).min(UNLIMITED - 1);
                self.round = self
                    .round
                    .max((2 * self.round).min(self.session.options.tuning.longest_round));
            } else {
                thread::sleep(NAP);
            }
        }
        Ok(true)
    }

    /// Runs one round. Returns false if a stage waited for another lane, and none worked.
    fn take_turns(&mut self, is_endless: bool) -> Result<bool, Failure> {
        let (mut index, mut has_worked, mut has_waited) = (0, false, false);
        while index < self.stages.len() && !self.plan.is_answered(self.incumbent) {
            self.session.check()?;
            // A stage that has the lane to itself need never pause, which would make some solvers start afresh.
            let has_lane = is_endless && self.stages.len() == 1;
            let Scheduled {
                stage,
                eighths,
                delay,
            } = &mut self.stages[index];
            let work = if has_lane {
                UNLIMITED
            } else {
                self.round.min(self.elapsed + self.round - *delay) * *eighths / 8
            };
            let turn = Turn::new(&**stage, self.is_racing, self.incumbent, self.session);
            match if work > 0 {
                Some(stage.advance(work, &turn)?)
            } else {
                None
            } {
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
        Ok(has_worked || !has_waited)
    }
}
