//! What the page asks of the library, and what comes back. Grids, boards and moves cross as they
//! are typed, which is also how the page's link stores them.
//!
//! `page/library/protocol.ts` is generated from these types. After a change, write it again with
//! `UPDATE_PROTOCOL=1 cargo test -p tilesat-web`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
#[cfg(test)]
use ts_rs::TS;

/// What the page can ask for.
#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum PageRequest {
    Solve(SolveForm),
    Table {
        puzzle: PuzzleForm,
        grid: String,
        before: String,
    },
    Trade(TradeForm),
    DealHand {
        seed: u64,
    },
    Position {
        board: String,
        moves: String,
    },
    Advise {
        board: String,
        goal: String,
        within: String,
    },
    DealBoard(BoardForm),
    Crossword {
        puzzle: PuzzleForm,
        grid: String,
    },
    Worksheet {
        puzzle: PuzzleForm,
        grid: String,
    },
    Ipuz {
        puzzle: PuzzleForm,
        grid: String,
    },
    Problem {
        puzzle: PuzzleForm,
    },
    Show {
        puzzle: PuzzleForm,
        solution: String,
    },
    Compile {
        formula: FormulaForm,
        output: String,
    },
    Dimacs {
        formula: FormulaForm,
    },
    Digest {
        text: String,
    },
}

/// The reply to the request of the same name.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(tag = "ask", content = "value", rename_all = "camelCase")]
pub enum PageReply {
    Solve(Finding),
    Table(Table),
    Trade(Traded),
    /// The tiles.
    DealHand(String),
    Position(Position),
    Advise(Advice),
    DealBoard(DealtBoard),
    Crossword(Crossword),
    /// HTML.
    Worksheet(String),
    Ipuz(String),
    /// The problem as it was read, in a sentence.
    Problem(String),
    Show(ShownPuzzle),
    Compile(Compiled),
    Dimacs(String),
    Digest(String),
}

/// An error or a note, in words for someone who has never seen the command.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct Message {
    /// The field that it is about, if any.
    pub field: Option<String>,
    pub text: String,
    /// Whether saying what the lines or columns of a list hold would settle it.
    pub is_about_layout: bool,
}

/// The typed fields of an instance, perhaps on top of a `formula` or `sets` to reduce.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(TS), ts(optional_fields))]
pub struct PuzzleForm {
    pub fields: BTreeMap<String, String>,
    /// The `id` of the user's own word list.
    pub list: Option<String>,
    pub formula: Option<String>,
    pub sets: Option<String>,
}

/// How to read a word list. What is empty is worked out.
#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
pub struct ListForm {
    pub name: String,
    pub layout: String,
    pub column: String,
}

/// A word list that has been read. Lists with the same words have the same `id`.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct ListRead {
    pub id: String,
    pub count: usize,
}

/// What to solve, and how.
#[derive(Deserialize)]
#[cfg_attr(test, derive(TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct SolveForm {
    pub puzzle: PuzzleForm,
    pub seed: u64,
    /// Whether one word is wanted, in place of the grid.
    pub is_hint: Option<bool>,
    /// A grid that the user has seen already.
    pub other_than: Option<String>,
}

/// A verdict, and what goes with it.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    #[cfg_attr(test, ts(type = r#""yes" | "no" | "unknown""#))]
    pub verdict: &'static str,
    /// Why it is not `yes`.
    pub reason: String,
    /// With a `no`, a rule without which there is a solution.
    pub cause: Option<String>,
    /// The grid or the moves.
    pub solution: String,
    /// The previous grid, in the frame of the new one.
    pub before: String,
    pub is_optimal: bool,
    pub search_helped: bool,
    pub dumped: String,
    pub hint: Option<ShownHint>,
}

/// A word to lay. Its cells are in the frame of the table that it was asked about.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct ShownHint {
    pub sentence: String,
    pub tiles: Vec<ShownTile>,
    pub lift: Vec<(i32, i32)>,
}

/// A tile in a grid.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct ShownTile {
    pub row: i32,
    pub column: i32,
    pub symbol: String,
    pub is_blank: bool,
    pub mark: TileMark,
}

/// Why a tile stands out.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub enum TileMark {
    Plain,
    New,
    Moved,
    Faulty,
    Hinted,
}

/// A grid as the verifier judges it against a hand.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct Table {
    /// The grid, in the frame of `tiles`.
    pub grid: String,
    pub tiles: Vec<ShownTile>,
    /// The rows and columns of any box.
    pub bounds: Option<(u32, u32)>,
    /// The tiles of the hand that are not laid.
    pub rack: Vec<String>,
    /// The tiles that are laid.
    pub laid: String,
    pub words: Vec<ShownWord>,
    /// Tiles in the rack are none.
    pub faults: Vec<String>,
    /// Whether the hand has all the tiles that are laid.
    pub is_from_hand: bool,
    /// Whether the verifier accepts it.
    pub is_solved: bool,
}

/// A word of a grid.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct ShownWord {
    pub word: String,
    pub is_unfamiliar: bool,
    pub is_new: bool,
}

/// A hand and its table, with tiles to give back and to take.
#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
pub struct TradeForm {
    pub puzzle: PuzzleForm,
    pub grid: String,
    pub given: String,
    pub taken: String,
}

/// The hand and the table after a trade.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Traded {
    pub tiles: String,
    pub grid: String,
}

/// A board during play. `legal` has a letter for each move that changes it.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Position {
    pub cells: Vec<Vec<String>>,
    pub legal: String,
    pub largest: String,
    /// SVG.
    pub picture: String,
}

/// Help with a real game.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Advice {
    /// A move that looks good, unless none is legal.
    pub guess: Option<char>,
    /// What is known of the goal's chance, in a sentence.
    pub outlook: String,
    /// Each legal move with its exact chance in words, the best first.
    pub chances: Vec<(char, String)>,
    /// A move that has the best chance, if that is known and above 0.
    pub best: Option<char>,
}

/// Which board to deal. Its shortest win has so many `moves`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
pub struct BoardForm {
    pub rows: usize,
    pub columns: usize,
    pub walls: usize,
    pub moves: u32,
    pub seed: u64,
}

/// A random board and its target.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct DealtBoard {
    pub cells: Vec<Vec<String>>,
    pub target: String,
}

/// Words to interlock as they were read, and their grid if the verifier accepts it.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct Crossword {
    pub words: Vec<String>,
    pub clues: usize,
    pub has_accents: bool,
    pub tiles: Vec<ShownTile>,
    pub to_buy: Vec<(String, u64)>,
    pub left_out: Vec<String>,
}

/// A puzzle, with its solution if the verifier accepts that.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct ShownPuzzle {
    /// The page that `render` writes.
    pub html: String,
    /// With a solution, what it says. That of a reduced puzzle is read back to its problem.
    pub read_back: Option<String>,
}

/// Which formula to compile.
#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
pub struct FormulaForm {
    pub puzzle: PuzzleForm,
    pub complete: bool,
    pub faithful: bool,
}

/// The size of a formula by kind of constraint, and what any solver's output on it comes to.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct Compiled {
    pub encoding: String,
    pub is_complete: bool,
    pub groups: Vec<GroupSize>,
    pub decoded: Option<Finding>,
}

/// The size of one kind of constraint.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct GroupSize {
    pub name: String,
    pub variables: u32,
    pub clauses: u64,
}
