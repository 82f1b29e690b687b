//! Elements of a universe, and the tile symbols that stand for them.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The tile that pads each element on both sides.
pub const PAD: &str = "y";
/// The tile at both ends of each set's word.
pub const END: &str = "z";
/// Longer names would not fit a tile.
const LONGEST_SYMBOL: usize = 12;

/// An element of an exact-cover problem: a number or a string. It prints as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Element(Value);

impl Element {
    /// The element, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        self.0.as_str()
    }

    /// The element, if it is an integer.
    pub fn as_i64(&self) -> Option<i64> {
        self.0.as_i64()
    }

    /// The element as a person would type it, without quotes.
    #[doc(hidden)]
    pub fn plain(&self) -> String {
        self.0
            .as_str()
            .map_or_else(|| self.0.to_string(), str::to_owned)
    }

    /// A symbol that recalls the element and that no reader of grids takes for a blank, a gap or a separator.
    fn natural_symbol(&self) -> Option<String> {
        let plain = self.plain();
        let symbol = if plain.starts_with(|c: char| c.is_ascii_digit()) {
            format!("x{plain}")
        } else {
            plain
        };
        let fits = (1..=LONGEST_SYMBOL).contains(&symbol.len())
            && symbol.bytes().all(|b| b.is_ascii_alphanumeric());
        fits.then(|| symbol.to_ascii_lowercase())
    }
}

/// A symbol for each element, all different from one another and from [`PAD`] and [`END`].
pub fn symbols(universe: &[Element]) -> Vec<String> {
    let mut taken: HashSet<String> = [PAD, END].map(str::to_owned).into();

    // Natural symbols are handed out first, so that no numbered one takes the place of an element called `e1`.
    let mut natural = Vec::new();
    for element in universe {
        match element.natural_symbol() {
            Some(symbol) if taken.insert(symbol.clone()) => natural.push(Some(symbol)),
            _ => natural.push(None),
        }
    }

    let mut numbered = (1usize..)
        .map(|number| format!("e{number}"))
        .filter(|symbol| !taken.contains(symbol));
    natural
        .into_iter()
        .filter_map(|symbol| symbol.or_else(|| numbered.next()))
        .collect()
}

impl TryFrom<Value> for Element {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        const EXACT_FLOATS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        match value.as_f64() {
            // Spreadsheets and data frames write 1 as 1.0.
            Some(number) if number.fract() == 0.0 && number.abs() < EXACT_FLOATS => {
                Ok(Self::from(number as i64))
            }
            _ if value.is_number() || value.is_string() => Ok(Self(value)),
            _ => Err(format!("an element is a number or a string, not {value}")),
        }
    }
}

impl From<i64> for Element {
    fn from(number: i64) -> Self {
        Self(number.into())
    }
}

impl From<&str> for Element {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
