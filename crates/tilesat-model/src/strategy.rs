//! Strategies for the real game, in which the player does not know where tiles will spawn.

use crate::Move;

/// What to play in each of some positions. In any other the player gives up.
///
/// A position stands for its mirror images and rotations too, where they keep the board's walls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strategy {
    /// The exponents of every board, end to end: a strategy may have millions.
    boards: Vec<u8>,
    decisions: Vec<Decision>,
}

/// A move, and what its position has besides a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The moves so far, or 0 in a game with no limit on them.
    pub moves_made: u32,
    /// The score or the merging moves so far, or 0 if the goal is a tile.
    pub progress: u32,
    /// The move to play.
    pub direction: Move,
}

impl Strategy {
    /// Adds a position. Every board must have the same number of cells.
    pub fn push(&mut self, board: &[u8], decision: Decision) {
        self.boards.extend_from_slice(board);
        self.decisions.push(decision);
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.decisions.len()
    }

    /// Whether it has no position.
    pub fn is_empty(&self) -> bool {
        self.decisions.is_empty()
    }

    /// A position's exponents in reading order, and its decision.
    pub fn get(&self, index: usize) -> (&[u8], Decision) {
        let cells = self.boards.len() / self.len();
        (
            &self.boards[index * cells..][..cells],
            self.decisions[index],
        )
    }

    /// Every position, as [`get`](Self::get) gives it.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], Decision)> {
        (0..self.len()).map(|index| self.get(index))
    }
}

/// The chance of reaching the goal. Against an opponent each is 0 or 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chances {
    /// From the start.
    pub overall: f64,
    /// After each legal first move. With opening spawns there is no telling which those are.
    pub by_move: Option<Vec<(Move, f64)>>,
}

// No chance is NaN.
impl Eq for Chances {}

impl Chances {
    /// The first of the first moves that have the best chance.
    pub fn best_move(&self) -> Option<Move> {
        let by_move = self.by_move.as_ref()?.iter().rev();
        let (direction, _) = by_move.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(*direction)
    }
}

/// What an answer says of the real game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StatedChances {
    /// The chance under best play.
    pub chance: Option<f64>,
    /// The same after each legal first move.
    pub by_move: Option<Vec<(Move, f64)>>,
    /// A best first move.
    pub best_move: Option<Move>,
    /// If a limit came first: the chance of a strategy that is in hand, and one that none beats.
    pub bounds: Option<(f64, f64)>,
    /// The strategy that has the chance. Only a file of its own holds it.
    pub strategy: Option<std::sync::Arc<Strategy>>,
}

// No chance is NaN.
impl Eq for StatedChances {}

impl From<&Chances> for StatedChances {
    fn from(chances: &Chances) -> Self {
        Self {
            chance: Some(chances.overall),
            by_move: chances.by_move.clone(),
            best_move: chances.best_move(),
            ..Self::default()
        }
    }
}
