//! No label is used more often than the hand holds it, unless a blank stands in.
//!
//! For cells b < c, and a label l of which there are n:
//!
//! ```text
//! used(b, l, k) ∧ reads(c, l) → used(c, l, k + 1), or for k = n, blank(c)
//! used(b, l, k)               → used(c, l, k)
//! ```
//!
//! Blanks are counted in the same way. Every two cells are linked, so that a proof can step straight
//! from one occurrence of a label to the next.

use tilesat_cnf::{Lit, Sink};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Halted;

use super::labels::{CellLabels, blankable};
use super::numbering::{ClauseId, NumberedSink};
use super::scan::Scan;

/// The statement that a label has been used so many times, up to some cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many times.
    pub count: usize,
    /// The cell, which means nothing while the count is 0.
    pub cell: usize,
}

/// The variables and clauses that count one label.
pub struct Counter {
    /// How many the hand holds.
    pub capacity: usize,
    /// used(c, k), for k from 1.
    used: Vec<Vec<Lit>>,
    /// For each cell, the number of its first clause.
    first_clauses: Vec<ClauseId>,
}

impl Counter {
    /// `counts` is, for each cell, the literal to count, and what follows if that is one too many.
    fn new(
        capacity: usize,
        counts: impl Iterator<Item = (Lit, Lit)>,
        sink: &mut NumberedSink,
    ) -> Result<Self, Halted> {
        let mut used: Vec<Vec<Lit>> = Vec::new();
        let mut first_clauses = Vec::new();

        for (occurs, overflow) in counts {
            sink.checkpoint()?;
            let here: Vec<Lit> = (0..capacity).map(|_| sink.fresh()).collect();
            let after = |count: usize| here.get(count).copied().unwrap_or(overflow);

            first_clauses.push(sink.rule([occurs], [after(0)]));
            for earlier in &used {
                for count in 1..=capacity {
                    sink.rule([earlier[count - 1], occurs], [after(count)]);
                    sink.rule([earlier[count - 1]], [here[count - 1]]);
                }
            }
            used.push(here);
        }

        Ok(Self {
            capacity,
            used,
            first_clauses,
        })
    }

    /// The literal of a tally.
    #[inline]
    pub fn literal(&self, tally: Tally) -> Lit {
        match tally.count {
            0 => Lit::TRUE,
            count => self.used[tally.cell][count - 1],
        }
    }

    /// The clause that takes `tally` to one more at a later cell that has the label.
    #[inline]
    pub fn step(&self, tally: Tally, cell: usize) -> ClauseId {
        let first = self.first_clauses[cell];
        match tally.count {
            0 => first,
            count => first + 1 + 2 * (tally.cell * self.capacity + count - 1) as ClauseId,
        }
    }

    /// The clause that carries a tally of one or more to a later cell.
    #[inline]
    pub fn carry(&self, tally: Tally, cell: usize) -> ClauseId {
        self.step(tally, cell) + 1
    }
}

/// A counter for each label, and then one for the blanks.
pub(super) fn count_labels(
    problem: &Problem,
    scan: &Scan,
    labels: &CellLabels,
    sink: &mut NumberedSink,
) -> Result<Vec<Counter>, Halted> {
    sink.group("tile counts");
    let blanks: Vec<Lit> = (0..scan.cells()).map(|_| sink.fresh()).collect();
    let blankable = blankable(problem);

    let mut counters = Vec::new();
    let capacities = std::iter::once(&scan.holes).chain(&problem.rack.counts);
    for (label, &capacity) in capacities.enumerate() {
        let may_overflow = blankable >> label & 1 == 1;
        let counts = labels.reads.iter().zip(&blanks).map(|(reads, &blank)| {
            let overflow = if may_overflow { blank } else { Lit::FALSE };
            (reads[label], overflow)
        });
        counters.push(Counter::new(capacity, counts, sink)?);
    }

    let counts = blanks.iter().map(|&blank| (blank, Lit::FALSE));
    counters.push(Counter::new(problem.rack.blanks, counts, sink)?);
    Ok(counters)
}
