//! Ruin and recreate: take a few words out of a draft, put back as many as fit, and keep the result unless it is much worse.

use rand::prelude::*;
use tilesat_prepare::bananagrams::{Axis, Layout};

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
    pub fn rebuild(&mut self, steps: &mut i64, rng: &mut impl Rng) -> Option<Layout> {
        while *steps > 0 {
            let mut kept = self.draft.0.clone();
            kept.shuffle(rng);
            kept.truncate(kept.len().saturating_sub(rng.random_range(1..=RUINED)));
            self.restore(kept, rng);
            while let Some(best) = self
                .sheet
                .placements(None, false, rng)
                .into_iter()
                .max_by_key(|option| option.0)
            {
                self.sheet.lay(best.1);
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
