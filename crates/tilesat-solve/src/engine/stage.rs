//! What every way of working on a puzzle has in common.

use tilesat_cnf::Size;
use tilesat_model::Evidence;
use tilesat_runtime::Failure;
use tilesat_verify::Verified;

use super::incumbent::{Incumbent, Provenance, Refutation};
use crate::report::Report;
use crate::result::ProofHint;
use crate::session::Session;
use crate::tuning::{Tuning, Work};

/// Who places the words or plays the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Searcher {
    /// The SAT solver alone.
    Solver,
    /// Native code, at least in part. A pure run has no such stage, and any other run says if one
    /// helped.
    Native,
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The stage can go on from here.
    Paused,
    /// The stage can go on once another lane has done its part.
    Waiting,
    /// The stage has nothing more to offer, and gets no more turns.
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

/// A stage's access to the run. It labels all that the stage reports with the stage's name and
/// [`Searcher`], so that no result of native search can pass for the solver's.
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
    /// A turn of `stage` while no other lane is at work.
    pub fn new(stage: &dyn Stage, incumbent: &'a Incumbent, session: &'a Session) -> Self {
        Self {
            searcher: stage.searcher(),
            ..Self::without_search(stage.name(), incumbent, session)
        }
    }

    /// For a result that takes no search at all, such as that of a one-line argument.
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

    /// The same turn, for work in which native search has a part.
    pub fn native(self) -> Self {
        Self {
            searcher: Searcher::Native,
            ..self
        }
    }

    /// The same turn, for a part of the stage that statistics tell apart.
    pub fn named(self, stage: &'static str) -> Self {
        Self { stage, ..self }
    }

    pub fn tuning(&self) -> &'a Tuning {
        self.session.tuning()
    }

    /// Offers a solution, which took formulas of this size.
    pub fn found(&self, solution: Verified, size: Size) {
        self.incumbent
            .offer(solution, self.provenance(size), self.session);
    }

    /// Reports that no solution that costs less than `floor` is better than the best so far.
    pub fn refuted(&self, floor: u64, refutation: Refutation, size: Size) {
        self.incumbent
            .raise_floor(floor, refutation, self.provenance(size), self.session);
    }

    /// As [`refuted`](Self::refuted), where an exhaustive native search has shown it.
    pub fn refuted_by_search(&self, floor: u64, reason: impl Into<String>, hint: ProofHint) {
        let refutation = Refutation::new(Evidence::Search, reason).with_hint(hint);
        self.refuted(floor, refutation, Size::default());
    }

    /// Tells the observer how far the stage has come.
    pub fn report(&self, detail: &str) {
        self.session.report(Report::Progress {
            stage: self.stage,
            detail,
        });
    }

    fn provenance(&self, size: Size) -> Provenance {
        Provenance {
            stage: self.stage,
            is_native: self.searcher == Searcher::Native,
            size,
        }
    }
}
