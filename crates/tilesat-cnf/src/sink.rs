//! The interface that encoders write to, and the helpers that let a clause be written as the implication that it is.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use tilesat_runtime::Halted;

use crate::Lit;

/// Hands out variables and takes clauses: a stored formula, a file or a live solver.
///
/// Encoders take `&mut dyn Sink`, which adds the methods that fold constants.
pub trait Sink {
    /// The positive literal of a new variable. Variables are numbered 1, 2, 3, ... in order of asking.
    fn fresh(&mut self) -> Lit;

    /// Takes a clause as it is. It holds no constant, and an encoder's holds no variable twice.
    fn push_clause(&mut self, clause: &[Lit]);

    /// Asks whether to go on. Encoders call this every few thousand clauses.
    fn checkpoint(&mut self) -> Result<(), Halted> {
        Ok(())
    }

    /// Names the group of constraints that what follows belongs to. A sink that cares returns the name before.
    fn group(&mut self, name: &'static str) -> &'static str {
        name
    }
}

impl dyn Sink + '_ {
    /// `count` new variables.
    pub fn fresh_many(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.fresh()).collect()
    }

    /// ∨ lits. Repeats and tautologies are left out: DRAT forbids them.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let mut clause = SmallVec::<[Lit; 64]>::new();
        for lit in lits {
            match lit {
                Lit::TRUE => return,
                Lit::FALSE => {}
                _ => clause.push(lit),
            }
        }

        if may_repeat_a_variable(&clause) {
            let mut seen = FxHashSet::default();
            clause.retain(|lit| seen.insert(*lit));
            let is_tautology = clause.iter().any(|&lit| seen.contains(&!lit));
            if is_tautology {
                return;
            }
        }
        self.push_clause(&clause);
    }

    /// premise → conclusion
    pub fn implies(&mut self, premise: Lit, conclusion: Lit) {
        self.clause([!premise, conclusion]);
    }

    /// ∧ premises → ∨ options
    pub fn implies_any(
        &mut self,
        premises: impl IntoIterator<Item = Lit>,
        options: impl IntoIterator<Item = Lit>,
    ) {
        self.clause(premises.into_iter().map(|lit| !lit).chain(options));
    }

    /// A literal equivalent to ∨ lits: each implies it, and it implies one of them.
    pub fn any_of(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let lits: SmallVec<[Lit; 64]> = lits.into_iter().filter(|&lit| lit != Lit::FALSE).collect();
        match lits[..] {
            [] => Lit::FALSE,
            [only] => only,
            _ if lits.contains(&Lit::TRUE) => Lit::TRUE,
            _ => {
                let any = self.fresh();
                for &lit in &lits {
                    self.implies(lit, any);
                }
                self.implies_any([any], lits);
                any
            }
        }
    }

    /// A literal equivalent to ∧ lits.
    pub fn all_of(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.any_of(lits.into_iter().map(|lit| !lit))
    }
}

/// Nearly every clause is short, or lists its variables in rising order but for a few, and so needs no hash set.
fn may_repeat_a_variable(clause: &[Lit]) -> bool {
    const MOST_OUT_OF_ORDER: usize = 16;
    let mut highest = 0;
    let mut out_of_order = 0;
    for (index, lit) in clause.iter().enumerate() {
        if lit.variable() > highest {
            highest = lit.variable();
            continue;
        }
        out_of_order += 1;
        if out_of_order > MOST_OUT_OF_ORDER {
            return true;
        }
        if clause[..index]
            .iter()
            .any(|other| other.variable() == lit.variable())
        {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cnf;

    /// The clause that reaches the formula, if one does.
    fn kept(numbers: impl IntoIterator<Item = i64>) -> Option<Vec<i32>> {
        let mut formula = Cnf::default();
        let sink: &mut dyn Sink = &mut formula;
        sink.clause(numbers.into_iter().filter_map(Lit::from_dimacs));

        let clause = formula.clauses().next()?;
        Some(clause.iter().map(|lit| lit.to_dimacs()).collect())
    }

    #[test]
    fn a_clause_keeps_its_order_and_loses_its_repeats() {
        assert_eq!(kept([3, -1, 3, 2, -1]), Some(vec![3, -1, 2]));
        assert_eq!(
            kept((1..100).rev().chain([50])),
            Some((1..100).rev().collect())
        );
        assert_eq!(kept([1, 2, -1]), None);
        assert_eq!(kept((1..100).rev().chain([-50])), None);
    }
}
