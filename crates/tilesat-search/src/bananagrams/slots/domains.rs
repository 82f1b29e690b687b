//! The slots of a shape, and what may still go into them and their cells.

use tilesat_prepare::bananagrams::Letter;

/// A bit for each letter.
pub(super) type LetterSet = u64;

#[inline]
pub(super) fn has_letter(letters: LetterSet, letter: Letter) -> bool {
    letters >> letter & 1 == 1
}

pub(super) struct ShapeSlot {
    /// Its cells, by their index in reading order.
    pub cells: Vec<usize>,
    /// The words of its length, by their index in the lexicon. Those that are still possible come
    /// first, so their number is all that backtracking has to restore.
    pub words: Vec<u32>,
    /// One more than the times that it was left with no word.
    pub weight: u64,
}

/// What is still possible at one node of the search.
#[derive(Clone)]
pub(super) struct Domains {
    /// For each cell.
    pub letters: Vec<LetterSet>,
    /// For each slot, how many of its words.
    pub word_counts: Vec<usize>,
}

/// Adds the slots that are not yet waiting to be revised.
pub(super) fn enqueue<'s>(queue: &mut Vec<usize>, slots: impl IntoIterator<Item = &'s usize>) {
    for slot in slots {
        if !queue.contains(slot) {
            queue.push(*slot);
        }
    }
}
