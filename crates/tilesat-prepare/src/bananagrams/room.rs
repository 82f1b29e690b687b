//! The limits that a box and a bound on the area put on a grid.

use tilesat_model::Objective;

use super::geometry::Extent;
use super::problem::Problem;

const UNLIMITED: usize = usize::MAX;

/// How far a growing grid may spread.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    rows: usize,
    columns: usize,
    area: usize,
    /// Whether the box starts at (0, 0), rather than wherever the grid does.
    is_anchored: bool,
}

impl Room {
    /// The room for a grid that is free to slide, so that only its size matters.
    pub fn floating(problem: &Problem) -> Self {
        let bounds = problem.hand.bounds;
        Self {
            rows: bounds.map_or(UNLIMITED, |size| size.rows as usize),
            columns: bounds.map_or(UNLIMITED, |size| size.columns as usize),
            area: problem.limit(Objective::Area).unwrap_or(UNLIMITED),
            is_anchored: false,
        }
    }

    /// The room for a grid whose cells matter, so that any box starts at (0, 0).
    pub fn anchored(problem: &Problem) -> Self {
        Self {
            is_anchored: problem.hand.bounds.is_some(),
            ..Self::floating(problem)
        }
    }

    /// The [anchored](Self::anchored) room or the [floating](Self::floating) one.
    pub fn new(problem: &Problem, is_anchored: bool) -> Self {
        if is_anchored {
            Self::anchored(problem)
        } else {
            Self::floating(problem)
        }
    }

    /// A square of this side, if nothing else confines the grid.
    pub fn or_square(self, side: usize) -> Self {
        if self.is_limited() {
            return self;
        }
        Self {
            rows: side,
            columns: side,
            ..self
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

    /// Whether anything confines the grid.
    pub fn is_limited(&self) -> bool {
        self.area() < UNLIMITED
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
        let (top, left) = extent.first;
        if self.is_anchored && (top < 0 || left < 0) {
            return false;
        }

        let (height, width) = extent.size();
        let (rows, columns) = if self.is_anchored {
            extent.with((0, 0)).size()
        } else {
            (height, width)
        };
        rows <= self.rows && columns <= self.columns && height * width <= self.area
    }
}
