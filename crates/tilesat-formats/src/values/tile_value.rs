//! The value of a tile of 2048, and its exponent.

use serde::Deserialize;
use serde_json::Value;

use super::built::BuiltValue;
use crate::typed::{UNKNOWN, WALL, exponent_of, exponent_of_float, not_a_tile};

/// A cell of a board.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct BoardCell {
    /// That of its tile, 0 if it is empty, [`WALL`] or [`UNKNOWN`].
    pub exponent: u8,
}

impl BoardCell {
    /// The cell that a program gives as `value`.
    pub fn of_built(value: u64) -> Result<Self, String> {
        if value == BuiltValue::WALL {
            return Ok(Self { exponent: WALL });
        }
        if value == BuiltValue::UNKNOWN {
            return Ok(Self { exponent: UNKNOWN });
        }

        match exponent_of(value) {
            Some(exponent) => Ok(Self { exponent }),
            None => Err(not_a_tile(&value.to_string())),
        }
    }
}

impl TryFrom<Value> for BoardCell {
    type Error = String;

    fn try_from(cell: Value) -> Result<Self, String> {
        let exponent = match &cell {
            Value::Null => Some(0),
            Value::String(text) if text == "#" => Some(WALL),
            Value::String(text) if text == "?" => Some(UNKNOWN),
            Value::Number(number) => match number.as_u64() {
                Some(value) => exponent_of(value),
                None => number.as_f64().and_then(exponent_of_float),
            },
            _ => None,
        };

        match exponent {
            Some(exponent) => Ok(Self { exponent }),
            None => Err(not_a_tile(&cell.to_string())),
        }
    }
}

/// The tile of this exponent, or 0 for an empty cell.
pub(crate) fn tile_value(exponent: u8) -> u128 {
    if exponent == 0 { 0 } else { 1 << exponent }
}
