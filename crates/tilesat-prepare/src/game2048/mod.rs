//! What can be said of a game without playing it.

mod argument;
mod ceiling;
mod initial_bound;
mod no_moves;

use serde::{Deserialize, Serialize};
use tilesat_model::limits::MAX_EXPONENT;
use tilesat_model::{Game, Goal, Measure, Name, Spawn, Spawns, names};
use tilesat_runtime::Failure;

pub use argument::{Ceiling, impossible_by_argument};
pub use ceiling::{ceiling, ceiling_within};
pub use initial_bound::initial_bound;
pub use no_moves::{cells_at, play_of_no_moves};

/// Positions, as the moves that reach them. Position 0 is the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Positions {
    /// For each later position: the earlier one that it follows.
    pub parents: Vec<u32>,
    /// For each later position: the letter of the move that leads to it.
    pub moves: String,
    /// If given, positions this many moves from the start have no moves, so that only so many are refuted.
    pub horizon: Option<u32>,
}

/// The quantity that the goal is about.
pub fn measure(game: &Game) -> Measure {
    let (Goal::Reach(measure, _) | Goal::Maximize(measure)) = game.goal;
    measure
}

/// The exponent of the smallest tile that is at least `value`, or one that no play reaches.
pub fn exponent_for(value: u128) -> u8 {
    value.clamp(2, 1 << 127).next_power_of_two().ilog2() as u8
}

/// Whether a tile appears after the move that follows `moves` others. Once none does, none ever does.
pub fn spawns_after(game: &Game, moves: u32) -> bool {
    !game.spawns.are_listed() || listed(game, moves).is_some()
}

/// The listed tile that appears after the move that follows `moves` others.
pub fn listed(game: &Game, moves: u32) -> Option<Spawn> {
    match &game.spawns {
        Spawns::Listed(list) => list.get(moves as usize).copied(),
        Spawns::Best | Spawns::Random | Spawns::Worst => None,
    }
}

/// The value to reach, in a game that is a yes-or-no question.
pub fn wanted(game: &Game) -> Result<u128, Failure> {
    check(game)?;
    let advice = "a formula answers yes or no: replace maximize by a target, a score or a number of merging_moves, \
                  or write MaxSAT with --format wcnf";
    let Goal::Reach(_, wanted) = game.goal else {
        return Err(Failure::Unsuitable(advice.into()));
    };
    Ok(wanted)
}

/// The goal's measure after the best play of no moves. It leaves out any unknown cells.
pub fn starting_value(game: &Game) -> u128 {
    if game.opening_spawns > 0 && measure(game) == Measure::Tile {
        given_value(game).max(4)
    } else {
        given_value(game)
    }
}

/// The goal's measure on the board as it is given.
pub fn given_value(game: &Game) -> u128 {
    match measure(game) {
        Measure::Tile => tile_value(largest(&game.board.exponents)),
        Measure::Score | Measure::MergingMoves => 0,
    }
}

/// Whether a play may go on once it has reached its goal.
pub fn plays_on(game: &Game) -> bool {
    game.play_on || matches!(game.goal, Goal::Maximize(_))
}

/// The last move that a clause gives by its number, or 0.
pub fn last_numbered_move(game: &Game) -> u32 {
    names(&game.clauses).map(Name::moves).max().unwrap_or(0)
}

/// So many first moves matter for more than the tiles that they make: a clause is about them, or
/// the goal is about where tiles lie.
pub fn watched_moves(game: &Game) -> u32 {
    let mut counts = names(&game.clauses).filter_map(Name::count);
    if game.final_board.is_some() || counts.any(|count| count.spans_all_moves()) {
        u32::MAX
    } else {
        last_numbered_move(game)
    }
}

/// The yes-or-no question whether some solution of `game` ends with at least `value`.
pub fn ending_with(game: &Game, measure: Measure, value: u128) -> Game {
    Game {
        goal: Goal::Reach(measure, value),
        play_on: plays_on(game) && !game.clauses.is_empty(),
        ..game.clone()
    }
}

/// `2^exponent`, or 0 for an empty cell.
fn tile_value(exponent: u8) -> u128 {
    if exponent == 0 { 0 } else { 1 << exponent }
}

/// The largest exponent, or 0.
fn largest(exponents: &[u8]) -> u8 {
    exponents.iter().copied().fold(0, u8::max)
}

/// Refuses a game that no instance file could describe. Everything else here assumes that it has passed.
pub fn check(game: &Game) -> Result<(), Failure> {
    let refuse = |fault: &str| Err(Failure::Unsuitable(fault.into()));
    let board = &game.board;
    let spawns: &[Spawn] = match &game.spawns {
        Spawns::Listed(list) => list,
        Spawns::Best | Spawns::Random | Spawns::Worst => &[],
    };

    let cells = board.exponents.len();
    if cells == 0 || board.rows.checked_mul(board.columns) != Some(cells) {
        return refuse("the board is not a rectangle of at least one cell");
    }

    let has_huge_spawn = spawns.iter().any(|spawn| spawn.exponent > MAX_EXPONENT);
    if has_huge_spawn || largest(&board.exponents).max(game.largest_tile) > MAX_EXPONENT {
        return refuse("a tile is larger than 2^62");
    }

    for spawn in spawns {
        let (row, column) = spawn.cell;
        if spawn.exponent == 0 || row >= board.rows || column >= board.columns {
            return refuse("a spawn is not a tile on the board");
        }
    }
    if game.spawns == Spawns::Best && game.max_moves.is_none() {
        return refuse("\"best\" spawns need max_moves");
    }

    if game.has_unknown_cells() && (game.max_moves.is_none() || game.opening_spawns > 0) {
        return refuse("unknown cells need max_moves, and no opening_spawns");
    }
    if let Some(end) = &game.final_board
        && (end.rows, end.columns, end.exponents.len()) != (board.rows, board.columns, cells)
    {
        return refuse("the final board has another size than the board");
    }

    for &wall in &board.walls {
        if board.exponents.get(wall) != Some(&0) {
            return refuse("a wall is not in a cell of its own");
        }
    }

    let opening = game.opening_spawns as usize;
    if opening > 0 && (game.spawns.are_listed() || board.empty_cells().count() < opening) {
        return refuse("opening_spawns need spawns that are not listed, and an empty cell each");
    }
    if let Some(fault) = game.fault_as_real_game() {
        return refuse(&fault);
    }
    Ok(())
}

/// "1 move", "2 moves".
pub fn count_moves(moves: u32) -> String {
    let noun = if moves == 1 { "move" } else { "moves" };
    format!("{moves} {noun}")
}
