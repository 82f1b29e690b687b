//! Forward checking of DRAT (Wetzler, Heule and Hunt, SAT 2014).

use crate::Cnf;

use super::{Checker, Propagator, Step};

pub(super) struct Drat(Propagator);

impl Drat {
    pub(super) fn new(formula: &Cnf) -> Self {
        Self(Propagator::new(formula))
    }
}

impl Checker for Drat {
    fn apply(&mut self, step: &Step) -> Result<(), String> {
        if step.deletes {
            self.0.remove(&step.clause);
        } else if self.0.implies(&step.clause) || self.0.has_rat(&step.clause) {
            self.0.add(&step.clause);
        } else {
            return Err("the lemma does not follow from the clauses before it".into());
        }
        Ok(())
    }
}
