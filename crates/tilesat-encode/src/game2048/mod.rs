//! Formulas for a game. docs/2048.md explains each variable and clause.
//!
//! | Modules | Hold |
//! |---|---|
//! | `bounded`, `named`, `guided`, `closure`, `quantified` | The encodings, each as one function. Start there. |
//! | `play`, `unrolling` | A sequence of moves as a circuit, and the same as the solver deepens it. |
//! | `start`, `goal`, `deadline`, `dominance`, `loops`, `own_clauses`, `objective` | One group of constraints each. |
//! | `frame`, `slide`, `spawn`, `legality`, `total`, `tile` | The circuit of one move. |

mod axis;
mod bounded;
mod choice;
mod closure;
mod code;
mod contents;
mod deadline;
mod dominance;
mod export;
mod frame;
mod goal;
mod guided;
mod legality;
mod loops;
mod map;
mod named;
mod objective;
mod own_clauses;
mod pairing;
mod play;
mod quantified;
mod size;
mod slide;
mod spawn;
mod start;
mod stretches;
mod tile;
mod total;
mod tree;
mod unrolling;

use serde::{Deserialize, Serialize};
use tilesat_cnf::Sink;
use tilesat_model::{Game, GameRule};
use tilesat_prepare::game2048::{Positions, wanted};
use tilesat_runtime::Failure;

pub use dominance::Keep;
pub(crate) use export::export_recipe;
pub use map::{MoveVariables, OpeningVariables, SpawnVariables, StartVariables, VariableMap};
pub use size::{check_size, clauses_per_move};
pub use unrolling::Unrolling;

use crate::{Branching, Encoded, Encoding, catalogue};

/// How a solver does best on an [`Unrolling`]: it tries the moves in the order of time.
const MOVES_IN_ORDER: Branching = Branching::InOrder { first: false };

/// How a solver does best on the plays of `game`. To try every start in order would be hopeless.
pub fn branching_for(game: &Game) -> Branching {
    if game.has_unknown_cells() {
        Branching::Default
    } else {
        MOVES_IN_ORDER
    }
}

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
    /// Whatever an opponent spawns, the player wins within `moves`. It is a quantified formula.
    Quantified {
        /// The most moves.
        moves: u32,
    },
}

impl Recipe {
    /// The rules under which this formula shows what its [`Strength`](crate::Strength) says. It is
    /// refused for a game with any other.
    pub fn rules(&self) -> &'static [GameRule] {
        match self {
            Self::Bounded { .. } | Self::Named { .. } | Self::LoopFree { .. } => Unrolling::RULES,
            Self::Guided(_) => guided::RULES,
            Self::Closure(_) => closure::cells::RULES,
            Self::LineClosure(_) => closure::lines::RULES,
            Self::Quantified { .. } => quantified::RULES,
        }
    }

    pub(crate) fn encoding(&self) -> Encoding {
        match self {
            Self::Bounded { .. } => catalogue::BOUNDED,
            Self::Named { .. } => catalogue::NAMED_MOVES,
            Self::Guided(_) => catalogue::GUIDED,
            Self::LoopFree { .. } => catalogue::LOOP_FREE,
            Self::Closure(_) => catalogue::CLOSURE,
            Self::LineClosure(_) => catalogue::LINE_CLOSURE,
            Self::Quantified { .. } => catalogue::QUANTIFIED,
        }
    }

    pub(crate) fn branching(&self, game: &Game) -> Branching {
        match self {
            Self::Bounded { .. } | Self::Named { .. } | Self::Guided(_) | Self::LoopFree { .. } => {
                branching_for(game)
            }
            Self::Closure(_) | Self::LineClosure(_) => Branching::InOrder { first: true },
            Self::Quantified { .. } => Branching::Default,
        }
    }
}

/// Writes the formula that `recipe` describes.
pub(crate) fn encode(
    game: &Game,
    recipe: &Recipe,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    if !matches!(recipe, Recipe::Named { .. }) {
        // This refuses `maximize`, and says what to ask instead.
        wanted(game)?;
    }
    require_rules(game, recipe.encoding(), recipe.rules())?;

    match *recipe {
        Recipe::Bounded { moves } => bounded::encode(game, moves, sink),
        Recipe::LoopFree { moves } => bounded::encode_loop_free(game, moves, sink),
        Recipe::Named {
            moves,
            weighted: false,
        } => named::encode(game, moves, sink),
        Recipe::Named {
            moves,
            weighted: true,
        } => named::encode_maxsat(game, moves, sink),
        Recipe::Guided(ref positions) => guided::encode(game, positions, sink),
        Recipe::Closure(ref positions) => closure::cells::encode(game, positions, sink),
        Recipe::LineClosure(ref positions) => closure::lines::encode(game, positions, sink),
        Recipe::Quantified { moves } => quantified::encode(game, moves, sink),
    }
}

/// Whether the game's closure can be stated over whole lines.
pub fn suits_lines(game: &Game) -> bool {
    game.has_only(closure::lines::RULES)
}

/// Refuses a game with a rule that is not among those of `encoding`.
fn require_rules(game: &Game, encoding: Encoding, rules: &[GameRule]) -> Result<(), Failure> {
    match game.first_rule_beyond(rules) {
        None => Ok(()),
        Some(rule) => Err(Failure::Unsuitable(format!(
            "{} cannot obey {}; choose another encoding",
            encoding.name,
            rule.description()
        ))),
    }
}

/// `moves`, or the game's own limit if that is lower.
fn allowed_moves(game: &Game, moves: u32) -> u32 {
    moves.min(game.max_moves.unwrap_or(u32::MAX))
}

/// Whether the game allows no play of more than `moves` moves.
fn covers_every_play(game: &Game, moves: u32) -> bool {
    game.max_moves.is_some_and(|allowed| allowed <= moves)
}

/// Describes a formula whose models are plays.
fn encoded_plays(map: VariableMap, complete: bool) -> Encoded {
    Encoded {
        choices: map.choices(),
        map: Some(crate::VariableMap::Game2048(map)),
        complete,
        ..Encoded::default()
    }
}
