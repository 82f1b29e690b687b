//! Ruin and recreate, a local search for a layout.
//!
//! Each round takes a few words out of the current layout, and puts back as many as fit. As in
//! simulated annealing, the result becomes the current layout unless it is much worse.

use rand::prelude::*;
use tilesat_prepare::bananagrams::Layout;
use tilesat_runtime::IsStopped;

use super::candidates::{WantedPlacements, candidates};
use super::partial_layout::{PartialLayout, WordPlacement};
use super::word_by_word::lay_word_by_word;
use crate::bananagrams::board::random_axis;

/// How many words are taken out at most, besides those that they connected to the rest.
const MOST_REMOVED: usize = 4;
/// A layout that costs this much more is accepted about one time in three.
const TEMPERATURE: f32 = 1.5;
/// What a crossing is worth, in letters: each leaves a cell free.
const LETTERS_A_CROSSING: f32 = 1.0;

/// How words are put back.
#[derive(Clone, Copy)]
pub(super) enum Insertion {
    /// Each time, the best of all placements of all words.
    BestFirst,
    /// Each word in turn at its best place, which is affordable for thousands of words.
    WordByWord,
}

pub(super) struct Rebuilder {
    insertion: Insertion,
    current: Vec<WordPlacement>,
    /// The letters that the current layout leaves out, less what its crossings are worth.
    current_cost: f32,
}

impl Rebuilder {
    pub fn new(insertion: Insertion) -> Self {
        Self {
            insertion,
            current: Vec::new(),
            current_cost: f32::MAX,
        }
    }

    /// Makes it accept the result of the next round, whatever that costs.
    pub fn accept_next(&mut self) {
        self.current_cost = f32::MAX;
    }

    /// Runs rounds while `steps` last, or until one lays enough words.
    pub fn run(
        &mut self,
        layout: &mut PartialLayout,
        steps: &mut i64,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> Option<Layout> {
        while *steps > 0 && !is_stopped() {
            let kept = self.ruin(rng);
            restore(layout, kept, rng);
            match self.insertion {
                Insertion::BestFirst => lay_best_first(layout, rng),
                Insertion::WordByWord => lay_word_by_word(layout, rng, is_stopped),
            }

            let is_complete = layout.has_enough_words();
            let cost =
                layout.letters_left() as f32 - LETTERS_A_CROSSING * layout.crossings() as f32;
            if is_complete || self.accepts(cost, rng) {
                self.current = layout.placements().collect();
                self.current_cost = cost;
            }

            let found = is_complete.then(|| layout.board.layout());
            *steps -= layout.clear();
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// All but a few of the current placements, in random order.
    fn ruin(&self, rng: &mut impl Rng) -> Vec<WordPlacement> {
        let mut kept = self.current.clone();
        kept.shuffle(rng);

        let removed = rng.random_range(1..=MOST_REMOVED);
        kept.truncate(kept.len().saturating_sub(removed));
        kept
    }

    /// The Metropolis rule.
    fn accepts(&self, cost: f32, rng: &mut impl Rng) -> bool {
        cost <= self.current_cost - TEMPERATURE * rng.random::<f32>().ln()
    }
}

/// Lays the last of `kept` at the centre, and then the others that connect to it and fit the room.
fn restore(layout: &mut PartialLayout, mut kept: Vec<WordPlacement>, rng: &mut impl Rng) {
    let first = match kept.pop() {
        Some(placement) => placement,
        None => layout.at_centre(rng.random_range(0..layout.first_words()), random_axis(rng)),
    };
    let centred = layout.at_centre(first.word, first.axis);
    if layout.fit(centred).is_none() {
        return;
    }

    layout.lay(centred);
    for placement in &mut kept {
        placement.start = placement.start + centred.start - first.start;
    }

    loop {
        let waiting = kept.len();
        kept.retain(|&placement| !lay_if_it_crosses(layout, placement));
        if kept.len() == waiting {
            return;
        }
    }
}

/// Lays a word if it crosses another and lies beside none, and says whether it did.
fn lay_if_it_crosses(layout: &mut PartialLayout, placement: WordPlacement) -> bool {
    let crosses = layout
        .fit(placement)
        .is_some_and(|fit| fit.crossings > 0 && !fit.touches);
    if crosses {
        layout.lay(placement);
    }
    crosses
}

/// Lays the best of all placements of all words, until none is left.
fn lay_best_first(layout: &mut PartialLayout, rng: &mut impl Rng) {
    loop {
        let options = candidates(layout, WantedPlacements::WithoutTouching, rng);
        let Some(best) = options.into_iter().max_by_key(|option| option.score) else {
            return;
        };
        layout.lay(best.placement);
    }
}
