//! What every way of working on a puzzle has in common.

use tilesat_cnf::Size;
use tilesat_runtime::Failure;
use tilesat_verify::Verified;

use super::incumbent::{Incumbent, Origin, Refutation};
use crate::{Event, Session, Work};

/// Who places the words or plays the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Searcher {
    /// The SAT solver alone.
    Solver,
    /// Native code, at least in part. A pure run has no such stage, and any other says if one helped.
    Native,
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// It can go on from here.
    Paused,
    /// It can once another lane has done its part.
    Waiting,
    /// More work is pointless.
    Spent,
}

/// One way of working on a puzzle, which can pause and go on.
pub(crate) trait Stage {
    /// What statistics call it.
    fn name(&self) -> &'static str;

    fn searcher(&self) -> Searcher;

    /// Works for about `work`, and reports what it finds or refutes to `turn`.
    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure>;
}

/// A stage's access to the run. It labels what the stage reports, so that no stage speaks for its own purity.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    pub session: &'a Session,
    pub incumbent: &'a Incumbent,
    /// Whether other lanes are at work.
    pub is_racing: bool,
    stage: &'static str,
    searcher: Searcher,
}

impl<'a> Turn<'a> {
    pub fn new(
        stage: &dyn Stage,
        is_racing: bool,
        incumbent: &'a Incumbent,
        session: &'a Session,
    ) -> Self {
        Self {
            session,
            incumbent,
            is_racing,
            stage: stage.name(),
            searcher: stage.searcher(),
        }
    }

    /// For what takes no search at all.
    pub fn without_search(
        stage: &'static str,
        incumbent: &'a Incumbent,
        session: &'a Session,
    ) -> Self {
        Self {
            session,
            incumbent,
            is_racing: false,
            stage,
            searcher: Searcher::Solver,
        }
    }

    /// The same turn, for a part of the stage that statistics tell apart.
    pub fn named(self, stage: &'static str) -> Self {
        Self { stage, ..self }
    }

    /// Offers a solution, which took formulas of this size.
    pub fn found(&self, solution: Verified, size: Size) {
        self.incumbent
            .offer(solution, self.origin(size), self.session);
    }

    /// No solution that costs less than `floor` is better than the best so far.
    pub fn refuted(&self, floor: u64, refutation: Refutation, size: Size) {
        self.incumbent
            .raise_floor(floor, refutation, self.origin(size), self.session);
    }

    pub fn report(&self, detail: &str) {
        self.session.report(Event::Progress {
            stage: self.stage,
            detail,
        });
    }

    fn origin(&self, size: Size) -> Origin {
        Origin {
            stage: self.stage,
            is_native: self.searcher == Searcher::Native,
            size,
        }
    }
}
