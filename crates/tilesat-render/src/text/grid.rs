//! The grid of a crossword as text.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use tilesat_formats::cell_text;
use tilesat_model::limits::MAX_DENSE_CELLS;
use tilesat_model::{Cell, Grid, Tile, letters};
use tilesat_verify::changes::Changes;
use unicode_bidi::{BidiClass, bidi_class};
use unicode_width::UnicodeWidthStr;

use super::Painter;
use crate::wording::counted;

/// How a tile that moved or is new stands out.
#[derive(Clone, Copy)]
struct Mark {
    suffix: &'static str,
    colour: AnsiColor,
}

const MOVED: Mark = Mark {
    suffix: "*",
    colour: AnsiColor::Magenta,
};
const NEW: Mark = Mark {
    suffix: "+",
    colour: AnsiColor::Green,
};

/// What is printed in a cell, before it is padded to the width of the columns.
struct CellText {
    text: String,
    style: Style,
}

/// "4 tiles in 2x3".
pub(super) fn summary(grid: &Grid) -> String {
    let tiles = counted(grid.tiles.len(), "tile");
    let Some(((top, left), (bottom, right))) = grid.corners() else {
        return tiles;
    };
    format!("{tiles} in {}x{}", bottom - top + 1, right - left + 1)
}

/// The grid as `--fixed` and `--previous` take it.
pub fn on_one_line(grid: &Grid) -> String {
    if grid.area() > MAX_DENSE_CELLS {
        return summary(grid);
    }

    let has_several_letters = |tile: &Tile| letters(&tile.symbol).count() > 1;
    let separator = if grid.tiles.values().any(has_several_letters) {
        " "
    } else {
        ""
    };

    let mut rows = Vec::new();
    for cells in cells_by_row(grid) {
        let mut texts = Vec::new();
        for cell in cells {
            texts.push(grid.tiles.get(&cell).map_or(".".to_owned(), cell_text));
        }
        rows.push(texts.join(separator));
    }
    rows.join("/")
}

/// The rows of the grid in aligned columns, with moved and new tiles marked.
pub(super) fn rows(grid: &Grid, changes: &Changes, painter: Painter) -> Vec<String> {
    let mut marks = BTreeMap::new();
    for moved in &changes.moves {
        marks.insert(moved.to, MOVED);
    }
    for &cell in &changes.new_tiles {
        marks.insert(cell, NEW);
    }

    // If any tile is in brackets, all other cells are indented, so that the letters stay in line.
    let has_brackets = grid.tiles.values().any(is_in_brackets);
    let indent = if has_brackets { " " } else { "" };
    let empty_cell = CellText {
        text: format!("{indent}."),
        style: Style::new().dimmed(),
    };

    let mut tiles = BTreeMap::new();
    for (cell, tile) in &grid.tiles {
        tiles.insert(*cell, tile_text(tile, marks.get(cell).copied(), indent));
    }
    let widest = tiles.values().map(|tile| tile.text.width()).max();
    let column_width = widest.unwrap_or(1);

    let mut lines = Vec::new();
    for cells in cells_by_row(grid) {
        let mut line = String::new();
        for cell in cells {
            let CellText { text, style } = tiles.get(&cell).unwrap_or(&empty_cell);
            let padding = column_width.saturating_sub(text.width()) + 1;
            line += &painter.paint(*style, text);
            line += &" ".repeat(padding);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

fn tile_text(tile: &Tile, mark: Option<Mark>, indent: &str) -> CellText {
    let indent = if is_in_brackets(tile) { "" } else { indent };
    let symbol = keep_in_place(&cell_text(tile));
    let suffix = mark.map_or("", |mark| mark.suffix);

    let style = match mark {
        Some(mark) => mark.colour.on_default(),
        None if tile.blank => AnsiColor::Cyan.on_default(),
        None => Style::new(),
    };
    CellText {
        text: format!("{indent}{symbol}{suffix}"),
        style: style.bold(),
    }
}

/// Whether the tile is written in brackets, as a blank is: "(o)".
fn is_in_brackets(tile: &Tile) -> bool {
    cell_text(tile) != tile.symbol
}

/// The cells of the bounding box, row by row.
fn cells_by_row(grid: &Grid) -> Vec<Vec<Cell>> {
    let Some(((top, left), (bottom, right))) = grid.corners() else {
        return Vec::new();
    };
    let cells_of_row = |row| (left..=right).map(|column| (row, column)).collect();
    (top..=bottom).map(cells_of_row).collect()
}

/// Puts right-to-left text between left-to-right marks. Without them a terminal would reverse a row
/// of such letters, which would take them out of their columns.
pub(super) fn keep_in_place(text: &str) -> String {
    const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

    let is_right_to_left = |letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL);
    if text.chars().any(is_right_to_left) {
        format!("{LEFT_TO_RIGHT_MARK}{text}{LEFT_TO_RIGHT_MARK}")
    } else {
        text.to_owned()
    }
}
