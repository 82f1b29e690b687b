//! Literals as indices into arrays.

use rustc_hash::FxHashMap;

use crate::{Cnf, Lit};

/// Twice a variable's index, plus one if it is negated.
pub(super) type Code = u32;

#[inline(always)]
pub(super) fn negated(code: Code) -> Code {
    code ^ 1
}

/// Numbers literals densely, so that a huge variable in a file costs no more memory than a small one.
pub(super) struct Codes {
    /// Variables below this are their own index.
    first_renamed: u32,
    /// The others get the next free index when they are first met.
    renamed: FxHashMap<u32, u32>,
}

impl Codes {
    pub(super) fn new(formula: &Cnf) -> Self {
        // A header may claim far more variables than the clauses could hold.
        let occurrences: usize = formula.clauses().map(<[Lit]>::len).sum();
        let variables = (formula.size().variables as usize).min(occurrences);
        Self {
            first_renamed: variables as u32 + 1,
            renamed: FxHashMap::default(),
        }
    }

    pub(super) fn of(&mut self, lit: Lit) -> Code {
        let index = if lit.variable() < self.first_renamed {
            lit.variable()
        } else {
            let next_free = self.first_renamed + self.renamed.len() as u32;
            *self.renamed.entry(lit.variable()).or_insert(next_free)
        };
        2 * index + u32::from(!lit.is_positive())
    }

    /// One more than the highest code so far.
    pub(super) fn bound(&self) -> usize {
        2 * (self.first_renamed as usize + self.renamed.len())
    }
}
