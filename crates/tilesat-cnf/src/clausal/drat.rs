//! Forward checking of DRAT (Wetzler, Heule and Hunt, SAT 2014).
//!
//! Each lemma must follow from the live clauses by unit propagation (RUP), or else all its resolvents on its first
//! literal must (RAT).

use crate::Cnf;

use super::{Checker, Propagator, Step};

pub(super) struct Drat {
    clauses: Propagator,
}

impl Drat {
    pub(super) fn new(formula: &Cnf) -> Self {
        Self {
            clauses: Propagator::new(formula),
        }
    }
}

impl Checker for Drat {
    fn apply(&mut self, step: &Step) -> Result<(), String> {
        if step.deletes {
            self.clauses.remove(&step.clause);
        } else if self.clauses.implies(&step.clause) || self.clauses.has_rat(&step.clause) {
            self.clauses.add(&step.clause);
        } else {
            return Err("the lemma does not follow from the clauses before it".into());
        }
        Ok(())
    }
}
