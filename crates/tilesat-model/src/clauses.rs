//! The user's own rules, as clauses over named facts about a solution.

use std::fmt;
use std::sync::Arc;

use crate::{Cell, Count, Move, Pattern, Word, letters};

/// A fact about a solution. Rows and columns count from 0, and moves from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Name {
    /// The move of this number is played, and goes this way.
    Move(u32, Move),
    /// The play has at least so many moves, and after them this cell holds the tile of this
    /// exponent, or 0 for none.
    Cell(u32, (usize, usize), u8),
    /// Some run spells this word.
    Word(Word),
    /// The tile on this cell reads as this symbol.
    Tile(Cell, String),
    /// No tile lies on this cell.
    Empty(Cell),
    /// So many of the names that match are true. A name with a wildcard is one of these.
    Count(Arc<Count>),
}

/// A name, or its negation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Condition {
    /// The fact.
    pub name: Name,
    /// Whether it must be true.
    pub holds: bool,
}

/// Conditions of which a solution must meet at least one.
///
/// A puzzle is copied for each question about it, so its copies share their conditions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clause(pub Arc<[Condition]>);

impl Clause {
    /// Its conditions, in the order in which they were given.
    pub fn conditions(&self) -> &[Condition] {
        &self.0
    }
}

/// Every name in `clauses`, repeats included.
pub fn names(clauses: &[Clause]) -> impl Iterator<Item = &Name> {
    clauses
        .iter()
        .flat_map(Clause::conditions)
        .map(|condition| &condition.name)
}

impl Name {
    /// Whether it is about any cell of a grid.
    pub fn is_about_grid_cells(&self) -> bool {
        match self {
            Self::Tile(..) | Self::Empty(_) => true,
            Self::Count(count) => count.patterns.iter().any(Pattern::is_about_grid_cells),
            Self::Move(..) | Self::Cell(..) | Self::Word(_) => false,
        }
    }

    /// Whether it is about any run of a grid.
    pub fn is_about_words(&self) -> bool {
        match self {
            Self::Word(_) => true,
            Self::Count(count) => count.patterns.iter().any(Pattern::is_about_words),
            Self::Move(..) | Self::Cell(..) | Self::Tile(..) | Self::Empty(_) => false,
        }
    }

    /// The count that it is.
    pub fn count(&self) -> Option<&Count> {
        if let Self::Count(count) = self {
            Some(count)
        } else {
            None
        }
    }

    /// The one word that it is about, unless it is a count.
    pub fn word(&self) -> Option<&Word> {
        if let Self::Word(word) = self {
            Some(word)
        } else {
            None
        }
    }

    /// The last move that it gives by its number, or 0. Unless it is a count, it is false in a play
    /// of fewer moves.
    pub fn moves(&self) -> u32 {
        match self {
            Self::Move(moves, _) | Self::Cell(moves, ..) => *moves,
            Self::Count(count) => count.last_numbered_move(),
            Self::Word(_) | Self::Tile(..) | Self::Empty(_) => 0,
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Count::of(self).fmt(f)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.holds { "" } else { "-" };
        write!(f, "{sign}{}", self.name)
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions: Vec<String> = self.conditions().iter().map(Condition::to_string).collect();
        f.write_str(&conditions.join(" "))
    }
}

impl serde::Serialize for Clause {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.conditions().iter().map(Condition::to_string))
    }
}

/// A word given as symbols, in the form that a word list holds it: `[ch]al`.
pub fn typed_word(symbols: &[String]) -> String {
    let typed = |symbol: &String| {
        if letters(symbol).count() > 1 {
            format!("[{symbol}]")
        } else {
            symbol.clone()
        }
    };
    symbols.iter().map(typed).collect()
}
