//! Formulas kept in memory, or only measured.

use tilesat_runtime::Halted;

use crate::{Assignment, Lit, Sink};

const CLAUSES_BETWEEN_CHECKPOINTS: usize = 4096;

/// The size of a formula. As a sink, it counts and keeps nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// The highest variable.
    pub variables: u32,
    /// The number of clauses.
    pub clauses: u64,
}

impl Sink for Size {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables)
    }

    fn push_clause(&mut self, _clause: &[Lit]) {
        self.clauses += 1;
    }
}

/// A soft clause of MaxSAT.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Soft {
    /// What it costs to leave it false.
    pub weight: u64,
    /// Its literals.
    pub clause: Vec<Lit>,
}

/// A formula in two flat arrays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    variables: u32,
    /// The literals of all clauses, end to end.
    lits: Vec<Lit>,
    /// Where each clause ends in `lits`.
    ends: Vec<usize>,
}

impl Cnf {
    /// A formula of no clauses over variables `1..=variables`.
    pub fn with_variables(variables: u32) -> Self {
        Self {
            variables,
            ..Self::default()
        }
    }

    /// Gives it the variables up to `highest`, if it has fewer.
    pub fn reserve_variables(&mut self, highest: u32) {
        self.variables = self.variables.max(highest);
    }

    /// How large it is.
    pub fn size(&self) -> Size {
        Size {
            variables: self.variables,
            clauses: self.ends.len() as u64,
        }
    }

    /// The clauses, in the order they came.
    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(&start, &end)| &self.lits[start..end])
    }

    /// The index of the first clause that `assignment` leaves false.
    pub fn first_false_clause(&self, assignment: &Assignment) -> Option<usize> {
        self.clauses()
            .position(|clause| !clause.iter().any(|&lit| assignment.holds(lit)))
    }

    /// Copies the formula into a sink that has no variables yet.
    pub fn replay(&self, sink: &mut dyn Sink) -> Result<(), Halted> {
        for _ in 0..self.variables {
            sink.fresh();
        }
        for (index, clause) in self.clauses().enumerate() {
            sink.push_clause(clause);
            if (index + 1).is_multiple_of(CLAUSES_BETWEEN_CHECKPOINTS) {
                sink.checkpoint()?;
            }
        }
        Ok(())
    }
}

impl Sink for Cnf {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables)
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.lits.extend_from_slice(clause);
        self.ends.push(self.lits.len());
    }
}
