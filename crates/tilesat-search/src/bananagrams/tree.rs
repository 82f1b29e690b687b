//! The file in which a search writes down its tree of cases, a node a line.
//!
//! `docs/certificates.md` defines the lines. Their checker shares no code with this crate.

use std::fmt;
use std::io::{BufWriter, Write};

use tilesat_runtime::{Failure, IsStopped};

const BUFFER_BYTES: usize = 1 << 16;
const LINES_A_POLL: u64 = 256;

/// A tree that is being written.
pub struct TreeWriter<'a> {
    output: BufWriter<Box<dyn Write>>,
    is_stopped: IsStopped<'a>,
    lines: u64,
}

impl<'a> TreeWriter<'a> {
    /// A tree of no nodes yet.
    pub fn new(output: Box<dyn Write>, is_stopped: IsStopped<'a>) -> Self {
        Self {
            output: BufWriter::with_capacity(BUFFER_BYTES, output),
            is_stopped,
            lines: 0,
        }
    }

    /// Writes a line. It fails once work must end.
    pub(super) fn line(&mut self, text: impl fmt::Display) -> Result<(), Failure> {
        self.lines += 1;
        if self.lines.is_multiple_of(LINES_A_POLL) && (self.is_stopped)() {
            return Err(Failure::Stopped);
        }
        Ok(writeln!(self.output, "{text}")?)
    }

    /// Writes what is left.
    pub fn finish(mut self) -> Result<(), Failure> {
        Ok(self.output.flush()?)
    }
}
