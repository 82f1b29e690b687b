//! Lists of the tiles that appear in 2048.

use serde::Serialize;
use tilesat_model::Spawn;
use tilesat_model::limits::{MAX_EXPONENT, MAX_MOVES};

use super::built::BuiltValue;
use super::field::Field;
use super::object::Fields;
use super::tile_value::{BoardCell, tile_value};
use super::writing::LazyList;
use crate::error::InputError;
use crate::typed::{self, not_a_tile};

/// Reads a list of spawns, or typed ones.
pub(crate) fn read_spawns(field: &Field<'_>) -> Result<Vec<Spawn>, InputError> {
    if let Some(BuiltValue::Spawns(spawns)) = field.as_built() {
        field.check_limit(spawns.len(), MAX_MOVES as usize, "spawns")?;
        return built_spawns(spawns).map_err(|message| field.error(message));
    }
    if let Some(text) = field.text()? {
        return typed::spawns(&text).map_err(|message| field.error(message));
    }

    let items = field.items(MAX_MOVES as usize, "spawns")?;
    items.map(|item| read_spawn(&item)).collect()
}

fn built_spawns(given: &[(u64, (usize, usize))]) -> Result<Vec<Spawn>, String> {
    let mut spawns = Vec::new();
    for &(value, cell) in given {
        // A wall is no more a tile than any other number that is no power of two.
        let Some(exponent) = typed::exponent_of(value) else {
            return Err(not_a_tile(&value.to_string()));
        };
        let Some(spawn) = spawn_of(exponent, cell) else {
            return Err(format!("expected a spawn of a tile, but found {value}"));
        };
        spawns.push(spawn);
    }
    Ok(spawns)
}

fn read_spawn(item: &Field<'_>) -> Result<Spawn, InputError> {
    let fields = Fields::of(item, &["value", "cell"])?;
    let value: Option<BoardCell> = fields.read("value", Field::parse)?;
    let cell = fields.get("cell").and_then(Field::pair);

    if let (Some(value), Some(cell)) = (value, cell)
        && let Some(spawn) = spawn_of(value.exponent, cell)
    {
        return Ok(spawn);
    }
    Err(item.expected("a spawn, such as {\"value\": 2, \"cell\": [0, 3]}"))
}

/// Nothing for the exponent of an empty cell or of a wall.
fn spawn_of(exponent: u8, cell: (usize, usize)) -> Option<Spawn> {
    let is_tile = (1..=MAX_EXPONENT).contains(&exponent);
    is_tile.then_some(Spawn { exponent, cell })
}

#[derive(Serialize)]
struct WrittenSpawn {
    value: u128,
    cell: (usize, usize),
}

/// Spawns in the form that [`read_spawns`] reads.
pub(crate) fn written_spawns(spawns: &[Spawn]) -> impl Serialize {
    LazyList(|| {
        spawns.iter().map(|spawn| WrittenSpawn {
            value: tile_value(spawn.exponent),
            cell: spawn.cell,
        })
    })
}
