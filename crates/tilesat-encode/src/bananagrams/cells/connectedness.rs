//! The tiles form one piece.

use std::collections::BTreeMap;

use itertools::Itertools;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Cell, is_one_piece};
use tilesat_prepare::bananagrams::neighbours;
use tilesat_runtime::Halted;

use super::grid::CellGrid;
use crate::bananagrams::reachability::{Adjacency, connect, first_of};

impl CellGrid<'_> {
    /// Whether the tiles could be in several pieces. If they fill a connected region, they cannot.
    pub(super) fn may_fall_apart(&self) -> bool {
        self.region.has_holes(self.problem) || !is_one_piece(self.region.cells.keys().copied())
    }

    /// Every tile is joined to the first occupied root.
    pub(super) fn connect(&self, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("connectedness");
        if self.problem.fill_in_shape().is_some() && !self.may_fall_apart() {
            return Ok(());
        }
        let node_of: BTreeMap<Cell, usize> = self.occupied.keys().copied().zip(0..).collect();

        let candidates = self.region.roots(self.problem);
        let is_first = first_of(candidates.iter().map(|&cell| self.occupied(cell)), sink);
        let mut roots = vec![Lit::FALSE; node_of.len()];
        for (cell, is_first) in candidates.iter().zip(is_first) {
            roots[node_of[cell]] = is_first;
        }

        let edges_of = |&cell: &Cell| {
            let touching = neighbours(cell)
                .into_iter()
                .filter_map(|other| node_of.get(&other));
            let edge = |&from: &usize| Adjacency {
                from,
                touches: Lit::TRUE,
            };
            touching.map(edge).collect_vec()
        };
        let edges = node_of.keys().map(edges_of).collect_vec();
        let present = self.occupied.values().copied().collect_vec();

        let longest_path = self.problem.size().saturating_sub(1);
        connect(&present, roots, &edges, longest_path, sink)
    }
}
