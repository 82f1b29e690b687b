//! Building a 2048 instance.

use tilesat_formats::{BuiltValue, PuzzleBuilder};

use crate::{Instance, Measure, Result};

/// A 2048 question in the making. It needs a goal: [`reach`](Self::reach), [`final_board`](Self::final_board) or
/// [`maximize`](Self::maximize).
///
/// ```
/// use tilesat::{Game, Measure, Options};
///
/// let game = Game::new([[2, 2, 4], [0, 0, 8]]).maximize(Measure::Tile).max_moves(2).build()?;
/// assert_eq!(tilesat::solve(&game, &Options::default())?.value(), Some(8));
/// # Ok::<(), tilesat::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Game {
    fields: PuzzleBuilder,
}

impl Game {
    /// Stands for a wall among the cells given to [`new`](Self::new).
    pub const WALL: u64 = BuiltValue::WALL;

    /// Stands for a cell of the board that the solver chooses, and for one of a
    /// [final board](Self::final_board) that may hold anything.
    pub const UNKNOWN: u64 = BuiltValue::UNKNOWN;

    /// The board, row by row. Each cell is a power of two, 0 if it is empty, [`WALL`](Self::WALL)
    /// or [`UNKNOWN`](Self::UNKNOWN).
    pub fn new(rows: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Self {
        Self {
            fields: PuzzleBuilder::default().set("board", board(rows)),
        }
    }

    /// The largest tile that an [unknown](Self::UNKNOWN) cell of the board may hold.
    pub fn largest_tile(self, tile: u64) -> Self {
        self.set("largest_tile", BuiltValue::Number(tile.into()))
    }

    /// Asks that the board reads so, in as few moves as possible.
    pub fn final_board(self, rows: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Self {
        self.set("final_board", board(rows))
    }

    /// Asks for at least this much, in as few moves as possible.
    pub fn reach(self, measure: Measure, amount: u128) -> Self {
        let key = match measure {
            Measure::Tile => "target",
            Measure::Score => "score",
            Measure::MergingMoves => "merging_moves",
        };
        self.set(key, BuiltValue::Number(amount))
    }

    /// Asks for as much as possible.
    pub fn maximize(self, measure: Measure) -> Self {
        self.set("maximize", BuiltValue::Measure(measure))
    }

    /// Allows at most this many moves.
    pub fn max_moves(self, moves: u32) -> Self {
        self.set("max_moves", BuiltValue::Number(moves.into()))
    }

    /// After the nth move, the nth of these tiles appears: its value, and its row and column.
    pub fn spawns(self, spawns: impl IntoIterator<Item = (u64, (usize, usize))>) -> Self {
        self.set("spawns", BuiltValue::Spawns(spawns.into_iter().collect()))
    }

    /// After each move the player puts a 2 or a 4 in any empty cell. This needs
    /// [`max_moves`](Self::max_moves).
    pub fn best_spawns(self) -> Self {
        self.set("spawns", BuiltValue::Text("best".into()))
    }

    /// After each move a tile appears on an empty cell, each as likely: a 2 nine times in ten, or
    /// else a 4. The answer then has a [chance](crate::Answer::chance), and no moves.
    pub fn random_spawns(self) -> Self {
        self.set("spawns", BuiltValue::Text("random".into()))
    }

    /// After each move an opponent puts a 2 or a 4 in any empty cell. A `yes` then means that the
    /// player can force the goal.
    pub fn worst_spawns(self) -> Self {
        self.set("spawns", BuiltValue::Text("worst".into()))
    }

    /// The heading of its sheets and pages.
    pub fn title(self, title: impl Into<String>) -> Self {
        self.set("title", BuiltValue::Text(title.into()))
    }

    /// With best, random or worst spawns, this many tiles are placed before the first move too.
    pub fn opening_spawns(self, count: u32) -> Self {
        self.set("opening_spawns", BuiltValue::Number(count.into()))
    }

    /// Rules of the caller's own. A solution makes at least one name of each clause true:
    /// `[["-move(1,L)"], ["move(2,U)", "cell(1,0,0,4)"]]`.
    pub fn clauses(
        self,
        clauses: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Self {
        self.set("clauses", BuiltValue::clauses(clauses))
    }

    /// Lets a play go on past its goal, for the sake of clauses about later moves.
    pub fn play_on(self) -> Self {
        self.set("play_on", BuiltValue::Boolean(true))
    }

    /// The instance, unless the fields contradict each other or pass a limit.
    pub fn build(&self) -> Result<Instance> {
        Ok(self.fields.build()?.into())
    }

    fn set(self, key: &'static str, value: BuiltValue) -> Self {
        Self {
            fields: self.fields.set(key, value),
        }
    }
}

fn board(rows: impl IntoIterator<Item = impl AsRef<[u64]>>) -> BuiltValue {
    BuiltValue::Board(rows.into_iter().map(|row| row.as_ref().to_vec()).collect())
}
