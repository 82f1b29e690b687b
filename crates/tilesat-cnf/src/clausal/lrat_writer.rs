//! Writing LRAT as text.

use std::io::{self, Write};

const BUFFER_BYTES: usize = 1 << 16;

/// Takes the steps of one proof, under the solver's own clause ids, which count up from 1 as clauses are added or
/// derived. Solvers cannot be told of a failed write, so the first error waits for `finish`.
pub struct LratWriter {
    output: Box<dyn Write>,
    buffer: Vec<u8>,
    state: io::Result<()>,
    /// The proof's id for each of the solver's: in LRAT all the formula's clauses come before any lemma.
    ids: Vec<i64>,
    originals: i64,
    newest: i64,
    /// Deletions share a line.
    deleted: Vec<i64>,
    has_empty_clause: bool,
}

impl LratWriter {
    /// A proof of no steps yet, for a formula of so many clauses.
    pub fn new(output: Box<dyn Write>, clauses: u64) -> Self {
        let (buffer, ids, deleted) = Default::default();
        let newest = clauses as i64;
        Self {
            output,
            buffer,
            state: Ok(()),
            ids,
            originals: 0,
            newest,
            deleted,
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
        let (buffer, ids) = (&mut self.buffer, &self.ids);
        let renamed = |&id: &i64| id.signum() * ids[id.unsigned_abs() as usize];
        if !self.deleted.is_empty() {
            push_numbers(buffer, [self.newest], b"d ");
            push_numbers(
                buffer,
                self.deleted.drain(..).map(|id| renamed(&id)),
                b"0\n",
            );
        }
        self.newest += 1;
        push_numbers(
            buffer,
            [self.newest]
                .into_iter()
                .chain(clause.iter().map(|&lit| lit.into())),
            b"0 ",
        );
        push_numbers(buffer, antecedents.iter().map(renamed), b"0\n");
        self.rename(id, self.newest);
        self.has_empty_clause = clause.is_empty();
        if self.buffer.len() >= BUFFER_BYTES {
            self.write_buffer();
        }
    }

    /// Writes a deletion.
    pub fn delete(&mut self, id: i64) {
        self.deleted.push(id);
    }

    /// Whether a write has failed.
    pub fn has_failed(&self) -> bool {
        self.state.is_err()
    }

    /// Writes what is left.
    pub fn finish(&mut self) -> io::Result<()> {
        self.write_buffer();
        std::mem::replace(&mut self.state, Ok(()))?;
        self.output.flush()
    }

    fn rename(&mut self, id: i64, in_proof: i64) {
        self.ids.resize(self.ids.len().max(id as usize + 1), 0);
        self.ids[id as usize] = in_proof;
    }

    fn write_buffer(&mut self) {
        if !self.has_failed() {
            self.state = self.output.write_all(&self.buffer);
        }
        self.buffer.clear();
    }
}

fn push_numbers(buffer: &mut Vec<u8>, numbers: impl IntoIterator<Item = i64>, end: &[u8]) {
    for number in numbers {
        buffer.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        buffer.push(b' ');
    }
    buffer.extend_from_slice(end);
}
