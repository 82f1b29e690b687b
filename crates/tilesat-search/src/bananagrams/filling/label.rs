//! The alphabet of filling: the letters, and the hole that an empty cell reads as.

use tilesat_prepare::bananagrams::Letter;

/// What a cell reads as: 0 for a hole, and else its letter plus one.
pub(super) type CellLabel = u8;

/// A bit for each label.
pub(super) type LabelSet = u64;

pub(super) const HOLE: CellLabel = 0;

/// The most labels that a problem may have.
pub(super) const LABELS: usize = 48;

pub(super) fn label_of(letter: Letter) -> CellLabel {
    letter as CellLabel + 1
}

pub(super) fn letter_of(label: CellLabel) -> Option<Letter> {
    label.checked_sub(1).map(Letter::from)
}

/// Removes the lowest label from a set that is not empty, and returns it.
#[inline]
pub(super) fn pop_lowest(labels: &mut LabelSet) -> CellLabel {
    let lowest = labels.trailing_zeros() as CellLabel;
    *labels &= *labels - 1;
    lowest
}
