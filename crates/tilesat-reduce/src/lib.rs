//! The reductions from X3C to Bananagrams and from 3SAT to 2048.
//!
//! Each is three maps: a source problem to a puzzle, a solution of the source (a *witness*) to a solution of the
//! puzzle, and any solution of the puzzle back to a witness. None searches, and each checks what it is given.

mod error;
mod read;
mod sat;
mod x3c;

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use tilesat_formats::Instance;
use tilesat_model::{Puzzle, Solution};
use tilesat_verify::{Verified, verify};

pub use error::{ProblemError, WitnessFault};
pub use sat::{Gadget, Layout, Role, Sat, lattice};
pub use x3c::{Element, Placed, X3c};

/// A problem that reduces to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "problem")]
pub enum Problem {
    /// Exact cover by 3-sets, which reduces to Bananagrams.
    #[serde(rename = "x3c")]
    X3c(X3c),
    /// Satisfiability, which reduces to 2048.
    #[serde(rename = "3sat")]
    Sat(Sat),
}

/// A proposed solution of a source problem. It prints as the JSON of `tilesat lift`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Witness {
    /// Sets that hold every element exactly once.
    Cover(Vec<[Element; 3]>),
    /// The true literals, as DIMACS writes them.
    Assignment(Vec<i32>),
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cover(sets) => {
                let sets = sets.iter().map(|[a, b, c]| format!("[{a}, {b}, {c}]"));
                write!(f, "{{\"cover\": [{}]}}", sets.format(", "))
            }
            Self::Assignment(literals) => write!(f, "{{\"assignment\": {literals:?}}}"),
        }
    }
}

impl Problem {
    /// The puzzle that has a solution exactly when this problem has. It keeps the problem as its `source`.
    pub fn reduce(&self) -> Instance {
        let puzzle = match self {
            Self::X3c(x3c) => Puzzle::Bananagrams(x3c.hand()),
            Self::Sat(sat) => Puzzle::Game2048(sat.game()),
        };
        Instance {
            id: None,
            source: serde_json::to_value(self).ok(),
            puzzle,
        }
    }

    /// Checks `witness`, and builds from it a solution of `puzzle`, the reduction of this problem.
    pub fn embed(&self, puzzle: &Puzzle, witness: &Witness) -> Result<Verified, WitnessFault> {
        let solution = match (self, witness) {
            (Self::X3c(x3c), Witness::Cover(cover)) => {
                Solution::Grid(x3c.staircase(&x3c.check(cover)?))
            }
            (Self::Sat(sat), Witness::Assignment(literals)) => {
                Solution::Play(sat.play(&sat.check(literals)?))
            }
            _ => return Err(WitnessFault::WrongProblem),
        };
        Ok(verify(puzzle, solution)?)
    }

    /// Checks that `puzzle` is the reduction of this problem.
    pub fn check_reduction(&self, puzzle: &Puzzle) -> Result<(), WitnessFault> {
        match (self, puzzle) {
            (Self::X3c(x3c), Puzzle::Bananagrams(hand)) => x3c.check_hand(hand),
            (Self::Sat(sat), Puzzle::Game2048(game)) => sat.check_game(game),
            _ => Err(WitnessFault::NotTheReduction("it is the other puzzle")),
        }
    }

    /// Reads a witness out of any solution of `puzzle`, checking the puzzle, the solution and the witness.
    pub fn lift(&self, puzzle: &Puzzle, solution: Solution) -> Result<Witness, WitnessFault> {
        self.check_reduction(puzzle)?;
        match (self, verify(puzzle, solution)?) {
            (Self::X3c(x3c), Verified::Grid(grid)) => {
                let cover: Vec<_> = x3c
                    .placed_sets(grid.grid())
                    .into_iter()
                    .map(|placed| placed.set)
                    .collect();
                x3c.check(&cover)?;
                Ok(Witness::Cover(cover))
            }
            (Self::Sat(sat), Verified::Play(play)) => {
                let literals = sat.assignment(&play.play().moves);
                sat.check(&literals)?;
                Ok(Witness::Assignment(literals))
            }
            _ => Err(WitnessFault::WrongProblem),
        }
    }
}
