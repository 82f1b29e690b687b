//! Directions and straight lines of cells.

use tilesat_model::Cell;

/// A direction of reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        Self::BOTH[1 - self as usize]
    }

    /// The cell `steps` further along.
    pub fn step(self, (row, column): Cell, steps: i32) -> Cell {
        match self {
            Self::Across => (row, column + steps),
            Self::Down => (row + steps, column),
        }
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
        Self {
            start: axis.step(cell, -(before as i32)),
            axis,
            length: before + 1 + reach(1),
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
        let first = Self::of(cells.next()?);
        Some(cells.fold(first, Self::with))
    }

    /// Whether `cell` is in this box.
    pub fn contains(self, cell: Cell) -> bool {
        self.with(cell) == self
    }

    /// This box, grown to hold `cell`.
    pub fn with(self, (row, column): Cell) -> Self {
        let Self { first, last } = self;
        Self {
            first: (first.0.min(row), first.1.min(column)),
            last: (last.0.max(row), last.1.max(column)),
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
        (
            (self.last.0 - self.first.0 + 1) as usize,
            (self.last.1 - self.first.1 + 1) as usize,
        )
    }
}

/// How far a growing grid may spread.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    rows: usize,
    columns: usize,
    area: usize,
    /// Whether the box starts at (0, 0), rather than wherever the grid does.
    anchored: bool,
}

impl Room {
    /// The room that `problem` leaves. `anchored` says that the grid holds tiles whose cells matter.
    pub fn new(problem: &super::Problem, anchored: bool) -> Self {
        let bounds = problem.hand.bounds;
        let (rows, columns) = bounds.map_or((usize::MAX, usize::MAX), |size| {
            (size.rows as _, size.columns as _)
        });
        let area = problem
            .limit(tilesat_model::Objective::Area)
            .unwrap_or(usize::MAX);
        Self {
            rows,
            columns,
            area,
            anchored: anchored && bounds.is_some(),
        }
    }

    /// A square of this side, if nothing else confines the grid.
    pub fn or_square(self, side: usize) -> Self {
        if self.area() == usize::MAX {
            Self {
                rows: side,
                columns: side,
                ..self
            }
        } else {
            self
        }
    }

    /// The part of this room that is within a square of this side.
    pub fn within_square(self, side: usize) -> Self {
        Self {
            rows: self.rows.min(side),
            columns: self.columns.min(side),
            ..self
        }
    }

    /// The most cells that a bounding box can have.
    pub fn area(&self) -> usize {
        self.area.min(self.rows.saturating_mul(self.columns))
    }

    /// The most cells that a row or a column can have.
    pub fn longest_side(&self) -> usize {
        self.area.min(self.rows.max(self.columns))
    }

    /// Whether a grid fits exactly when its transpose does.
    pub fn is_square(&self) -> bool {
        self.rows == self.columns
    }

    /// Whether a grid of this extent fits.
    pub fn holds(&self, extent: Extent) -> bool {
        let (height, width) = extent.size();
        let (rows, columns) = if self.anchored {
            extent.with((0, 0)).size()
        } else {
            (height, width)
        };
        let inside = !self.anchored || (extent.first.0 >= 0 && extent.first.1 >= 0);
        inside && rows <= self.rows && columns <= self.columns && height * width <= self.area
    }
}
