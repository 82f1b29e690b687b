//! Formulas for a game. docs/2048.md explains each variable and clause.

mod closure;
mod contents;
mod deadline;
mod export;
mod frame;
mod guided;
mod map;
mod names;
mod size;
mod slide;
mod spawn;
mod step;
mod stretches;
mod tile;
mod tree;
mod unrolling;

use serde::{Deserialize, Serialize};
use tilesat_cnf::Sink;
use tilesat_model::Game;
use tilesat_prepare::game2048::{Positions, may_stay, starting_value, wanted};

use closure::Detail;
pub use contents::suits_lines;
pub(crate) use export::export_recipe;
pub use map::{MoveVariables, OpeningVariables, SpawnVariables, VariableMap};
pub use size::{check_size, clauses_per_move};
pub use unrolling::{Keep, Unrolling};

use crate::{Branching, BuildError, Encoded, Encoding, catalogue};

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
    /// The same with named variables, and no play left out.
    Named {
        /// The most moves.
        moves: u32,
        /// Whether the length, after anything maximised, becomes soft clauses.
        weighted: bool,
    },
    /// Some play wins within the game's `max_moves`, or gives a line a content that it has in none of these positions.
    Guided(Positions),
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
    pub(crate) fn encoding(&self) -> Encoding {
        match self {
            Self::Bounded { .. } => catalogue::BOUNDED,
            Self::Named { .. } => catalogue::NAMED_MOVES,
            Self::Guided(_) => catalogue::GUIDED,
            Self::LoopFree { .. } => catalogue::LOOP_FREE,
            Self::Closure(_) => catalogue::CLOSURE,
            Self::LineClosure(_) => catalogue::LINE_CLOSURE,
        }
    }

    pub(crate) fn branching(&self) -> Branching {
        match self {
            Self::Bounded { .. } | Self::Named { .. } | Self::Guided(_) | Self::LoopFree { .. } => {
                MOVES_IN_ORDER
            }
            Self::Closure(_) | Self::LineClosure(_) => Branching::InOrder { first: true },
        }
    }
}

pub(crate) fn encode(
    game: &Game,
    recipe: &Recipe,
    sink: &mut dyn Sink,
) -> Result<Encoded, BuildError> {
    match recipe {
        &Recipe::Bounded { moves } => bounded(game, wanted(game)?, moves, sink),
        &Recipe::Named { moves, weighted } => names::encode(game, moves, weighted, sink),
        Recipe::Guided(positions) => guided::encode(game, wanted(game)?, positions, sink),
        &Recipe::LoopFree { moves } => loop_free(game, wanted(game)?, moves, sink),
        Recipe::Closure(positions) => {
            closure::encode(game, wanted(game)?, positions, Detail::Cells, sink)
        }
        Recipe::LineClosure(positions) => {
            closure::encode(game, wanted(game)?, positions, Detail::Lines, sink)
        }
    }
}

fn is_won_at_start(game: &Game, wanted: u128) -> bool {
    starting_value(game) >= wanted && may_stay(game)
}

fn bounded(
    game: &Game,
    wanted: u128,
    moves: u32,
    sink: &mut dyn Sink,
) -> Result<Encoded, BuildError> {
    let complete = game.max_moves.is_some_and(|allowed| allowed <= moves);
    let mut map = VariableMap::Moves(Vec::new());
    if !is_won_at_start(game, wanted) || game.opening_spawns > 0 {
        let moves = moves.min(game.max_moves.unwrap_or(moves));
        let mut unrolling = until_won(game, wanted, moves, sink)?;
        unrolling.require_end(sink)?;
        let on_course = unrolling.on_course(sink, wanted)?;
        sink.clause([on_course]);
        map = unrolling.map();
    }
    Ok(Encoded {
        choices: map.choices(),
        map: Some(crate::VariableMap::Game2048(map)),
        complete,
        ..Encoded::default()
    })
}

fn loop_free(
    game: &Game,
    wanted: u128,
    moves: u32,
    sink: &mut dyn Sink,
) -> Result<Encoded, BuildError> {
    let moves = if is_won_at_start(game, wanted) {
        0
    } else {
        moves
    };
    let mut unrolling = until_won(game, wanted, moves, sink)?;
    unrolling.forbid_loops(sink)?;
    Ok(Encoded {
        map: None,
        complete: true,
        choices: unrolling.map().choices(),
        ..Encoded::default()
    })
}

/// Plays of `moves` moves that end early if they reach `wanted`.
fn until_won<'a>(
    game: &'a Game,
    wanted: u128,
    moves: u32,
    sink: &mut dyn Sink,
) -> Result<Unrolling<'a>, BuildError> {
    check_size(game, moves)?;
    let mut unrolling = Unrolling::new(game, Keep::SomeShortest);
    unrolling.reserve(sink, moves);
    for length in u32::from(game.opening_spawns == 0)..=moves {
        unrolling.extend_to(sink, length)?;
        unrolling.end_on_reaching(sink, wanted)?;
    }
    Ok(unrolling)
}
