//! One interface to every SAT solver.

#[cfg(feature = "cadical")]
mod cadical;
mod external;
mod refute;
mod varisat;

use std::cell::RefCell;
use std::rc::Rc;

use tilesat_cnf::{Assignment, Halted, Lit, Sink, Size};
use tilesat_encode::Branching;
use tilesat_proof::clausal::DratWriter;

use crate::{Backend, Session, SolveError};

pub use refute::{refute, try_to_refute};

/// Where a bundled solver writes its lemmas, and its caller those that come between two solves.
type SharedProof = Rc<RefCell<DratWriter>>;

/// What a solver says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The clauses and the assumptions hold in this model.
    Satisfiable(Assignment),
    /// They hold in none.
    Unsatisfiable,
    /// The budget ran out. Solving again goes on from here if the backend can, and else starts afresh, with
    /// twice the budget each time that the same question is asked in a row.
    OverBudget,
}

/// What a backend must do.
trait Engine {
    fn add_clause(&mut self, clause: &[Lit]);

    /// Returns [`Status::OverBudget`] also when the session's stop is set.
    fn solve(&mut self, size: Size, assumptions: &[Lit], conflicts: Option<u64>) -> Result<Status, SolveError>;

    /// The conflicts of all solves so far, if it counts them.
    fn conflicts(&self) -> Option<u64> {
        None
    }

    /// Whether the work of a solve that ran over budget is kept for the next.
    fn resumes(&self) -> bool {
        false
    }
}

/// An incremental solver. It stays on the thread that made it.
pub struct Solver {
    engine: Box<dyn Engine>,
    size: Size,
    session: Session,
    /// The question that last ran over budget, and the budget that it had.
    unfinished: Option<(Size, Vec<Lit>, u64)>,
}

impl Solver {
    /// An empty solver of the session's backend, which obeys the session's stop.
    pub fn new(session: &Session, branching: Branching) -> Self {
        Self::logging_to(None, session, branching)
    }

    fn logging_to(proof: Option<SharedProof>, session: &Session, branching: Branching) -> Self {
        log::trace!("new solver, branching {branching:?}");
        let engine: Box<dyn Engine> = match &session.options.backend {
            #[cfg(feature = "cadical")]
            Backend::Cadical => Box::new(cadical::Cadical::new(session, branching, proof)),
            Backend::Varisat => Box::new(varisat::Varisat::new(session, proof)),
            Backend::External(command) => Box::new(external::External::new(command, session)),
        };
        Self { engine, size: Size::default(), session: session.clone(), unfinished: None }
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
    pub fn solve(&mut self, assumptions: &[Lit], conflicts: Option<u64>) -> Result<Status, SolveError> {
        self.session.check()?;
        if assumptions.contains(&Lit::FALSE) {
            return Ok(Status::Unsatisfiable);
        }
        let assumptions: Vec<Lit> = assumptions.iter().copied().filter(|&lit| lit != Lit::TRUE).collect();
        let conflicts = conflicts.filter(|&conflicts| conflicts <= i32::MAX as u64);
        let conflicts = match self.unfinished.take() {
            Some((size, asked, spent)) if size == self.size && asked == assumptions && !self.engine.resumes() => {
                conflicts.map(|conflicts| conflicts.max(spent.saturating_mul(2)).max(1))
            }
            _ => conflicts,
        };
        let status = self.session.timed("solve", || self.engine.solve(self.size, &assumptions, conflicts))?;
        if status == Status::OverBudget {
            self.session.check()?;
            self.unfinished = conflicts.map(|conflicts| (self.size, assumptions, conflicts));
        }
        Ok(status)
    }

    /// Solves with no budget: a model, or `None` if there is none.
    pub fn model(&mut self, assumptions: &[Lit]) -> Result<Option<Assignment>, SolveError> {
        match self.solve(assumptions, None)? {
            Status::Satisfiable(model) => Ok(Some(model)),
            Status::Unsatisfiable => Ok(None),
            Status::OverBudget => Err(SolveError::Stopped),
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
