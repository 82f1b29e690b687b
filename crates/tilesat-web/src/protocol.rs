//! What the page asks of the library, and what comes back.
//!
//! `page/protocol.ts` is generated from these types. After a change, write it again with
//! `UPDATE_PROTOCOL=1 cargo test -p tilesat-web`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
#[cfg(test)]
use ts_rs::TS;

/// What the page can ask for. An `answer` is a grid or moves as they are typed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum PageRequest {
    Solve {
        puzzle: PuzzleForm,
        seed: u64,
        #[cfg_attr(test, ts(optional))]
        seconds: Option<f64>,
    },
    Hint {
        puzzle: PuzzleForm,
    },
    Draw {
        puzzle: PuzzleForm,
    },
    Check {
        puzzle: PuzzleForm,
        answer: String,
    },
    Play {
        puzzle: PuzzleForm,
        moves: String,
    },
    DealHand {
        seed: u64,
    },
    DealBoard(BoardForm),
    Worksheet {
        puzzle: PuzzleForm,
        answer: String,
    },
    Page {
        puzzle: PuzzleForm,
        answer: String,
    },
    Size(FormulaForm),
    Dimacs(FormulaForm),
    Decode {
        compile: FormulaForm,
        output: String,
    },
}

/// The reply to the request of the same name.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(tag = "ask", content = "value", rename_all = "camelCase")]
pub enum PageReply {
    Solve(Shown),
    Hint(Shown),
    /// SVG.
    Draw(String),
    Check(CheckedAnswer),
    Play(ShownPosition),
    /// The tiles.
    DealHand(String),
    DealBoard(DealtBoard),
    /// HTML.
    Worksheet(String),
    /// HTML.
    Page(String),
    Size(FormulaSize),
    Dimacs(String),
    Decode(Shown),
}

/// The typed fields of an instance, or else a `formula` or `sets` to reduce.
#[derive(Deserialize)]
#[cfg_attr(test, derive(TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct PuzzleForm {
    pub fields: Option<BTreeMap<String, String>>,
    pub own_words: Option<bool>,
    pub formula: Option<String>,
    pub sets: Option<String>,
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

/// Which formula to compile.
#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
pub struct FormulaForm {
    pub puzzle: PuzzleForm,
    pub complete: bool,
    pub faithful: bool,
}

/// An answer, with what shows it: an SVG picture, its words, and the witness of a reduction.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS), ts(optional_fields))]
pub struct Shown {
    #[cfg_attr(test, ts(type = "Answer"))]
    pub answer: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<ShownGrid>,
    /// A hint, as a sentence that points by the words on the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "Witness", optional))]
    pub witness: Option<Value>,
}

/// A grid and its tiles, as they are typed, and its words.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct ShownGrid {
    pub grid: String,
    pub tiles: String,
    pub words: Vec<ShownWord>,
}

/// A word of a grid.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct ShownWord {
    pub word: String,
    pub is_unfamiliar: bool,
}

/// The rules that an answer breaks. It is `shown` if it breaks none.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct CheckedAnswer {
    pub faults: Vec<String>,
    pub shown: Option<Shown>,
}

/// A board during play. `legal` has a letter for each move that changes it.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct ShownPosition {
    pub cells: Vec<Vec<String>>,
    pub legal: String,
    pub is_won: bool,
    pub picture: String,
}

/// A random board and its target, as they are typed.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct DealtBoard {
    pub cells: Vec<Vec<String>>,
    pub target: String,
}

/// The size of a formula, by kind of constraint.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct FormulaSize {
    pub encoding: String,
    pub is_complete: bool,
    pub groups: Vec<GroupSize>,
}

/// The size of one kind of constraint.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct GroupSize {
    pub name: String,
    pub variables: u32,
    pub clauses: u64,
}

/// How many words the user's own list has, and what its reader was unsure of.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct ListRead {
    pub count: usize,
    pub doubts: Vec<String>,
}

/// What the page hears while a request runs: a line of progress, or the best answer so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS), ts(optional_fields))]
pub struct News {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Shown>,
}
