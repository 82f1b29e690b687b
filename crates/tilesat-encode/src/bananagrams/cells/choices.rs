//! The decisions on which to split a formula into cubes.

use itertools::Itertools;
use tilesat_cnf::Lit;
use tilesat_prepare::bananagrams::Axis;

use super::grid::CellGrid;
use super::placements::Covers;
use super::region::{Anchoring, ORIGIN};

impl CellGrid<'_> {
    /// The words through a pinned tile, and then the letters of the cells, nearest first.
    pub(super) fn choices(&self, covers: &Covers) -> Vec<Vec<Lit>> {
        let mut choices = Vec::new();

        if let Anchoring::Origin(Some(pinned)) = self.region.anchoring {
            for axis in Axis::BOTH {
                if let Some(cover) = covers.get(&(ORIGIN, axis))
                    && let Some(words) = cover.get(&pinned)
                {
                    choices.push(words.clone());
                }
            }
        }

        let open = self
            .faces
            .iter()
            .filter(|(cell, _)| !self.problem.fixed.contains_key(cell));
        for (_, face) in open.sorted_by_key(|(cell, _)| self.region.cells[cell]) {
            choices.push(face.lits().collect());
        }
        choices
    }
}
