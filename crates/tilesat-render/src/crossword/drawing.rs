//! Coordinates for the tiles of a table.

use askama::Template;
use itertools::Itertools;
use tilesat_model::{Cell, Tile};
use unicode_width::UnicodeWidthStr;

use super::{Mark, Table};
use crate::sheet::Sheet;

/// The distance between neighbouring tiles, in pixels.
const PITCH: usize = 46;
/// A box with a longer side would dwarf the tiles, so it is only named.
const LARGEST_BOX: u32 = 40;

/// The grid, and under it the rack.
#[derive(Template)]
#[template(path = "tiles.svg")]
pub struct Drawing<'a> {
    pub width: usize,
    pub height: usize,
    faces: Vec<Face<'a>>,
    /// The left, top, width and height of the box.
    bounds: Option<[usize; 4]>,
    /// From a corner of the cell that each moved tile left, clear of its letter, to that of its new one.
    arrows: Vec<[usize; 4]>,
    numbers: Vec<((usize, usize), usize)>,
    capitals: bool,
}

struct Face<'a> {
    x: usize,
    y: usize,
    tile: &'a Tile,
    class: &'static str,
    fill: Option<String>,
    font_size: usize,
}

#[derive(Template)]
#[template(path = "crossword.svg")]
struct Picture<'a> {
    sheet: Sheet,
    drawing: Drawing<'a>,
}

impl Table {
    pub fn picture(&self) -> impl Template {
        let drawing = self.drawing();
        Picture {
            sheet: Sheet::around(drawing.width, drawing.height, &self.heading, &self.legend()),
            drawing,
        }
    }

    pub fn bare_picture(&self) -> impl Template {
        let drawing = self.drawing();
        Picture {
            sheet: Sheet::bare(drawing.width, drawing.height, &self.heading),
            drawing,
        }
    }

    pub(super) fn drawing(&self) -> Drawing<'_> {
        let bounds = self.bounds.filter(|size| {
            size.rows.max(size.columns) <= LARGEST_BOX && size.rows.min(size.columns) > 0
        });
        let far_corner = bounds.map(|size| (size.rows as i32 - 1, size.columns as i32 - 1));
        let cells = || {
            self.laid
                .keys()
                .copied()
                .chain(far_corner.into_iter().flat_map(|corner| [(0, 0), corner]))
        };
        let (top, rows) = span(cells().map(|cell| cell.0));
        let (left, grid_columns) = span(cells().map(|cell| cell.1));
        let rack_columns = self
            .rack
            .len()
            .min(grid_columns.max(12).max((2 * self.rack.len()).isqrt()));
        let columns = grid_columns.max(rack_columns);
        let x = |column: usize| {
            PITCH
                * if self.mirrored {
                    columns - 1 - column
                } else {
                    column
                }
        };
        let at = |(row, column): Cell| {
            (
                x(column.abs_diff(left) as usize),
                PITCH * row.abs_diff(top) as usize,
            )
        };

        let rack_top = PITCH * rows
            + if rows > 0 && rack_columns > 0 {
                PITCH / 2
            } else {
                0
            };
        let in_rack = |index: usize| {
            (
                x(index % rack_columns),
                rack_top + PITCH * (index / rack_columns),
            )
        };
        let laid = self.laid.iter().map(|(&cell, tile)| face(at(cell), tile));
        let racked = self
            .rack
            .iter()
            .enumerate()
            .map(|(index, tile)| face(in_rack(index), tile));
        Drawing {
            width: PITCH * columns,
            height: rack_top + PITCH * self.rack.len().div_ceil(rack_columns.max(1)),
            faces: laid.chain(racked).collect(),
            bounds: far_corner.map(|corner| {
                let (near, far) = (at((0, 0)), at(corner));
                [
                    near.0.min(far.0),
                    near.1,
                    near.0.abs_diff(far.0) + PITCH,
                    far.1 - near.1 + PITCH,
                ]
            }),
            arrows: (self.moves.iter().map(|&(from, to)| (at(from), at(to))))
                .map(|(from, to)| [from.0, from.1, to.0, to.1].map(|edge| edge + PITCH - 9))
                .collect(),
            numbers: self
                .numbers
                .iter()
                .map(|(&cell, &number)| (at(cell), number))
                .collect(),
            capitals: self.capitals,
        }
    }
}

/// The least of some rows or columns, and how many lie between it and the greatest.
fn span(lines: impl Iterator<Item = i32>) -> (i32, usize) {
    lines
        .minmax()
        .into_option()
        .map_or((0, 0), |(low, high)| (low, high.abs_diff(low) as usize + 1))
}

fn face((x, y): (usize, usize), (tile, mark): &(Tile, Mark)) -> Face<'_> {
    let font_size =
        (50 / tile.symbol.width().max(1)).clamp(1, if tile.symbol.width() > 1 { 21 } else { 25 });
    Face {
        x,
        y,
        tile,
        class: mark.class(),
        fill: mark.fill(),
        font_size,
    }
}
