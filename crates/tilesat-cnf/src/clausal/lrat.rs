//! Checking LRAT (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, CADE 2017), whose lemmas name their reasons.

use crate::Cnf;
use rustc_hash::FxHashMap;

use super::arena::{Code, Codes};
use super::{Checker, Step};

pub(super) struct Lrat {
    codes: Codes,
    clauses: FxHashMap<i64, Box<[Code]>>,
    /// For each literal, how many clauses hold it.
    occurrences: Vec<usize>,
    is_true: Vec<bool>,
    trail: Vec<Code>,
}

impl Lrat {
    pub(super) fn new(formula: &Cnf) -> Self {
        let (clauses, occurrences, is_true, trail) = Default::default();
        let mut lrat = Self {
            codes: Codes::new(formula),
            clauses,
            occurrences,
            is_true,
            trail,
        };
        for (id, clause) in (1..).zip(formula.clauses()) {
            let clause = lrat.encode(clause);
            lrat.insert(id, clause);
        }
        lrat
    }

    /// The literals, sorted and without repeats.
    fn encode(&mut self, clause: &[crate::Lit]) -> Box<[Code]> {
        let mut codes: Vec<Code> = clause.iter().map(|&lit| self.codes.of(lit)).collect();
        codes.sort_unstable();
        codes.dedup();
        self.occurrences.resize(self.codes.bound(), 0);
        self.is_true.resize(self.codes.bound(), false);
        codes.into()
    }

    fn insert(&mut self, id: i64, clause: Box<[Code]>) {
        self.remove(id);
        clause
            .iter()
            .for_each(|&code| self.occurrences[code as usize] += 1);
        self.clauses.insert(id, clause);
    }

    fn remove(&mut self, id: i64) {
        self.clauses
            .remove(&id)
            .iter()
            .flatten()
            .for_each(|&code| self.occurrences[code as usize] -= 1);
    }

    fn clause(&self, id: i64) -> Result<&[Code], String> {
        self.clauses
            .get(&id)
            .map(AsRef::as_ref)
            .ok_or_else(|| format!("there is no clause {id}"))
    }

    /// The hints are the reasons for RUP; then, for each clause with the negated pivot, its negated id and more reasons.
    fn check(&mut self, lemma: &[Code], pivot: Option<Code>, hints: &[i64]) -> Result<(), String> {
        let (shared, cases) = hints.split_at(hints.iter().take_while(|&&hint| hint > 0).count());
        if self.conflicts(lemma.iter().copied(), shared)? {
            return Ok(());
        }
        let does_not_follow = || Err("the lemma does not follow from its hints".into());
        let Some(negated_pivot) = pivot.map(|pivot| pivot ^ 1) else {
            return does_not_follow();
        };
        let (shared_trail, mut partners) = (self.trail.len(), Vec::new());
        for case in cases.chunk_by(|_, &hint| hint > 0) {
            let partner = self.clause(-case[0])?.to_vec();
            let rest = partner
                .iter()
                .copied()
                .filter(|&code| code != negated_pivot);
            if !partner.contains(&negated_pivot) || !self.conflicts(rest, &case[1..])? {
                return does_not_follow();
            }
            self.undo(shared_trail);
            partners.push(-case[0]);
        }
        partners.sort_unstable();
        partners.dedup();
        // A partner may go unnamed if another of its literals is already true.
        let is_settled = |(id, clause): (&i64, &[Code])| {
            !clause.contains(&negated_pivot)
                || partners.binary_search(id).is_ok()
                || clause
                    .iter()
                    .any(|&code| code != negated_pivot && self.is_true[code as usize])
        };
        let all_named = partners.len() == self.occurrences[negated_pivot as usize];
        let all_settled = all_named
            || self
                .clauses
                .iter()
                .all(|(id, clause)| is_settled((id, clause)));
        if all_settled {
            Ok(())
        } else {
            does_not_follow()
        }
    }

    /// Falsifies `clause`, and then asserts the one open literal of each reason. Whether that meets a conflict.
    fn conflicts(
        &mut self,
        clause: impl Iterator<Item = Code>,
        reasons: &[i64],
    ) -> Result<bool, String> {
        for code in clause {
            if self.is_true[code as usize] {
                return Ok(true);
            }
            self.assign(code ^ 1);
        }
        for &id in reasons {
            let mut open = self
                .clause(id)?
                .iter()
                .copied()
                .filter(|&code| !self.is_true[code as usize ^ 1]);
            match (open.next(), open.next()) {
                (None, _) => return Ok(true),
                (Some(unit), None) => self.assign(unit),
                _ => return Err(format!("the hint {id} is not a unit clause at its turn")),
            }
        }
        Ok(false)
    }

    fn assign(&mut self, code: Code) {
        if !std::mem::replace(&mut self.is_true[code as usize], true) {
            self.trail.push(code);
        }
    }

    fn undo(&mut self, length: usize) {
        self.trail
            .drain(length..)
            .for_each(|code| self.is_true[code as usize] = false);
    }
}

impl Checker for Lrat {
    fn apply(&mut self, step: &Step) -> Result<(), String> {
        if step.deletes {
            step.ids.iter().for_each(|&id| self.remove(id));
            return Ok(());
        }
        let lemma = self.encode(&step.clause);
        let pivot = step.clause.first().map(|&lit| self.codes.of(lit));
        self.check(&lemma, pivot, &step.ids)?;
        self.undo(0);
        self.insert(step.id, lemma);
        Ok(())
    }
}
