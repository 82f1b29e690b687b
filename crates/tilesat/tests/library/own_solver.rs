//! varisat, as a caller would wrap it.

use std::error::Error;

use tilesat::formulas::Formula;
use tilesat::{Query, Reply, Solver};
use varisat::{ExtendFormula, Lit};

#[derive(Default)]
pub struct OwnSolver {
    varisat: varisat::Solver<'static>,
}

fn literals(numbers: &[i32]) -> Vec<Lit> {
    numbers
        .iter()
        .map(|&number| Lit::from_dimacs(number as isize))
        .collect()
}

impl OwnSolver {
    /// A model of the formula's clauses, if there is one.
    pub fn model_of(formula: &Formula) -> Option<Vec<i32>> {
        let mut solver = Self::default();
        for clause in formula.clauses() {
            solver.add_clause(&clause);
        }
        solver.model_under(&[])
    }

    fn model_under(&mut self, assumptions: &[i32]) -> Option<Vec<i32>> {
        self.varisat.assume(&literals(assumptions));
        let is_satisfiable = self.varisat.solve().unwrap();
        if !is_satisfiable {
            return None;
        }

        let model = self.varisat.model().unwrap();
        Some(model.iter().map(|lit| lit.to_dimacs() as i32).collect())
    }
}

impl Solver for OwnSolver {
    fn add_clause(&mut self, clause: &[i32]) {
        self.varisat.add_clause(&literals(clause));
    }

    fn solve(&mut self, query: &Query<'_>) -> Result<Reply, Box<dyn Error>> {
        match self.model_under(query.assumptions) {
            Some(model) => Ok(Reply::Satisfiable(model)),
            None => Ok(Reply::Unsatisfiable),
        }
    }
}
