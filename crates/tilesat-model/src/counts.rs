//! Wildcards and counting in the user's clauses: `move(*,L)`, `at_most(1,word(??))`.

use std::fmt;

use crate::clauses::typed_word;
use crate::{Move, Name, Word};

/// A statement about how many names are true, of those that match some patterns.
///
/// A name counts once, however many of the patterns match it. For words, each run counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count {
    /// How many must be true.
    pub quantity: Quantity,
    /// At least one pattern.
    pub patterns: Vec<Pattern>,
}

/// How many names must be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantity {
    /// One or more. This is what a pattern means when it stands alone.
    Any,
    /// So many or more.
    AtLeast(u32),
    /// So many or fewer.
    AtMost(u32),
}

/// A [`Name`] in which an argument may be left open, as `None`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the fields are those of the names")]
pub enum Pattern {
    Move {
        number: Option<u32>,
        direction: Option<Move>,
    },
    Cell {
        moves: Option<u32>,
        row: Option<usize>,
        column: Option<usize>,
        exponent: Option<u8>,
    },
    Word(Word),
    /// The runs that can be cut into these parts, of which at least one is a wildcard.
    WordLike(Vec<WordPart>),
    /// An open row or column ranges over the hand's box.
    Tile {
        row: Option<i32>,
        column: Option<i32>,
        symbol: Option<String>,
    },
    Empty {
        row: Option<i32>,
        column: Option<i32>,
    },
}

/// Some neighbouring tiles of a run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WordPart {
    /// Any tiles whose symbols join up to this text.
    Text(String),
    /// One tile with this symbol of several letters.
    Symbol(String),
    /// One tile: `?`.
    AnyTile,
    /// Any number of tiles, or none: `*`.
    AnyTiles,
}

impl Count {
    /// The count that says what `name` says.
    pub fn of(name: &Name) -> Self {
        let pattern = match name.clone() {
            Name::Count(count) => return Self::clone(&count),
            Name::Move(number, direction) => Pattern::Move {
                number: Some(number),
                direction: Some(direction),
            },
            Name::Cell(moves, (row, column), exponent) => Pattern::Cell {
                moves: Some(moves),
                row: Some(row),
                column: Some(column),
                exponent: Some(exponent),
            },
            Name::Word(word) => Pattern::Word(word),
            Name::Tile((row, column), symbol) => Pattern::Tile {
                row: Some(row),
                column: Some(column),
                symbol: Some(symbol),
            },
            Name::Empty((row, column)) => Pattern::Empty {
                row: Some(row),
                column: Some(column),
            },
        };

        Self {
            quantity: Quantity::Any,
            patterns: vec![pattern],
        }
    }

    /// The number of true names from which on its truth no longer changes.
    pub fn threshold(&self) -> usize {
        match self.quantity {
            Quantity::Any => 1,
            Quantity::AtLeast(least) => least as usize,
            Quantity::AtMost(most) => most as usize + 1,
        }
    }

    /// Its truth from the [threshold](Self::threshold) on. Below that it has the other.
    pub fn holds_at_threshold(&self) -> bool {
        !matches!(self.quantity, Quantity::AtMost(_))
    }

    /// Whether it is about every move of a play, however long that is.
    pub fn spans_all_moves(&self) -> bool {
        self.patterns.iter().any(|pattern| {
            matches!(
                pattern,
                Pattern::Move { number: None, .. } | Pattern::Cell { moves: None, .. }
            )
        })
    }

    /// The last move that it gives by its number, or 0.
    pub fn last_numbered_move(&self) -> u32 {
        let number = |pattern: &Pattern| match *pattern {
            Pattern::Move { number, .. } => number,
            Pattern::Cell { moves, .. } => moves,
            _ => None,
        };
        self.patterns.iter().filter_map(number).max().unwrap_or(0)
    }
}

impl Pattern {
    /// The name that says what this pattern says when it stands alone.
    pub fn into_name(self) -> Name {
        match self {
            Self::Move {
                number: Some(number),
                direction: Some(direction),
            } => Name::Move(number, direction),
            Self::Cell {
                moves: Some(moves),
                row: Some(row),
                column: Some(column),
                exponent: Some(exponent),
            } => Name::Cell(moves, (row, column), exponent),
            Self::Word(word) => Name::Word(word),
            Self::Tile {
                row: Some(row),
                column: Some(column),
                symbol: Some(symbol),
            } => Name::Tile((row, column), symbol),
            Self::Empty {
                row: Some(row),
                column: Some(column),
            } => Name::Empty((row, column)),
            wildcard => {
                let count = Count {
                    quantity: Quantity::Any,
                    patterns: vec![wildcard],
                };
                Name::Count(count.into())
            }
        }
    }

    /// Whether it is about the runs of a grid.
    pub fn is_about_words(&self) -> bool {
        matches!(self, Self::Word(_) | Self::WordLike(_))
    }

    /// Whether it is about the cells of a grid.
    pub fn is_about_grid_cells(&self) -> bool {
        matches!(self, Self::Tile { .. } | Self::Empty { .. })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let patterns: Vec<String> = self.patterns.iter().map(Pattern::to_string).collect();
        let patterns = patterns.join(",");

        match self.quantity {
            Quantity::Any => f.write_str(&patterns),
            Quantity::AtLeast(least) => write!(f, "at_least({least},{patterns})"),
            Quantity::AtMost(most) => write!(f, "at_most({most},{patterns})"),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { number, direction } => {
                let letter = direction.map(Move::letter);
                write!(f, "move({},{})", or_star(*number), or_star(letter))
            }
            Self::Cell {
                moves,
                row,
                column,
                exponent,
            } => {
                let value =
                    exponent.map(|exponent| if exponent == 0 { 0 } else { 1u128 << exponent });
                let place = format!("{},{}", or_star(*row), or_star(*column));
                write!(f, "cell({},{place},{})", or_star(*moves), or_star(value))
            }
            Self::Word(Word::Text(text)) => write!(f, "word({text})"),
            Self::Word(Word::Symbols(symbols)) => write!(f, "word({})", typed_word(symbols)),
            Self::WordLike(parts) => {
                let parts: String = parts.iter().map(WordPart::to_string).collect();
                write!(f, "word({parts})")
            }
            Self::Tile {
                row,
                column,
                symbol,
            } => {
                let symbol = or_star(symbol.as_ref());
                write!(f, "tile({},{},{symbol})", or_star(*row), or_star(*column))
            }
            Self::Empty { row, column } => {
                write!(f, "empty({},{})", or_star(*row), or_star(*column))
            }
        }
    }
}

impl fmt::Display for WordPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Symbol(symbol) => write!(f, "[{symbol}]"),
            Self::AnyTile => f.write_str("?"),
            Self::AnyTiles => f.write_str("*"),
        }
    }
}

fn or_star(argument: Option<impl ToString>) -> String {
    argument.map_or("*".into(), |argument| argument.to_string())
}
