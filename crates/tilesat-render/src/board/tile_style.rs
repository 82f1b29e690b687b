//! How the tiles of 2048 look.

use serde::Serialize;

/// The game's colours for an empty cell and for the tiles 2 to 2048, by exponent.
const FILLS: [&str; 12] = [
    "#cdc1b4", "#eee4da", "#ede0c8", "#f2b179", "#f59563", "#f67c5f", "#f65e3b", "#edcf72",
    "#edcc61", "#edc850", "#edc53f", "#edc22e",
];
/// Larger tiles are dark. The shades take turns, so that tiles of similar value look different.
const DARK_FILLS: [&str; 4] = ["#3c3a32", "#4b3869", "#23505c", "#63323c"];
/// The tiles 2 and 4 are pale, so they take dark text. All others take light text.
const DARK_TEXT: &str = "#776e65";
const LIGHT_TEXT: &str = "#fffdf8";

/// From this exponent on the digits no longer fit, and a tile is written as a power of two.
pub const FIRST_EXPONENT_AS_POWER: u8 = 20;
const SUPERSCRIPT_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

const MAX_FONT_SIZE: usize = 46;
/// The font size times the number of characters is at most this, so that the text fits its tile.
const TEXT_BUDGET: usize = 110;

/// The text and colours of a tile.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TileStyle {
    pub text: String,
    pub fill: &'static str,
    pub text_colour: &'static str,
    /// In hundredths of a cell.
    pub font_size: usize,
}

impl TileStyle {
    /// The style of a cell whose content is not given.
    pub fn unknown() -> Self {
        Self {
            text: "?".to_owned(),
            ..Self::of(0)
        }
    }
    /// The style of the tile `2^exponent`, or for 0 of an empty cell.
    pub fn of(exponent: u8) -> Self {
        let text = match exponent {
            0 => String::new(),
            1..FIRST_EXPONENT_AS_POWER => (1u32 << exponent).to_string(),
            _ => format!("2{}", superscript(exponent)),
        };
        let characters = text.chars().count().max(1);

        let index = usize::from(exponent);
        let fill = match FILLS.get(index) {
            Some(fill) => fill,
            None => DARK_FILLS[index % DARK_FILLS.len()],
        };

        Self {
            text,
            fill,
            text_colour: if exponent <= 2 { DARK_TEXT } else { LIGHT_TEXT },
            font_size: (TEXT_BUDGET / characters).min(MAX_FONT_SIZE),
        }
    }
}

fn superscript(number: u8) -> String {
    number
        .to_string()
        .bytes()
        .map(|digit| SUPERSCRIPT_DIGITS[usize::from(digit - b'0')])
        .collect()
}
