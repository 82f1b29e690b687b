//! Writing the steps of a proof in binary, and spelling such a proof out as text.

use std::io::{self, Read, Write};

use tilesat_runtime::IsStopped;

use super::binary::MORE_FOLLOW;
use super::step::{Form, Notation};
use super::{Format, ProofError, Step, Steps};
use crate::dimacs::write_literals;
use crate::{Lit, Size};

const BUFFER_BYTES: usize = 1 << 16;

/// Takes the steps of one binary proof. Solvers cannot be told of a failed write, so the first
/// error waits for [`finish`](Self::finish).
pub struct ProofWriter {
    output: Box<dyn Write>,
    buffer: Vec<u8>,
    first_error: Option<io::Error>,
}

impl ProofWriter {
    /// A proof of no steps yet.
    pub fn new(output: Box<dyn Write>) -> Self {
        Self {
            output,
            buffer: Vec::new(),
            first_error: None,
        }
    }

    /// Writes a lemma of LRAT. Its literals are as in DIMACS.
    #[inline]
    pub fn add_with_hints(
        &mut self,
        id: i64,
        clause: impl IntoIterator<Item = i32>,
        hints: impl IntoIterator<Item = i64>,
    ) {
        self.buffer.push(b'a');
        self.push_number(id);
        self.push_list(clause.into_iter().map(i64::from));
        self.push_list(hints);
        self.end_step();
    }

    /// Writes a deletion of LRAT.
    pub fn delete_by_id(&mut self, ids: impl IntoIterator<Item = i64>) {
        self.buffer.push(b'd');
        self.push_list(ids);
        self.end_step();
    }

    /// Writes a step of DRAT, whose `kind` is `a` for a lemma and `d` for a deletion.
    pub(super) fn write_clause(&mut self, kind: u8, clause: impl IntoIterator<Item = Lit>) {
        self.buffer.push(kind);
        self.push_list(clause.into_iter().map(|lit| lit.to_dimacs().into()));
        self.end_step();
    }

    /// Copies LRAT, text or binary, about a formula of this size.
    pub fn copy_lrat(
        &mut self,
        proof: impl Read,
        size: Size,
        is_stopped: IsStopped,
    ) -> Result<(), ProofError> {
        let mut steps = Steps::new(proof, size)?;
        let mut step = Step::default();

        while steps.read(&mut step)? && !self.has_failed() {
            if is_stopped() {
                return Err(ProofError::Stopped);
            }

            let ids = step.ids.iter().copied();
            if step.deletes {
                self.delete_by_id(ids);
            } else {
                self.add_with_hints(step.id, step.clause.iter().map(|lit| lit.to_dimacs()), ids);
            }
            if step.is_empty_clause() {
                break;
            }
        }
        Ok(())
    }

    /// Whether a write has failed.
    pub fn has_failed(&self) -> bool {
        self.first_error.is_some()
    }

    /// Writes what is left.
    pub fn finish(&mut self) -> io::Result<()> {
        self.write_buffer();
        match self.first_error.take() {
            Some(error) => Err(error),
            None => self.output.flush(),
        }
    }

    #[inline]
    fn push_list(&mut self, numbers: impl IntoIterator<Item = i64>) {
        for number in numbers {
            self.push_number(number);
        }
        self.buffer.push(0);
    }

    #[inline]
    fn push_number(&mut self, number: i64) {
        let mut code = number.unsigned_abs() << 1 | u64::from(number < 0);
        while code >= MORE_FOLLOW.into() {
            self.buffer.push(code as u8 | MORE_FOLLOW);
            code >>= 7;
        }
        self.buffer.push(code as u8);
    }

    #[inline]
    fn end_step(&mut self) {
        if self.buffer.len() >= BUFFER_BYTES {
            self.write_buffer();
        }
    }

    fn write_buffer(&mut self) {
        if !self.has_failed() {
            self.first_error = self.output.write_all(&self.buffer).err();
        }
        self.buffer.clear();
    }
}

/// The text of a binary proof about a formula of this size.
pub fn as_text(binary: &[u8], format: Format, size: Size) -> Result<Vec<u8>, ProofError> {
    let notation = Notation::Binary;
    let mut steps = Steps::in_form(binary, Form { format, notation });
    let mut step = Step::default();
    let mut text = Vec::new();

    // In text, a deletion of LRAT repeats the number of the last lemma.
    let mut last_id = size.clauses as i64;

    while steps.read(&mut step)? {
        if format == Format::Lrat {
            if !step.deletes {
                last_id = step.id;
            }
            push_decimal(&mut text, last_id);
        }
        if step.deletes {
            text.extend_from_slice(b"d ");
        }

        if format == Format::Drat {
            write_literals(&mut text, step.clause.iter().copied())?;
            continue;
        }

        if !step.deletes {
            for lit in &step.clause {
                push_decimal(&mut text, lit.to_dimacs().into());
            }
            text.extend_from_slice(b"0 ");
        }
        for &id in &step.ids {
            push_decimal(&mut text, id);
        }
        text.extend_from_slice(b"0\n");
    }
    Ok(text)
}

fn push_decimal(text: &mut Vec<u8>, number: i64) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    text.push(b' ');
}
