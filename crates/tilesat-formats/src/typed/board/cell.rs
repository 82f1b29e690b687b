//! The cells of a board. Each is held as the exponent of its tile, with 0 for an empty cell.

use tilesat_model::limits::MAX_EXPONENT;

use crate::error::excerpt;
use crate::typed::table;

/// Stands for a wall among exponents, until its row joins a board.
pub(crate) const WALL: u8 = u8::MAX;
/// The same for a cell whose content is not given.
pub(crate) const UNKNOWN: u8 = u8::MAX - 1;

/// The exponent of a tile, or 0 for the 0 of an empty cell.
pub(crate) fn exponent_of(value: u64) -> Option<u8> {
    if value == 0 {
        return Some(0);
    }
    let exponent = value.trailing_zeros() as u8;
    let is_tile = value.is_power_of_two() && (1..=MAX_EXPONENT).contains(&exponent);
    is_tile.then_some(exponent)
}

pub(crate) fn exponent_of_float(value: f64) -> Option<u8> {
    let is_whole = value >= 0.0 && value.fract() == 0.0;
    if is_whole {
        exponent_of(value as u64)
    } else {
        None
    }
}

pub(crate) fn not_a_tile(found: &str) -> String {
    let quoted = excerpt(found);
    if found.contains("??") {
        return format!("{quoted} is not a tile; put a space between unknown cells, as in '? ?'");
    }
    if found.starts_with('#') && found.chars().all(|c| c == '#' || c.is_ascii_digit()) {
        return format!(
            "{quoted} is not a tile; write a wall as a # on its own, and words after the # of a \
             comment"
        );
    }
    format!(
        "{quoted} is not a tile; use a power of two from 2 to 2^{MAX_EXPONENT}, 0 for an empty \
         cell, or # for a wall"
    )
}

/// The cells of a row. Spaces part cells too, so that a mixture of spaces and delimiters reads as
/// it looks.
pub(super) fn cells(row: &str, delimiter: Option<char>) -> Vec<&str> {
    let Some(delimiter) = delimiter else {
        return row.split_whitespace().map(table::unquoted).collect();
    };

    let mut cells = Vec::new();
    for field in table::split(row, delimiter) {
        if exponent(field).is_some() || !field.contains(char::is_whitespace) {
            cells.push(field);
        } else {
            cells.extend(field.split_whitespace());
        }
    }
    cells
}

/// Reads one cell. It takes a spreadsheet's `2.00`, `2E+00` and `1,024` too, and NumPy's `2.`.
pub(super) fn exponent(cell: &str) -> Option<u8> {
    if table::is_empty_mark(cell) {
        return Some(0);
    }
    if cell == "#" {
        return Some(WALL);
    }
    if cell == "?" {
        return Some(UNKNOWN);
    }
    if cell.contains(['e', 'E']) {
        return exponent_of_float(cell.parse().ok()?);
    }

    let digits = without_thousands_marks(without_zero_fraction(cell))?;
    exponent_of(digits.parse().ok()?)
}

/// `2` for `2.`, `2.0` and `2,00`. Three zeros are kept, since they may be thousands.
fn without_zero_fraction(number: &str) -> &str {
    let is_zero = |fraction: &str| fraction.len() != 3 && fraction.chars().all(|c| c == '0');
    match number.rsplit_once(['.', ',']) {
        Some((whole, fraction)) if is_zero(fraction) && !number.ends_with(',') => whole,
        _ => number,
    }
}

/// `1024` for `1,024`, or nothing if the marks do not part groups of three digits.
fn without_thousands_marks(number: &str) -> Option<String> {
    let groups: Vec<&str> = number.split([',', '.', ' ', '\'', '’']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    let is_fraction = groups.len() > 1 && number.starts_with('0');
    (is_grouped && !is_fraction).then(|| groups.concat())
}
