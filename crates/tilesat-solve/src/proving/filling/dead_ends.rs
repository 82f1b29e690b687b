//! The frontiers that are refuted without trying a label.

use tilesat_encode::bananagrams::filling::{HOLE, HoleSum, LabelSet};

use super::frontier::Premises;
use super::{FillingProver, each_label};

impl FillingProver<'_> {
    /// Adds the hints of a conflict and returns their premises, if there is one in plain sight.
    #[inline]
    pub(super) fn dead_end(&mut self, cell: usize) -> Option<Premises> {
        self.nothing_below(cell.checked_sub(1)?)
            .or_else(|| self.too_few_holes(cell))
    }

    /// The rack has none of the labels that the column allows below the `last` cell.
    #[inline]
    fn nothing_below(&mut self, last: usize) -> Option<Premises> {
        let scan = &self.formula.scan;
        let below = last + scan.width;
        let column = self.frontier.column_of(last);
        let restriction = self.frontier.column(column).restriction;
        if below >= scan.cells() || restriction.labels & self.frontier.playable() != 0 {
            return None;
        }

        self.lemmas.hint(restriction.reason);
        let mut premises = self.exclude_used_up(below, restriction.labels);
        self.lemmas.hint(restriction.some_label);

        premises.add(Premises::column(column));
        Some(premises)
    }

    /// Adds the hints by which `cell` has none of the `labels`, for which the rack has no tile.
    #[inline]
    pub(super) fn exclude_used_up(&mut self, cell: usize, labels: LabelSet) -> Premises {
        let mut premises = Premises::NONE;
        let mut overflow = |counter: usize| {
            let tally = self.frontier.tallies[counter];
            self.lemmas
                .hint(self.formula.counters[counter].step(tally, cell));
            premises.add(Premises::tally(counter));
        };

        if labels & self.formula.blankable != 0 {
            overflow(self.frontier.blank_counter());
        }
        for label in each_label(labels) {
            overflow(label);
        }
        premises
    }

    /// The columns need more holes than are left.
    #[inline]
    fn too_few_holes(&mut self, cell: usize) -> Option<Premises> {
        let formula = self.formula;
        let frontier = &self.frontier;
        let needed_by = |column: usize| usize::from(frontier.column(column).holes_needed);

        let tally = frontier.tallies[HOLE];
        let needed: usize = (0..formula.scan.width).map(needed_by).sum();
        if tally.count + needed <= formula.scan.holes || formula.holes.sums.is_empty() {
            return None;
        }

        let mut premises = Premises::tally(HOLE);
        if tally.count > 0 && tally.cell + 1 < cell {
            self.lemmas
                .hint(formula.counters[HOLE].carry(tally, cell - 1));
        }

        let mut last = None;
        let mut total = tally.count;
        for next in cell..formula.scan.cells() {
            let column = frontier.column_of(next);
            let needed = needed_by(column);
            if needed == 0 {
                continue;
            }

            let sum = HoleSum {
                first: cell,
                last,
                total,
                next,
                needed,
            };
            let state = frontier.column_states[column] as usize;
            self.lemmas.hint(formula.holes.needs[column][state]);
            self.lemmas.hint(formula.holes.sums[&sum]);
            premises.add(Premises::column(column));

            last = Some(next);
            total += needed;
            if total > formula.scan.holes {
                break;
            }
        }
        Some(premises)
    }
}
