//! Checking LRAT (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, CADE 2017), whose lemmas name their reasons.
//!
//! With the lemma false, each hinted clause must be a unit in its turn, until one is false (RUP). If none is, the lemma
//! must be RAT on its first literal, the *pivot*. Then each *partner*, a clause with the negated pivot, is named by its
//! negated id, and followed by the hints that refute its resolvent.

use crate::{Cnf, Lit};

use super::codes::{Code, Codes, negated};
use super::numbered::NumberedClauses;
use super::{Checker, Step};

pub(super) struct Lrat {
    codes: Codes,
    clauses: NumberedClauses,
    /// For each literal, how many clauses hold it.
    occurrences: Vec<usize>,
    is_true: Vec<bool>,
    trail: Vec<Code>,
}

impl Lrat {
    pub(super) fn new(formula: &Cnf) -> Self {
        let mut lrat = Self {
            codes: Codes::new(formula),
            clauses: NumberedClauses::new(formula.size().clauses as usize),
            occurrences: Vec::new(),
            is_true: Vec::new(),
            trail: Vec::new(),
        };
        for (id, clause) in (1..).zip(formula.clauses()) {
            let clause = lrat.encode(clause);
            lrat.insert(id, clause);
        }
        lrat
    }

    /// The literals, sorted and without repeats. The arrays grow to hold any new variable.
    fn encode(&mut self, clause: &[Lit]) -> Box<[Code]> {
        let mut codes: Vec<Code> = clause.iter().map(|&lit| self.codes.of(lit)).collect();
        codes.sort_unstable();
        codes.dedup();

        self.occurrences.resize(self.codes.bound(), 0);
        self.is_true.resize(self.codes.bound(), false);
        codes.into()
    }

    /// Replaces any clause that has this id.
    fn insert(&mut self, id: i64, clause: Box<[Code]>) {
        for &code in &clause {
            self.occurrences[code as usize] += 1;
        }
        let replaced = self.clauses.insert(id, clause);
        self.forget(replaced);
    }

    fn remove(&mut self, id: i64) {
        let removed = self.clauses.remove(id);
        self.forget(removed);
    }

    fn forget(&mut self, clause: Option<Box<[Code]>>) {
        for &code in clause.iter().flatten() {
            self.occurrences[code as usize] -= 1;
        }
    }

    #[inline]
    fn clause(&self, id: i64) -> Result<&[Code], String> {
        match self.clauses.get(id) {
            Some(clause) => Ok(clause),
            None => Err(format!("there is no clause {id}")),
        }
    }

    /// Whether `lemma` is RUP or RAT by its hints. It leaves its assignments on the trail.
    fn follows(
        &mut self,
        lemma: &[Code],
        pivot: Option<Code>,
        hints: &[i64],
    ) -> Result<bool, String> {
        let rup_count = hints.iter().take_while(|&&hint| hint > 0).count();
        let (rup_hints, rat_hints) = hints.split_at(rup_count);
        if self.meets_conflict(lemma.iter().copied(), rup_hints)? {
            return Ok(true);
        }
        match pivot {
            Some(pivot) => self.refutes_all_resolvents(negated(pivot), rat_hints),
            None => Ok(false),
        }
    }

    /// The test for RAT, with the lemma false and its RUP hints propagated.
    fn refutes_all_resolvents(
        &mut self,
        negated_pivot: Code,
        hints: &[i64],
    ) -> Result<bool, String> {
        let shared_trail = self.trail.len();
        let mut named_partners = Vec::new();
        for case in hints.chunk_by(|_, &next| next > 0) {
            let id = -case[0];
            let partner = self.clause(id)?.to_vec();
            if !partner.contains(&negated_pivot) {
                return Ok(false);
            }

            let rest = partner.into_iter().filter(|&code| code != negated_pivot);
            if !self.meets_conflict(rest, &case[1..])? {
                return Ok(false);
            }
            self.backtrack(shared_trail);
            named_partners.push(id);
        }

        named_partners.sort_unstable();
        named_partners.dedup();
        Ok(self.misses_no_partner(negated_pivot, &named_partners))
    }

    /// A partner may go unnamed if another of its literals is already true. `named` is sorted.
    fn misses_no_partner(&self, negated_pivot: Code, named: &[i64]) -> bool {
        if named.len() == self.occurrences[negated_pivot as usize] {
            return true;
        }
        let satisfies = |&code: &Code| code != negated_pivot && self.is_true[code as usize];
        self.clauses
            .iter()
            .filter(|(_, clause)| clause.contains(&negated_pivot))
            .all(|(id, clause)| named.binary_search(&id).is_ok() || clause.iter().any(satisfies))
    }

    /// Falsifies `clause`, and then asserts the one open literal of each reason. Whether that meets a conflict.
    fn meets_conflict(
        &mut self,
        clause: impl Iterator<Item = Code>,
        reasons: &[i64],
    ) -> Result<bool, String> {
        for code in clause {
            if self.is_true[code as usize] {
                return Ok(true);
            }
            self.assign(negated(code));
        }

        for &id in reasons {
            let reason = self.clause(id)?.iter().copied();
            let mut open = reason.filter(|&code| !self.is_true[negated(code) as usize]);
            match (open.next(), open.next()) {
                (None, _) => return Ok(true),
                (Some(unit), None) => self.assign(unit),
                _ => return Err(format!("the hint {id} is not a unit clause at its turn")),
            }
        }
        Ok(false)
    }

    fn assign(&mut self, code: Code) {
        if !self.is_true[code as usize] {
            self.is_true[code as usize] = true;
            self.trail.push(code);
        }
    }

    /// Keeps only the first `length` assignments.
    fn backtrack(&mut self, length: usize) {
        for code in self.trail.drain(length..) {
            self.is_true[code as usize] = false;
        }
    }
}

impl Checker for Lrat {
    fn apply(&mut self, step: &Step) -> Result<(), String> {
        if step.deletes {
            for &id in &step.ids {
                self.remove(id);
            }
            return Ok(());
        }

        let lemma = self.encode(&step.clause);
        let pivot = step.clause.first().map(|&lit| self.codes.of(lit));
        if !self.follows(&lemma, pivot, &step.ids)? {
            return Err("the lemma does not follow from its hints".into());
        }
        self.backtrack(0);
        self.insert(step.id, lemma);
        Ok(())
    }
}
