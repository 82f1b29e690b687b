//! The score and the number of merging moves, as binary sums.

use tilesat_cnf::gates::{Gates, Number};
use tilesat_model::Measure;

use super::code::TileCode;
use super::frame::Moved;

/// The total after a move: the one `before` it, plus the tiles that it makes or 1 if it merges. A target needs none.
pub(super) fn total_after(
    gates: &mut Gates,
    code: TileCode,
    measure: Measure,
    before: &Number,
    moved: &Moved,
) -> Number {
    let mut terms = Vec::new();
    match measure {
        Measure::Tile => {}
        Measure::MergingMoves => terms.push((moved.merged, 0)),
        Measure::Score => {
            for merge in &moved.merges {
                for exponent in 1..code.top {
                    let has_value = code.is(gates, merge.tile, exponent);
                    let scores = gates.and([merge.happens, has_value]);
                    terms.push((scores, usize::from(exponent) + 1));
                }
            }
        }
    }
    terms.extend(before.terms());
    gates.sum(terms)
}
