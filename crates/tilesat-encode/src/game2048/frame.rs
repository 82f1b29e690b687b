//! A board as seen from the last move, and one move on it.
//!
//! A move picks the rows or the columns, forwards or reversed, and slides them towards index 0. They become the rows of
//! the next frame as they are, so one slide serves all four directions. Only a spawn, a name or a wall needs the board
//! turned back. Where there are walls, the "rows" and "columns" are the stretches between them.

use std::array;

use itertools::Itertools;
use tilesat_cnf::Sink;
use tilesat_cnf::gates::{Gates, Wire};
use tilesat_model::Board;
use tilesat_runtime::Halted;

use super::axis::PerAxis;
use super::choice::Choice;
use super::code::TileCode;
use super::slide::{Merge, slide};
use super::stretches::{Stretch, places, stretches};
use super::tile::Tile;

/// Lines of any lengths. Cells beyond their ends are empty.
pub(super) type Lines = Vec<Vec<Tile>>;

/// For each line, the most tiles that it can hold.
type Shape = Vec<usize>;

/// A board, perhaps transposed and mirrored.
#[derive(Clone)]
pub(super) struct Frame {
    pub rows: Lines,
    /// The rows here are the real board's columns.
    pub transposed: Wire,
    /// The length of a row and of a column of the real board.
    real_lengths: PerAxis<usize>,
    /// Empty for a board that stands upright. Otherwise the rows are packed towards index 0, and one of these bounds
    /// their lengths.
    shapes: Vec<Shape>,
    /// Only for the start and among walls, where the columns cannot be read off the rows.
    own_columns: Option<Lines>,
}

/// What a move does.
pub(super) struct Moved {
    pub frame: Frame,
    /// Every merge that may happen.
    pub merges: Vec<Merge>,
    /// Some merge happens.
    pub merged: Wire,
    /// Some line has three equal tiles in a row.
    pub triple: Wire,
}

impl Frame {
    fn from_lines(board: &Board, rows: Lines, own_columns: Option<Lines>) -> Self {
        Self {
            rows,
            transposed: Wire::FALSE,
            real_lengths: PerAxis {
                rows: board.columns,
                columns: board.rows,
            },
            shapes: Vec::new(),
            own_columns,
        }
    }

    /// The real board, with these cells in reading order.
    pub fn upright(cells: &[Tile], board: &Board) -> Self {
        if board.walls.is_empty() {
            let rows = cells.chunks(board.columns).map(<[Tile]>::to_vec).collect();
            return Self::from_lines(board, rows, None);
        }

        let tiles_of = |stretch: &Stretch| stretch.iter().map(|&cell| cells[cell]).collect();
        let stretches = stretches(board);
        let rows = stretches.rows.iter().map(tiles_of).collect();
        let columns = stretches.columns.iter().map(tiles_of).collect();
        Self::from_lines(board, rows, Some(columns))
    }

    /// The start. Each gap shrinks to one cell, which changes no move, so a huge board takes room only for its tiles.
    pub fn start(board: &Board, code: TileCode) -> Self {
        if !board.walls.is_empty() {
            return Self::upright(&code.constants(&board.exponents), board);
        }

        let line = |first: usize, step: usize, length: usize| {
            let cells = board.exponents[first..].iter().step_by(step).take(length);
            cells
                .dedup_by(|&&earlier, &&later| earlier == 0 && later == 0)
                .map(|&exponent| code.constant(exponent))
                .collect()
        };
        let rows = (0..board.rows).map(|row| line(row * board.columns, 1, board.columns));
        let columns = (0..board.columns).map(|column| line(column, board.columns, board.rows));
        Self::from_lines(board, rows.collect(), Some(columns.collect()))
    }

    /// Whether the rows are as a slide left them, with no gaps.
    pub fn is_packed(&self) -> bool {
        !self.shapes.is_empty()
    }

    /// How many cells `line` has with those beyond its end, if it is a row of the real board and if it is a column.
    pub fn full_length(&self, line: &[Tile]) -> PerAxis<usize> {
        if self.own_columns.is_some() {
            PerAxis::from_fn(|_| line.len())
        } else {
            self.real_lengths
        }
    }

    /// Every cell that may hold a tile.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let cells = self.rows.iter().flatten().copied();
        cells.filter(|&tile| tile != Tile::EMPTY)
    }

    pub fn columns(&self) -> Lines {
        if let Some(columns) = &self.own_columns {
            return columns.clone();
        }

        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut columns = vec![Vec::new(); width];
        for (index, row) in self.rows.iter().enumerate() {
            for (column, &tile) in columns.iter_mut().zip(row) {
                if tile != Tile::EMPTY {
                    column.resize(index, Tile::EMPTY);
                    column.push(tile);
                }
            }
        }
        columns
    }

    /// Row l of the next frame = slide(row l or column l, forwards or reversed, as `choice` says).
    pub fn play(
        &self,
        gates: &mut Gates,
        sink: &mut dyn Sink,
        code: TileCode,
        choice: Choice,
    ) -> Result<Moved, Halted> {
        let rows = without_known_gaps(self.rows.clone());
        let columns = without_known_gaps(self.columns());
        let shapes = self.next_shapes(&rows, &columns);
        let selectors = choice.selectors(gates);

        let mut next_rows = Vec::new();
        let mut merges = Vec::new();
        let mut triples = Vec::new();
        for index in 0..rows.len().max(columns.len()) {
            sink.checkpoint()?;
            let line = select_line(
                gates,
                selectors,
                line_at(&rows, index),
                line_at(&columns, index),
            );
            let mut slid = slide(gates, code, &line);

            let bounds = shapes.iter().filter_map(|shape| shape.get(index).copied());
            slid.tiles.truncate(bounds.max().unwrap_or(0));
            slid.merges.retain(|merge| merge.happens != Wire::FALSE);
            next_rows.push(slid.tiles);
            merges.extend(slid.merges);
            triples.push(slid.triple);
        }

        let frame = Self {
            rows: next_rows,
            transposed: gates.xor(self.transposed, !choice.keep),
            real_lengths: self.real_lengths,
            shapes,
            own_columns: None,
        };
        let merged = gates.or(merges.iter().map(|merge| merge.happens));
        let triple = gates.or(triples);
        Ok(Moved {
            frame,
            merges,
            merged,
            triple,
        })
    }

    /// No line gains a tile by sliding, and column j of packed rows has one tile for each row longer than j. Without
    /// these bounds, the cells that may be occupied would spread with every move until they filled the square.
    fn next_shapes(&self, rows: &Lines, columns: &Lines) -> Vec<Shape> {
        if !self.is_packed() {
            let lengths = |lines: &Lines| lines.iter().map(Vec::len).collect();
            return vec![lengths(rows), lengths(columns)];
        }

        let mut shapes = self.shapes.clone();
        shapes.extend(self.shapes.iter().map(conjugate));
        shapes.sort();
        shapes.dedup();
        shapes
    }

    /// The cells in reading order, of a frame that `choice` has made from an upright one.
    pub fn turned_back(&self, gates: &mut Gates, choice: Choice, board: &Board) -> Vec<Tile> {
        let selectors = choice.selectors(gates);
        let mut cells = Vec::with_capacity(board.exponents.len());
        for sources in places(board) {
            let tiles = sources.map(|place| tile_at(line_at(&self.rows, place.line), place.offset));
            cells.push(select_by_direction(gates, selectors, tiles));
        }
        cells
    }
}

/// The heights of the columns of packed rows with these lengths.
fn conjugate(shape: &Shape) -> Shape {
    let width = shape.iter().copied().max().unwrap_or(0);
    let mut heights = vec![0; width];
    for &length in shape {
        for height in &mut heights[..length] {
            *height += 1;
        }
    }
    heights
}

/// A cell that is known to be empty makes no difference to a slide.
fn without_known_gaps(mut lines: Lines) -> Lines {
    for line in &mut lines {
        line.retain(|&tile| tile != Tile::EMPTY);
    }
    lines
}

/// Combines the cells of two frames' rows, place by place.
pub(super) fn zip_cells<T>(
    left: &Lines,
    right: &Lines,
    mut combine: impl FnMut(Tile, Tile) -> T,
) -> Vec<Vec<T>> {
    let mut combined = Vec::new();
    for index in 0..left.len().max(right.len()) {
        let left = line_at(left, index);
        let right = line_at(right, index);
        let places = 0..left.len().max(right.len());
        let line = places.map(|place| combine(tile_at(left, place), tile_at(right, place)));
        combined.push(line.collect());
    }
    combined
}

/// The row or the column, forwards or reversed.
fn select_line(
    gates: &mut Gates,
    selectors: [Wire; 4],
    row: &[Tile],
    column: &[Tile],
) -> Vec<Tile> {
    let length = row.len().max(column.len());
    let mut line = Vec::with_capacity(length);
    for place in 0..length {
        let tiles = [
            tile_at(row, place),
            tile_from_end(row, place),
            tile_at(column, place),
            tile_from_end(column, place),
        ];
        line.push(select_by_direction(gates, selectors, tiles));
    }
    line
}

fn select_by_direction(gates: &mut Gates, selectors: [Wire; 4], tiles: [Tile; 4]) -> Tile {
    let options: [_; 4] = array::from_fn(|direction| (selectors[direction], tiles[direction]));
    Tile::select(gates, &options)
}

fn line_at(lines: &Lines, index: usize) -> &[Tile] {
    lines.get(index).map_or(&[], Vec::as_slice)
}

/// Empty beyond the end of the line.
pub(super) fn tile_at(line: &[Tile], place: usize) -> Tile {
    line.get(place).copied().unwrap_or(Tile::EMPTY)
}

fn tile_from_end(line: &[Tile], place: usize) -> Tile {
    line.iter().rev().nth(place).copied().unwrap_or(Tile::EMPTY)
}
