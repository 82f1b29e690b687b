//! The rules of Bananagrams and 2048, written for reading and not for speed.
//!
//! This crate shares no logic with the encoders. [`Verified`] and [`VerifiedStrategy`] can be made
//! nowhere else, and every `yes` holds one of them.

mod bananagrams;
pub mod changes;
mod clauses;
mod game2048;
mod stated_chances;

use std::fmt::Debug;

use tilesat_model::{Hand, Puzzle, Solution, StatedAnswer};
use tilesat_runtime::Failure;

pub use bananagrams::{
    GridFault, Run, VerifiedGrid, clue_numbers, placed_entries, runs, slid_into_place,
};
pub use clauses::FalseClause;
pub use game2048::{
    PlayFault, Step, VerifiedPlay, VerifiedStrategy, chances_without_a_win, opened, replay,
};
pub use stated_chances::verify_chances;

/// A solution that obeys every rule of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verified {
    /// A crossword.
    Grid(VerifiedGrid),
    /// A line of play.
    Play(VerifiedPlay),
}

impl Verified {
    /// The quantity that the puzzle minimises or maximises, if any.
    pub fn value(&self) -> Option<u128> {
        match self {
            Self::Grid(grid) => grid.value().map(u128::from),
            Self::Play(play) => play.value(),
        }
    }

    /// The answer that gives the solution and its value.
    pub fn stated(&self) -> StatedAnswer {
        match self {
            Self::Grid(_) => StatedAnswer {
                value: self.value(),
                ..self.to_solution().into()
            },
            Self::Play(play) => play.stated(),
        }
    }

    /// The solution as plain data.
    pub fn to_solution(&self) -> Solution {
        match self {
            Self::Grid(grid) => Solution::Grid(grid.grid().clone()),
            Self::Play(play) => Solution::Play(play.play().clone()),
        }
    }
}

/// The first rule that a solution breaks, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// A rule of Bananagrams.
    #[error(transparent)]
    Grid(#[from] GridFault),
    /// A rule of 2048.
    #[error(transparent)]
    Play(#[from] PlayFault),
    /// A grid was given for a board, or moves for a hand.
    #[error("the answer belongs to the other puzzle")]
    WrongPuzzle,
    /// The answer has no grid and no moves.
    #[error("the answer holds no solution")]
    NoSolution,
    /// The answer to a real game gives chances, but not the strategy that has them.
    #[error("the answer holds no strategy; solve --strategy FILE writes one that does")]
    NoStrategy,
    /// The grid is good, but its words do not lie where `entries` says.
    #[error("the answer's entries are not the words of its grid, with their places and numbers")]
    FalseEntries,
    /// The solution is good, but a field beside it is false.
    #[error("the answer gives {field} as {claimed}, but it is {actual}")]
    FalseField {
        /// The field's key.
        field: &'static str,
        /// What the answer says.
        claimed: String,
        /// What the rules say.
        actual: String,
    },
}

impl From<Violation> for Failure {
    fn from(violation: Violation) -> Self {
        Self::SolverFailed(format!("the solver's answer does not verify: {violation}"))
    }
}

/// Judges `solution` by the rules alone.
pub fn verify(puzzle: &Puzzle, solution: Solution) -> Result<Verified, Violation> {
    match (puzzle, solution) {
        (Puzzle::Bananagrams(hand), Solution::Grid(grid)) => {
            Ok(Verified::Grid(VerifiedGrid::new(hand, grid)?))
        }
        (Puzzle::Game2048(game), Solution::Play(play)) => {
            Ok(Verified::Play(VerifiedPlay::new(game, play)?))
        }
        _ => Err(Violation::WrongPuzzle),
    }
}

/// Judges the solution of an answer, and what the answer says about it: `value`, `tiles`, `dumped`,
/// `moved`, `left_out` and `entries`.
///
/// A `value` or `moved` that the puzzle gives no meaning to is passed over.
pub fn verify_claim(puzzle: &Puzzle, claim: &StatedAnswer) -> Result<Verified, Violation> {
    let solution = claim.solution.clone().ok_or(Violation::NoSolution)?;
    if let Puzzle::Game2048(game) = puzzle
        && claim.opening != game.opening_spawns as usize
    {
        let fault = PlayFault::OpeningCount {
            listed: claim.opening,
            expected: game.opening_spawns,
        };
        return Err(fault.into());
    }

    if let Puzzle::Game2048(game) = puzzle {
        game2048::check_stated_start(game, claim.start.as_ref())?;
    }

    let verified = verify(puzzle, solution)?;
    if let Some(claimed) = claim.value
        && let Some(actual) = verified.value()
        && claimed != actual
    {
        return Err(false_field("value", claimed, actual));
    }
    if let (Puzzle::Bananagrams(hand), Verified::Grid(grid)) = (puzzle, &verified) {
        check_grid_fields(hand, grid, claim)?;
    }
    Ok(verified)
}

fn check_grid_fields(
    hand: &Hand,
    grid: &VerifiedGrid,
    claim: &StatedAnswer,
) -> Result<(), Violation> {
    if let Some(dumped) = &claim.dumped
        && !grid.has_dumped(hand, dumped)
    {
        return Err(false_field("dumped", dumped, grid.dumped()));
    }
    if let Some(left_out) = &claim.left_out
        && !grid.has_left_out(hand, left_out)
    {
        return Err(false_field("left_out", left_out, grid.left_out()));
    }

    if let Some(entries) = &claim.entries
        && hand.interlock
        && !grid.has_entries(hand, entries)
    {
        return Err(Violation::FalseEntries);
    }

    if let Some(tiles) = &claim.tiles
        && *tiles != grid.grid().counts()
    {
        return Err(false_field("tiles", tiles, grid.grid().counts()));
    }
    if let Some(moved) = &claim.moved
        && hand.previous.is_some()
        && !grid.has_moved(hand, moved)
    {
        return Err(false_field("moved", moved, grid.moved()));
    }
    Ok(())
}

fn false_field(field: &'static str, claimed: impl Debug, actual: impl Debug) -> Violation {
    Violation::FalseField {
        field,
        claimed: format!("{claimed:?}"),
        actual: format!("{actual:?}"),
    }
}
