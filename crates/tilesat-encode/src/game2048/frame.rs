//! A board as seen from the last move, and one move on it.
//!
//! A move picks the rows or the columns, forwards or reversed, and slides them towards index 0. They become the rows of
//! the next frame as they are, so one slide serves all four directions. Only a spawn or a wall needs the board
//! turned back. Where there are walls, the "rows" and "columns" are the [stretches](Stretches) between them.

use itertools::Itertools;
use tilesat_cnf::gates::{Gates, Wire};
use tilesat_cnf::{Halted, Sink};
use tilesat_model::Board;

use super::slide::slide;
use super::stretches::Stretches;
use super::tile::{Code, Tile};

/// Lines of any lengths. Cells beyond their ends are empty.
pub(super) type Lines = Vec<Vec<Tile>>;

/// A move: `keep` slides the rows and not the columns, and `flip` slides them away from index 0.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub keep: Wire,
    pub flip: Wire,
}

impl Choice {
    /// One selector each for: rows, reversed rows, columns, reversed columns.
    pub fn selectors(self, gates: &mut Gates) -> [Wire; 4] {
        let Self { keep, flip } = self;
        [[keep, !flip], [keep, flip], [!keep, !flip], [!keep, flip]].map(|both| gates.and(both))
    }
}

#[derive(Clone)]
pub(super) struct Frame {
    pub rows: Lines,
    /// The real board's height and width.
    size: (usize, usize),
    /// The rows here are the real board's columns.
    transposed: Wire,
    /// Empty for a board that stands upright. Otherwise the rows are packed towards index 0, and one of these lists
    /// bounds their lengths.
    shapes: Vec<Vec<usize>>,
    /// Only for the start and among walls, where the columns cannot be read off the rows.
    own_columns: Option<Lines>,
}

/// What a move does.
pub(super) struct Moved {
    pub frame: Frame,
    /// Whether each tile absorbs another, and the tile.
    pub merges: Vec<(Wire, Tile)>,
    pub merged: Wire,
    pub triple: Wire,
}

impl Frame {
    /// The real board, with these cells in reading order.
    pub fn upright(cells: &[Tile], board: &Board) -> Self {
        let (size, transposed, shapes) = ((board.rows, board.columns), Wire::FALSE, Vec::new());
        if board.walls.is_empty() {
            let rows = cells.chunks(board.columns).map(<[Tile]>::to_vec).collect();
            return Self {
                rows,
                size,
                transposed,
                shapes,
                own_columns: None,
            };
        }
        let tiles = |stretch: Vec<usize>| stretch.into_iter().map(|cell| cells[cell]).collect();
        let [rows, columns] = Stretches::new(board)
            .0
            .map(|stretches| stretches.into_iter().map(tiles).collect());
        Self {
            rows,
            size,
            transposed,
            shapes,
            own_columns: Some(columns),
        }
    }

    /// The start. Each gap shrinks to one cell, which changes no move, so a huge board takes room only for its tiles.
    pub fn start(board: &Board, code: Code) -> Self {
        if !board.walls.is_empty() {
            return Self::upright(
                &board
                    .exponents
                    .iter()
                    .map(|&exponent| code.constant(exponent))
                    .collect_vec(),
                board,
            );
        }
        let (height, width) = (board.rows, board.columns);
        let line = |first: usize, step: usize, length: usize| {
            let cells = board.exponents[first..].iter().step_by(step).take(length);
            cells
                .dedup_by(|&&a, &&b| a == 0 && b == 0)
                .map(|&exponent| code.constant(exponent))
                .collect()
        };
        Self {
            rows: (0..height).map(|row| line(row * width, 1, width)).collect(),
            own_columns: Some(
                (0..width)
                    .map(|column| line(column, width, height))
                    .collect(),
            ),
            ..Self::upright(&[], board)
        }
    }

    pub fn is_packed(&self) -> bool {
        !self.shapes.is_empty()
    }

    /// Every cell that may hold a tile.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.rows
            .iter()
            .flatten()
            .copied()
            .filter(|&tile| tile != Tile::EMPTY)
    }

    fn columns(&self) -> Lines {
        if let Some(columns) = &self.own_columns {
            return columns.clone();
        }
        let mut columns = vec![Vec::new(); self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for (index, row) in self.rows.iter().enumerate() {
            for (column, &tile) in columns
                .iter_mut()
                .zip(row)
                .filter(|pair| *pair.1 != Tile::EMPTY)
            {
                column.resize(index, Tile::EMPTY);
                column.push(tile);
            }
        }
        columns
    }

    pub fn play(
        &self,
        gates: &mut Gates,
        sink: &mut dyn Sink,
        code: Code,
        choice: Choice,
    ) -> Result<Moved, Halted> {
        let (mut rows, mut columns) = (self.rows.clone(), self.columns());
        rows.iter_mut()
            .chain(&mut columns)
            .for_each(|line| line.retain(|&tile| tile != Tile::EMPTY));
        let shapes = self.next_shapes(&rows, &columns);
        let selectors = choice.selectors(gates);
        let (mut lines, mut merges, mut triples) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..rows.len().max(columns.len()) {
            sink.checkpoint()?;
            let line = select_line(
                gates,
                selectors,
                line_at(&rows, index),
                line_at(&columns, index),
            );
            let mut slid = slide(gates, code, &line);
            slid.tiles.truncate(
                shapes
                    .iter()
                    .filter_map(|shape| shape.get(index).copied())
                    .max()
                    .unwrap_or(0),
            );
            lines.push(slid.tiles);
            merges.extend(
                slid.merges
                    .into_iter()
                    .filter(|merge| merge.0 != Wire::FALSE),
            );
            triples.push(slid.triple);
        }
        let transposed = gates.xor(self.transposed, !choice.keep);
        let frame = Self {
            rows: lines,
            size: self.size,
            transposed,
            shapes,
            own_columns: None,
        };
        Ok(Moved {
            frame,
            merged: gates.or(merges.iter().map(|merge| merge.0)),
            merges,
            triple: gates.or(triples),
        })
    }

    /// No line gains a tile by sliding, and column j of packed rows has one tile for each row longer than j. Without
    /// these bounds, the cells that may be occupied would spread with every move until they filled the square.
    fn next_shapes(&self, rows: &Lines, columns: &Lines) -> Vec<Vec<usize>> {
        if !self.is_packed() {
            return [rows, columns]
                .map(|lines| lines.iter().map(Vec::len).collect())
                .into();
        }
        let conjugate = |shape: &Vec<usize>| {
            let mut heights = vec![0; shape.iter().copied().max().unwrap_or(0)];
            shape
                .iter()
                .for_each(|&length| heights[..length].iter_mut().for_each(|height| *height += 1));
            heights
        };
        let mut shapes: Vec<_> = self
            .shapes
            .iter()
            .flat_map(|shape| [shape.clone(), conjugate(shape)])
            .collect();
        shapes.sort();
        shapes.dedup();
        shapes
    }

    /// The cells in reading order, of a frame that `choice` has made from an upright one.
    pub fn turned_back(&self, gates: &mut Gates, choice: Choice, board: &Board) -> Vec<Tile> {
        let selectors = choice.selectors(gates);
        let cell = |sources: [(usize, usize); 4]| {
            let tiles = sources.map(|(line, place)| tile_at(line_at(&self.rows, line), place));
            Tile::select(
                gates,
                &[0, 1, 2, 3].map(|option| (selectors[option], tiles[option])),
            )
        };
        Stretches::new(board)
            .places(board.exponents.len())
            .into_iter()
            .map(cell)
            .collect()
    }

    /// For each of [`Choice::selectors`]: some tile has an empty cell of the real board in front of it.
    pub fn room_to_slide(&self, gates: &mut Gates) -> [Wire; 4] {
        let mut room = |lines: &Lines, transposed: Wire| {
            let (mut forwards, mut backwards) = (Vec::new(), Vec::new());
            for line in lines {
                let (height, width) = if self.own_columns.is_some() {
                    (line.len(), line.len())
                } else {
                    self.size
                };
                for (place, tile) in line.iter().enumerate() {
                    let (here, next) = (tile.occupied(), tile_at(line, place + 1).occupied());
                    let [in_column, in_row] =
                        [height, width].map(|extent| Wire::constant(place + 1 < extent));
                    let next_exists = gates.ite(transposed, in_column, in_row);
                    forwards.push(gates.and([!here, next]));
                    backwards.push(gates.and([here, !next, next_exists]));
                }
            }
            [gates.or(forwards), gates.or(backwards)]
        };
        let ([left, right], [up, down]) = (
            room(&self.rows, self.transposed),
            room(&self.columns(), !self.transposed),
        );
        [
            if self.is_packed() { Wire::FALSE } else { left },
            right,
            up,
            down,
        ]
    }

    /// What becomes of the tiles `2^exponent` if the rows slide, and if the columns do. It takes no slide to know.
    pub fn meetings(&self, gates: &mut Gates, code: Code, exponent: u8) -> [Meetings; 2] {
        [&self.rows, &self.columns()].map(|lines| {
            let mut meetings = Meetings::default();
            for line in lines {
                let (mut waiting, mut pairs) = (Wire::FALSE, Vec::new());
                for &tile in line {
                    let matches = code.is(gates, tile, exponent);
                    pairs.push(gates.and([waiting, matches]));
                    meetings
                        .singles
                        .push(gates.and([waiting, tile.occupied(), !matches]));
                    waiting = gates.ite(waiting, !tile.occupied(), matches);
                }
                meetings.singles.push(waiting);
                // Two pairs never end in neighbouring cells, so one wire serves both.
                meetings
                    .pairs
                    .extend(pairs.rchunks(2).map(|two| gates.or(two.iter().copied())));
            }
            meetings
        })
    }
}

/// As many wires hold as there are pairs that merge, and tiles that are left over.
#[derive(Default)]
pub(super) struct Meetings {
    pub pairs: Vec<Wire>,
    pub singles: Vec<Wire>,
}

/// Combines the cells of two frames' rows, place by place.
pub(super) fn zip_cells<T>(
    a: &Lines,
    b: &Lines,
    mut combine: impl FnMut(Tile, Tile) -> T,
) -> Vec<Vec<T>> {
    let line = |index: usize| {
        let (a, b) = (line_at(a, index), line_at(b, index));
        (0..a.len().max(b.len()))
            .map(|place| combine(tile_at(a, place), tile_at(b, place)))
            .collect()
    };
    (0..a.len().max(b.len())).map(line).collect()
}

fn select_line(
    gates: &mut Gates,
    selectors: [Wire; 4],
    row: &[Tile],
    column: &[Tile],
) -> Vec<Tile> {
    let cell = |place: usize| {
        let from_end = |line: &[Tile]| line.iter().rev().nth(place).copied().unwrap_or(Tile::EMPTY);
        let tiles = [
            tile_at(row, place),
            from_end(row),
            tile_at(column, place),
            from_end(column),
        ];
        Tile::select(
            gates,
            &[0, 1, 2, 3].map(|option| (selectors[option], tiles[option])),
        )
    };
    (0..row.len().max(column.len())).map(cell).collect()
}

fn line_at(lines: &Lines, index: usize) -> &[Tile] {
    lines.get(index).map_or(&[], Vec::as_slice)
}

fn tile_at(line: &[Tile], place: usize) -> Tile {
    line.get(place).copied().unwrap_or(Tile::EMPTY)
}
