//! Writing formulas.

use std::io::{self, Write};

use crate::{Cnf, Halted, Lit, Sink, Size};

/// Writes `1 -2 0` and a line feed.
pub fn write_literals(output: &mut impl Write, lits: impl IntoIterator<Item = Lit>) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for lit in lits {
        output.write_all(digits.format(lit.to_dimacs()).as_bytes())?;
        output.write_all(b" ")?;
    }
    output.write_all(b"0\n")
}

/// Writes `formula`, and then each of `units` as a clause of its own.
pub fn write(output: impl Write, formula: &Cnf, units: &[Lit]) -> io::Result<()> {
    let size = formula.size();
    let mut writer = Writer::new(output, Size { clauses: size.clauses + units.len() as u64, ..size });
    // Only a failed write halts it, and `finish` reports that.
    _ = formula.replay(&mut writer);
    units.iter().for_each(|&unit| writer.push_clause(&[unit]));
    writer.finish()
}

/// A sink that streams a formula whose size is known.
pub struct Writer<W: Write> {
    output: io::BufWriter<W>,
    declared: Size,
    written: Size,
    /// Sinks cannot fail, so the first error waits here.
    state: io::Result<()>,
}

impl<W: Write> Writer<W> {
    /// Writes the `p` line.
    pub fn new(output: W, declared: Size) -> Self {
        let mut output = io::BufWriter::with_capacity(1 << 16, output);
        let state = writeln!(output, "p cnf {} {}", declared.variables, declared.clauses);
        Self { output, declared, written: Size::default(), state }
    }

    /// Flushes, and fails if any write did or if the `p` line has turned out false.
    pub fn finish(mut self) -> io::Result<()> {
        self.state?;
        if self.written != self.declared {
            return Err(io::Error::other("the formula is not of the size that its p line declares"));
        }
        self.output.flush()
    }

    /// Whether a write has failed.
    pub fn has_failed(&self) -> bool {
        self.state.is_err()
    }
}

impl<W: Write> Sink for Writer<W> {
    fn fresh(&mut self) -> Lit {
        self.written.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.written.push_clause(clause);
        if !self.has_failed() {
            self.state = write_literals(&mut self.output, clause.iter().copied());
        }
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        if self.has_failed() { Err(Halted) } else { Ok(()) }
    }
}
