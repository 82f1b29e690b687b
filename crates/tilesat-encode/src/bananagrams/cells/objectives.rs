//! What is minimised, on cells: as the bound `at_most`, or as costs.

use std::collections::BTreeMap;

use itertools::iproduct;
use tilesat_cnf::{Lit, Sink, Unary};
use tilesat_model::{Cell, Objective};
use tilesat_prepare::bananagrams::Axis;

use super::grid::CellGrid;
use crate::bananagrams::word_uses::WordUses;

impl CellGrid<'_> {
    /// The objective is at most its bound. Dumped tiles are bounded where tiles are counted.
    pub(super) fn bound_objective(&self, sink: &mut dyn Sink) {
        sink.group("objective");
        if let Some(area) = self.problem.limit(Objective::Area) {
            self.bound_area(area, sink);
        }
        if let Some(words) = self.problem.limit(Objective::Words) {
            let starts = self.word_starts(sink);
            sink.between(starts, 0, words);
        }
        if let Some(moved) = self.problem.limit(Objective::Moved) {
            // Tiles that have left the hand lose their cells too.
            let gone = self.problem.previous.len() - self.problem.keepable();
            let lost = self.kept_tiles(sink).into_iter().map(|kept| !kept);
            sink.between(lost, 0, gone + moved);
        }
    }

    /// Literals of which as many hold as the objective's value.
    pub(super) fn costs(&self, uses: &WordUses, sink: &mut dyn Sink) -> Vec<Lit> {
        sink.group("objective");
        match self.problem.hand.minimize {
            Some(Objective::Area) => self.cells_of_bounding_box(sink),
            Some(Objective::Words) => self.word_starts(sink),
            Some(Objective::Moved) => {
                let kept = self.kept_tiles(sink);
                shortfall(kept, self.problem.keepable(), sink)
            }
            Some(Objective::Dumped) if self.problem.hand.interlock => uses.missing_entries(sink),
            Some(Objective::Dumped) => {
                let occupied = self.occupied.values().copied().collect();
                shortfall(occupied, self.problem.size(), sink)
            }
            None => Vec::new(),
        }
    }

    /// For each row, and for each column, whether it holds a tile.
    pub(super) fn rows_and_columns_used(&self, sink: &mut dyn Sink) -> (Vec<Lit>, Vec<Lit>) {
        let rows = self.lines_used(|(row, _)| row, sink);
        let columns = self.lines_used(|(_, column)| column, sink);
        (rows, columns)
    }

    fn lines_used(&self, line_of: fn(Cell) -> i32, sink: &mut dyn Sink) -> Vec<Lit> {
        let mut lines = BTreeMap::<i32, Vec<Lit>>::new();
        for (&cell, &occupied) in &self.occupied {
            lines.entry(line_of(cell)).or_default().push(occupied);
        }
        lines.into_values().map(|line| sink.any_of(line)).collect()
    }

    /// A connected grid uses every line of its bounding box, so these count the lines that it uses.
    fn height_and_width(&self, sink: &mut dyn Sink) -> (Unary, Unary) {
        let (rows, columns) = self.rows_and_columns_used(sink);
        let height = Unary::count(sink, rows.iter().copied(), rows.len());
        let width = Unary::count(sink, columns.iter().copied(), columns.len());
        (height, width)
    }

    /// For each h: height ≥ h → width ≤ area / h.
    fn bound_area(&self, area: usize, sink: &mut dyn Sink) {
        let (height, width) = self.height_and_width(sink);
        for rows in 1..=height.max() {
            sink.implies(height.at_least(rows), !width.at_least(area / rows + 1));
        }
    }

    /// height ≥ h ∧ width ≥ w, for each h and w that connected tiles can span.
    fn cells_of_bounding_box(&self, sink: &mut dyn Sink) -> Vec<Lit> {
        let (height, width) = self.height_and_width(sink);

        let mut cells = Vec::new();
        for (rows, columns) in iproduct!(1..=height.max(), 1..=width.max()) {
            let tiles_needed = rows + columns - 1;
            if tiles_needed <= self.problem.size() {
                cells.push(sink.all_of([height.at_least(rows), width.at_least(columns)]));
            }
        }
        cells
    }

    /// A word starts where a tile has a gap before it and a tile after it.
    fn word_starts(&self, sink: &mut dyn Sink) -> Vec<Lit> {
        let mut starts = Vec::new();
        for ((&cell, &occupied), axis) in iproduct!(&self.occupied, Axis::BOTH) {
            let [before, after] = axis.either_side(cell).map(|other| self.occupied(other));
            starts.push(sink.all_of([!before, occupied, after]));
        }
        starts
    }

    /// For each previous tile, whether its cell still holds its kind.
    fn kept_tiles(&self, sink: &mut dyn Sink) -> Vec<Lit> {
        let mut kept = Vec::new();
        for (&cell, tile) in &self.problem.previous {
            kept.push(match tile.kind() {
                Some(letter) => sink.all_of([self.reads(cell, letter), !self.is_blank(cell)]),
                None => self.is_blank(cell),
            });
        }
        kept
    }
}

/// Literals of which `most` − Σ `lits` hold.
fn shortfall(lits: Vec<Lit>, most: usize, sink: &mut dyn Sink) -> Vec<Lit> {
    let count = Unary::count(sink, lits, most);
    (1..=most).map(|value| !count.at_least(value)).collect()
}
