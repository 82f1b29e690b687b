//! Writing DRAT as text, which every checker reads.

use std::io::{self, BufWriter, Read, Write};

use crate::dimacs::write_literals;
use crate::{Lit, Size};
use rustc_hash::FxHashMap;

use super::{Format, ProofError, Step, Steps};
use crate::IsStopped;

/// Takes the steps of one proof. Solvers cannot be told of a failed write, so the first error waits for `finish`.
pub struct DratWriter {
    output: BufWriter<Box<dyn Write>>,
    state: io::Result<()>,
    has_empty_clause: bool,
}

impl DratWriter {
    /// A proof of no steps yet.
    pub fn new(output: impl Write + 'static) -> Self {
        Self {
            output: BufWriter::with_capacity(1 << 16, Box::new(output)),
            state: Ok(()),
            has_empty_clause: false,
        }
    }

    /// Writes a lemma.
    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let mut clause = clause.into_iter().peekable();
        let is_empty = clause.peek().is_none();
        self.write(b"", clause);
        self.has_empty_clause |= is_empty;
    }

    /// Writes the lemma that `cube` does not hold.
    pub fn add_negation(&mut self, cube: &[Lit]) {
        self.add(negation(cube));
    }

    /// Writes a deletion.
    pub fn delete(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.write(b"d ", clause);
    }

    fn write(&mut self, prefix: &[u8], clause: impl IntoIterator<Item = Lit>) {
        if !self.has_failed() && !self.has_empty_clause {
            self.state = self
                .output
                .write_all(prefix)
                .and_then(|()| write_literals(&mut self.output, clause));
        }
    }

    /// Whether a write has failed.
    pub fn has_failed(&self) -> bool {
        self.state.is_err()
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
        stop: IsStopped,
    ) -> Result<(), ProofError> {
        let mut steps = Steps::new(proof, size)?;
        let mut live = LiveLemmas::default();
        let weakened = |lemma: Vec<Lit>| {
            let extra: Vec<Lit> = negation(cube).filter(|lit| !lemma.contains(lit)).collect();
            lemma.into_iter().chain(extra)
        };
        let mut step = Step::default();
        while steps.read(&mut step)? && !step.is_empty_clause() {
            if stop() {
                return Err(ProofError::Stopped);
            }
            match (step.deletes, steps.format()) {
                (true, Format::Drat) if cube.is_empty() => self.delete(step.clause.iter().copied()),
                (true, format) => live
                    .remove(&step, format)
                    .into_iter()
                    .for_each(|lemma| self.delete(weakened(lemma))),
                // The cube makes the lemma true, so it would be a tautology.
                (false, _) if step.clause.iter().any(|lit| cube.contains(lit)) => {}
                (false, format) => {
                    self.add(weakened(step.clause.clone()));
                    if format == Format::Lrat || !cube.is_empty() {
                        live.insert(&step, format);
                    }
                }
            }
        }
        self.add_negation(cube);
        live.into_lemmas()
            .for_each(|lemma| self.delete(weakened(lemma)));
        Ok(())
    }

    /// Ends the proof with the empty clause, unless it has one, and flushes.
    pub fn finish(&mut self) -> io::Result<()> {
        self.add([]);
        std::mem::replace(&mut self.state, Ok(()))?;
        self.output.flush()
    }
}

/// The newest literal comes first, as in a learnt clause.
fn negation(cube: &[Lit]) -> impl Iterator<Item = Lit> {
    cube.iter().rev().map(|&lit| !lit)
}

/// The lemmas of a proof that it has not deleted.
#[derive(Default)]
struct LiveLemmas {
    by_id: FxHashMap<i64, Vec<Lit>>,
    copies: FxHashMap<Vec<Lit>, usize>,
}

impl LiveLemmas {
    fn insert(&mut self, step: &Step, format: Format) {
        match format {
            Format::Drat => *self.copies.entry(sorted(&step.clause)).or_default() += 1,
            Format::Lrat => _ = self.by_id.insert(step.id, step.clause.clone()),
        }
    }

    fn remove(&mut self, step: &Step, format: Format) -> Vec<Vec<Lit>> {
        if format == Format::Lrat {
            return step
                .ids
                .iter()
                .filter_map(|id| self.by_id.remove(id))
                .collect();
        }
        // Checkers ignore the deletion of a unit clause, and solvers count on that.
        let found = (step.clause.len() > 1)
            .then(|| self.copies.remove_entry(&sorted(&step.clause)))
            .flatten();
        let Some((lemma, copies)) = found else {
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
