//! The bound `at_most`, on cells.

use itertools::Itertools;
use tilesat_cnf::{Lit, Sink, Unary};
use tilesat_model::{Cell, Objective};
use tilesat_prepare::bananagrams::{Axis, Given};

use super::Table;

impl Table<'_> {
    /// Dumped tiles are bounded where tiles are counted.
    pub(super) fn bound_objective(&self, sink: &mut dyn Sink) {
        if let Some(area) = self.problem.limit(Objective::Area) {
            self.bound_area(area, sink);
        }
        if let Some(words) = self.problem.limit(Objective::Words) {
            self.bound_words(words, sink);
        }
        if let Some(moved) = self.problem.limit(Objective::Moved) {
            self.bound_moved(moved, sink);
        }
    }

    /// For each row, and for each column, whether it holds a tile.
    pub(super) fn lines_used(&self, sink: &mut dyn Sink) -> [Vec<Lit>; 2] {
        [|cell: &Cell| cell.0, |cell: &Cell| cell.1].map(|line_of| {
            let lines = self.occupied.iter().sorted_by_key(|(cell, _)| line_of(cell)).chunk_by(|(c, _)| line_of(c));
            lines.into_iter().map(|(_, cells)| sink.any_of(cells.map(|(_, &occupied)| occupied))).collect()
        })
    }

    /// A connected grid uses every line of its bounding box. For each h: height ≥ h → width ≤ area / h.
    fn bound_area(&self, area: usize, sink: &mut dyn Sink) {
        let [height, width] = self.lines_used(sink).map(|used| Unary::count(sink, used.iter().copied(), used.len()));
        (1..=height.max()).for_each(|h| sink.implies(height.at_least(h), !width.at_least(area / h + 1)));
    }

    /// A word starts where a tile has a gap before it and a tile after it.
    fn bound_words(&self, words: usize, sink: &mut dyn Sink) {
        let starts = self.occupied.keys().cartesian_product(Axis::BOTH).map(|(&cell, axis)| {
            sink.all_of([-1, 0, 1].map(|steps| self.occupied(axis.step(cell, steps)).is(steps >= 0)))
        });
        let starts = starts.collect_vec();
        sink.between(starts, 0, words);
    }

    /// All but `moved` of the previous tiles that are still in the hand keep their cells.
    fn bound_moved(&self, moved: usize, sink: &mut dyn Sink) {
        let mut keeps = |cell: Cell, tile: Given| match tile.kind() {
            Some(letter) => sink.all_of([self.reads(cell, letter), !self.is_blank(cell)]),
            None => self.is_blank(cell),
        };
        let lost = self.problem.previous.iter().map(|(&cell, &tile)| !keeps(cell, tile)).collect_vec();
        let gone = self.problem.previous.len() - self.problem.keepable();
        sink.between(lost, 0, gone + moved);
    }
}
