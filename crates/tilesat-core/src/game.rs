//! Building a 2048 instance.

use serde_json::json;

use crate::input::Reader;
use crate::{Instance, Measure, Result};

/// A 2048 question in the making. It needs a goal: [`reach`](Self::reach) or [`maximize`](Self::maximize).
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
pub struct Game(Reader);

impl Game {
    /// Stands for a wall among the cells given to [`new`](Self::new).
    pub const WALL: u64 = u64::MAX;

    /// The board, row by row. Each cell is a power of two, 0 if it is empty, or [`WALL`](Self::WALL).
    pub fn new(rows: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Self {
        let rows: Vec<_> = rows
            .into_iter()
            .map(|row| format!("{:?}", row.as_ref()))
            .collect();
        Self(Reader::default().value(
            "board",
            format!("[{}]", rows.join(",")).replace(&Self::WALL.to_string(), "\"#\""),
        ))
    }

    /// Asks for at least this much, in as few moves as possible.
    pub fn reach(self, measure: Measure, amount: u128) -> Self {
        let key = match measure {
            Measure::Tile => "target",
            Measure::Score => "score",
            Measure::MergingMoves => "merging_moves",
        };
        Self(self.0.value(key, amount.to_string()))
    }

    /// Asks for as much as possible.
    pub fn maximize(self, measure: Measure) -> Self {
        Self(self.0.value("maximize", json!(measure)))
    }

    /// Allows at most this many moves.
    pub fn max_moves(self, moves: u32) -> Self {
        Self(self.0.value("max_moves", moves))
    }

    /// After the nth move, the nth of these tiles appears: its value, and its row and column.
    pub fn spawns(self, spawns: impl IntoIterator<Item = (u64, (usize, usize))>) -> Self {
        let spawns = spawns
            .into_iter()
            .map(|(value, cell)| json!({"value": value, "cell": cell}));
        Self(self.0.value("spawns", Vec::from_iter(spawns)))
    }

    /// After each move the player puts a 2 or a 4 in any empty cell. This needs [`max_moves`](Self::max_moves).
    pub fn best_spawns(self) -> Self {
        Self(self.0.value("spawns", "best"))
    }

    /// With [`best_spawns`](Self::best_spawns), the player also puts down this many tiles before the first move.
    pub fn opening_spawns(self, count: u32) -> Self {
        Self(self.0.value("opening_spawns", count))
    }

    /// Rules of the caller's own. A solution makes at least one name of each clause true: `[["-move(1,L)"], ["move(2,U)", "cell(1,0,0,4)"]]`.
    pub fn clauses(
        self,
        clauses: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Self {
        Self(self.0.clauses(clauses))
    }

    /// Lets a play go on past its goal, for the sake of clauses about later moves.
    pub fn play_on(self) -> Self {
        Self(self.0.value("play_on", true))
    }

    /// The instance, unless the fields contradict each other or pass a limit.
    pub fn build(&self) -> Result<Instance> {
        self.0.build()
    }
}
