//! One interface to every SAT solver: bundled, external or the caller's own. Nothing here knows a puzzle.

mod backend;
#[cfg(feature = "cadical")]
mod cadical;
#[cfg(feature = "external")]
mod external;
pub mod plugin;

mod varisat;

use std::io::{self, Write};

use tilesat_cnf::clausal::Format;
use tilesat_cnf::{Assignment, Branching, Cnf, Lit, Size};

pub use backend::Backend;
use tilesat_runtime::{Failure, Stop};

/// While clauses are loaded into a solver, the stop is polled after so many.
const CLAUSES_BETWEEN_POLLS: usize = 4096;

/// How to start a solver.
#[derive(Clone, Debug)]
pub struct Setup {
    /// For its random choices.
    pub seed: u64,
    /// What suits the formula.
    pub branching: Branching,
    /// When to give up.
    pub stop: Stop,
}

/// Starts the file of a proof, once its format is known. What it is given is binary.
pub type NewProof<'a> = &'a dyn Fn(Format) -> io::Result<Box<dyn Write>>;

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

/// A running solver, which takes more clauses between solves.
pub trait Incremental {
    /// Adds a clause, in which no literal is a constant.
    fn add_clause(&mut self, clause: &[Lit]);

    /// Solves a formula that now has this size. Returns [`Status::OverBudget`] also when the stop is set.
    fn solve(
        &mut self,
        size: Size,
        assumptions: &[Lit],
        conflicts: Option<u64>,
    ) -> Result<Status, Failure>;

    /// The conflicts of all solves so far, if it counts them.
    fn conflicts(&self) -> Option<u64> {
        None
    }

    /// Whether the work of a solve that ran over budget is kept for the next.
    fn resumes(&self) -> bool {
        false
    }
}

/// Whether a new solver refutes `formula` within `conflicts`.
fn refutes(
    mut solver: impl Incremental,
    formula: &Cnf,
    conflicts: Option<u64>,
    stop: &Stop,
) -> Result<bool, Failure> {
    for (index, clause) in formula.clauses().enumerate() {
        if index % CLAUSES_BETWEEN_POLLS == 0 && stop.is_set() {
            return Ok(false);
        }
        solver.add_clause(clause);
    }
    let status = solver.solve(formula.size(), &[], conflicts)?;
    Ok(status == Status::Unsatisfiable)
}

/// A model from outside counts only if it satisfies `formula` and `units`.
fn checked_model(model: Assignment, formula: &Cnf, units: &[Lit]) -> Result<Status, String> {
    let broken = |index: usize| {
        Err(format!(
            "gave a false model, which breaks clause {}",
            index + 1
        ))
    };
    if let Some(index) = formula.first_false_clause(&model) {
        return broken(index);
    }
    // The units are numbered after the formula's clauses.
    if let Some(index) = units.iter().position(|&unit| !model.holds(unit)) {
        return broken(formula.size().clauses as usize + index);
    }
    Ok(Status::Satisfiable(model))
}
