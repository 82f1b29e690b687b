//! Directions, straight lines of cells, and bounding boxes.

use tilesat_model::Cell;

/// A direction of reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    /// Left to right.
    Across,
    /// Top to bottom.
    Down,
}

impl Axis {
    /// Both, in the order of their indices.
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    /// The one that crosses this.
    pub fn other(self) -> Self {
        match self {
            Self::Across => Self::Down,
            Self::Down => Self::Across,
        }
    }

    /// The cell `steps` further along.
    pub fn step(self, (row, column): Cell, steps: i32) -> Cell {
        match self {
            Self::Across => (row, column + steps),
            Self::Down => (row + steps, column),
        }
    }

    /// The cells just before and just after `cell`.
    pub fn either_side(self, cell: Cell) -> [Cell; 2] {
        [self.step(cell, -1), self.step(cell, 1)]
    }
}

/// The four cells that touch `cell`.
pub fn neighbours((row, column): Cell) -> [Cell; 4] {
    [
        (row - 1, column),
        (row, column - 1),
        (row, column + 1),
        (row + 1, column),
    ]
}

/// The place of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// Its first cell.
    pub start: Cell,
    /// Its direction.
    pub axis: Axis,
    /// Its number of cells.
    pub length: usize,
}

impl Span {
    /// The cell at `index`.
    pub fn cell(self, index: usize) -> Cell {
        self.axis.step(self.start, index as i32)
    }

    /// Its cells, in order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.length).map(move |index| self.cell(index))
    }

    /// The two cells that must be empty for it to be a whole run.
    pub fn ends(self) -> [Cell; 2] {
        [self.axis.step(self.start, -1), self.cell(self.length)]
    }

    /// The longest span through `cell` whose other cells are all `occupied`.
    pub fn through(cell: Cell, axis: Axis, occupied: impl Fn(Cell) -> bool) -> Self {
        let reach = |sign: i32| {
            (1..)
                .take_while(|&steps| occupied(axis.step(cell, sign * steps)))
                .count()
        };
        let before = reach(-1);
        let after = reach(1);
        Self {
            start: axis.step(cell, -(before as i32)),
            axis,
            length: before + 1 + after,
        }
    }
}

/// The bounding box of some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The top left cell.
    pub first: Cell,
    /// The bottom right cell.
    pub last: Cell,
}

impl Extent {
    /// The box of one cell.
    pub fn of(cell: Cell) -> Self {
        Self {
            first: cell,
            last: cell,
        }
    }

    /// The box around `cells`, unless there are none.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let mut extent = Self::of(cells.next()?);
        for cell in cells {
            extent = extent.with(cell);
        }
        Some(extent)
    }

    /// Whether `cell` is in this box.
    pub fn contains(self, cell: Cell) -> bool {
        self.with(cell) == self
    }

    /// This box, grown to hold `cell`.
    pub fn with(self, (row, column): Cell) -> Self {
        let (top, left) = self.first;
        let (bottom, right) = self.last;
        Self {
            first: (top.min(row), left.min(column)),
            last: (bottom.max(row), right.max(column)),
        }
    }

    /// This box, grown to hold `span`.
    pub fn with_span(self, span: Span) -> Self {
        self.with(span.start).with(span.cell(span.length - 1))
    }

    /// The box of so many rows and columns from cell (0, 0).
    pub fn from_origin(rows: usize, columns: usize) -> Self {
        Self {
            first: (0, 0),
            last: (rows as i32 - 1, columns as i32 - 1),
        }
    }

    /// Its height and width.
    pub fn size(self) -> (usize, usize) {
        let (top, left) = self.first;
        let (bottom, right) = self.last;
        ((bottom - top + 1) as usize, (right - left + 1) as usize)
    }
}
