//! Writing DRAT.

use std::io::{self, Read, Write};

use crate::{Lit, Size};
use rustc_hash::FxHashMap;
use tilesat_runtime::IsStopped;

use super::{Format, ProofError, ProofWriter, Step, Steps};

/// Takes the steps of one proof.
pub struct DratWriter {
    proof: ProofWriter,
    has_empty_clause: bool,
}

impl DratWriter {
    /// A proof of no steps yet.
    pub fn new(output: impl Write + 'static) -> Self {
        Self {
            proof: ProofWriter::new(Box::new(output)),
            has_empty_clause: false,
        }
    }

    /// Writes a lemma.
    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let mut clause = clause.into_iter().peekable();
        let is_empty = clause.peek().is_none();
        self.write(b'a', clause);
        self.has_empty_clause |= is_empty;
    }

    /// Writes the lemma that `cube` does not hold.
    pub fn add_negation(&mut self, cube: &[Lit]) {
        self.add(negation(cube));
    }

    /// Writes a deletion.
    pub fn delete(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.write(b'd', clause);
    }

    /// Writes one step, unless the proof has ended.
    fn write(&mut self, kind: u8, clause: impl IntoIterator<Item = Lit>) {
        if !self.has_empty_clause {
            self.proof.write_clause(kind, clause);
        }
    }

    /// Whether a write has failed.
    pub fn has_failed(&self) -> bool {
        self.proof.has_failed()
    }

    /// Takes a refutation of the formula plus the unit clauses of `cube`, and derives from it that `cube` does not hold.
    ///
    /// Each lemma is weakened by the negation of the cube, and deleted once that negation is derived. Deletions of the
    /// formula's own clauses are left out, since other cubes need them. `size` is that of the formula with the units.
    pub fn append(
        &mut self,
        proof: impl Read,
        size: Size,
        cube: &[Lit],
        is_stopped: IsStopped,
    ) -> Result<(), ProofError> {
        let mut steps = Steps::new(proof, size)?;
        let format = steps.format();
        // DRAT that needs no weakening is copied as it is. Otherwise a deletion must be matched with its lemma.
        let is_copied = format == Format::Drat && cube.is_empty();
        let mut live = LiveLemmas::default();

        let mut step = Step::default();
        while steps.read(&mut step)? && !step.is_empty_clause() {
            if is_stopped() {
                return Err(ProofError::Stopped);
            }

            if step.deletes && is_copied {
                self.delete(step.clause.iter().copied());
            } else if step.deletes {
                for lemma in live.remove(&step, format) {
                    self.delete(weakened(&lemma, cube));
                }
            } else if step.clause.iter().any(|lit| cube.contains(lit)) {
                // The cube makes the lemma true, so it would be a tautology.
            } else {
                self.add(weakened(&step.clause, cube));
                if !is_copied {
                    live.insert(&step, format);
                }
            }
        }

        self.add_negation(cube);
        for lemma in live.into_lemmas() {
            self.delete(weakened(&lemma, cube));
        }
        Ok(())
    }

    /// Ends the proof with the empty clause, unless it has one, and flushes.
    pub fn finish(&mut self) -> io::Result<()> {
        self.add([]);
        self.proof.finish()
    }
}

/// The newest literal comes first, as in a learnt clause.
fn negation(cube: &[Lit]) -> impl Iterator<Item = Lit> {
    cube.iter().rev().map(|&lit| !lit)
}

/// lemma ∨ ¬cube, with no literal twice.
fn weakened(lemma: &[Lit], cube: &[Lit]) -> impl Iterator<Item = Lit> {
    let added = negation(cube).filter(|lit| !lemma.contains(lit));
    lemma.iter().copied().chain(added)
}

/// The lemmas of a proof that it has not deleted.
#[derive(Default)]
struct LiveLemmas {
    /// Those of LRAT.
    by_id: FxHashMap<i64, Vec<Lit>>,
    /// Those of DRAT, sorted, each with its number of copies.
    copies: FxHashMap<Vec<Lit>, usize>,
}

impl LiveLemmas {
    fn insert(&mut self, step: &Step, format: Format) {
        match format {
            Format::Drat => *self.copies.entry(sorted(&step.clause)).or_default() += 1,
            Format::Lrat => {
                self.by_id.insert(step.id, step.clause.clone());
            }
        }
    }

    /// Removes the lemmas that `step` deletes, and returns them.
    fn remove(&mut self, step: &Step, format: Format) -> Vec<Vec<Lit>> {
        if format == Format::Lrat {
            return step
                .ids
                .iter()
                .filter_map(|id| self.by_id.remove(id))
                .collect();
        }

        // Checkers ignore the deletion of a unit clause, and solvers count on that.
        if step.clause.len() <= 1 {
            return Vec::new();
        }
        let Some((lemma, copies)) = self.copies.remove_entry(&sorted(&step.clause)) else {
            return Vec::new();
        };
        if copies > 1 {
            self.copies.insert(lemma.clone(), copies - 1);
        }
        vec![lemma]
    }

    fn into_lemmas(self) -> impl Iterator<Item = Vec<Lit>> {
        let repeated = self
            .copies
            .into_iter()
            .flat_map(|(lemma, copies)| std::iter::repeat_n(lemma, copies));
        self.by_id.into_values().chain(repeated)
    }
}

fn sorted(clause: &[Lit]) -> Vec<Lit> {
    let mut clause = clause.to_vec();
    clause.sort_unstable();
    clause
}
