//! A SAT solver within a session's limits and statistics.

use tilesat_cnf::{Assignment, Branching, Lit, Sink, Size};
use tilesat_runtime::{Failure, Halted};
use tilesat_sat::{Incremental, Status};

use crate::Session;

/// An incremental solver. It stays on the thread that made it.
pub struct Solver {
    engine: Box<dyn Incremental>,
    size: Size,
    session: Session,
    /// The question that last ran over budget, and the budget that it had.
    unfinished: Option<(Size, Vec<Lit>, u64)>,
}

impl Solver {
    /// An empty solver of the session's backend, which obeys the session's stop.
    pub fn new(session: &Session, branching: Branching) -> Self {
        log::trace!("new solver, branching {branching:?}");
        let engine = session.options.backend.start(&session.setup(branching));
        Self {
            engine,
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
        self.engine.conflicts()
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
        let assumptions: Vec<Lit> = assumptions
            .iter()
            .copied()
            .filter(|&lit| lit != Lit::TRUE)
            .collect();
        let conflicts = conflicts.filter(|&conflicts| conflicts <= i32::MAX as u64);
        let conflicts = match self.unfinished.take() {
            Some((size, asked, spent))
                if size == self.size && asked == assumptions && !self.engine.resumes() =>
            {
                conflicts.map(|conflicts| conflicts.max(spent.saturating_mul(2)).max(1))
            }
            _ => conflicts,
        };
        let status = self.session.timed("solve", || {
            self.engine.solve(self.size, &assumptions, conflicts)
        })?;
        if status == Status::OverBudget {
            self.session.check()?;
            self.unfinished = conflicts.map(|conflicts| (self.size, assumptions, conflicts));
        }
        Ok(status)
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

impl Sink for Solver {
    fn fresh(&mut self) -> Lit {
        self.size.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.size.push_clause(clause);
        self.engine.add_clause(clause);
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        self.session.check().map_err(|_| Halted)
    }
}
