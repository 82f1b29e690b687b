//! A 2048 question.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Clause;

/// A board, a goal, and the rules for new tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The starting position.
    pub board: Board,
    /// What counts as a win.
    pub goal: Goal,
    /// The most moves allowed. Without it the question is "ever?".
    pub max_moves: Option<u32>,
    /// The tiles that appear after moves.
    pub spawns: Spawns,
    /// Under [`Spawns::Best`], how many tiles the player puts down before the first move. They fit
    /// the empty cells.
    pub opening_spawns: u32,
    /// The user's own rules.
    pub clauses: Vec<Clause>,
    /// Whether a play may go on past its goal. Otherwise `clauses` see only the moves up to there.
    pub play_on: bool,
}

impl Game {
    /// The plain question: can `goal` ever be reached, with no new tiles?
    pub fn new(board: Board, goal: Goal) -> Self {
        Self {
            board,
            goal,
            max_moves: None,
            spawns: Spawns::NONE,
            opening_spawns: 0,
            clauses: Vec::new(),
            play_on: false,
        }
    }
}

/// A rectangle of tiles, at least 1x1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
    /// Row by row: `e` for the tile `2^e`, 0 for an empty cell. Input goes up to 62; merges may go
    /// beyond.
    pub exponents: Vec<u8>,
    /// The cells, by their place in `exponents`, at which tiles stop as at the edge. They hold no
    /// tile.
    pub walls: BTreeSet<usize>,
}

impl Board {
    /// Whether a cell has neither a tile nor a wall.
    pub fn is_empty(&self, cell: usize) -> bool {
        self.exponents[cell] == 0 && !self.walls.contains(&cell)
    }

    /// The cells with neither, in reading order.
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.exponents.len()).filter(|&cell| self.is_empty(cell))
    }
}

/// A quantity that play makes larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The largest tile on the board.
    Tile,
    /// The sum of the tiles that merges have made.
    Score,
    /// The number of moves that merged something.
    MergingMoves,
}

/// What is asked of a [`Measure`]. A tile that spawns after the last move counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Reach at least this much, in as few moves as possible. For a tile, it need not be a power of
    /// two.
    Reach(Measure, u128),
    /// Reach as much as possible.
    Maximize(Measure),
}

/// Which tiles appear after moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spawns {
    /// The nth entry appears after the nth move: in its cell, or else the next empty one in reading
    /// order, wrapping round. Nothing appears once the list ends, so the empty list is the game
    /// without spawns.
    Listed(Vec<Spawn>),
    /// After every move, the last included, the player puts a 2 or a 4 in any empty cell.
    Best,
}

impl Spawns {
    /// No tile ever appears.
    pub const NONE: Self = Self::Listed(Vec::new());
}

/// A new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spawn {
    /// The tile is `2^exponent`.
    pub exponent: u8,
    /// Its row and column.
    pub cell: (usize, usize),
}

/// The edge that tiles slide towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Move {
    /// Towards column 0.
    Left,
    /// Towards the last column.
    Right,
    /// Towards row 0.
    Up,
    /// Towards the last row.
    Down,
}

impl Move {
    /// Every move.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The letter that answers use.
    pub fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'R',
            Self::Up => 'U',
            Self::Down => 'D',
        }
    }
}

/// A line of play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Play {
    /// The moves, in order.
    pub moves: Vec<Move>,
    /// The tiles that appeared, where they appeared, any `opening_spawns` first. May be left empty
    /// when the instance lists them.
    pub spawns: Vec<Spawn>,
}
