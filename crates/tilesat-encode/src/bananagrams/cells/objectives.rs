//! What is minimised, on cells: as the bound `at_most`, or as costs.

use itertools::{Itertools, iproduct};
use tilesat_cnf::{Lit, Sink, Unary};
use tilesat_model::{Cell, Objective};
use tilesat_prepare::bananagrams::{Axis, Given};

use super::grid::CellGrid;

impl CellGrid<'_> {
    /// Dumped tiles are bounded where tiles are counted.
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
            let (kept, gone) = (
                self.kept(sink),
                self.problem.previous.len() - self.problem.keepable(),
            );
            sink.between(kept.into_iter().map(|kept| !kept), 0, gone + moved);
        }
    }

    /// For each row, and for each column, whether it holds a tile.
    pub(super) fn lines_used(&self, sink: &mut dyn Sink) -> [Vec<Lit>; 2] {
        [|cell: &Cell| cell.0, |cell: &Cell| cell.1].map(|line_of| {
            let lines = self
                .occupied
                .iter()
                .sorted_by_key(|(cell, _)| line_of(cell))
                .chunk_by(|(c, _)| line_of(c));
            lines
                .into_iter()
                .map(|(_, cells)| sink.any_of(cells.map(|(_, &occupied)| occupied)))
                .collect()
        })
    }

    /// Literals of which as many hold as the objective's value.
    pub(super) fn costs(&self, sink: &mut dyn Sink) -> Vec<(u64, Lit)> {
        sink.group("objective");
        let shortfall = |lits: Vec<Lit>, most: usize, sink: &mut dyn Sink| {
            let count = Unary::count(sink, lits, most);
            (1..=most).map(|value| !count.at_least(value)).collect()
        };
        let costs: Vec<Lit> = match self.problem.hand.minimize {
            Some(Objective::Area) => {
                let [height, width] = self
                    .sides(sink)
                    .map(|side| (1..=side.max()).map(|n| side.at_least(n)).collect_vec());
                let corners = iproduct!(height.iter().zip(1..), width.iter().zip(1..));
                let possible = corners.filter(|((_, h), (_, w))| h + w <= self.problem.size() + 1);
                possible
                    .map(|((&tall, _), (&wide, _))| sink.all_of([tall, wide]))
                    .collect()
            }
            Some(Objective::Words) => self.word_starts(sink),
            Some(Objective::Moved) => shortfall(self.kept(sink), self.problem.keepable(), sink),
            Some(Objective::Dumped) => shortfall(
                self.occupied.values().copied().collect(),
                self.problem.size(),
                sink,
            ),
            None => Vec::new(),
        };
        costs.into_iter().map(|lit| (1, lit)).collect()
    }

    /// The height and the width. A connected grid uses every line of its bounding box.
    fn sides(&self, sink: &mut dyn Sink) -> [Unary; 2] {
        self.lines_used(sink)
            .map(|used| Unary::count(sink, used.iter().copied(), used.len()))
    }

    /// For each h: height ≥ h → width ≤ area / h.
    fn bound_area(&self, area: usize, sink: &mut dyn Sink) {
        let [height, width] = self.sides(sink);
        (1..=height.max())
            .for_each(|h| sink.implies(height.at_least(h), !width.at_least(area / h + 1)));
    }

    /// A word starts where a tile has a gap before it and a tile after it.
    fn word_starts(&self, sink: &mut dyn Sink) -> Vec<Lit> {
        let starts = self
            .occupied
            .keys()
            .cartesian_product(Axis::BOTH)
            .map(|(&cell, axis)| {
                sink.all_of(
                    [-1, 0, 1].map(|steps| self.occupied(axis.step(cell, steps)).is(steps >= 0)),
                )
            });
        starts.collect()
    }

    /// For each previous tile, whether its cell holds its kind.
    fn kept(&self, sink: &mut dyn Sink) -> Vec<Lit> {
        let mut keeps = |cell: Cell, tile: Given| match tile.kind() {
            Some(letter) => sink.all_of([self.reads(cell, letter), !self.is_blank(cell)]),
            None => self.is_blank(cell),
        };
        self.problem
            .previous
            .iter()
            .map(|(&cell, &tile)| keeps(cell, tile))
            .collect()
    }
}
