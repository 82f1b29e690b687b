//! Writing formulas.

use std::io::{self, Write};

use tilesat_runtime::Halted;

use super::Block;
use crate::{Cnf, Lit, Sink, Size, Soft};

/// Writes `1 -2 0` and a line feed.
pub fn write_literals(
    output: &mut impl Write,
    lits: impl IntoIterator<Item = Lit>,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for lit in lits {
        output.write_all(digits.format(lit.to_dimacs()).as_bytes())?;
        output.write_all(b" ")?;
    }
    output.write_all(b"0\n")
}

/// Writes soft clauses as WCNF does, each after its weight.
pub fn write_soft(output: &mut impl Write, soft: &[Soft]) -> io::Result<()> {
    for Soft { weight, clause } in soft {
        write!(output, "{weight} ")?;
        write_literals(output, clause.iter().copied())?;
    }
    Ok(())
}

/// Writes `formula`, and then each of `units` as a clause of its own.
pub fn write(output: impl Write, formula: &Cnf, units: &[Lit]) -> io::Result<()> {
    let size = formula.size();
    let mut writer = Writer::new(
        output,
        Size {
            clauses: size.clauses + units.len() as u64,
            ..size
        },
    );
    // Only a failed write halts it, and `finish` reports that.
    _ = formula.replay(&mut writer);
    for &unit in units {
        writer.push_clause(&[unit]);
    }
    writer.finish()
}

/// A sink that streams a formula whose size is known.
pub struct Writer<W: Write> {
    output: io::BufWriter<W>,
    declared: Size,
    written: Size,
    /// What comes before each clause.
    prefix: &'static [u8],
    /// Sinks cannot fail, so the first error waits here.
    state: io::Result<()>,
}

impl<W: Write> Writer<W> {
    /// Writes the `p` line.
    pub fn new(output: W, declared: Size) -> Self {
        let mut writer = Self {
            prefix: b"",
            ..Self::of_hard_clauses(output, declared)
        };
        writer.state = writeln!(
            writer.output,
            "p cnf {} {}",
            declared.variables, declared.clauses
        );
        writer
    }

    /// For WCNF, which has no `p` line.
    pub fn of_hard_clauses(output: W, declared: Size) -> Self {
        let output = io::BufWriter::with_capacity(1 << 16, output);
        Self {
            output,
            declared,
            written: Size::default(),
            prefix: b"h ",
            state: Ok(()),
        }
    }

    /// Says that the task is projected model counting, in the words of the Model Counting Competition.
    pub fn declare_projected_counting(&mut self) {
        if !self.has_failed() {
            self.state = writeln!(self.output, "c t pmc");
        }
    }

    /// Writes the variables that a counter projects on.
    ///
    /// They go on one line, however long: Ganak, ApproxMC and CryptoMiniSat refuse a second one.
    pub fn show(&mut self, projection: &[Lit]) {
        self.write(b"c p show ", projection);
    }

    /// Writes the prefix of a quantified formula, which comes before its clauses.
    pub fn quantify(&mut self, blocks: &[Block]) {
        for block in blocks {
            self.write(block.mark(), &block.variables);
        }
    }

    fn write(&mut self, prefix: &[u8], lits: &[Lit]) {
        if !self.has_failed() {
            let output = &mut self.output;
            self.state = output
                .write_all(prefix)
                .and_then(|()| write_literals(output, lits.iter().copied()));
        }
    }

    /// Flushes, and fails if any write did or if the `p` line has turned out false.
    pub fn finish(mut self) -> io::Result<()> {
        self.state?;
        if self.written != self.declared {
            return Err(io::Error::other(
                "the formula is not of the size that its p line declares",
            ));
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
        self.write(self.prefix, clause);
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        if self.has_failed() {
            Err(Halted)
        } else {
            Ok(())
        }
    }
}
