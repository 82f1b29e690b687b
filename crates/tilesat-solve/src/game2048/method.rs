//! The ways of working on a game, and the rules that each supports.

use tilesat_encode::game2048::Unrolling;
use tilesat_model::{Game, GameRule};
use tilesat_search::game2048::Search;

/// One way of working on a game. It stands aside for any rule that it does not [list](Self::rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameMethod {
    /// The solver is asked about one more move at a time.
    Deepening,
    /// The solver is asked once for any win within a generous number of moves.
    LooseBound,
    /// Native search plays the moves.
    NativeSearch,
}

impl GameMethod {
    /// Every method.
    pub const ALL: [Self; 3] = [Self::Deepening, Self::LooseBound, Self::NativeSearch];

    /// The rules that it supports.
    pub fn rules(self) -> &'static [GameRule] {
        match self {
            Self::Deepening | Self::LooseBound => Unrolling::RULES,
            Self::NativeSearch => Search::RULES,
        }
    }

    /// Whether it knows every rule of the game.
    pub fn applies_to(self, game: &Game) -> bool {
        game.has_only(self.rules())
    }
}
