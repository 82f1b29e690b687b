//! A set of positions from a search or a file, in which nothing is trusted but that each follows from another.

use tilesat_model::{Game, Move, Spawns};
use tilesat_prepare::game2048::Positions;

use crate::BuildError;

/// Checked [`Positions`].
pub(super) struct Tree {
    /// For each position after the start: its parent, and the move from there.
    pub edges: Vec<(usize, Move)>,
    /// For each position: the moves made, counted only as far as they matter.
    pub clocks: Vec<u32>,
    pub horizon: Option<u32>,
    pub spawns: u32,
}

impl Tree {
    pub fn new(game: &Game, positions: &Positions) -> Result<Self, BuildError> {
        let Spawns::Listed(list) = &game.spawns else {
            return Err(BuildError::Unsuitable(
                "a set of positions cannot choose spawns".into(),
            ));
        };
        let mut tree = Self {
            edges: Vec::new(),
            clocks: vec![0],
            horizon: positions.horizon,
            spawns: list.len() as u32,
        };
        let mut letters = positions.moves.chars();
        for &parent in &positions.parents {
            let direction = letters
                .next()
                .and_then(|letter| Move::ALL.into_iter().find(|one| one.letter() == letter));
            let (Some(&clock), Some(direction)) = (tree.clocks.get(parent as usize), direction)
            else {
                let position = tree.clocks.len();
                return Err(BuildError::Unsuitable(format!(
                    "position {position} of the set follows from none"
                )));
            };
            tree.edges.push((parent as usize, direction));
            tree.clocks.push(tree.tick(clock));
        }
        Ok(tree)
    }

    /// Without a horizon, time matters only until the spawns run out.
    pub fn tick(&self, clock: u32) -> u32 {
        if self.horizon.is_some() {
            clock + 1
        } else {
            self.spawns.min(clock + 1)
        }
    }
}
