//! The guide: the contents that each line has in a set of positions from a search.

use std::collections::BTreeMap;

use tilesat_cnf::Sink;
use tilesat_model::Game;
use tilesat_prepare::game2048::Positions;
use tilesat_runtime::Failure;

use crate::game2048::axis::{Axis, PerAxis};
use crate::game2048::contents::{Content, Contents};
use crate::game2048::tree::PositionTree;

/// The contents that one line has in the guide, each with the fewest moves that give it.
pub(super) type FirstSeen = BTreeMap<Content, u32>;

pub(super) struct Guide {
    pub contents: Contents,
    pub lines: PerAxis<Vec<FirstSeen>>,
}

impl Guide {
    /// Replays `positions`. The sink is only asked whether to go on.
    pub fn new(game: &Game, positions: &Positions, sink: &mut dyn Sink) -> Result<Self, Failure> {
        let tree = PositionTree::new(game, positions)?;
        let (contents, positions) = Contents::replay(game, &tree, sink)?;

        let mut depths = vec![0];
        for edge in &tree.edges {
            depths.push(depths[edge.parent] + 1);
        }

        let lines = PerAxis::from_fn(|axis| {
            let mut lines = vec![FirstSeen::new(); positions[0][axis].len()];
            for (index, first_seen) in lines.iter_mut().enumerate() {
                for (position, &depth) in positions.iter().zip(&depths) {
                    first_seen.entry(position[axis][index]).or_insert(depth);
                }
            }
            lines
        });
        Ok(Self { contents, lines })
    }

    /// How many contents the lines along `axis` have, each line counted on its own.
    pub fn count_contents(&self, axis: Axis) -> usize {
        self.lines[axis].iter().map(BTreeMap::len).sum()
    }
}
