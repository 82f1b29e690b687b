//! Formulas for a game. docs/2048.md explains each variable and clause.

mod closure;
mod deadline;
mod frame;
mod map;
mod size;
mod slide;
mod spawn;
mod step;
mod tile;
mod unrolling;

use serde::{Deserialize, Serialize};
use tilesat_cnf::Sink;
use tilesat_model::Game;
use tilesat_prepare::game2048::{Positions, starting_value, wanted};

use closure::Detail;
pub use closure::suits_lines;
pub use map::{MoveVariables, SpawnVariables, VariableMap};
pub use size::{check_size, clauses_per_move};
pub use unrolling::{Keep, Unrolling};

use crate::{Branching, BuildError, Encoded};

/// How a solver does best on an [`Unrolling`]: it tries the moves in the order of time.
pub const MOVES_IN_ORDER: Branching = Branching::InOrder { first: false };

/// An encoding and its parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Recipe {
    /// Some play wins within `moves`. Complete if the game allows no more.
    Bounded {
        /// The most moves.
        moves: u32,
    },
    /// Some play wins within `moves`, or lasts that long without going round in a circle. Always complete.
    LoopFree {
        /// The length that no play is expected to reach.
        moves: u32,
    },
    /// Some move leads out of a set of positions.
    Closure(Positions),
    /// The same, stated over whole lines, for large boards with a target and no spawns.
    LineClosure(Positions),
}

impl Recipe {
    pub(crate) fn encoding(&self) -> (&'static str, u32) {
        match self {
            Self::Bounded { .. } => ("2048-bounded", 1),
            Self::LoopFree { .. } => ("2048-loop-free", 1),
            Self::Closure(_) => ("2048-closure", 1),
            Self::LineClosure(_) => ("2048-line-closure", 1),
        }
    }

    /// Whether the recipe holds the result of a native search.
    pub(crate) fn looks_ahead(&self) -> bool {
        matches!(self, Self::Closure(_) | Self::LineClosure(_))
    }

    pub(crate) fn branching(&self) -> Branching {
        match self {
            Self::Bounded { .. } | Self::LoopFree { .. } => MOVES_IN_ORDER,
            Self::Closure(_) | Self::LineClosure(_) => Branching::InOrder { first: true },
        }
    }
}

pub(crate) fn encode(game: &Game, recipe: &Recipe, sink: &mut dyn Sink) -> Result<Encoded, BuildError> {
    let wanted = wanted(game)?;
    match recipe {
        &Recipe::Bounded { moves } => bounded(game, wanted, moves, sink),
        &Recipe::LoopFree { moves } => loop_free(game, wanted, moves, sink),
        Recipe::Closure(positions) => closure::encode(game, wanted, positions, Detail::Cells, sink),
        Recipe::LineClosure(positions) => closure::encode(game, wanted, positions, Detail::Lines, sink),
    }
}

pub(crate) fn export_recipe(game: &Game) -> Result<Recipe, BuildError> {
    wanted(game)?;
    let advice = "a formula needs a bound on the moves: set max_moves in the instance, or give --max-moves";
    let moves = game.max_moves.ok_or_else(|| BuildError::Unsuitable(advice.into()))?;
    check_size(game, moves)?;
    Ok(Recipe::Bounded { moves })
}

fn bounded(game: &Game, wanted: u128, moves: u32, sink: &mut dyn Sink) -> Result<Encoded, BuildError> {
    let complete = game.max_moves.is_some_and(|allowed| allowed <= moves);
    let mut map = VariableMap::Moves(Vec::new());
    if starting_value(game) < wanted {
        let moves = moves.min(game.max_moves.unwrap_or(moves));
        let mut unrolling = until_won(game, wanted, moves, sink)?;
        unrolling.require_end(sink)?;
        let on_course = unrolling.on_course(sink, wanted)?;
        sink.clause([on_course]);
        map = unrolling.map();
    }
    Ok(Encoded { choices: map.choices(), map: Some(crate::VariableMap::Game2048(map)), complete })
}

fn loop_free(game: &Game, wanted: u128, moves: u32, sink: &mut dyn Sink) -> Result<Encoded, BuildError> {
    let moves = if starting_value(game) < wanted { moves } else { 0 };
    let mut unrolling = until_won(game, wanted, moves, sink)?;
    unrolling.forbid_loops(sink)?;
    Ok(Encoded { map: None, complete: true, choices: unrolling.map().choices() })
}

/// Plays of `moves` moves that end early if they reach `wanted`.
fn until_won<'a>(game: &'a Game, wanted: u128, moves: u32, sink: &mut dyn Sink) -> Result<Unrolling<'a>, BuildError> {
    check_size(game, moves)?;
    let mut unrolling = Unrolling::new(game, Keep::SomeShortest);
    unrolling.reserve(sink, moves);
    for length in 1..=moves {
        unrolling.extend_to(sink, length)?;
        unrolling.end_on_reaching(sink, wanted)?;
    }
    Ok(unrolling)
}
