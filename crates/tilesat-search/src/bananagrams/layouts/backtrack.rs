//! The complete search for a layout: backtracking with Luby's restarts.
//!
//! If some anchor must still be crossed, a node tries each word through it. Otherwise it tries each
//! word through any tile, since a layout is connected. A placement that one branch has tried in
//! full is excluded from its later siblings. The runs grow ever longer, so in the end one of them
//! tries everything.

use std::cmp::Reverse;

use rand::Rng;
use rustc_hash::FxHashSet;
use tilesat_model::Symmetry;
use tilesat_prepare::bananagrams::{Axis, Problem};
use tilesat_runtime::IsStopped;

use super::candidates::{ScoredPlacement, WantedPlacements, candidates};
use super::partial_layout::{PartialLayout, WordPlacement};
use crate::bananagrams::outcome::SearchOutcome;

/// The shortest run has this many nodes, and so many more for each word.
const LEAST_NODES: u64 = 16;
const NODES_A_WORD: u64 = 4;
/// How often it asks whether to stop.
const NODES_A_POLL: u64 = 256;

pub(super) struct LayoutBacktracker {
    /// Whether the rules would take the transpose of a layout too, if it fitted.
    keeps_transposition: bool,
    /// Placements that an earlier branch has tried in full.
    excluded: FxHashSet<WordPlacement>,
    restarts: u32,
    nodes_left: u64,
}

impl LayoutBacktracker {
    pub fn new(problem: &Problem) -> Self {
        Self {
            keeps_transposition: problem.keeps(Symmetry::Transposition),
            excluded: FxHashSet::default(),
            restarts: 0,
            nodes_left: 0,
        }
    }

    /// Restarts while `steps` last.
    pub fn run(
        &mut self,
        layout: &mut PartialLayout,
        steps: &mut i64,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> SearchOutcome {
        while *steps > 0 && !is_stopped() {
            self.restarts += 1;
            let shortest_run = LEAST_NODES + NODES_A_WORD * layout.words_left() as u64;
            self.nodes_left = luby(self.restarts) * shortest_run;

            let is_complete = self.extend(layout, rng, is_stopped);
            let found = is_complete.then(|| layout.board.layout());
            *steps -= layout.clear();
            self.excluded.clear();

            if let Some(found) = found {
                return SearchOutcome::Found(found);
            }
            if self.nodes_left > 0 {
                return SearchOutcome::Refuted;
            }
        }
        SearchOutcome::Paused
    }

    /// Lays the remaining words. Returns false if that is impossible, or the nodes run out.
    fn extend(
        &mut self,
        layout: &mut PartialLayout,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> bool {
        if self.nodes_left.is_multiple_of(NODES_A_POLL) && is_stopped() {
            self.nodes_left = 0;
        }
        self.nodes_left = self.nodes_left.saturating_sub(1);

        let is_root = layout.words_laid() == 0;
        let mut branches = match layout.forced_anchor() {
            Some(anchor) => candidates(layout, WantedPlacements::Through(anchor), rng),
            None if layout.has_enough_words() => return true,
            None if is_root => self.first_placements(layout),
            None => candidates(layout, WantedPlacements::Anywhere, rng),
        };
        branches.retain(|branch| !self.excluded.contains(&branch.placement));
        branches.sort_unstable_by_key(|branch| Reverse(branch.score));

        for branch in &branches {
            if self.nodes_left == 0 {
                return false;
            }

            layout.lay(branch.placement);
            if self.extend(layout, rng, is_stopped) {
                return true;
            }
            layout.lift();

            // Where the first word lies says nothing about where a copy of it may.
            if !is_root {
                self.excluded.insert(branch.placement);
            }
        }

        for branch in &branches {
            self.excluded.remove(&branch.placement);
        }
        false
    }

    /// Each of the first words at the centre: across, and also down unless that is symmetric.
    fn first_placements(&self, layout: &PartialLayout) -> Vec<ScoredPlacement> {
        let axes: &[Axis] = if self.keeps_transposition && layout.room.is_square() {
            &[Axis::Across]
        } else {
            &Axis::BOTH
        };

        itertools::iproduct!(0..layout.first_words(), axes)
            .map(|(word, &axis)| layout.at_centre(word, axis))
            .filter(|&placement| layout.fit(placement).is_some())
            .map(|placement| ScoredPlacement {
                score: 0,
                placement,
            })
            .collect()
    }
}

/// Luby's sequence 1, 1, 2, 1, 1, 2, 4, 1, ..., whose first `index` is 1.
fn luby(index: u32) -> u64 {
    let exponent = (index + 1).ilog2();
    if (index + 1).is_power_of_two() {
        1 << (exponent - 1)
    } else {
        luby(index + 1 - (1 << exponent))
    }
}
