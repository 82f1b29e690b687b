//! Any solver that reads DIMACS, run as a child process. It starts afresh for every question.

mod child;
mod command;
mod conventions;
mod files;
mod program;
mod proof;

use tilesat_cnf::{Cnf, Lit, Sink, Size};
use tilesat_runtime::Failure;

use crate::{Incremental, Setup, Status};
use program::Program;
pub(super) use proof::refute;

/// Keeps the clauses, and writes them all for each solve, with the assumptions as unit clauses.
pub(super) struct External {
    program: Program,
    formula: Cnf,
}

impl External {
    pub(super) fn new(command: &[String], setup: &Setup) -> Self {
        Self {
            program: Program::new(command, setup),
            formula: Cnf::default(),
        }
    }
}

impl Incremental for External {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.push_clause(clause);
    }

    fn solve(
        &mut self,
        size: Size,
        assumptions: &[Lit],
        conflicts: Option<u64>,
    ) -> Result<Status, Failure> {
        self.formula.reserve_variables(size.variables);
        self.program
            .run(&self.formula, assumptions, conflicts, None)
    }
}
