//! Truth values of variables.

use crate::Lit;

/// A value for every variable. Those never mentioned are false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    /// By variable.
    values: Vec<bool>,
}

impl Assignment {
    /// Makes `lit`, which must not be a constant, true.
    pub fn set(&mut self, lit: Lit) {
        let variable = lit.variable() as usize;
        if variable >= self.values.len() {
            self.values.resize(variable + 1, false);
        }
        self.values[variable] = lit.is_positive();
    }

    /// Whether `lit` is true.
    pub fn holds(&self, lit: Lit) -> bool {
        if lit.is_constant() {
            return lit == Lit::TRUE;
        }
        let value = self
            .values
            .get(lit.variable() as usize)
            .copied()
            .unwrap_or(false);
        value == lit.is_positive()
    }
}

impl FromIterator<Lit> for Assignment {
    fn from_iter<I: IntoIterator<Item = Lit>>(lits: I) -> Self {
        let mut assignment = Self::default();
        for lit in lits {
            assignment.set(lit);
        }
        assignment
    }
}
