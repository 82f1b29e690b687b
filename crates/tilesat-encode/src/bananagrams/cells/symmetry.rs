//! Where the transpose of each solution is a solution, one of each pair is enough.

use tilesat_cnf::Sink;
use tilesat_prepare::bananagrams::Letter;

use super::grid::CellGrid;
use super::region::Tie;

impl CellGrid<'_> {
    /// The pinned tile is in an across word, or else the grid is no taller than it is wide.
    pub(super) fn exclude_transposes(&self, sink: &mut dyn Sink) {
        sink.group("symmetry");
        if !self.problem.is_transposable() {
            return;
        }

        match self.region.tie {
            Tie::Origin(Some(_)) if self.problem.every_tile_is_in_a_word() => {
                sink.clause([self.occupied((0, -1)), self.occupied((0, 1))]);
            }
            Tie::Corner => {
                let [rows, columns] = self.lines_used(sink);
                for (row, column) in rows.into_iter().zip(columns) {
                    sink.implies(row, column);
                }
            }
            Tie::Origin(_) | Tie::Standing | Tie::Anywhere => {}
        }
    }

    /// In a corner, the letter right of the first cell is no higher than the letter below it. That
    /// prunes sooner in a box that is nearly full.
    pub(super) fn exclude_transposes_by_corner(&self, sink: &mut dyn Sink) {
        if !matches!(self.region.tie, Tie::Corner) || !self.problem.is_transposable() {
            return self.exclude_transposes(sink);
        }

        sink.group("symmetry");
        let Some(right_of_corner) = self.faces.get(&(0, 1)) else {
            return;
        };
        for &(letter, reads_right) in &right_of_corner.letters {
            let no_lower = letter..self.problem.symbols.len() as Letter;
            sink.implies_any(
                [reads_right],
                no_lower.map(|other| self.reads((1, 0), other)),
            );
        }
    }
}
