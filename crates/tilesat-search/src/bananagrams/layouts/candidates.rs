//! The ways to add one word to a layout, each with a noisy score of how good it looks.

use rand::Rng;

use super::partial_layout::{LetterUse, PartialLayout, WordFit, WordPlacement};
use crate::bananagrams::board::Anchor;

const SCORE_A_CROSSING: usize = 1_000;
const SCORE_A_LETTER: usize = 40;
const SCORE_NOISE: usize = 300;
/// A word that lies beside another is tried last, since further words must then cross both.
const TOUCHING_PENALTY: i32 = 5_000;

/// What a list costs, besides a step for each tile on the board.
const STEPS_A_LIST: i64 = 40;
/// What testing one placement costs.
pub(super) const STEPS_A_PLACEMENT: i64 = 4;

#[derive(Clone, Copy)]
pub(super) struct ScoredPlacement {
    pub score: i32,
    pub placement: WordPlacement,
}

/// Which placements to list.
#[derive(Clone, Copy)]
pub(super) enum WantedPlacements {
    /// Those through this anchor.
    Through(Anchor),
    /// Those through any tile.
    Anywhere,
    /// Those through any tile that lie beside no other word.
    WithoutTouching,
}

/// Every `wanted` placement that fits, once.
pub(super) fn candidates(
    layout: &mut PartialLayout,
    wanted: WantedPlacements,
    rng: &mut impl Rng,
) -> Vec<ScoredPlacement> {
    let mut found = Vec::new();
    let mut tested = 0;

    if let WantedPlacements::Through(anchor) = wanted {
        tested += add_candidates(layout, anchor, wanted, rng, &mut found);
    } else {
        for anchor in layout.open_anchors() {
            tested += add_candidates(layout, anchor, wanted, rng, &mut found);
        }
    }

    let tiles = layout.board.connected().len() as i64;
    layout.steps_taken += STEPS_A_LIST + tiles + STEPS_A_PLACEMENT * tested;
    found
}

/// Adds the `wanted` placements through `anchor` to `found`, and returns how many it tested.
#[inline]
fn add_candidates(
    layout: &PartialLayout,
    anchor: Anchor,
    wanted: WantedPlacements,
    rng: &mut impl Rng,
    found: &mut Vec<ScoredPlacement>,
) -> i64 {
    let letter = layout.board.letter(anchor.square);
    let Some(letter) = letter.filter(|&letter| layout.may_cross(letter)) else {
        return 0;
    };

    let mut tested = 0;
    for &LetterUse { word, position } in &layout.uses[usize::from(letter)] {
        if layout.words[word].copies_left == 0 {
            continue;
        }

        tested += 1;
        let placement = layout.through(anchor, word, position);
        let Some(fit) = layout.fit(placement) else {
            continue;
        };

        // Where every anchor has its turn, a placement is listed at its first crossing only.
        let is_first_crossing = fit.first_crossing == Some(position);
        let is_wanted = match wanted {
            WantedPlacements::Through(_) => true,
            WantedPlacements::Anywhere => is_first_crossing,
            WantedPlacements::WithoutTouching => is_first_crossing && !fit.touches,
        };
        if is_wanted {
            let score = draw_score(&fit, layout.words[word].letters.len(), rng);
            found.push(ScoredPlacement { score, placement });
        }
    }
    tested
}

fn draw_score(fit: &WordFit, length: usize, rng: &mut impl Rng) -> i32 {
    let noise = rng.random_range(0..SCORE_NOISE);
    let merit = SCORE_A_CROSSING * fit.crossings + SCORE_A_LETTER * length + noise;
    let penalty = if fit.touches { TOUCHING_PENALTY } else { 0 };
    merit as i32 - penalty
}
