//! Choosing one board to stand for all its mirror images and rotations.
//!
//! To find the least image takes many comparisons. Instead each image gets a hash, all eight in one vector, and only
//! the image with the least hash is made. If two different images tie, a board is stored twice, which does no harm.

use itertools::iproduct;
use tilesat_model::Board;

const IMAGES: usize = 8;

pub(super) struct Symmetries<const N: usize> {
    /// For each image and each cell, the cell that it shows there. A board with fewer symmetries repeats the first.
    sources: [[u8; N]; IMAGES],
    /// For each cell of the board and each image, the hash's factor for the place that the cell goes to.
    factors: Vec<[u16; IMAGES]>,
}

impl<const N: usize> Symmetries<N> {
    pub fn new(board: &Board) -> Self {
        let Board { rows, columns, .. } = *board;
        let cells = rows * columns;
        let mut sources = [std::array::from_fn(|cell| cell as u8); IMAGES];

        let both = [false, true];
        for (image, (flips_rows, flips_columns, transposes)) in
            iproduct!(both, both, both).enumerate()
        {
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
                for (cell, place) in sources[image][..cells].iter_mut().enumerate() {
                    *place = source(cell) as u8;
                }
            }
        }

        let mut factors = vec![[0; IMAGES]; cells];
        for (image, place) in iproduct!(0..IMAGES, 0..cells) {
            factors[usize::from(sources[image][place])][image] = factor(place);
        }

        Self { sources, factors }
    }

    /// The image that stands for the board.
    #[inline]
    pub fn chosen_image(&self, cells: &[u8; N]) -> [u8; N] {
        let mut hashes = [0u16; IMAGES];
        for (&tile, factors) in cells.iter().zip(&self.factors) {
            for (hash, &factor) in hashes.iter_mut().zip(factors) {
                *hash = hash.wrapping_add(factor.wrapping_mul(tile.into()));
            }
        }

        // With the image's number below its hash, one minimum gives both.
        let numbered = (0..)
            .zip(hashes)
            .map(|(image, hash)| (u32::from(hash) << 3) | image);
        let image = numbered.fold(u32::MAX, u32::min) as usize % IMAGES;
        self.sources[image].map(|source| cells[usize::from(source) % N])
    }
}

/// Any numbers will do that have no small sums and differences in common.
fn factor(place: usize) -> u16 {
    const ODD_AND_IRREGULAR: u64 = 0x9e37_79b9_7f4a_7c15;
    (ODD_AND_IRREGULAR.wrapping_pow(place as u32 + 1) >> 48) as u16
}
