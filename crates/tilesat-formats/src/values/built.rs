//! The values that a program gives to fields.

use std::fmt;

use tilesat_model::{BoxSize, Grid, Measure, Objective};

/// The value of a field, as a builder gives it. Nothing in it has been checked.
#[derive(Clone, Debug)]
pub enum BuiltValue {
    /// Whether a rule holds.
    Boolean(bool),
    /// A bound or an amount.
    Number(u128),
    /// Tiles, a word, a symbol, a row of a shape, a kind of spawn, or a name in a clause.
    Text(String),
    /// A word to interlock, and its clue.
    WordAndClue(String, String),
    /// Several values.
    List(Vec<BuiltValue>),
    /// A box.
    Size(BoxSize),
    /// Tiles on the table.
    Grid(Grid),
    /// Which words are legal.
    Vocabulary(VocabularyChoice),
    /// What to make small.
    Objective(Objective),
    /// What to make large.
    Measure(Measure),
    /// The rows of a board. Each cell is a tile, 0 if it is empty, [`WALL`](Self::WALL) or
    /// [`UNKNOWN`](Self::UNKNOWN).
    Board(Vec<Vec<u64>>),
    /// For each spawn, its tile, and its row and column.
    Spawns(Vec<(u64, (usize, usize))>),
}

/// Which words of a list are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VocabularyChoice {
    /// Every one.
    All,
    /// The preferred words, or else the built-in familiar ones.
    Familiar,
}

impl BuiltValue {
    /// Stands for a wall among the cells of a board.
    pub const WALL: u64 = u64::MAX;
    /// Stands for a cell whose content is not given.
    pub const UNKNOWN: u64 = u64::MAX - 1;

    /// A list of texts.
    pub fn texts(texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let items = texts.into_iter().map(|text| Self::Text(text.into()));
        Self::List(items.collect())
    }

    /// A list of clauses, each of which is a list of names.
    pub fn clauses(
        clauses: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Self {
        Self::List(clauses.into_iter().map(Self::texts).collect())
    }
}

/// The value as a message quotes it.
impl fmt::Display for BuiltValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boolean(value) => write!(f, "{value}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            Self::Size(BoxSize { rows, columns }) => write!(f, "{rows}x{columns}"),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            other => write!(f, "{other:?}"),
        }
    }
}
