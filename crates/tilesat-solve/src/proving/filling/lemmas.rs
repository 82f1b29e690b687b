//! The lemmas of a depth-first search, and the hints of those that are not yet written.

use std::io;

use tilesat_cnf::Lit;
use tilesat_cnf::clausal::ProofWriter;
use tilesat_encode::bananagrams::filling::ClauseId;

/// Deletions wait until there are so many, since a step of their own would be mostly overhead.
const DELETIONS_A_STEP: usize = 256;

pub(super) type LemmaId = i64;

/// The place in the stacks at which the hints of one lemma begin.
#[derive(Clone, Copy)]
pub(super) struct HintMark {
    hints: usize,
    used_once: usize,
}

pub(super) struct Lemmas {
    proof: ProofWriter,
    last_id: LemmaId,
    /// The hints of every lemma on the path, outermost first.
    hints: Vec<i64>,
    /// Those of them that are of no use afterwards.
    used_once: Vec<LemmaId>,
    /// The lemmas that wait to be deleted.
    spent: Vec<LemmaId>,
}

impl Lemmas {
    /// The first lemma gets the number after `last_id`.
    pub fn new(proof: ProofWriter, last_id: LemmaId) -> Self {
        Self {
            proof,
            last_id,
            hints: Vec::new(),
            used_once: Vec::new(),
            spent: Vec::new(),
        }
    }

    #[inline]
    pub fn mark(&self) -> HintMark {
        HintMark {
            hints: self.hints.len(),
            used_once: self.used_once.len(),
        }
    }

    #[inline]
    pub fn hint(&mut self, clause: impl Into<i64>) {
        self.hints.push(clause.into());
    }

    /// Adds a hint that is deleted once the lemma that has it is written.
    #[inline]
    pub fn use_once(&mut self, lemma: LemmaId) {
        self.hints.push(lemma);
        self.used_once.push(lemma);
    }

    /// Writes the lemma that the label `tried` and the `premises` do not all hold. Its hints are
    /// `first_hints`, and then those since `start`, which it takes off the stack.
    #[inline]
    pub fn derive(
        &mut self,
        start: HintMark,
        first_hints: &[ClauseId],
        tried: Option<Lit>,
        premises: &[Lit],
    ) -> LemmaId {
        self.last_id += 1;
        let clause = tried.iter().chain(premises).map(|&lit| (!lit).to_dimacs());
        let first_hints = first_hints.iter().map(|&clause| i64::from(clause));
        let hints = first_hints.chain(self.hints[start.hints..].iter().copied());
        self.proof.add_with_hints(self.last_id, clause, hints);
        self.hints.truncate(start.hints);

        self.spent.extend(self.used_once.drain(start.used_once..));
        if self.spent.len() >= DELETIONS_A_STEP {
            self.proof.delete_by_id(self.spent.drain(..));
        }
        self.last_id
    }

    /// Deletes lemmas that no hint on the stack names.
    pub fn delete(&mut self, lemmas: impl Iterator<Item = LemmaId>) {
        self.proof.delete_by_id(lemmas);
    }

    /// Fails if a write has.
    pub fn check(&mut self) -> io::Result<()> {
        if self.proof.has_failed() {
            return self.proof.finish();
        }
        Ok(())
    }

    /// Writes the empty clause, from all the hints on the stack.
    pub fn conclude(&mut self) -> io::Result<()> {
        self.proof
            .add_with_hints(self.last_id + 1, [], self.hints.drain(..));
        self.proof.finish()
    }
}
