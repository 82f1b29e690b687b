//! The boxes that are worth filling cell by cell.

use itertools::{Itertools, iproduct};
use tilesat_model::Symmetry;
use tilesat_prepare::bananagrams::{Extent, Problem, Room};
use tilesat_search::bananagrams::filling::FillBox;

/// A box with a side of at most so many cells is tight, however many cells it has to spare.
const NARROW_SIDE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Sides {
    pub rows: usize,
    pub columns: usize,
}

impl Sides {
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// Whether the searches can take a box of this size.
    pub fn is_fillable(self, problem: &Problem) -> bool {
        FillBox::fits(problem, (self.rows, self.columns))
    }

    fn shorter(self) -> usize {
        self.rows.min(self.columns)
    }

    fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
        }
    }
}

/// The hand's own box, if it is worth filling. In a roomy one, words that grow outwards do better.
pub(super) fn tight_box(problem: &Problem) -> Option<Sides> {
    let tiles = problem.size();
    let (rows, columns) = FillBox::given_box(problem)?.size();
    let mut sides = Sides { rows, columns };
    if problem.keeps(Symmetry::Translation) {
        sides.rows = rows.min(tiles);
        sides.columns = columns.min(tiles);
    }

    let is_tight = problem.is_dense() || sides.shorter() <= NARROW_SIDE;
    (sides.area() >= tiles && is_tight && sides.is_fillable(problem)).then_some(sides)
}

/// The bounding boxes that the tiles could have, smallest first. Where the rules keep
/// transposition, one of each pair of transposes is enough.
pub(super) fn possible_boxes(problem: &Problem) -> impl Iterator<Item = Sides> + use<> {
    let tiles = problem.size();
    let room = Room::floating(problem);
    let keeps_transposition = problem.keeps(Symmetry::Transposition);

    // To touch all four sides, a connected grid needs rows + columns - 1 tiles.
    let can_be_spanned = |sides: &Sides| sides.rows + sides.columns <= tiles + 1;

    iproduct!(1..=tiles, 1..=tiles)
        .map(|(rows, columns)| Sides { rows, columns })
        .filter(|sides| sides.area() >= tiles && can_be_spanned(sides))
        .filter(|sides| room.holds(Extent::from_origin(sides.rows, sides.columns)))
        .sorted_by_key(|sides| (sides.area(), sides.shorter()))
        .dedup_by(move |&first, second| keeps_transposition && first == second.transposed())
}
