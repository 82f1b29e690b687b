//! Reading the steps of a proof.

use std::io::BufRead;

use super::ProofError;
use super::binary::BinaryReader;
use super::step::{Fault, Form, Format, Notation, Step};
use super::text::TextReader;

enum Source<R> {
    Text(TextReader<R>),
    Binary(BinaryReader<R>),
}

/// Streams the steps of a proof.
pub struct Steps<R> {
    format: Format,
    source: Source<R>,
}

impl<R: BufRead> Steps<R> {
    pub(super) fn in_form(input: R, form: Form) -> Self {
        let source = match form.notation {
            Notation::Text => Source::Text(TextReader::new(input)),
            Notation::Binary => Source::Binary(BinaryReader::new(input)),
        };
        Self {
            format: form.format,
            source,
        }
    }

    /// The kind of proof that this is.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Reads the next step into `step`. Returns whether there was one.
    pub fn read(&mut self, step: &mut Step) -> Result<bool, ProofError> {
        let outcome = match &mut self.source {
            Source::Text(reader) => reader.read_step(self.format, step),
            Source::Binary(reader) => reader.read_step(self.format, step),
        };
        outcome.map_err(|fault| match fault {
            Fault::Io(error) => ProofError::Io(error),
            Fault::Malformed(problem) => self.error(problem),
        })
    }

    /// An error at the step last read.
    pub(super) fn error(&self, problem: String) -> ProofError {
        let place = match &self.source {
            Source::Text(reader) => reader.place(),
            Source::Binary(reader) => reader.place(),
        };
        ProofError::Step { place, problem }
    }
}
