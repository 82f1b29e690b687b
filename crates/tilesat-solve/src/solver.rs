//! A SAT solver within a session's limits and statistics.

use tilesat_cnf::{Assignment, Branching, Lit, Sink, Size};
use tilesat_runtime::{Failure, Halted};
use tilesat_sat::{Incremental, Status};

use crate::session::Session;

/// The largest budget that every backend can count. A larger one is taken as no budget.
const MOST_CONFLICTS: u64 = i32::MAX as u64;

/// An incremental solver. It stays on the thread that made it.
pub struct SessionSolver {
    backend: Box<dyn Incremental>,
    size: Size,
    session: Session,
    unfinished: Option<UnfinishedSolve>,
}

/// The last call of the backend, if it ran over budget.
struct UnfinishedSolve {
    size: Size,
    assumptions: Vec<Lit>,
    conflicts: u64,
}

impl SessionSolver {
    /// An empty solver of the session's backend, which obeys the session's stop.
    pub fn new(session: &Session, branching: Branching) -> Self {
        log::trace!("new solver, branching {branching:?}");
        Self {
            backend: session.options.backend.start(&session.setup(branching)),
            size: Size::default(),
            session: session.clone(),
            unfinished: None,
        }
    }

    /// The size of the formula so far.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The conflicts of all solves so far, if the backend counts them.
    pub fn conflicts(&self) -> Option<u64> {
        self.backend.conflicts()
    }

    /// Adds a clause, which may hold constants.
    pub(crate) fn add_clause(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let sink: &mut dyn Sink = self;
        sink.clause(clause);
    }

    /// Solves under `assumptions`, for about `conflicts` conflicts if that is given.
    pub fn solve(
        &mut self,
        assumptions: &[Lit],
        conflicts: Option<u64>,
    ) -> Result<Status, Failure> {
        self.session.check()?;
        if assumptions.contains(&Lit::FALSE) {
            return Ok(Status::Unsatisfiable);
        }

        let mut assumptions = assumptions.to_vec();
        assumptions.retain(|&lit| lit != Lit::TRUE);

        let least_budget = self.least_budget(&assumptions);
        let conflicts = conflicts
            .filter(|&conflicts| conflicts <= MOST_CONFLICTS)
            .map(|conflicts| conflicts.max(least_budget));

        self.unfinished = None;
        let status = self.session.timed("solve", || {
            self.backend.solve(self.size, &assumptions, conflicts)
        })?;

        if status == Status::OverBudget {
            self.session.check()?;
            self.unfinished = conflicts.map(|conflicts| UnfinishedSolve {
                size: self.size,
                assumptions,
                conflicts,
            });
        }
        Ok(status)
    }

    /// A backend that cannot resume starts afresh when it is asked the same again. It then needs
    /// twice the budget, or it would never get further.
    fn least_budget(&self, assumptions: &[Lit]) -> u64 {
        let Some(last) = &self.unfinished else {
            return 0;
        };

        let is_repeated = last.size == self.size && last.assumptions == assumptions;
        if is_repeated && !self.backend.resumes() {
            last.conflicts.saturating_mul(2).max(1)
        } else {
            0
        }
    }

    /// Solves with no budget: a model, or `None` if there is none.
    pub fn model(&mut self, assumptions: &[Lit]) -> Result<Option<Assignment>, Failure> {
        match self.solve(assumptions, None)? {
            Status::Satisfiable(model) => Ok(Some(model)),
            Status::Unsatisfiable => Ok(None),
            Status::OverBudget => Err(Failure::Stopped),
        }
    }
}

impl Sink for SessionSolver {
    fn fresh(&mut self) -> Lit {
        self.size.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.size.push_clause(clause);
        self.backend.add_clause(clause);
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        self.session.check().map_err(|_| Halted)
    }
}
