//! One move of a whole board, written for speed. Cells are exponents in reading order, with [padding](padded) after them.

mod lanes;
mod lines;

use tilesat_model::{Board, Move};
use wide::u8x16;

pub(super) use lanes::{close_gaps, grow_pairs, transposed};

/// The cells of a vector.
pub(super) const LANES: usize = 16;

/// Whether a slide adds up the tiles that it makes, which takes time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Points {
    Ignored,
    Counted,
}

/// What a slide merged.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Merges {
    /// The sum of the tiles made, or 0 unless [`Points::Counted`].
    pub points: u128,
    /// Three equal tiles followed one another.
    pub triple: bool,
    /// The exponent of the largest tile made, or 0.
    pub largest: u8,
}

impl Merges {
    pub fn any(&self) -> bool {
        self.largest > 0
    }
}

/// The length of a buffer for so many cells: whole vectors, with room to read one from any cell.
pub(super) fn padded(cells: usize) -> usize {
    (cells + LANES - 1).next_multiple_of(LANES)
}

pub(super) fn is_vertical(direction: Move) -> bool {
    matches!(direction, Move::Up | Move::Down)
}

fn is_backwards(direction: Move) -> bool {
    matches!(direction, Move::Right | Move::Down)
}

/// All that a slide needs to know of a board.
pub(super) struct BoardGeometry {
    rows: usize,
    columns: usize,
    /// For each cell, whether it is a wall. Empty if none is.
    walls: Vec<bool>,
    /// All ones in the lanes that a row fills.
    row_mask: u8x16,
}

impl BoardGeometry {
    pub fn new(board: &Board) -> Self {
        let mut walls = Vec::new();
        if !board.walls.is_empty() {
            walls = vec![false; board.exponents.len()];
            for &cell in &board.walls {
                walls[cell] = true;
            }
        }

        let mut row_mask = [0; LANES];
        row_mask[..board.columns.min(LANES)].fill(u8::MAX);
        Self {
            rows: board.rows,
            columns: board.columns,
            walls,
            row_mask: u8x16::new(row_mask),
        }
    }

    pub fn is_wall(&self, cell: usize) -> bool {
        self.walls.get(cell) == Some(&true)
    }

    /// Writes the board after the move into `to`. `None` if the move changes nothing.
    pub fn slide(
        &self,
        from: &[u8],
        to: &mut [u8],
        direction: Move,
        points: Points,
    ) -> Option<Merges> {
        if !self.walls.is_empty() {
            return self.slide_lines(from, to, direction, points);
        }
        match self.rows.max(self.columns) {
            ..=4 => self.slide_lanes::<4>(from, to, direction, points),
            5..=8 => self.slide_lanes::<8>(from, to, direction, points),
            9..=LANES => self.slide_lanes::<LANES>(from, to, direction, points),
            _ => self.slide_lines(from, to, direction, points),
        }
    }
}

/// How many cells hold the tile `2^exponent`.
pub(super) fn count(cells: &[u8], exponent: u8) -> u64 {
    let (vectors, _) = cells.as_chunks::<LANES>();
    let mut total = 0;
    // A lane counts only up to 255.
    for vectors in vectors.chunks(u8::MAX.into()) {
        let mut counts = u8x16::ZERO;
        for &cells in vectors {
            // A match is all ones, which is minus one.
            counts -= u8x16::new(cells).cmp_eq(u8x16::splat(exponent));
        }
        let sum: u32 = counts.to_array().into_iter().map(u32::from).sum();
        total += u64::from(sum);
    }
    total
}
