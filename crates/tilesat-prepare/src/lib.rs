//! What encoders and native search both start from: the playable words, bounds, and one-line arguments.
//!
//! Nothing here places a word or plays a move, and the verifier uses none of it.

pub mod bananagrams;
mod bound;
pub mod game2048;

use tilesat_cnf::Halted;
use tilesat_model::Puzzle;

pub use bound::Bound;
pub use tilesat_cnf::IsStopped;

/// Why a puzzle was not prepared, or its formula not written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// The caller asked to stop.
    #[error(transparent)]
    Halted(#[from] Halted),
    /// It is past a limit of size. The text says what to change.
    #[error("{0}")]
    TooLarge(String),
    /// It is not a question that can be asked here. The text says what to change.
    #[error("{0}")]
    Unsuitable(String),
}

/// The one-line reason why the answer is `no`, if there is one that needs no search.
pub fn impossible_by_argument(puzzle: &Puzzle) -> Option<String> {
    match puzzle {
        Puzzle::Bananagrams(hand) => bananagrams::Problem::new(hand)
            .ok()
            .filter(|problem| !problem.narrowed)?
            .impossible_by_argument(),
        Puzzle::Game2048(game) => game2048::impossible_by_argument(game),
    }
}

/// The reason why the answer is `no`, if `weights` show that a hand needs more words than it allows.
pub fn impossible_by_weighing(puzzle: &Puzzle, weights: &bananagrams::Weights) -> Option<String> {
    let Puzzle::Bananagrams(hand) = puzzle else {
        return None;
    };
    bananagrams::Problem::new(hand)
        .ok()?
        .impossible_by_weighing(weights)
}

/// The same question with only the words that its tiles can spell, and none preferred.
pub fn self_contained(puzzle: &Puzzle) -> Puzzle {
    match puzzle {
        Puzzle::Bananagrams(hand) => Puzzle::Bananagrams(bananagrams::self_contained(hand)),
        Puzzle::Game2048(_) => puzzle.clone(),
    }
}
