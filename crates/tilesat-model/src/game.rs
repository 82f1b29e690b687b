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
    /// If given, the goal is met only where the board reads so. Its unknown cells may hold anything.
    /// See [`Game::ending_on`].
    pub final_board: Option<Board>,
    /// The exponent of the largest tile that an unknown cell of `board` may hold. It is 0 if there
    /// is no such cell.
    pub largest_tile: u8,
    /// The most moves allowed. Without it the question is "ever?".
    pub max_moves: Option<u32>,
    /// The tiles that appear after moves.
    pub spawns: Spawns,
    /// How many tiles spawn before the first move, unless the spawns are listed. They fit the empty
    /// cells.
    pub opening_spawns: u32,
    /// The user's own rules.
    pub clauses: Vec<Clause>,
    /// Whether a play may go on past its goal. Otherwise `clauses` see only the moves up to there.
    pub play_on: bool,
    /// The heading of its pictures.
    pub title: Option<String>,
}

impl Game {
    /// The plain question: can `goal` ever be reached, with no new tiles?
    pub fn new(board: Board, goal: Goal) -> Self {
        Self {
            board,
            goal,
            final_board: None,
            largest_tile: 0,
            max_moves: None,
            spawns: Spawns::NONE,
            opening_spawns: 0,
            clauses: Vec::new(),
            play_on: false,
            title: None,
        }
    }

    /// The same game, with the goal that the board reads as `final_board`. A play then also makes
    /// the largest tile of that, so all that is known about targets applies.
    pub fn ending_on(self, final_board: Board) -> Self {
        let largest = final_board.exponents.iter().copied().max().unwrap_or(0);
        let tile = if largest == 0 { 0 } else { 1 << largest };

        Self {
            goal: Goal::Reach(Measure::Tile, tile),
            final_board: Some(final_board),
            ..self
        }
    }

    /// Whether the solver chooses some cells of the start.
    pub fn has_unknown_cells(&self) -> bool {
        !self.board.unknown.is_empty()
    }

    /// How many of a [play's spawns](Play::spawns) come before its first move.
    pub fn spawns_before_first_move(&self) -> usize {
        self.board.unknown.len() + self.opening_spawns as usize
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
    /// The cells whose content is not given. Their exponents are 0.
    pub unknown: BTreeSet<usize>,
}

impl Board {
    /// Whether a cell is known to have neither a tile nor a wall.
    pub fn is_empty(&self, cell: usize) -> bool {
        self.exponents[cell] == 0 && !self.walls.contains(&cell) && !self.unknown.contains(&cell)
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
    /// A tile appears on an empty cell, each as likely: a 2 nine times in ten, or else a 4.
    Random,
    /// An opponent puts a 2 or a 4 in any empty cell.
    Worst,
}

impl Spawns {
    /// No tile ever appears.
    pub const NONE: Self = Self::Listed(Vec::new());

    /// Whether the instance gives them. Otherwise each is a 2 or a 4, on any empty cell.
    pub fn are_listed(&self) -> bool {
        matches!(self, Self::Listed(_))
    }

    /// Whether the player learns of each only when it appears, and so needs a
    /// [strategy](crate::Strategy). That is the *real game*.
    pub fn are_unforeseen(&self) -> bool {
        matches!(self, Self::Random | Self::Worst)
    }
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
    /// The tiles that appeared, where they appeared, any `opening_spawns` first. Those that the
    /// instance lists may be left out.
    ///
    /// On a board with unknown cells the list begins with what each of those holds at the start, in
    /// reading order. There the exponent 0 stands for an empty cell.
    pub spawns: Vec<Spawn>,
}
