//! The square that a new grid keeps to where no rule confines it, so that it fits on a table.

use tilesat_model::Objective;
use tilesat_prepare::bananagrams::Problem;

use crate::tuning::Tuning;

/// The cells that are added to the side, since the words of a small hand are long for its size.
const MARGIN: usize = 2;

/// The side of that square, unless the hand is too large for a table or needs long words.
pub(super) fn table_side(problem: &Problem, tuning: &Tuning) -> Option<usize> {
    let needs_long_words =
        !problem.required.is_empty() || problem.limit(Objective::Words).is_some();
    if needs_long_words || problem.size() > tuning.long_stretch {
        return None;
    }

    Some((tuning.table_cells_a_tile * problem.size()).isqrt() + MARGIN)
}
