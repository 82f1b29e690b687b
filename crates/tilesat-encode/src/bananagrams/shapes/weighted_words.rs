//! Which words, lengths and crossings suit a rack.
//!
//! Each letter gets a weight, and a word weighs the product of its letters'. The weights are
//! scaled, as in iterative proportional fitting, until words drawn by weight use letters in the
//! rack's proportions. So a rack short of vowels favours words with few, and crosses words at their
//! vowels, where one tile serves twice; and nothing here knows what a vowel is.

use rand::Rng;
use tilesat_prepare::bananagrams::{Letter, Lexicon};

const SCALING_ROUNDS: usize = 4;
/// A step of the scaling goes this part of the way, since each letter's weight affects the others.
const DAMPING: f32 = 0.7;
/// Before damping, a step multiplies a weight by no less and no more than these.
const SMALLEST_STEP: f32 = 0.05;
const LARGEST_STEP: f32 = 20.0;
/// The weights of words are clamped, so that sums of them neither vanish nor overflow.
const LIGHTEST_WORD: f32 = 1e-12;
const HEAVIEST_WORD: f32 = 1e12;
/// The share of a crossword's tiles that lie in two words.
const CROSSING_SHARE: f32 = 0.2;
/// More words of a length than this make a slot no easier to fill, as only a sample is offered.
const PLENTY_OF_WORDS: usize = 300;
/// A familiar word is so many times likelier to be sampled.
const FAMILIAR_FACTOR: f32 = 8.0;

/// Words with weights that suit a rack.
pub struct WeightedWords<'a> {
    letter_weights: Vec<f32>,
    by_length: Vec<WordsOfLength<'a>>,
}

#[derive(Default)]
struct WordsOfLength<'a> {
    words: Vec<&'a [Letter]>,
    weights: Vec<f32>,
    /// How much a slot of this length is wanted.
    slot_weight: f32,
    /// For each position, each letter's share of the weight.
    shares: Vec<Vec<f32>>,
}

impl<'a> WeightedWords<'a> {
    /// Weighs `words` so that they use each letter about as often as `wanted` says.
    pub fn new(words: impl IntoIterator<Item = &'a [Letter]>, wanted: &[f32]) -> Self {
        let mut by_length: Vec<WordsOfLength> = Vec::new();
        for word in words {
            if by_length.len() <= word.len() {
                by_length.resize_with(word.len() + 1, WordsOfLength::default);
            }
            by_length[word.len()].words.push(word);
        }

        let mut weighted = Self {
            letter_weights: vec![1.0; wanted.len()],
            by_length,
        };
        for _ in 0..SCALING_ROUNDS {
            weighted.weigh_words();
            weighted.scale_letters(wanted);
        }
        weighted.weigh_words();
        weighted
    }

    /// Makes the words of `familiar` far likelier to be sampled.
    pub fn favouring(mut self, familiar: Option<&Lexicon>) -> Self {
        let Some(familiar) = familiar else {
            return self;
        };

        for group in &mut self.by_length {
            for (word, weight) in group.words.iter().zip(&mut group.weights) {
                if familiar.contains(word) {
                    *weight *= FAMILIAR_FACTOR;
                }
            }
        }
        self
    }

    fn weigh_words(&mut self) {
        for (length, group) in self.by_length.iter_mut().enumerate() {
            if !group.words.is_empty() {
                group.weigh(length, &self.letter_weights);
            }
        }
    }

    /// Moves each letter's weight towards that at which words use it as often as `wanted`.
    fn scale_letters(&mut self, wanted: &[f32]) {
        let tiles: f32 = wanted.iter().sum();
        let used = scaled_to_sum(self.letter_usage(), tiles * (1.0 + CROSSING_SHARE));

        // Two words cross at a letter that both have, and there one tile serves twice.
        let letters = used.iter().zip(&self.letter_weights);
        let crossings = letters.map(|(used, weight)| used * used / weight).collect();
        let crossings = scaled_to_sum(crossings, tiles * CROSSING_SHARE);

        let mut log_mean = 0.0;
        for (letter, weight) in self.letter_weights.iter_mut().enumerate() {
            if used[letter] > 0.0 {
                let target = wanted[letter] + crossings[letter].min(wanted[letter]);
                let step = (target / used[letter]).clamp(SMALLEST_STEP, LARGEST_STEP);
                *weight *= step.powf(DAMPING);
                log_mean += wanted[letter] / tiles * weight.ln();
            }
        }

        // With a geometric mean of 1 over the rack, the weights favour no length of word.
        let mean = log_mean.exp();
        for weight in &mut self.letter_weights {
            *weight /= mean;
        }
    }

    /// In what proportions words that are drawn by weight use the letters.
    fn letter_usage(&self) -> Vec<f32> {
        let mut used = vec![0.0; self.letter_weights.len()];
        for group in &self.by_length {
            for shares in &group.shares {
                for (used, share) in used.iter_mut().zip(shares) {
                    *used += group.slot_weight * share;
                }
            }
        }
        used
    }

    /// It is high for a letter that the rack has more of than words tend to use.
    pub fn letter_weight(&self, letter: Letter) -> f32 {
        self.letter_weights[usize::from(letter)]
    }

    /// The length of the longest word.
    pub(super) fn longest(&self) -> usize {
        self.by_length.len().saturating_sub(1)
    }

    /// How much a slot of this length is wanted.
    pub(super) fn slot_weight(&self, length: usize) -> f32 {
        self.by_length
            .get(length)
            .map_or(0.0, |group| group.slot_weight)
    }

    /// How often a word of this length has `letter`, on average.
    pub(super) fn mean_occurrences(&self, length: usize, letter: Letter) -> f32 {
        let positions = self.by_length[length].shares.iter();
        positions.map(|shares| shares[usize::from(letter)]).sum()
    }

    /// The chance that a word of `length` has `letter` at `position`.
    pub(super) fn chance(&self, length: usize, position: usize, letter: Letter) -> f32 {
        self.by_length[length].shares[position][usize::from(letter)]
    }

    /// Up to `count` words of `length` that pass `keep`, drawn by weight without replacement.
    ///
    /// Each word gets an exponential random key, and the least keys win (Efraimidis and Spirakis).
    pub fn sample(
        &self,
        length: usize,
        count: usize,
        rng: &mut impl Rng,
        mut keep: impl FnMut(&[Letter]) -> bool,
    ) -> Vec<&'a [Letter]> {
        let Some(group) = self.by_length.get(length) else {
            return Vec::new();
        };

        let mut keyed = Vec::new();
        for (&word, weight) in group.words.iter().zip(&group.weights) {
            if keep(word) {
                let key = -rng.random::<f32>().ln() / weight;
                keyed.push((key, word));
            }
        }
        if keyed.len() > count {
            keyed.select_nth_unstable_by(count, |(a, _), (b, _)| a.total_cmp(b));
            keyed.truncate(count);
        }

        // Solvers try the latest variables first, so the heaviest words go last.
        keyed.sort_unstable_by(|(a, _), (b, _)| b.total_cmp(a));
        keyed.into_iter().map(|(_, word)| word).collect()
    }
}

impl WordsOfLength<'_> {
    /// Works out all that follows from the weights of the letters.
    fn weigh(&mut self, length: usize, letter_weights: &[f32]) {
        let weigh = |word: &&[Letter]| {
            let factors = word
                .iter()
                .map(|&letter| letter_weights[usize::from(letter)]);
            factors.product::<f32>().clamp(LIGHTEST_WORD, HEAVIEST_WORD)
        };
        self.weights = self.words.iter().map(weigh).collect();
        let total: f32 = self.weights.iter().sum();

        self.shares = vec![vec![0.0; letter_weights.len()]; length];
        for (&word, weight) in self.words.iter().zip(&self.weights) {
            let share = weight / total;
            for (shares, &letter) in self.shares.iter_mut().zip(word) {
                shares[usize::from(letter)] += share;
            }
        }

        let mean_weight = total / self.words.len() as f32;
        let useful_words = self.words.len().min(PLENTY_OF_WORDS) as f32;
        self.slot_weight = mean_weight * useful_words * length_discount(length);
    }
}

/// Long slots are discounted, since they leave few other slots to balance the use of letters.
fn length_discount(length: usize) -> f32 {
    const LONGEST_UNDISCOUNTED: usize = 5;
    const PER_EXTRA_LETTER: f32 = 0.4;
    const SMALLEST: f32 = 1e-9;

    let extra_letters = length.saturating_sub(LONGEST_UNDISCOUNTED);
    PER_EXTRA_LETTER.powi(extra_letters as i32).max(SMALLEST)
}

fn scaled_to_sum(mut values: Vec<f32>, sum: f32) -> Vec<f32> {
    let factor = sum / values.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    for value in &mut values {
        *value *= factor;
    }
    values
}
