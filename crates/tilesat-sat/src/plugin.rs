//! A solver of the caller's own.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use tilesat_cnf::{Cnf, Lit, Sink, Size};
use tilesat_runtime::{Failure, Stop};

use crate::{Incremental, Setup, Status, checked_model};

/// An incremental SAT solver. Literals are as in DIMACS: `3` is variable 3, and `-3` its negation.
///
/// Its models are checked against the clauses, and then by the verifier. Its refutations are taken on trust.
pub trait Solver {
    /// Adds a clause, for this solve and all later ones.
    fn add_clause(&mut self, clause: &[i32]);

    /// Solves the clauses so far. An error ends the whole run.
    fn solve(&mut self, query: &Query<'_>) -> Result<Reply, Box<dyn Error>>;
}

/// One call of a [`Solver`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Query<'a> {
    /// The variables are those from 1 to this.
    pub variables: u32,
    /// Literals that must hold, in this call alone.
    pub assumptions: &'a [i32],
    /// About how many conflicts this call is worth. To ignore it is sound, but can be much slower.
    pub conflicts: Option<u64>,
    stop: &'a Stop,
}

impl Query<'_> {
    /// Whether a limit is reached or the run is cancelled. Poll it, and reply [`Reply::Unfinished`] once it is true.
    pub fn must_stop(&self) -> bool {
        self.stop.is_set()
    }
}

/// What a [`Solver`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// These literals are true. A variable that is left out is false.
    Satisfiable(Vec<i32>),
    /// The clauses and assumptions have no model.
    Unsatisfiable,
    /// The conflicts are spent, or it had to stop.
    Unfinished,
}

/// A way to start the caller's solver, of which a run may need many, on any thread.
#[derive(Clone)]
pub struct Plugin {
    pub(crate) name: String,
    new_solver: Arc<dyn Fn() -> Box<dyn Solver> + Send + Sync>,
}

impl Plugin {
    /// Messages and statistics call it `name`.
    pub fn new<S: Solver + 'static>(
        name: &str,
        new_solver: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            new_solver: Arc::new(move || Box::new(new_solver())),
        }
    }

    pub(crate) fn start(&self, setup: &Setup) -> impl Incremental + use<> {
        PluginSolver {
            name: self.name.clone(),
            solver: (self.new_solver)(),
            formula: Cnf::default(),
            stop: setup.stop.clone(),
        }
    }
}

impl fmt::Debug for Plugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// One solver of the caller's, behind the interface of the bundled ones.
struct PluginSolver {
    name: String,
    solver: Box<dyn Solver>,
    /// A copy of the clauses, against which models are checked.
    formula: Cnf,
    stop: Stop,
}

fn dimacs_numbers(lits: &[Lit]) -> Vec<i32> {
    lits.iter().map(|lit| lit.to_dimacs()).collect()
}

impl Incremental for PluginSolver {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.push_clause(clause);
        self.solver.add_clause(&dimacs_numbers(clause));
    }

    fn solve(
        &mut self,
        size: Size,
        assumptions: &[Lit],
        conflicts: Option<u64>,
    ) -> Result<Status, Failure> {
        let query = Query {
            variables: size.variables,
            assumptions: &dimacs_numbers(assumptions),
            conflicts,
            stop: &self.stop,
        };
        let name = &self.name;
        let failed =
            |problem: String| Failure::SolverFailed(format!("the solver {name} {problem}"));
        let reply = self
            .solver
            .solve(&query)
            .map_err(|error| failed(format!("failed: {error}")))?;

        match reply {
            Reply::Satisfiable(numbers) => {
                let model = numbers
                    .into_iter()
                    .filter(|number| number.unsigned_abs() <= size.variables)
                    .filter_map(|number| Lit::from_dimacs(number.into()))
                    .collect();
                checked_model(model, &self.formula, assumptions).map_err(failed)
            }
            Reply::Unsatisfiable => Ok(Status::Unsatisfiable),
            Reply::Unfinished if conflicts.is_some() || self.stop.is_set() => {
                Ok(Status::OverBudget)
            }
            Reply::Unfinished => Err(Failure::GaveUp(format!("the solver {name} gave up"))),
        }
    }
}
