//! A question put to tilesat.

use crate::{Clause, Game, Hand};

/// A question about one of the two games.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one puzzle a run")]
pub enum Puzzle {
    /// Can these tiles form a crossword?
    Bananagrams(Hand),
    /// Can these moves reach a goal?
    Game2048(Game),
}

impl Puzzle {
    /// The heading of its pictures.
    pub fn title(&self) -> Option<&str> {
        match self {
            Self::Bananagrams(hand) => hand.title.as_deref(),
            Self::Game2048(game) => game.title.as_deref(),
        }
    }

    /// The same puzzle under another heading.
    #[must_use]
    pub fn with_title(self, title: Option<String>) -> Self {
        match self {
            Self::Bananagrams(hand) => Self::Bananagrams(Hand { title, ..hand }),
            Self::Game2048(game) => Self::Game2048(Game { title, ..game }),
        }
    }
    /// The user's own rules.
    pub fn clauses(&self) -> &[Clause] {
        match self {
            Self::Bananagrams(hand) => &hand.clauses,
            Self::Game2048(game) => &game.clauses,
        }
    }
}
