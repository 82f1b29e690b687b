//! What parts are made from: which tiles are hard, where there is room, and which words are at
//! hand.

use std::ops::Range;

use itertools::{Itertools, izip};
use rand::Rng;
use rand::seq::IndexedRandom;
use tilesat_prepare::bananagrams::{Letter, Problem, Rack, Room};

use super::partial::GrowingGrid;
use crate::bananagrams::table_square::table_side;
use crate::tuning::{Tuning, Work};

/// No run of fewer tiles is a word.
const SHORTEST_WORD: usize = 2;
/// How common a letter is depends on the words of so many lengths, the shortest that there are.
const SHORT_LENGTHS: usize = 4;
/// Each letter starts with so many uses, so that none has a share of zero.
const PRIOR_USES: f32 = 0.5;
/// With fewer cells a tile than this, a grid has to be denser than shapes come out by themselves.
const ROOMY_CELLS_A_TILE: usize = 3;
/// The square of the table widens by a cell after so many setbacks.
const SETBACKS_A_WIDENING: usize = 2;
/// A letter's hardness is multiplied by a random factor in this range, so that tries differ.
const HARDNESS_NOISE: Range<f32> = 0.6..1.0;
/// This fraction of a letter's tiles is wanted even if the reserve could take them all.
const LEAST_WANTED: f32 = 0.15;
/// The growth of a letter's share counts up to this factor.
const MOST_DRIFT: f32 = 2.0;
/// A sample has the quota divided by this in extra words for each letter that must be used.
const EXTRA_WORDS_DIVISOR: usize = 6;
/// How many words are passed over for a unit of work, and how many are weighed.
const WORDS_SCANNED_A_WORK: usize = 100;
const WORDS_WEIGHED_A_WORK: usize = 5;

/// What stays the same from part to part.
pub(super) struct PartContext<'a> {
    pub problem: &'a Problem,
    pub tuning: &'a Tuning,
    /// Whether the grid has to be denser than shapes come out by themselves.
    pub is_cramped: bool,
    /// Each letter's share of the letters in short words.
    commonness: Vec<f32>,
}

/// The words that a part may choose from.
pub(super) struct WordsAtHand<'a> {
    pub words: Vec<&'a [Letter]>,
    /// What it takes to find them and to weigh them.
    pub cost: Work,
}

impl<'a> PartContext<'a> {
    pub fn new(problem: &'a Problem, tuning: &'a Tuning) -> Self {
        Self {
            problem,
            tuning,
            is_cramped: Room::floating(problem).area() < ROOMY_CELLS_A_TILE * problem.size(),
            commonness: shares_in_short_words(problem),
        }
    }

    /// The letter's share of the letters in short words.
    pub fn commonness(&self, letter: Letter) -> f32 {
        self.commonness[usize::from(letter)]
    }

    /// Whether the list has words that are longer than any usual part.
    pub fn has_long_words(&self) -> bool {
        self.problem.words.longest() > self.tuning.long_word
    }

    /// The room that the rules leave, or with no such rule what fits on a table.
    pub fn room(&self, grid: &GrowingGrid, setbacks: usize) -> Room {
        let room = if grid.is_anchored {
            Room::anchored(self.problem)
        } else {
            Room::floating(self.problem)
        };
        let Some(first_side) = table_side(self.problem, self.tuning) else {
            return room;
        };

        let (height, width) = grid.layout.extent().map_or((0, 0), |extent| extent.size());
        let side = first_side + setbacks / SETBACKS_A_WIDENING;
        room.or_square(side.max(height).max(width))
    }

    /// The `count` letters that the rack holds most in excess of what short words need.
    pub fn hardest(&self, rack: &Rack, count: usize, rng: &mut impl Rng) -> Vec<Letter> {
        let mut ranked = Vec::new();
        for letter in rack.letters() {
            let held = rack.counts[usize::from(letter)] as f32;
            let hardness = held.sqrt() / self.commonness(letter) * rng.random_range(HARDNESS_NOISE);
            ranked.push((letter, hardness));
        }

        ranked.sort_by(|(_, first), (_, second)| second.total_cmp(first));
        ranked.truncate(count);
        ranked.into_iter().map(|(letter, _)| letter).collect()
    }

    /// How many tiles of each letter to use now, so that `reserve` tiles of common letters are held
    /// back for an easy last part.
    ///
    /// In a large hand, a letter whose share of the rack has grown since the start is wanted far
    /// more, or it would pile up.
    pub fn wanted_beyond(&self, rack: &Rack, reserve: usize) -> Vec<f32> {
        let corrects_drift = reserve > 0 && self.problem.size() > self.tuning.long_stretch;
        let fraction_left = rack.size() as f32 / self.problem.size() as f32;

        let mut wanted = Vec::new();
        for (held, at_start, share) in
            izip!(rack.wanted(), self.problem.rack.wanted(), &self.commonness)
        {
            let mut tiles = (held - reserve as f32 * share).max(LEAST_WANTED * held);
            if corrects_drift {
                let expected = at_start * fraction_left;
                let drift = ((held + 1.0) / (expected + 1.0)).clamp(1.0, MOST_DRIFT);
                tiles *= drift.powi(self.tuning.drift_correction);
            }
            wanted.push(tiles);
        }
        wanted
    }

    /// The words of up to `longest` letters that `tiles` can spell, the familiar ones twice. With a
    /// `quota`, about so many of each length are looked at, and some more with each `needed`
    /// letter.
    pub fn words_at_hand(
        &self,
        tiles: &Rack,
        longest: usize,
        quota: Option<usize>,
        needed: &[Letter],
        rng: &mut impl Rng,
    ) -> WordsAtHand<'a> {
        let mut can_spell = tiles.speller();
        let extra_words = quota.unwrap_or(0) / EXTRA_WORDS_DIVISOR;
        let mut words = Vec::new();
        let mut scanned = 0;

        for lexicon in self.problem.familiar.iter().chain([&self.problem.words]) {
            for length in SHORTEST_WORD..=longest {
                let all = lexicon.of_length(length);
                scanned += all.len();

                let stride = quota.map_or(1, |quota| all.len() / quota + 1);
                let sample = all
                    .clone()
                    .skip(rng.random_range(0..stride))
                    .step_by(stride);
                words.extend(sample.filter(|word| can_spell(word)));
                if stride == 1 {
                    continue;
                }

                for letter in needed {
                    let with_letter = all
                        .clone()
                        .filter(|word| word.contains(letter) && can_spell(word))
                        .collect_vec();
                    words.extend(with_letter.choose_multiple(rng, extra_words));
                }
            }
        }

        let cost = (scanned / WORDS_SCANNED_A_WORK + words.len() / WORDS_WEIGHED_A_WORK) as Work;
        WordsAtHand { words, cost }
    }
}

/// Each letter's share of the letters in the problem's short words.
fn shares_in_short_words(problem: &Problem) -> Vec<f32> {
    let short_words = (SHORTEST_WORD..=problem.words.longest())
        .map(|length| problem.words.of_length(length))
        .filter(|words| words.len() > 0)
        .take(SHORT_LENGTHS)
        .flatten();

    let mut uses = vec![PRIOR_USES; problem.symbols.len()];
    for word in short_words {
        for &letter in word {
            uses[usize::from(letter)] += 1.0;
        }
    }

    let total: f32 = uses.iter().sum();
    uses.into_iter().map(|uses| uses / total).collect()
}
