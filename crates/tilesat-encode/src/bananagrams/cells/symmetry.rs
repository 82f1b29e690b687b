//! Where the transpose of each solution is a solution, one of each pair is enough.

use tilesat_cnf::Sink;
use tilesat_prepare::bananagrams::{Axis, Letter};

use super::grid::CellGrid;
use super::region::{Anchoring, ORIGIN};

impl CellGrid<'_> {
    /// The pinned tile is in an across word, or else the grid is no taller than it is wide.
    pub(super) fn exclude_transposes(&self, sink: &mut dyn Sink) {
        sink.group("symmetry");
        if !self.problem.is_transposable() {
            return;
        }

        match self.region.anchoring {
            Anchoring::Origin(Some(_)) if self.problem.every_tile_is_in_a_word() => {
                let beside = Axis::Across.either_side(ORIGIN);
                sink.clause(beside.map(|cell| self.occupied(cell)));
            }
            Anchoring::Corner => {
                let (rows, columns) = self.rows_and_columns_used(sink);
                for (row, column) in rows.into_iter().zip(columns) {
                    sink.implies(row, column);
                }
            }
            Anchoring::Origin(_) | Anchoring::Standing | Anchoring::Anywhere => {}
        }
    }

    /// In a corner, the letter right of the first cell is no higher than the letter below it. That
    /// prunes sooner in a box that is nearly full.
    pub(super) fn exclude_transposes_by_corner(&self, sink: &mut dyn Sink) {
        if !matches!(self.region.anchoring, Anchoring::Corner) || !self.problem.is_transposable() {
            self.exclude_transposes(sink);
            return;
        }

        sink.group("symmetry");
        let right = Axis::Across.step(ORIGIN, 1);
        let below = Axis::Down.step(ORIGIN, 1);
        let Some(right_face) = self.faces.get(&right) else {
            return;
        };

        for &(letter, reads_right) in &right_face.letters {
            let no_lower = letter..self.problem.symbols.len() as Letter;
            let reads_below = no_lower.map(|other| self.reads(below, other));
            sink.implies_any([reads_right], reads_below);
        }
    }
}
