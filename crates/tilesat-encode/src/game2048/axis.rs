//! The two axes of a board, and values that exist once for each.

use std::ops::Index;

use tilesat_model::Move;

/// The lines along which tiles slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Rows, Self::Columns];

    pub fn of(direction: Move) -> Self {
        match direction {
            Move::Left | Move::Right => Self::Rows,
            Move::Up | Move::Down => Self::Columns,
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Rows => Self::Columns,
            Self::Columns => Self::Rows,
        }
    }
}

/// The end of a line towards which its tiles slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Toward {
    Start,
    End,
}

impl Toward {
    pub const BOTH: [Self; 2] = [Self::Start, Self::End];

    pub fn of(direction: Move) -> Self {
        match direction {
            Move::Left | Move::Up => Self::Start,
            Move::Right | Move::Down => Self::End,
        }
    }
}

/// One value for the rows, and one for the columns.
#[derive(Clone, Copy)]
pub(super) struct PerAxis<T> {
    pub rows: T,
    pub columns: T,
}

impl<T> PerAxis<T> {
    /// Calls `value` for the rows first.
    pub fn from_fn(mut value: impl FnMut(Axis) -> T) -> Self {
        Self {
            rows: value(Axis::Rows),
            columns: value(Axis::Columns),
        }
    }

    /// The value `along` for `axis`, and `across` for the other.
    pub fn oriented(axis: Axis, along: T, across: T) -> Self {
        match axis {
            Axis::Rows => Self {
                rows: along,
                columns: across,
            },
            Axis::Columns => Self {
                rows: across,
                columns: along,
            },
        }
    }
}

impl<T> Index<Axis> for PerAxis<T> {
    type Output = T;

    fn index(&self, axis: Axis) -> &T {
        match axis {
            Axis::Rows => &self.rows,
            Axis::Columns => &self.columns,
        }
    }
}
