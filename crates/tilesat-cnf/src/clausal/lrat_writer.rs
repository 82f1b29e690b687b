//! Writing LRAT as text.

use std::io::{self, Write};

const BUFFER_BYTES: usize = 1 << 16;

/// Takes the steps of one proof, under the solver's own clause ids, which count up from 1 as clauses are added or
/// derived. Solvers cannot be told of a failed write, so the first error waits for `finish`.
pub struct LratWriter {
    output: Box<dyn Write>,
    buffer: Vec<u8>,
    first_error: Option<io::Error>,
    /// The proof's id for each of the solver's: in LRAT all the formula's clauses come before any lemma.
    proof_ids: Vec<i64>,
    /// How many of the formula's clauses have come.
    originals: i64,
    /// The proof's id of the last lemma, or of the formula's last clause.
    last_id: i64,
    /// Deletions wait for the next lemma, so that they share a line.
    pending_deletions: Vec<i64>,
    has_empty_clause: bool,
}

impl LratWriter {
    /// A proof of no steps yet, for a formula of so many clauses.
    pub fn new(output: Box<dyn Write>, clauses: u64) -> Self {
        Self {
            output,
            buffer: Vec::new(),
            first_error: None,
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
        if !self.pending_deletions.is_empty() {
            self.write_deletions();
        }

        self.last_id += 1;
        push_number(&mut self.buffer, self.last_id);
        for &lit in clause {
            push_number(&mut self.buffer, lit.into());
        }
        self.buffer.extend_from_slice(b"0 ");
        for &antecedent in antecedents {
            push_number(&mut self.buffer, proof_id(&self.proof_ids, antecedent));
        }
        self.buffer.extend_from_slice(b"0\n");

        self.rename(id, self.last_id);
        self.has_empty_clause = clause.is_empty();
        if self.buffer.len() >= BUFFER_BYTES {
            self.write_buffer();
        }
    }

    fn write_deletions(&mut self) {
        push_number(&mut self.buffer, self.last_id);
        self.buffer.extend_from_slice(b"d ");
        for id in self.pending_deletions.drain(..) {
            push_number(&mut self.buffer, proof_id(&self.proof_ids, id));
        }
        self.buffer.extend_from_slice(b"0\n");
    }

    /// Writes a deletion.
    pub fn delete(&mut self, id: i64) {
        self.pending_deletions.push(id);
    }

    /// Whether a write has failed.
    pub fn has_failed(&self) -> bool {
        self.first_error.is_some()
    }

    /// Writes what is left.
    pub fn finish(&mut self) -> io::Result<()> {
        self.write_buffer();
        if let Some(error) = self.first_error.take() {
            return Err(error);
        }
        self.output.flush()
    }

    fn rename(&mut self, solver_id: i64, proof_id: i64) {
        let index = solver_id as usize;
        if index >= self.proof_ids.len() {
            self.proof_ids.resize(index + 1, 0);
        }
        self.proof_ids[index] = proof_id;
    }

    fn write_buffer(&mut self) {
        if !self.has_failed() {
            self.first_error = self.output.write_all(&self.buffer).err();
        }
        self.buffer.clear();
    }
}

/// The sign is kept: a negative hint names a partner of a RAT lemma.
fn proof_id(proof_ids: &[i64], solver_id: i64) -> i64 {
    solver_id.signum() * proof_ids[solver_id.unsigned_abs() as usize]
}

#[inline]
fn push_number(buffer: &mut Vec<u8>, number: i64) {
    buffer.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    buffer.push(b' ');
}
