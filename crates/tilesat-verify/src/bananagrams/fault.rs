//! The ways in which a grid can be wrong.

use tilesat_model::{BoxSize, Cell, Word};

use super::run::{Run, place};
use crate::clauses::FalseClause;

/// A broken rule of Bananagrams.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GridFault {
    #[error("the tile at {} is impossibly far out", place(.0))]
    TooFar(Cell),
    #[error("the {symbol:?} at {} is one more than the hand holds ({held})", place(.cell))]
    ExtraTile {
        symbol: String,
        cell: Cell,
        held: usize,
    },
    #[error("tiles are left over: {}", .0.join(" "))]
    TilesLeftOver(Vec<String>),
    #[error("the blank at {} stands for {symbol:?}, which is not one symbol of the word list", place(.cell))]
    BadBlank { symbol: String, cell: Cell },
    #[error("the tile at {} is not connected to the one at {}", place(.cell), place(.first))]
    Disconnected { cell: Cell, first: Cell },
    #[error("{0} is not in the word list")]
    NotAWord(Run),
    #[error("{0} is forbidden")]
    Forbidden(Run),
    #[error("{0} has fewer than {1} tiles")]
    TooShort(Run, usize),
    #[error("{0} is used twice")]
    Repeated(Run),
    #[error("the required word \"{0}\" is missing")]
    Missing(Word),
    #[error("{0} is used more often than it is listed")]
    TooOften(Run),
    #[error("{0:?} is used less often than it is listed")]
    TooSeldom(String),
    #[error("the grid holds none of the words")]
    NoWord,
    #[error("the shape's cell at {} is empty", place(.0))]
    EmptyCell(Cell),
    #[error("the tile at {} is outside the {}x{} box", place(.cell), .size.rows, .size.columns)]
    OutsideBox { cell: Cell, size: BoxSize },
    #[error("the tile at {} is outside the shape", place(.0))]
    OutsideShape(Cell),
    #[error("the fixed {symbol:?} is not at {}", place(.cell))]
    FixedTileMoved { symbol: String, cell: Cell },
    #[error("the value is {value}, above the {at_most} allowed")]
    ValueTooHigh { value: u64, at_most: u64 },
    #[error(transparent)]
    Clause(#[from] FalseClause),
}
