//! What encoders and native search both start from: the playable words, bounds, and one-line arguments.
//!
//! Nothing here places a word or plays a move, and the verifier uses none of it.

pub mod bananagrams;
mod bound;
pub mod game2048;

use tilesat_model::Puzzle;

pub use bound::Bound;

/// Long work asks this now and then, and ends early once it says yes.
pub type IsStopped<'a> = &'a dyn Fn() -> bool;

/// Why a puzzle was not prepared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PrepareError {
    /// The caller asked to stop.
    #[error("stopped at a limit")]
    Stopped,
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
        Puzzle::Bananagrams(hand) => {
            bananagrams::Problem::new(hand).ok().filter(|problem| !problem.narrowed)?.impossible_by_argument()
        }
        Puzzle::Game2048(game) => game2048::impossible_by_argument(game),
    }
}

/// The same question with only the words that its tiles can spell, and none preferred.
pub fn self_contained(puzzle: &Puzzle) -> Puzzle {
    match puzzle {
        Puzzle::Bananagrams(hand) => Puzzle::Bananagrams(bananagrams::self_contained(hand)),
        Puzzle::Game2048(_) => puzzle.clone(),
    }
}
