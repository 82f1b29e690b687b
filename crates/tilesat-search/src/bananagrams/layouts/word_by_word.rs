//! A greedy layout for lists of thousands of words.
//!
//! It takes the words in turn, longest first, and lays each where it crosses most and lies nearest
//! the centre. Those that find no place wait for another pass. No word lies beside another.

use rand::Rng;
use tilesat_runtime::IsStopped;

use super::candidates::STEPS_A_PLACEMENT;
use super::partial_layout::{PartialLayout, WordPlacement};
use crate::bananagrams::board::Anchor;

/// A crossing is worth lying this many cells nearer the centre.
const CELLS_A_CROSSING: i64 = 6;
/// Chance adds less than this to a score.
const CELLS_OF_NOISE: i64 = 3;

/// Lays words until a whole pass lays none.
pub(super) fn lay_word_by_word(
    layout: &mut PartialLayout,
    rng: &mut impl Rng,
    is_stopped: IsStopped,
) {
    let mut anchors_by_letter = vec![Vec::new(); layout.uses.len()];
    add_anchors(layout, 0, &mut anchors_by_letter);

    loop {
        let laid_before = layout.words_laid();
        for word in 0..layout.words.len() {
            if layout.words[word].copies_left == 0 {
                continue;
            }
            if is_stopped() {
                return;
            }

            if let Some(placement) = best_placement(layout, word, &anchors_by_letter, rng) {
                let old_tiles = layout.board.connected().len();
                layout.lay(placement);
                add_anchors(layout, old_tiles, &mut anchors_by_letter);
            }
        }

        if layout.words_laid() == laid_before {
            return;
        }
    }
}

/// Adds the open anchors of all tiles but the first `old_tiles`.
fn add_anchors(layout: &PartialLayout, old_tiles: usize, anchors_by_letter: &mut [Vec<Anchor>]) {
    for &square in &layout.board.connected()[old_tiles..] {
        if let Some(letter) = layout.board.letter(square)
            && let Some(anchor) = layout.open_anchor(square)
        {
            anchors_by_letter[usize::from(letter)].push(anchor);
        }
    }
}

fn best_placement(
    layout: &mut PartialLayout,
    word: usize,
    anchors_by_letter: &[Vec<Anchor>],
    rng: &mut impl Rng,
) -> Option<WordPlacement> {
    let letters = layout.words[word].letters;
    let mut best = None;
    let mut best_score = i64::MIN;

    for (position, &letter) in letters.iter().enumerate() {
        let anchors = &anchors_by_letter[usize::from(letter)];
        layout.steps_taken += STEPS_A_PLACEMENT * anchors.len() as i64;

        for &anchor in anchors {
            let placement = layout.through(anchor, word, position);
            let Some(fit) = layout.fit(placement).filter(|fit| !fit.touches) else {
                continue;
            };

            let score = CELLS_A_CROSSING * fit.crossings as i64
                - distance_from_centre(layout, placement)
                + rng.random_range(0..CELLS_OF_NOISE);
            if score > best_score {
                best = Some(placement);
                best_score = score;
            }
        }
    }
    best
}

/// How many rows or columns lie between the middle of the word and the centre, whichever is more.
fn distance_from_centre(layout: &PartialLayout, placement: WordPlacement) -> i64 {
    let board = &layout.board;
    let length = layout.words[placement.word].letters.len();
    let middle = placement.start + length / 2 * board.stride(placement.axis);

    let (row, column) = board.cell(middle);
    let (centre_row, centre_column) = board.centre_cell;
    i64::from(row.abs_diff(centre_row).max(column.abs_diff(centre_column)))
}
