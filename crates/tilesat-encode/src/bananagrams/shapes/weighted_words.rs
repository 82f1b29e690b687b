//! Which words, lengths and crossings suit a rack.
//!
//! Each letter gets a weight, and a word weighs the product of its letters'. The weights are scaled until words drawn
//! by weight use letters in the rack's proportions. So a rack short of vowels favours words with few, and crosses words
//! at their vowels, where one tile serves twice; and nothing here knows what a vowel is.

use rand::Rng;
use tilesat_prepare::bananagrams::{Letter, Lexicon};

const SCALING_ROUNDS: usize = 4;
/// A step of the scaling goes this part of the way, since letters pull on each other.
const DAMPING: f32 = 0.7;
/// The share of a crossword's tiles that lie in two words.
const CROSSING_SHARE: f32 = 0.2;
/// More words of a length than this make a slot no easier to fill, as only a sample is offered.
const PLENTY: usize = 300;

/// Weighted words.
pub struct Affinity<'a> {
    letter_weights: Vec<f32>,
    by_length: Vec<Pool<'a>>,
}

/// The words of one length.
#[derive(Default)]
struct Pool<'a> {
    words: Vec<&'a [Letter]>,
    weights: Vec<f32>,
    /// How much a slot of this length is wanted.
    appeal: f32,
    /// For each position, each letter's share of the weight.
    shares: Vec<Vec<f32>>,
}

impl<'a> Affinity<'a> {
    /// Weighs `words` so that they use each letter about as often as `wanted` says.
    pub fn new(words: impl IntoIterator<Item = &'a [Letter]>, wanted: &[f32]) -> Self {
        let mut by_length: Vec<Pool> = Vec::new();
        for word in words {
            by_length.resize_with(by_length.len().max(word.len() + 1), Pool::default);
            by_length[word.len()].words.push(word);
        }
        let mut affinity = Self {
            letter_weights: vec![1.0; wanted.len()],
            by_length,
        };
        for _ in 0..SCALING_ROUNDS {
            affinity.weigh_words();
            affinity.scale_letters(wanted);
        }
        affinity.weigh_words();
        affinity
    }

    /// Makes the words of `familiar` far likelier to be sampled.
    pub fn favouring(mut self, familiar: Option<&Lexicon>) -> Self {
        for (pool, familiar) in self
            .by_length
            .iter_mut()
            .filter_map(|pool| Some((pool, familiar?)))
        {
            let weighted = pool.words.iter().zip(&mut pool.weights);
            weighted
                .filter(|(word, _)| familiar.contains(word))
                .for_each(|(_, weight)| *weight *= 8.0);
        }
        self
    }

    fn weigh_words(&mut self) {
        let letter_weights = &self.letter_weights;
        for (length, pool) in self
            .by_length
            .iter_mut()
            .enumerate()
            .filter(|(_, pool)| !pool.words.is_empty())
        {
            let weigh = |word: &&[Letter]| {
                word.iter()
                    .map(|&l| letter_weights[usize::from(l)])
                    .product::<f32>()
            };
            pool.weights = pool
                .words
                .iter()
                .map(|word| weigh(word).clamp(1e-12, 1e12))
                .collect();
            let total: f32 = pool.weights.iter().sum();
            pool.shares = vec![vec![0.0; letter_weights.len()]; length];
            for (word, weight) in pool.words.iter().zip(&pool.weights) {
                let share = weight / total;
                pool.shares
                    .iter_mut()
                    .zip(*word)
                    .for_each(|(shares, &letter)| shares[usize::from(letter)] += share);
            }
            let count = pool.words.len();
            pool.appeal = total / count as f32 * count.min(PLENTY) as f32 * length_appeal(length);
        }
    }

    fn scale_letters(&mut self, wanted: &[f32]) {
        let mut used = vec![0.0; wanted.len()];
        for pool in &self.by_length {
            for shares in &pool.shares {
                used.iter_mut()
                    .zip(shares)
                    .for_each(|(used, share)| *used += pool.appeal * share);
            }
        }
        let tiles: f32 = wanted.iter().sum();
        let used = scaled(used, tiles * (1.0 + CROSSING_SHARE));
        let crossings = used
            .iter()
            .zip(&self.letter_weights)
            .map(|(used, weight)| used * used / weight)
            .collect();
        let crossings = scaled(crossings, tiles * CROSSING_SHARE);
        let mut log_mean = 0.0;
        for (letter, weight) in self
            .letter_weights
            .iter_mut()
            .enumerate()
            .filter(|(letter, _)| used[*letter] > 0.0)
        {
            let target = wanted[letter] + crossings[letter].min(wanted[letter]);
            *weight *= (target / used[letter]).clamp(0.05, 20.0).powf(DAMPING);
            log_mean += wanted[letter] / tiles * weight.ln();
        }
        self.letter_weights
            .iter_mut()
            .for_each(|weight| *weight /= log_mean.exp());
    }

    /// How much the rack wants rid of a letter.
    pub fn letter_weight(&self, letter: Letter) -> f32 {
        self.letter_weights[usize::from(letter)]
    }

    /// The length of the longest word.
    pub(super) fn longest(&self) -> usize {
        self.by_length.len().saturating_sub(1)
    }

    /// How much a slot of this length is wanted.
    pub(super) fn appeal(&self, length: usize) -> f32 {
        self.by_length.get(length).map_or(0.0, |pool| pool.appeal)
    }

    /// How often a word of this length has `letter`.
    pub(super) fn share_with(&self, length: usize, letter: Letter) -> f32 {
        self.by_length[length]
            .shares
            .iter()
            .map(|shares| shares[usize::from(letter)])
            .sum()
    }

    /// Each letter's chance of being at `position` in a word of `length`.
    pub(super) fn shares(&self, length: usize, position: usize) -> &[f32] {
        &self.by_length[length].shares[position]
    }

    /// Up to `count` words of `length` that pass `keep`, drawn by weight (Efraimidis and Spirakis).
    pub fn sample(
        &self,
        length: usize,
        count: usize,
        rng: &mut impl Rng,
        mut keep: impl FnMut(&[Letter]) -> bool,
    ) -> Vec<&'a [Letter]> {
        let Some(pool) = self.by_length.get(length) else {
            return Vec::new();
        };
        let kept = pool
            .words
            .iter()
            .zip(&pool.weights)
            .filter(|(word, _)| keep(word));
        let mut keyed: Vec<_> = kept
            .map(|(&word, weight)| (-rng.random::<f32>().ln() / weight, word))
            .collect();
        if keyed.len() > count {
            keyed.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0));
            keyed.truncate(count);
        }
        // Solvers try the latest variables first, so the heaviest words go last.
        keyed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        keyed.into_iter().map(|(_, word)| word).collect()
    }
}

/// Very short slots have few words to choose from, and long ones leave few slots to balance each other.
fn length_appeal(length: usize) -> f32 {
    match length {
        ..=5 => 1.0,
        _ => 0.4f32.powi(length as i32 - 5).max(1e-9),
    }
}

fn scaled(mut values: Vec<f32>, total: f32) -> Vec<f32> {
    let factor = total / values.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    values.iter_mut().for_each(|value| *value *= factor);
    values
}
