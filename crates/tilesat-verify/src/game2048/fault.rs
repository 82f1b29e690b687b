//! The ways in which a play can be wrong.

use tilesat_model::{Measure, Move};

use crate::clauses::FalseClause;

/// A broken rule of 2048. Moves, rows and columns are counted from 1 in messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PlayFault {
    #[error("there are {played} moves, but at most {allowed} are allowed")]
    TooManyMoves { played: usize, allowed: u32 },
    #[error("move {} ({}) changes nothing", .index + 1, .direction.letter())]
    NothingMoves { index: usize, direction: Move },
    #[error("the answer lists {listed} spawns, but {expected} happen")]
    SpawnCount { listed: usize, expected: usize },
    #[error("the spawn after move {} {problem}", .index + 1)]
    BadSpawn { index: usize, problem: String },
    #[error("the answer's opening has {listed} spawns, but opening_spawns is {expected}")]
    OpeningCount { listed: usize, expected: u32 },
    #[error("opening spawn {} {problem}", .index + 1)]
    BadOpening { index: usize, problem: String },
    #[error("after the last move {} is {reached}, short of {wanted}", describe(*.measure))]
    GoalMissed {
        measure: Measure,
        reached: u128,
        wanted: u128,
    },
    #[error(
        "these spawns are not the player's to foresee, so it takes a strategy, not a line of play"
    )]
    NeedsStrategy,
    #[error("position {} of the strategy {problem}", .index + 1)]
    BadDecision { index: usize, problem: String },
    #[error("the strategy never reaches the goal")]
    StrategyLoses,
    #[error("against some spawns, the strategy does not reach the goal")]
    StrategyCanLose,
    #[error("the board has unknown cells, so the answer needs a start")]
    NoStart,
    #[error("the start {problem}")]
    BadStart { problem: String },
    #[error(
        "after the last move row {}, column {} holds {found}, but the final board has {wanted}",
        .cell.0 + 1,
        .cell.1 + 1
    )]
    FinalBoardMissed {
        cell: (usize, usize),
        found: u128,
        wanted: u128,
    },
    #[error(transparent)]
    Clause(#[from] FalseClause),
}

fn describe(measure: Measure) -> &'static str {
    match measure {
        Measure::Tile => "the largest tile",
        Measure::Score => "the score",
        Measure::MergingMoves => "the number of merging moves",
    }
}
