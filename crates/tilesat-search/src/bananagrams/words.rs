//! The playable words, in the form that search filters fastest.

use tilesat_prepare::bananagrams::{Letter, Problem};

/// Letters beyond this many share lanes, which only makes filters let more through.
const LANES: usize = 32;

/// A count of letters that one vector instruction can compare.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally([u8; LANES]);

impl Tally {
    pub(super) fn of_counts(counts: &[usize]) -> Self {
        let mut tally = Self::default();
        (0..)
            .zip(counts)
            .for_each(|(letter, &count)| tally.add(letter, count));
        tally
    }

    pub(super) fn add(&mut self, letter: Letter, count: usize) {
        let lane = &mut self.0[usize::from(letter) % LANES];
        *lane = lane.saturating_add(count.min(255) as u8);
    }

    /// Whether all of `needed` is here.
    #[inline]
    pub(super) fn covers(&self, needed: &Self) -> bool {
        (0..LANES).fold(0, |missing, lane| {
            missing | needed.0[lane].saturating_sub(self.0[lane])
        }) == 0
    }

    /// How many of `needed` are not here.
    #[inline]
    pub(super) fn lacks(&self, needed: &Self) -> usize {
        let missing: [u8; LANES] =
            std::array::from_fn(|lane| needed.0[lane].saturating_sub(self.0[lane]));
        missing.iter().map(|&count| u32::from(count)).sum::<u32>() as usize
    }
}

/// The bit of a letter in a [`Word::mask`].
pub(super) fn bit(letter: Letter) -> u64 {
    1 << (letter % 64)
}

pub(super) struct Word<'a> {
    pub(super) tally: Tally,
    pub(super) mask: u64,
    pub(super) letters: &'a [Letter],
}

/// A problem's words, longest first.
pub struct Words<'a> {
    pub(super) problem: &'a Problem,
    pub(super) list: Vec<Word<'a>>,
    /// How many words have each letter.
    pub(super) uses: Vec<usize>,
    /// Whether some word has one letter directly before another.
    pairs: Vec<bool>,
}

impl<'a> Words<'a> {
    /// Prepares the words of a problem that the exhaustive search [applies to](super::Exhaustive::applies_to).
    pub fn new(problem: &'a Problem) -> Self {
        let letters = problem.symbols.len();
        let mut pairs = vec![false; letters * letters];
        let longest_first = (2..=problem.words.longest())
            .rev()
            .flat_map(|length| problem.words.of_length(length));
        let list = longest_first.map(|word| {
            word.windows(2).for_each(|pair| {
                pairs[usize::from(pair[0]) * letters + usize::from(pair[1])] = true
            });
            let mut tally = Tally::default();
            word.iter().for_each(|&letter| tally.add(letter, 1));
            Word {
                tally,
                mask: word.iter().fold(0, |mask, &letter| mask | bit(letter)),
                letters: word,
            }
        });
        Self {
            problem,
            list: list.collect(),
            uses: problem.words_with_each_letter(),
            pairs,
        }
    }

    pub(super) fn can_follow(&self, first: Letter, second: Letter) -> bool {
        self.pairs[usize::from(first) * self.uses.len() + usize::from(second)]
    }

    pub(super) fn all(&self) -> Vec<u32> {
        (0..self.list.len() as u32).collect()
    }

    pub(super) fn get(&self, index: u32) -> &Word<'a> {
        &self.list[index as usize]
    }
}
