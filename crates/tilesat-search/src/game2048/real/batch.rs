//! Sliding sixteen boards at once, and choosing the least of each one's mirror images and rotations.
//!
//! Each board has a lane, and each cell a vector. A line is then a list of vectors and an image is an order of them, so
//! neither needs any shuffling.

use std::array;

use itertools::{Itertools, iproduct};
use tilesat_model::limits::MAX_REAL_CELLS;
use tilesat_model::{Board, Move};
use wide::u8x16;

use crate::game2048::slide::{LANES, Points, close_gaps, grow_pairs, transposed};

/// Up to [`LANES`] boards of up to `N` cells. Lanes and cells that are not used are empty.
#[derive(Clone, Copy)]
pub(super) struct Batch<const N: usize>([u8x16; N]);

impl<const N: usize> Batch<N> {
    #[inline]
    pub fn of<'a>(boards: impl Iterator<Item = &'a [u8; N]> + Clone) -> Self {
        let mut cells = [u8x16::ZERO; N];
        for (block, cells) in cells.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            for (vector, board) in cells.iter_mut().zip(boards.clone()) {
                *vector = u8x16::new(board.as_chunks().0[block]);
            }
            *cells = transposed(*cells);
        }
        Self(cells)
    }

    #[inline]
    pub fn boards(&self) -> [[u8; N]; LANES] {
        let mut boards = [[0; N]; LANES];
        for (block, cells) in self.0.as_chunks::<LANES>().0.iter().enumerate() {
            for (board, vector) in boards.iter_mut().zip(transposed(*cells)) {
                board.as_chunks_mut().0[block] = vector.to_array();
            }
        }
        boards
    }
}

/// What one move did to the boards of a batch.
pub(super) struct Slid<const N: usize> {
    pub batch: Batch<N>,
    /// For each lane, the sum of the tiles made, or 0 unless [`Points::Counted`].
    pub points: [u64; LANES],
    /// A bit for each lane that has changed.
    pub changed: i32,
}

/// The lines and the symmetries of a board.
pub(super) struct Geometry {
    /// For each move, the stretches between walls. Each has its cells from the end that tiles slide to.
    stretches: [Vec<Vec<usize>>; 4],
    /// For each image but the board itself, the cell that it shows in each place.
    images: Vec<Vec<usize>>,
}

impl Geometry {
    pub fn new(board: &Board) -> Self {
        Self {
            stretches: Move::ALL.map(|direction| stretches(board, direction)),
            images: images(board),
        }
    }

    /// The batch after each move, in the order of [`Move::ALL`].
    #[inline]
    pub fn slide<const N: usize>(&self, batch: &Batch<N>, points: Points) -> [Slid<N>; 4] {
        self.stretches.each_ref().map(|stretches| {
            let mut slid = Slid {
                batch: *batch,
                points: [0; LANES],
                changed: 0,
            };
            for stretch in stretches {
                match stretch.len() {
                    ..=3 => slid.slide_stretch::<3>(stretch, points),
                    4 => slid.slide_stretch::<4>(stretch, points),
                    5..=8 => slid.slide_stretch::<8>(stretch, points),
                    _ => slid.slide_stretch::<MAX_REAL_CELLS>(stretch, points),
                }
            }
            slid
        })
    }

    /// In each lane, the image that comes first in the order of a dictionary.
    #[inline]
    pub fn least_images<const N: usize>(&self, Batch(cells): &Batch<N>) -> Batch<N> {
        let mut least = *cells;

        for image in &self.images {
            // An earlier place overrules a later one, unless it is a tie.
            let mut is_less = u8x16::ZERO;
            for (&source, &least) in image.iter().zip(&least).rev() {
                let tile = cells[source % N];
                is_less = tile
                    .cmp_eq(least)
                    .blend(is_less, tile.min(least).cmp_eq(tile));
            }

            for (&source, least) in image.iter().zip(&mut least) {
                *least = is_less.blend(cells[source % N], *least);
            }
        }
        Batch(least)
    }
}

impl<const N: usize> Slid<N> {
    /// The stretch has at most `LENGTH` cells.
    fn slide_stretch<const LENGTH: usize>(&mut self, stretch: &[usize], points: Points) {
        let Batch(cells) = &mut self.batch;
        let mut places: [u8x16; LENGTH] =
            array::from_fn(|place| stretch.get(place).map_or(u8x16::ZERO, |&cell| cells[cell]));
        let (grows, _) = grow_pairs(&mut places);

        for (&cell, tile) in stretch.iter().zip(close_gaps(&places, &grows)) {
            self.changed |= !cells[cell].cmp_eq(tile).move_mask();
            cells[cell] = tile;
        }

        if points == Points::Counted {
            for (tiles, grows) in places.iter().zip(grows) {
                for (points, made) in self.points.iter_mut().zip((*tiles & grows).to_array()) {
                    *points += (1 << made) & !1;
                }
            }
        }
    }
}

fn stretches(board: &Board, direction: Move) -> Vec<Vec<usize>> {
    let Board { rows, columns, .. } = *board;
    let row = |row: usize| (row * columns..(row + 1) * columns).collect_vec();
    let column = |column: usize| (column..rows * columns).step_by(columns).collect_vec();

    let lines = match direction {
        Move::Left | Move::Right => (0..rows).map(row).collect_vec(),
        Move::Up | Move::Down => (0..columns).map(column).collect_vec(),
    };

    let mut stretches = Vec::new();
    for mut line in lines {
        if matches!(direction, Move::Right | Move::Down) {
            line.reverse();
        }
        let between_walls = line.split(|cell| board.walls.contains(cell));
        stretches.extend(
            between_walls
                .filter(|cells| cells.len() > 1)
                .map(<[usize]>::to_vec),
        );
    }
    stretches
}

/// The mirrors and turns that keep the walls.
fn images(board: &Board) -> Vec<Vec<usize>> {
    let Board { rows, columns, .. } = *board;
    let both = [false, true];
    let mut images = Vec::new();

    for (transposes, flips_rows, flips_columns) in iproduct!(both, both, both).skip(1) {
        let source = |cell: usize| {
            let (row, column) = (cell / columns, cell % columns);
            let row = if flips_rows { rows - 1 - row } else { row };
            let column = if flips_columns {
                columns - 1 - column
            } else {
                column
            };
            if transposes {
                column * columns + row
            } else {
                row * columns + column
            }
        };

        let keeps_the_walls = || {
            board
                .walls
                .iter()
                .all(|&wall| board.walls.contains(&source(wall)))
        };
        if (rows == columns || !transposes) && keeps_the_walls() {
            images.push((0..rows * columns).map(source).collect());
        }
    }
    images
}
