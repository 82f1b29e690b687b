//! How the tiles of 2048 look.

use serde::Serialize;

/// The game's colours for an empty cell and for the tiles 2 to 2048.
const FILLS: [&str; 12] = [
    "#cdc1b4", "#eee4da", "#ede0c8", "#f2b179", "#f59563", "#f67c5f", "#f65e3b", "#edcf72",
    "#edcc61", "#edc850", "#edc53f", "#edc22e",
];
/// Larger tiles are dark. The shades take turns, so that only equal neighbours look alike.
const DARK_FILLS: [&str; 4] = ["#3c3a32", "#4b3869", "#23505c", "#63323c"];
/// From this exponent the digits no longer fit, and a tile is written as a power.
const FIRST_POWER: u8 = 20;

/// The face of a tile.
#[derive(Serialize)]
pub struct Look {
    pub label: String,
    pub fill: &'static str,
    pub ink: &'static str,
    /// The size of the label, in hundredths of a cell.
    pub size: usize,
}

impl Look {
    /// The tile `2^exponent`, or for 0 the empty cell.
    pub fn of(exponent: u8) -> Self {
        let label = match exponent {
            0 => String::new(),
            1..FIRST_POWER => (1u32 << exponent).to_string(),
            _ => std::iter::once('2')
                .chain(exponent.to_string().bytes().map(superscript))
                .collect(),
        };
        let index = usize::from(exponent);
        Self {
            size: (110 / label.chars().count().max(1)).min(46),
            label,
            fill: FILLS
                .get(index)
                .unwrap_or(&DARK_FILLS[index % DARK_FILLS.len()]),
            ink: if exponent <= 2 { "#776e65" } else { "#fffdf8" },
        }
    }

    /// Whether the label abbreviates the value.
    pub fn is_power(exponent: u8) -> bool {
        exponent >= FIRST_POWER
    }
}

fn superscript(digit: u8) -> char {
    ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'][usize::from(digit - b'0')]
}
