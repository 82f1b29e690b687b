//! One move of a whole board, written for speed. Cells are exponents in reading order, with [padding](padded) after them.

mod lanes;
mod lines;

use tilesat_model::{Board, Move};
use wide::u8x16;

/// The cells of a vector.
pub(super) const LANES: usize = 16;

/// What a slide merged.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Merges {
    /// Counted only on request.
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

/// Whole vectors, with room to read one from any of so many cells.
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
pub(super) struct Tray {
    rows: usize,
    columns: usize,
    /// For each cell, whether it is a wall. Empty if none is.
    walls: Vec<bool>,
    /// All ones in the lanes that a row fills.
    row_mask: u8x16,
}

impl Tray {
    pub fn new(board: &Board) -> Self {
        let cells = if board.walls.is_empty() {
            0
        } else {
            board.exponents.len()
        };
        let mut walls = vec![false; cells];
        board.walls.iter().for_each(|&cell| walls[cell] = true);
        let row_mask = u8x16::new(std::array::from_fn(|lane| {
            if lane < board.columns { u8::MAX } else { 0 }
        }));
        Self {
            rows: board.rows,
            columns: board.columns,
            walls,
            row_mask,
        }
    }

    pub fn is_wall(&self, cell: usize) -> bool {
        self.walls.get(cell) == Some(&true)
    }

    /// Writes the board after the move into `to`, unless the move changes nothing.
    pub fn slide(
        &self,
        from: &[u8],
        to: &mut [u8],
        direction: Move,
        counts_points: bool,
    ) -> Option<Merges> {
        match self.rows.max(self.columns) {
            _ if !self.walls.is_empty() => self.slide_lines(from, to, direction, counts_points),
            ..=4 => self.slide_lanes::<4>(from, to, direction, counts_points),
            5..=8 => self.slide_lanes::<8>(from, to, direction, counts_points),
            9..=LANES => self.slide_lanes::<LANES>(from, to, direction, counts_points),
            _ => self.slide_lines(from, to, direction, counts_points),
        }
    }
}

/// How many cells hold the tile `2^exponent`.
pub(super) fn count(cells: &[u8], exponent: u8) -> u64 {
    let of_stretch = |vectors: &[[u8; LANES]]| {
        // A match is all ones, which is minus one.
        let counts = vectors.iter().fold(u8x16::ZERO, |counts, &cells| {
            counts - u8x16::new(cells).cmp_eq(u8x16::splat(exponent))
        });
        counts.to_array().into_iter().map(u32::from).sum::<u32>()
    };
    cells
        .as_chunks()
        .0
        .chunks(u8::MAX.into())
        .map(of_stretch)
        .map(u64::from)
        .sum()
}
