//! Writing a solver's derivations as LRAT.

use std::io::{self, Write};

use super::ProofWriter;

/// Takes the steps of one proof, under the solver's own clause ids, which count up from 1 as
/// clauses are added or derived.
pub struct LratWriter {
    proof: ProofWriter,
    /// The proof's id for each of the solver's: in LRAT all the formula's clauses come before any
    /// lemma.
    proof_ids: Vec<i64>,
    /// How many of the formula's clauses have come.
    originals: i64,
    /// The proof's id of the last lemma, or of the formula's last clause.
    last_id: i64,
    /// Deletions wait for the next lemma, so that they share a step.
    pending_deletions: Vec<i64>,
    has_empty_clause: bool,
}

impl LratWriter {
    /// A proof of no steps yet, for a formula of so many clauses.
    pub fn new(output: Box<dyn Write>, clauses: u64) -> Self {
        Self {
            proof: ProofWriter::new(output),
            proof_ids: Vec::new(),
            originals: 0,
            last_id: clauses as i64,
            pending_deletions: Vec::new(),
            has_empty_clause: false,
        }
    }

    /// Notes the id of the formula's next clause.
    pub fn add_original(&mut self, id: i64, clause: &[i32]) {
        self.originals += 1;
        self.rename(id, self.originals);

        if clause.is_empty() {
            self.add(id, clause, &[id]);
        }
    }

    /// Writes a lemma, which follows by unit propagation from the clauses in `antecedents`.
    pub fn add(&mut self, id: i64, clause: &[i32], antecedents: &[i64]) {
        if self.has_empty_clause {
            return;
        }

        let renamed = |solver_id: i64| proof_id(&self.proof_ids, solver_id);
        if !self.pending_deletions.is_empty() {
            let deleted = self.pending_deletions.drain(..).map(renamed);
            self.proof.delete_by_id(deleted);
        }

        self.last_id += 1;
        let hints = antecedents.iter().copied().map(renamed);
        self.proof
            .add_with_hints(self.last_id, clause.iter().copied(), hints);

        self.rename(id, self.last_id);
        self.has_empty_clause = clause.is_empty();
    }

    /// Writes a deletion.
    pub fn delete(&mut self, id: i64) {
        self.pending_deletions.push(id);
    }

    /// Whether a write has failed.
    pub fn has_failed(&self) -> bool {
        self.proof.has_failed()
    }

    /// Writes what is left.
    pub fn finish(&mut self) -> io::Result<()> {
        self.proof.finish()
    }

    fn rename(&mut self, solver_id: i64, proof_id: i64) {
        let index = solver_id as usize;
        if index >= self.proof_ids.len() {
            self.proof_ids.resize(index + 1, 0);
        }
        self.proof_ids[index] = proof_id;
    }
}

/// The sign is kept: a negative hint names a partner of a RAT lemma.
fn proof_id(proof_ids: &[i64], solver_id: i64) -> i64 {
    solver_id.signum() * proof_ids[solver_id.unsigned_abs() as usize]
}
