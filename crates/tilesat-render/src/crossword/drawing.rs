//! Gives coordinates to the tiles of a crossword and of its rack. Lengths are in pixels.

use askama::Template;
use itertools::Itertools;
use tilesat_model::{BoxSize, Cell, Tile};
use unicode_width::UnicodeWidthStr;

use super::marks::MarkedTile;
use super::{CrosswordView, ReadingDirection};

/// The distance between neighbouring tiles.
const CELL_SIZE: usize = 46;
/// A box with a longer side would dwarf the tiles, so it is named in the heading but not drawn.
const MAX_BOX_SIDE: u32 = 40;
/// A rack may have this many columns even under a narrower grid.
const USUAL_RACK_COLUMNS: usize = 12;
/// An arrow starts and ends this far inside the bottom right corner of a cell, clear of the letter.
const ARROW_INSET: usize = 9;

/// The grid, and under it the rack.
#[derive(Template)]
#[template(path = "tiles.svg")]
pub struct Drawing<'a> {
    pub width: usize,
    pub height: usize,
    tiles: Vec<DrawnTile<'a>>,
    box_outline: Option<Rectangle>,
    arrows: Vec<Arrow>,
    clue_numbers: Vec<ClueNumber>,
    in_capitals: bool,
}

#[derive(Clone, Copy)]
struct Point {
    x: usize,
    y: usize,
}

struct Rectangle {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

/// The way that a moved tile went.
struct Arrow {
    from: Point,
    to: Point,
}

struct ClueNumber {
    /// The top left corner of its cell.
    corner: Point,
    number: u32,
}

struct DrawnTile<'a> {
    /// The top left corner of its cell.
    corner: Point,
    tile: &'a Tile,
    class: &'static str,
    fill: Option<String>,
    font_size: usize,
}

impl<'a> Drawing<'a> {
    pub fn new(view: &'a CrosswordView) -> Self {
        let box_corner = view.bounds.and_then(last_cell_of_drawn_box);
        let layout = Layout::new(view, box_corner);

        let mut tiles = Vec::new();
        for (&cell, tile) in &view.grid {
            tiles.push(DrawnTile::new(tile, layout.in_grid(cell)));
        }
        for (index, tile) in view.rack.iter().enumerate() {
            tiles.push(DrawnTile::new(tile, layout.in_rack(index)));
        }

        let mut arrows = Vec::new();
        for moved in &view.moves {
            arrows.push(Arrow {
                from: layout.arrow_end(moved.from),
                to: layout.arrow_end(moved.to),
            });
        }

        let mut clue_numbers = Vec::new();
        for (&cell, &number) in &view.clue_numbers {
            let corner = layout.in_grid(cell);
            clue_numbers.push(ClueNumber { corner, number });
        }

        Self {
            width: CELL_SIZE * layout.columns,
            height: layout.rack_top + CELL_SIZE * layout.rack_rows,
            tiles,
            box_outline: box_corner.map(|last_cell| layout.box_outline(last_cell)),
            arrows,
            clue_numbers,
            in_capitals: view.in_capitals,
        }
    }
}

/// The last cell of a box that starts at (0, 0), unless the box is empty or too large to draw.
fn last_cell_of_drawn_box(size: BoxSize) -> Option<Cell> {
    let drawn_sides = 1..=MAX_BOX_SIDE;
    if !drawn_sides.contains(&size.rows) || !drawn_sides.contains(&size.columns) {
        return None;
    }
    Some((size.rows as i32 - 1, size.columns as i32 - 1))
}

impl<'a> DrawnTile<'a> {
    fn new(marked: &'a MarkedTile, corner: Point) -> Self {
        // A symbol that is wider than one letter gets a smaller font, so that it fits its tile.
        let font_size = match marked.tile.symbol.width() {
            0 | 1 => 25,
            letters => (50 / letters).clamp(1, 21),
        };
        Self {
            corner,
            tile: &marked.tile,
            class: marked.mark.class(),
            fill: marked.mark.fill(),
            font_size,
        }
    }
}

/// Where the cells of the grid and the places of the rack are.
struct Layout {
    first_row: i32,
    first_column: i32,
    /// The columns of the grid or of the rack, whichever has more.
    columns: usize,
    rack_top: usize,
    rack_rows: usize,
    rack_columns: usize,
    direction: ReadingDirection,
}

impl Layout {
    /// `box_corner` is the last cell of the box, if one is drawn.
    fn new(view: &CrosswordView, box_corner: Option<Cell>) -> Self {
        let mut cells: Vec<Cell> = view.grid.keys().copied().collect();
        if let Some(last_cell) = box_corner {
            cells.extend([(0, 0), last_cell]);
        }
        let rows = Span::of(cells.iter().map(|&(row, _)| row));
        let columns = Span::of(cells.iter().map(|&(_, column)| column));

        // The rack is as wide as the grid. A large one grows to be twice as wide as it is high.
        let rack_tiles = view.rack.len();
        let widest_rack = (2 * rack_tiles).isqrt().max(USUAL_RACK_COLUMNS);
        let rack_columns = rack_tiles.min(columns.length.max(widest_rack));

        let mut rack_top = CELL_SIZE * rows.length;
        if rows.length > 0 && rack_tiles > 0 {
            rack_top += CELL_SIZE / 2;
        }

        Self {
            first_row: rows.first,
            first_column: columns.first,
            columns: columns.length.max(rack_columns),
            rack_top,
            rack_rows: rack_tiles.div_ceil(rack_columns.max(1)),
            rack_columns,
            direction: view.direction,
        }
    }

    /// The top left corner of a cell of the grid.
    fn in_grid(&self, (row, column): Cell) -> Point {
        Point {
            x: self.left_edge(column.abs_diff(self.first_column) as usize),
            y: CELL_SIZE * row.abs_diff(self.first_row) as usize,
        }
    }

    /// The top left corner of a place in the rack.
    fn in_rack(&self, index: usize) -> Point {
        Point {
            x: self.left_edge(index % self.rack_columns),
            y: self.rack_top + CELL_SIZE * (index / self.rack_columns),
        }
    }

    /// The left edge of a column, which is counted from 0 in reading order.
    fn left_edge(&self, column: usize) -> usize {
        match self.direction {
            ReadingDirection::LeftToRight => CELL_SIZE * column,
            ReadingDirection::RightToLeft => CELL_SIZE * (self.columns - 1 - column),
        }
    }

    fn arrow_end(&self, cell: Cell) -> Point {
        let corner = self.in_grid(cell);
        Point {
            x: corner.x + CELL_SIZE - ARROW_INSET,
            y: corner.y + CELL_SIZE - ARROW_INSET,
        }
    }

    fn box_outline(&self, last_cell: Cell) -> Rectangle {
        let first = self.in_grid((0, 0));
        let last = self.in_grid(last_cell);
        Rectangle {
            x: first.x.min(last.x),
            y: first.y,
            width: first.x.abs_diff(last.x) + CELL_SIZE,
            height: last.y - first.y + CELL_SIZE,
        }
    }
}

/// A range of rows or of columns.
#[derive(Default)]
struct Span {
    first: i32,
    length: usize,
}

impl Span {
    /// The shortest span that holds all of these.
    fn of(indices: impl Iterator<Item = i32>) -> Self {
        let Some((first, last)) = indices.minmax().into_option() else {
            return Self::default();
        };
        let length = last.abs_diff(first) as usize + 1;
        Self { first, length }
    }
}
