//! The fields of a 2048 instance.

pub(super) mod saved_game;

use serde::de::IgnoredAny;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::{Field, Fields, Sequence, optional};
use crate::InputError;
use crate::typed::{self, WALL, exponent_of, exponent_of_float};
use tilesat_model::limits::{self, MAX_CELLS, MAX_EXPONENT, MAX_GOAL, MAX_MOVES};
use tilesat_model::{Board, Game, Goal, Measure, Spawn, Spawns};

pub(super) const KEYS: [&str; 9] = [
    "board",
    "target",
    "score",
    "merging_moves",
    "maximize",
    "max_moves",
    "spawns",
    "opening_spawns",
    "play_on",
];
pub(super) const GOALS: [&str; 4] = ["target", "score", "merging_moves", "maximize"];

pub(super) fn read(
    fields: &Fields<'_>,
    lacks: &dyn Fn(&str) -> InputError,
) -> Result<Game, InputError> {
    let Some(board) = fields.read("board", read_board)? else {
        return Err(lacks("a \"board\""));
    };
    let Some(goal) = read_goal(fields)? else {
        return Err(lacks("a goal: target, score, merging_moves or maximize"));
    };

    let is_saved_game = fields.get("board").and_then(saved_game::keys).is_some();
    let (Goal::Reach(measure, _) | Goal::Maximize(measure)) = goal;
    if is_saved_game && measure == Measure::Score {
        log::warn!("the score counts from this board on, without the points of the saved game");
    }

    let max_moves = fields.read("max_moves", |field| field.number(0, MAX_MOVES))?;
    let spawns = match fields.get("spawns") {
        Some(field) => read_spawn_rule(field, &board, max_moves)?,
        None => Spawns::NONE,
    };
    let play_on = fields.read("play_on", Field::boolean)?.unwrap_or(false);
    let opening_spawns = match fields.get("opening_spawns") {
        Some(field) => read_opening(field, &board, &spawns)?,
        None => 0,
    };

    Ok(Game {
        max_moves,
        spawns,
        opening_spawns,
        play_on,
        ..Game::new(board, goal)
    })
}

fn read_goal(fields: &Fields<'_>) -> Result<Option<Goal>, InputError> {
    const MEASURES: [(&str, Measure); 3] = [
        ("tile", Measure::Tile),
        ("score", Measure::Score),
        ("merging_moves", Measure::MergingMoves),
    ];

    let Some((key, field)) = fields.one_of(&GOALS)? else {
        return Ok(None);
    };
    let goal = match key {
        "target" => Goal::Reach(Measure::Tile, field.number(1, MAX_GOAL)?),
        "score" => Goal::Reach(Measure::Score, field.number(0, MAX_GOAL)?),
        "merging_moves" => Goal::Reach(Measure::MergingMoves, field.number(0, MAX_GOAL)?),
        _ => Goal::Maximize(field.choice(&MEASURES)?),
    };
    Ok(Some(goal))
}

fn read_opening(field: &Field<'_>, board: &Board, spawns: &Spawns) -> Result<u32, InputError> {
    let count = field.number(0, MAX_MOVES)?;
    let room = board.empty_cells().take(count as usize).count();
    if count > 0 && *spawns != Spawns::Best {
        Err(field.error("the player chooses the opening's tiles, so it needs \"spawns\": \"best\" (--spawns best)"))
    } else if room < count as usize {
        Err(field.error(format_args!(
            "{count} tiles do not fit the board's {room} empty cells"
        )))
    } else {
        Ok(count)
    }
}

/// A cell of a board: its exponent, or [`WALL`].
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Exponent(u8);

impl TryFrom<Value> for Exponent {
    type Error = String;

    fn try_from(cell: Value) -> Result<Self, String> {
        let exponent = match &cell {
            Value::Null => Some(0),
            Value::String(text) => (text == "#").then_some(WALL),
            number => number
                .as_u64()
                .map_or_else(|| number.as_f64().and_then(exponent_of_float), exponent_of),
        };
        exponent
            .map(Self)
            .ok_or_else(|| typed::not_a_tile(&cell.to_string()))
    }
}

fn read_board(field: &Field<'_>) -> Result<Board, InputError> {
    if let Some(text) = field.text()? {
        return read_typed_board(field, &text);
    }

    // Counting commas refuses a board that is too large before any of it is held.
    let commas = field.raw().bytes().filter(|&byte| byte == b',').count();
    limits::at_most(commas + 1, MAX_CELLS, "cells").map_err(|message| field.error(message))?;
    if field.opens_with('{') && is_json(field) {
        return saved_game::read(field);
    }

    // NumPy's lists have no commas, and Python's may hold None.
    match read_rows(field) {
        Err(_) if commas == 0 && !is_json(field) => read_typed_board(field, field.raw()),
        Err(error) if !is_json(field) => read_typed_board(field, field.raw()).or(Err(error)),
        result => result,
    }
}

fn is_json(field: &Field<'_>) -> bool {
    serde_json::from_str::<IgnoredAny>(field.raw()).is_ok()
}

fn read_typed_board(field: &Field<'_>, text: &str) -> Result<Board, InputError> {
    let typed = typed::board(text).map_err(|message| field.error(message))?;
    if let Some(note) = typed.note {
        log::warn!("{}", field.error(note));
    }
    Ok(typed.board)
}

fn read_rows(field: &Field<'_>) -> Result<Board, InputError> {
    let mut board = Board::default();
    for row in field.items(MAX_CELLS, "rows")? {
        if !row.opens_with('[') {
            return Err(row.expected("a row, such as [2, 0, 4]"));
        }
        let cells = row.parse::<Vec<Exponent>>()?.into_iter().map(|cell| cell.0);
        typed::push_row(&mut board, cells).map_err(|message| row.error(message))?;
    }
    if board.exponents.is_empty() {
        Err(field.error("the board has no cells"))
    } else {
        Ok(board)
    }
}

fn read_spawn_rule(
    field: &Field<'_>,
    board: &Board,
    max_moves: Option<u32>,
) -> Result<Spawns, InputError> {
    let spawns = match field.text()?.as_deref().map(str::trim) {
        Some("best") if max_moves.is_none() => {
            return Err(field.error("\"best\" needs max_moves (--max-moves K)"));
        }
        Some("best") => return Ok(Spawns::Best),
        Some("none") => Vec::new(),
        _ => read_spawns(field)?,
    };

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

pub(super) fn read_spawns(field: &Field<'_>) -> Result<Vec<Spawn>, InputError> {
    if let Some(text) = field.text()? {
        return typed::spawns(&text).map_err(|message| field.error(message));
    }
    field
        .items(MAX_MOVES as usize, "spawns")?
        .map(|item| read_spawn(&item))
        .collect()
}

fn read_spawn(item: &Field<'_>) -> Result<Spawn, InputError> {
    let fields = item.object(&["value", "cell"])?;
    let value = fields.read("value", Field::parse)?;
    let cell = fields.get("cell").and_then(Field::pair);
    match (value, cell) {
        (Some(Exponent(exponent @ 1..=MAX_EXPONENT)), Some(cell)) => Ok(Spawn { exponent, cell }),
        _ => Err(item.expected("a spawn, such as {\"value\": 2, \"cell\": [0, 3]}")),
    }
}

fn tile_value(exponent: u8) -> u128 {
    if exponent == 0 { 0 } else { 1 << exponent }
}

pub(super) fn spawn_list(spawns: &[Spawn]) -> impl Serialize {
    #[derive(Serialize)]
    struct Written {
        value: u128,
        cell: (usize, usize),
    }
    Sequence(|| {
        spawns.iter().map(|spawn| Written {
            value: tile_value(spawn.exponent),
            cell: spawn.cell,
        })
    })
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenCell {
    Tile(u128),
    Wall(&'static str),
}

pub(super) fn write<M: SerializeMap>(game: &Game, map: &mut M) -> Result<(), M::Error> {
    map.serialize_entry("puzzle", "2048")?;
    let Board {
        rows,
        columns,
        exponents,
        walls,
    } = &game.board;
    let cell = |cell| {
        if walls.contains(&cell) {
            WrittenCell::Wall("#")
        } else {
            WrittenCell::Tile(tile_value(exponents[cell]))
        }
    };
    let row = |row: usize| Sequence(move || (row * columns..(row + 1) * columns).map(cell));
    map.serialize_entry("board", &Sequence(|| (0..*rows).map(row)))?;

    match game.goal {
        Goal::Reach(Measure::Tile, amount) => map.serialize_entry("target", &amount)?,
        Goal::Reach(measure, amount) => map.serialize_entry(&measure, &amount)?,
        Goal::Maximize(measure) => map.serialize_entry("maximize", &measure)?,
    }
    optional(map, "max_moves", game.max_moves)?;

    if game.opening_spawns > 0 {
        map.serialize_entry("opening_spawns", &game.opening_spawns)?;
    }
    if game.play_on {
        map.serialize_entry("play_on", &true)?;
    }
    match &game.spawns {
        Spawns::Best => map.serialize_entry("spawns", "best"),
        Spawns::Listed(spawns) if spawns.is_empty() => Ok(()),
        Spawns::Listed(spawns) => map.serialize_entry("spawns", &spawn_list(spawns)),
    }
}
