//! A set of positions from a search or a file, in which nothing is trusted but that each follows from another.

use tilesat_model::{Game, Move, Spawns};
use tilesat_prepare::game2048::Positions;
use tilesat_runtime::Failure;

/// How a position is reached.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The number of an earlier position.
    pub parent: usize,
    pub direction: Move,
}

/// Checked [`Positions`]. Position 0 is the start.
pub(super) struct PositionTree {
    /// One for each position after the start.
    pub edges: Vec<Edge>,
    /// The *clock* of each position: the moves made, counted only as far as they matter.
    pub clocks: Vec<u32>,
    /// If given, positions with this clock have no moves.
    pub horizon: Option<u32>,
    /// The length of the list of spawns.
    pub spawn_count: u32,
}

impl PositionTree {
    pub fn new(game: &Game, positions: &Positions) -> Result<Self, Failure> {
        let Spawns::Listed(spawns) = &game.spawns else {
            return Err(Failure::Unsuitable(
                "a set of positions cannot choose spawns".into(),
            ));
        };
        let mut tree = Self {
            edges: Vec::new(),
            clocks: vec![0],
            horizon: positions.horizon,
            spawn_count: spawns.len() as u32,
        };

        let mut letters = positions.moves.chars();
        for &parent in &positions.parents {
            let parent = parent as usize;
            let direction = letters.next().and_then(direction_of);
            let (Some(&clock), Some(direction)) = (tree.clocks.get(parent), direction) else {
                let position = tree.clocks.len();
                return Err(Failure::Unsuitable(format!(
                    "position {position} of the set follows from none"
                )));
            };
            tree.edges.push(Edge { parent, direction });
            tree.clocks.push(tree.next_clock(clock));
        }
        Ok(tree)
    }

    /// The clock one move later. Without a horizon, time matters only until the spawns run out.
    pub fn next_clock(&self, clock: u32) -> u32 {
        if self.horizon.is_some() {
            clock + 1
        } else {
            self.spawn_count.min(clock + 1)
        }
    }
}

fn direction_of(letter: char) -> Option<Move> {
    Move::ALL
        .into_iter()
        .find(|direction| direction.letter() == letter)
}
