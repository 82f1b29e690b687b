//! Ruin and recreate: take a few words out of a draft, put back as many as fit, and keep the result unless it is much worse.

use rand::prelude::*;
use tilesat_prepare::bananagrams::{Axis, Layout};
use tilesat_runtime::IsStopped;

use super::Layouter;
use super::sheet::Placement;

/// How many words are taken out at most, besides those that hung on them.
const RUINED: usize = 4;
/// A draft that lacks this many more letters is kept about one time in three.
const TEMPERATURE: f32 = 1.5;
/// What a crossing is worth, in letters: each leaves a cell free.
const CROSSING: f32 = 1.0;

impl Layouter<'_> {
    /// Works on the draft while `steps` last. It lays no words side by side, and proves nothing when it fails.
    pub fn rebuild(
        &mut self,
        steps: &mut i64,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> Option<Layout> {
        while *steps > 0 && !is_stopped() {
            let mut kept = self.draft.0.clone();
            kept.shuffle(rng);
            kept.truncate(kept.len().saturating_sub(rng.random_range(1..=RUINED)));
            self.restore(kept, rng);
            if self.is_large {
                self.sheet.lay_word_by_word(rng, is_stopped);
            } else {
                self.lay_best_first(rng);
            }
            let lack = self.sheet.letters_left() as f32 - CROSSING * self.sheet.crossings() as f32;
            let layout = (self.sheet.words_left() == 0).then(|| self.sheet.layout());
            if layout.is_some() || lack <= self.draft.1 - TEMPERATURE * rng.random::<f32>().ln() {
                self.draft = (
                    self.sheet
                        .placed
                        .iter()
                        .map(|laid| laid.placement)
                        .collect(),
                    lack,
                );
            }
            *steps -= self.sheet.clear();
            if layout.is_some() {
                return layout;
            }
        }
        None
    }

    /// Lays the best of all placements of all words, until none is left.
    fn lay_best_first(&mut self, rng: &mut impl Rng) {
        loop {
            let options = self.sheet.placements(None, false, rng);
            let Some((_, best)) = options.into_iter().max_by_key(|&(score, _)| score) else {
                return;
            };
            self.sheet.lay(best);
        }
    }

    /// Lays as many of `kept` as hang on the first and fit the room.
    fn restore(&mut self, mut kept: Vec<Placement>, rng: &mut impl Rng) {
        let any = || self.sheet.at_centre(0, Axis::BOTH[rng.random_range(0..2)]);
        let first = kept.pop().unwrap_or_else(any);
        let centred = self.sheet.at_centre(first.word, first.axis);
        if self.sheet.judge(centred).is_none() {
            return;
        }
        self.sheet.lay(centred);
        kept.iter_mut()
            .for_each(|placement| placement.start = placement.start + centred.start - first.start);
        loop {
            let before = kept.len();
            kept.retain(|&placement| {
                let fits = self
                    .sheet
                    .judge(placement)
                    .is_some_and(|fit| fit.crossings > 0 && !fit.touches);
                fits.then(|| self.sheet.lay(placement)).is_none()
            });
            if kept.len() == before {
                return;
            }
        }
    }
}
