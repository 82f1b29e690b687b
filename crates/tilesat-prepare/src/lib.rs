//! What encoders and native search both start from: playable words, bounds and one-line arguments.
//!
//! Nothing here places a word or plays a move, and the verifier uses none of it.

pub mod bananagrams;
mod bound;
pub mod game2048;

use tilesat_model::Puzzle;

pub use bound::{Bound, Merit};

/// The one-line reason why the answer is `no`, if there is one that needs no search.
pub fn impossible_by_argument(puzzle: &Puzzle) -> Option<String> {
    match puzzle {
        Puzzle::Bananagrams(hand) => {
            let problem = bananagrams::Problem::new(hand).ok()?;
            if problem.narrowed {
                return None;
            }
            problem.impossible_by_argument()
        }
        Puzzle::Game2048(game) => game2048::impossible_by_argument(game),
    }
}

/// The reason why the answer is `no`, if `weights` show that a hand needs more words than it
/// allows.
pub fn impossible_by_weighing(puzzle: &Puzzle, weights: &bananagrams::Weights) -> Option<String> {
    let Puzzle::Bananagrams(hand) = puzzle else {
        return None;
    };
    let problem = bananagrams::Problem::new(hand).ok()?;
    problem.impossible_by_weighing(weights)
}

/// The same question with only the words that its tiles can spell, and none preferred.
pub fn self_contained(puzzle: &Puzzle) -> Puzzle {
    let puzzle = match puzzle {
        Puzzle::Bananagrams(hand) => Puzzle::Bananagrams(bananagrams::self_contained(hand)),
        Puzzle::Game2048(_) => puzzle.clone(),
    };
    puzzle.with_title(None)
}
