//! A game as the original 2048 saves it in the browser's storage, under the key `gameState`:
//!
//! ```text
//! {"grid": {"size": 4, "cells": [[{"position": {"x": 0, "y": 0}, "value": 2}, null, ...], ...]},
//!  "score": 0, ...}
//! ```
//!
//! `cells[x][y]` is the cell in column `x` and row `y`, so each list is a column.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use tilesat_model::Board;

use crate::error::InputError;
use crate::source::Source;
use crate::typed;
use crate::values::Field;
use crate::values::tile_value::BoardCell;

/// The keys of an object, with values that are not yet read.
type UnreadMembers<'a> = BTreeMap<String, &'a RawValue>;

#[derive(Deserialize)]
struct Storage {
    #[serde(rename = "gameState")]
    game_state: String,
}

#[derive(Deserialize)]
struct GameState {
    grid: SavedGrid,
}

#[derive(Deserialize)]
#[serde(expecting = "the grid of a saved game, which has \"cells\"")]
struct SavedGrid {
    cells: Vec<Vec<Option<SavedTile>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "null, or a saved tile with a \"position\" and a \"value\"")]
struct SavedTile {
    position: SavedPosition,
    value: BoardCell,
}

#[derive(Deserialize, PartialEq)]
struct SavedPosition {
    x: usize,
    y: usize,
}

/// The keys of `field`, if it is a saved game, the storage that holds one, or just its grid.
pub(super) fn keys(field: &Field<'_>) -> Option<Vec<String>> {
    let members = members_of(field.as_json()?)?;
    let grid = members.get("grid").and_then(|grid| members_of(grid.get()));

    let is_storage = members.contains_key("gameState");
    let is_game = grid.is_some_and(|grid| grid.contains_key("cells"));
    let is_grid = members.contains_key("cells") && members.contains_key("size");
    (is_storage || is_game || is_grid).then(|| members.into_keys().collect())
}

fn members_of(json: &str) -> Option<UnreadMembers<'_>> {
    serde_json::from_str(json).ok()
}

/// The board of a saved game.
pub(super) fn read(field: &Field<'_>) -> Result<Board, InputError> {
    let Some(keys) = keys(field) else {
        return Err(field.expected("a list of rows, or a game that the original 2048 saved"));
    };
    let has_key = |wanted: &str| keys.iter().any(|key| key == wanted);

    let grid = if has_key("gameState") {
        let state = Source::flag("gameState", field.parse::<Storage>()?.game_state);
        let parsed = Field::whole("", &state).parse::<GameState>();
        parsed.map_err(|error| field.error(error))?.grid
    } else if has_key("grid") {
        field.parse::<GameState>()?.grid
    } else {
        field.parse()?
    };
    board_of(&grid.cells).map_err(|message| field.error(message))
}

fn board_of(columns: &[Vec<Option<SavedTile>>]) -> Result<Board, String> {
    let rows = columns.first().map_or(0, Vec::len);
    if let Some(x) = columns.iter().position(|column| column.len() != rows) {
        let length = columns[x].len();
        return Err(format!(
            "cells[{x}] has {length} cells, but cells[0] has {rows}"
        ));
    }
    if rows == 0 {
        return Err("the board has no cells".into());
    }

    let mut board = Board::default();
    for y in 0..rows {
        let mut exponents = Vec::new();
        for (x, column) in columns.iter().enumerate() {
            exponents.push(exponent_at(column[y].as_ref(), &SavedPosition { x, y })?);
        }
        typed::push_row(&mut board, exponents.into_iter())?;
    }
    Ok(board)
}

/// Other programs save `cells[y][x]`, which would be read as the transpose, so each tile must say
/// that it lies at `place`.
fn exponent_at(tile: Option<&SavedTile>, place: &SavedPosition) -> Result<u8, String> {
    let Some(SavedTile { position, value }) = tile else {
        return Ok(0);
    };
    if position != place {
        return Err(format!(
            "the tile in cells[{}][{}] gives its position as x {}, y {}, but the original game \
             saves cells[x][y]; give the board as a list of rows",
            place.x, place.y, position.x, position.y
        ));
    }
    Ok(value.exponent)
}
