//! The fields of a 2048 instance.

use serde::ser::SerializeMap;
use tilesat_model::limits::{MAX_GOAL, MAX_MOVES};
use tilesat_model::{Board, Game, Goal, Measure, Spawns};

use super::unknown_cells::{read_final_board, read_largest_tile};
use super::{board, saved_game};
use crate::error::InputError;
use crate::fields::{self, FieldRole};
use crate::values::spawns::{read_spawns, written_spawns};
use crate::values::writing::write_optional;
use crate::values::{BuiltValue, Field, Fields};

const MEASURES: [(&str, Measure); 3] = [
    ("tile", Measure::Tile),
    ("score", Measure::Score),
    ("merging_moves", Measure::MergingMoves),
];

/// Reads every field but `clauses`. `missing` makes the error for one that must be there.
pub(super) fn read(
    fields: &Fields<'_>,
    missing: &dyn Fn(&str) -> InputError,
) -> Result<Game, InputError> {
    let Some(board_field) = fields.get("board") else {
        return Err(missing("a \"board\""));
    };
    let board = board::read(board_field)?;
    let goal_keys = fields::keys(|spec| spec.role == FieldRole::Goal);
    let Some(goal_field) = fields.one_of(&goal_keys)? else {
        return Err(missing(
            "a goal: target, score, merging_moves, final_board or maximize",
        ));
    };
    let plain = read_goal(goal_field, board)?;
    let board = &plain.board;

    let (Goal::Reach(measure, _) | Goal::Maximize(measure)) = plain.goal;
    if measure == Measure::Score && saved_game::keys(board_field).is_some() {
        log::warn!("the score counts from this board on, without the points of the saved game");
    }

    let max_moves = fields.read("max_moves", |field| field.number(0, MAX_MOVES))?;
    let spawns = match fields.get("spawns") {
        Some(field) => read_spawn_rule(field, board, max_moves)?,
        None => Spawns::NONE,
    };
    let play_on = fields.is_true("play_on")?;
    let opening_spawns = match fields.get("opening_spawns") {
        Some(field) => read_opening(field, board, &spawns)?,
        None => 0,
    };

    let mut game = Game {
        max_moves,
        spawns,
        opening_spawns,
        play_on,
        ..plain
    };
    game.largest_tile = read_largest_tile(fields, board_field, &game)?;
    Ok(game)
}

/// The plain game on `board` that has the goal in `field`.
fn read_goal(field: &Field<'_>, board: Board) -> Result<Game, InputError> {
    let goal = match field.key() {
        "target" => Goal::Reach(Measure::Tile, field.number(1, MAX_GOAL)?),
        "score" => Goal::Reach(Measure::Score, field.number(0, MAX_GOAL)?),
        "merging_moves" => Goal::Reach(Measure::MergingMoves, field.number(0, MAX_GOAL)?),
        "maximize" => Goal::Maximize(read_measure(field)?),
        "final_board" => {
            let final_board = read_final_board(field, &board)?;
            return Ok(Game::new(board, Goal::Reach(Measure::Tile, 0)).ending_on(final_board));
        }
        other => unreachable!("the goal {other} has no reader"),
    };
    Ok(Game::new(board, goal))
}

fn read_measure(field: &Field<'_>) -> Result<Measure, InputError> {
    match field.as_built() {
        Some(&BuiltValue::Measure(measure)) => Ok(measure),
        _ => field.choice(&MEASURES),
    }
}

fn read_spawn_rule(
    field: &Field<'_>,
    board: &Board,
    max_moves: Option<u32>,
) -> Result<Spawns, InputError> {
    let text = field.text()?;
    let name = text.as_deref().map(str::trim);
    if name == Some("none") {
        return Ok(Spawns::NONE);
    }

    if name == Some("random") {
        return Ok(Spawns::Random);
    }
    if name == Some("worst") {
        return Ok(Spawns::Worst);
    }
    if name == Some("best") {
        if max_moves.is_none() {
            return Err(field.error("\"best\" needs max_moves (--max-moves K)"));
        }
        return Ok(Spawns::Best);
    }

    let spawns = read_spawns(field)?;
    for (number, spawn) in (1..).zip(&spawns) {
        let (row, column) = spawn.cell;
        if row >= board.rows || column >= board.columns {
            return Err(field.error(format_args!(
                "spawn {number} is off the {}x{} board; cells count from [0, 0]",
                board.rows, board.columns
            )));
        }
    }
    Ok(Spawns::Listed(spawns))
}

fn read_opening(field: &Field<'_>, board: &Board, spawns: &Spawns) -> Result<u32, InputError> {
    let count = field.number(0, MAX_MOVES)?;
    if count > 0 && spawns.are_listed() {
        return Err(field.error(
            "the opening's tiles are placed like the later ones, so it needs \"spawns\": \"best\" \
             (--spawns best), \"random\" or \"worst\"",
        ));
    }

    let room = board.empty_cells().take(count as usize).count();
    if room < count as usize && board.unknown.is_empty() {
        return Err(field.error(format_args!(
            "{count} tiles do not fit the board's {room} empty cells"
        )));
    }
    Ok(count)
}

/// Writes every field but `clauses`.
pub(super) fn write<M: SerializeMap>(game: &Game, map: &mut M) -> Result<(), M::Error> {
    // No field is left out with `..`, so that a new one has to be dealt with here.
    let Game {
        board,
        goal,
        final_board,
        largest_tile,
        max_moves,
        spawns,
        opening_spawns,
        clauses: _,
        play_on,
        title: _,
    } = game;

    map.serialize_entry("puzzle", "2048")?;
    map.serialize_entry("board", &board::written(board))?;
    match (final_board, goal) {
        (Some(end), _) => map.serialize_entry("final_board", &board::written(end))?,
        (None, Goal::Reach(Measure::Tile, amount)) => map.serialize_entry("target", amount)?,
        (None, Goal::Reach(measure, amount)) => map.serialize_entry(measure, amount)?,
        (None, Goal::Maximize(measure)) => map.serialize_entry("maximize", measure)?,
    }

    if game.has_unknown_cells() {
        map.serialize_entry("largest_tile", &(1u64 << largest_tile))?;
    }
    write_optional(map, "max_moves", *max_moves)?;
    if *opening_spawns > 0 {
        map.serialize_entry("opening_spawns", opening_spawns)?;
    }
    if *play_on {
        map.serialize_entry("play_on", play_on)?;
    }

    match spawns {
        Spawns::Best => map.serialize_entry("spawns", "best"),
        Spawns::Random => map.serialize_entry("spawns", "random"),
        Spawns::Worst => map.serialize_entry("spawns", "worst"),
        Spawns::Listed(spawns) if spawns.is_empty() => Ok(()),
        Spawns::Listed(spawns) => map.serialize_entry("spawns", &written_spawns(spawns)),
    }
}
