//! The order in which the cells of a box are read: line by line, the short way first.

use tilesat_model::{Cell, Symmetry};
use tilesat_prepare::bananagrams::{Extent, LineSpec, Problem};
use tilesat_runtime::Failure;

/// The most cells in a row.
pub const WIDEST: usize = 16;
/// The cells that a shape has in one line are the bits of a `u64`.
const TALLEST: usize = u64::BITS as usize;
/// A set of labels is the bits of a `u64`. The hole takes one too, and the counter of blanks another.
const MOST_LETTERS: usize = u64::BITS as usize - 2;

/// A box, turned so that its rows are the short way. Its cells are numbered in reading order.
#[derive(Clone, Copy)]
pub struct Scan {
    /// The number of rows.
    pub height: usize,
    /// The number of columns.
    pub width: usize,
    /// The number of cells that stay empty.
    pub holes: usize,
    origin: Cell,
    /// Whether its rows are the problem's columns.
    is_transposed: bool,
}

impl Scan {
    /// The hand's box, or the box around its shape.
    pub fn new(problem: &Problem) -> Result<Self, Failure> {
        let tiles = problem.size();
        let around_shape = problem.hand.shape.as_ref().and_then(|shape| {
            let cells = shape.iter().copied();
            Extent::around(cells)
        });

        let (origin, (mut rows, mut columns)) = match (around_shape, problem.hand.bounds) {
            (Some(extent), _) => (extent.first, extent.size()),
            (None, Some(size)) => ((0, 0), (size.rows as usize, size.columns as usize)),
            (None, None) => return Err(unsuitable("needs a box or a shape")),
        };
        if problem.keeps(Symmetry::Translation) {
            rows = rows.min(tiles);
            columns = columns.min(tiles);
        }

        let height = rows.max(columns);
        let width = rows.min(columns);
        if width > WIDEST || height > TALLEST || problem.symbols.len() > MOST_LETTERS {
            return Err(unsuitable(&format!(
                "takes boxes of up to {WIDEST}x{TALLEST} cells, and {MOST_LETTERS} different symbols"
            )));
        }
        if tiles == 0 || height * width < tiles {
            return Err(unsuitable("needs some tiles, and a cell for each"));
        }

        Ok(Self {
            height,
            width,
            holes: height * width - tiles,
            origin,
            is_transposed: rows < columns,
        })
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.height * self.width
    }

    /// The problem's cell that has this number.
    pub fn cell(&self, index: usize) -> Cell {
        let (top, left) = self.origin;
        let row = (index / self.width) as i32;
        let column = (index % self.width) as i32;

        if self.is_transposed {
            (top + column, left + row)
        } else {
            (top + row, left + column)
        }
    }

    /// What each row is like, and then each column.
    pub(super) fn lines(&self, problem: &Problem) -> Vec<LineSpec> {
        let line = |first: usize, stride: usize, length: usize| {
            let pattern = problem.hand.shape.as_ref().map(|shape| {
                (0..length)
                    .filter(|position| shape.contains(&self.cell(first + position * stride)))
                    .map(|position| 1 << position)
                    .sum()
            });
            LineSpec {
                length,
                shortest_run: 1,
                has_holes: self.holes > 0,
                pattern,
            }
        };

        let rows = (0..self.height).map(|row| line(row * self.width, 1, self.width));
        let columns = (0..self.width).map(|column| line(column, self.width, self.height));
        rows.chain(columns).collect()
    }
}

fn unsuitable(reason: &str) -> Failure {
    Failure::Unsuitable(format!("bananagrams-filling {reason}"))
}
