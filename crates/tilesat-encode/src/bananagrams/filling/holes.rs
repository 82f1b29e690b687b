//! Redundant: the holes so far, with those that the columns have yet to take, are not too many.
//!
//! The cells from c on, as far as the one above c's next, are one of each column.
//!
//! - needs(d, n): the column of the cell d has at least n holes from d on.
//! - owed(c, d, k): the holes before c, with those that the cells from c to d need, are at least k.
//!
//! ```text
//! visited(s)                   → needs(the cell of s, the fewest holes after s)
//! owed(c, d, k) ∧ needs(e, n) → owed(c, e, k + n), or false if that is too many, for d < e
//! ```

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tilesat_cnf::{Lit, Sink};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Halted;

use super::counters::{Counter, Tally};
use super::numbering::{ClauseId, NumberedSink};
use super::scan::Scan;
use super::track::Track;

/// One step of the sum.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HoleSum {
    /// The cell c.
    pub first: usize,
    /// The cell d. With none, only the holes before c are counted so far.
    pub last: Option<usize>,
    /// The sum k.
    pub total: usize,
    /// The cell e.
    pub next: usize,
    /// What it needs.
    pub needed: usize,
}

/// The clauses of the bound. There are none if a shape says where the holes are.
#[derive(Default)]
pub struct HoleBound {
    /// For each column and state, the clause that says what it needs.
    pub needs: Vec<Vec<ClauseId>>,
    /// The clause of each step.
    pub sums: FxHashMap<HoleSum, ClauseId>,
}

impl HoleBound {
    pub(super) fn new(
        problem: &Problem,
        scan: &Scan,
        columns: &[Track],
        holes: &Counter,
        sink: &mut NumberedSink,
    ) -> Result<Self, Halted> {
        let mut bound = Self::default();
        if problem.hand.shape.is_some() {
            return Ok(bound);
        }
        sink.group("empty cells");

        // needs(d, n) is entry n − 1 of the cell d.
        let mut needs = vec![Vec::new(); scan.cells()];
        for column in columns {
            let mut clauses = vec![0; column.states.len()];
            for (clause, state) in clauses.iter_mut().zip(&column.states) {
                let needed = usize::from(state.holes_needed);
                let of_cell = &mut needs[usize::from(state.cell)];
                while of_cell.len() < needed {
                    of_cell.push(sink.fresh());
                }
                if needed > 0 {
                    *clause = sink.rule([state.visited], [of_cell[needed - 1]]);
                }
            }
            bound.needs.push(clauses);
        }

        for first in 0..scan.cells() {
            sink.checkpoint()?;
            bound.add_sums(first, scan, &needs, holes, sink);
        }
        Ok(bound)
    }

    /// The clauses of owed(first, ·, ·).
    fn add_sums(
        &mut self,
        first: usize,
        scan: &Scan,
        needs: &[Vec<Lit>],
        holes: &Counter,
        sink: &mut NumberedSink,
    ) {
        // Each sum so far: its last cell, its total and its literal.
        let mut owed = Vec::new();
        for count in 0..=scan.holes.min(first) {
            let cell = first.saturating_sub(1);
            owed.push((None, count, holes.literal(Tally { count, cell })));
        }

        for (next, needs) in needs.iter().enumerate().skip(first).take(scan.width) {
            let mut totals = BTreeMap::new();
            for &(last, total, is_owed) in &owed {
                for (needed, &is_needed) in (1..).zip(needs) {
                    let sum = if total + needed > scan.holes {
                        Lit::FALSE
                    } else {
                        *totals.entry(total + needed).or_insert_with(|| sink.fresh())
                    };
                    let step = HoleSum {
                        first,
                        last,
                        total,
                        next,
                        needed,
                    };
                    self.sums
                        .insert(step, sink.rule([is_owed, is_needed], [sum]));
                }
            }
            owed.extend(
                totals
                    .into_iter()
                    .map(|(total, sum)| (Some(next), total, sum)),
            );
        }
    }
}
