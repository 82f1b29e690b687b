//! The playable words, in the form that search filters fastest.

use std::cmp::Reverse;

use tilesat_prepare::bananagrams::{Letter, Problem};

use super::clauses::ClauseWatch;

/// Letters beyond this many share lanes, which only makes filters let more through.
const LANES: usize = 32;

/// A multiset of letters, which one vector instruction can compare with another.
#[derive(Clone, Copy, Default)]
pub(super) struct LetterCounts {
    lanes: [u8; LANES],
}

impl LetterCounts {
    /// The multiset that has each letter as often as `counts` says.
    pub fn new(counts: &[usize]) -> Self {
        let mut letters = Self::default();
        for (letter, &count) in (0..).zip(counts) {
            letters.add(letter, count);
        }
        letters
    }

    #[inline]
    pub fn add(&mut self, letter: Letter, count: usize) {
        let lane = &mut self.lanes[usize::from(letter) % LANES];
        *lane = lane.saturating_add(u8::try_from(count).unwrap_or(u8::MAX));
    }

    /// Whether all of `needed` is here.
    #[inline]
    pub fn covers(&self, needed: &Self) -> bool {
        // With no early exit, the loop becomes vector instructions.
        let mut missing = 0;
        for lane in 0..LANES {
            missing |= needed.lanes[lane].saturating_sub(self.lanes[lane]);
        }
        missing == 0
    }

    /// How many of `needed` are not here.
    #[inline]
    pub fn lacks(&self, needed: &Self) -> usize {
        let missing: [u8; LANES] =
            std::array::from_fn(|lane| needed.lanes[lane].saturating_sub(self.lanes[lane]));
        missing.iter().map(|&count| u32::from(count)).sum::<u32>() as usize
    }
}

/// The bit of a letter in a [`SearchWord::mask`]. Letters beyond the 64th share bits.
#[inline]
pub(super) fn letter_bit(letter: Letter) -> u64 {
    1 << (u32::from(letter) % u64::BITS)
}

/// A word, with two summaries of its letters.
pub(super) struct SearchWord<'a> {
    pub counts: LetterCounts,
    /// A bit for each letter that it has.
    pub mask: u64,
    pub letters: &'a [Letter],
}

impl<'a> SearchWord<'a> {
    fn new(letters: &'a [Letter]) -> Self {
        let mut counts = LetterCounts::default();
        let mut mask = 0;
        for &letter in letters {
            counts.add(letter, 1);
            mask |= letter_bit(letter);
        }

        Self {
            counts,
            mask,
            letters,
        }
    }
}

/// A problem's words, longest first.
pub struct SearchWords<'a> {
    pub(super) problem: &'a Problem,
    pub(super) clauses: ClauseWatch<'a>,
    pub(super) list: Vec<SearchWord<'a>>,
    /// How many words have each letter.
    pub(super) words_with: Vec<usize>,
    /// For each pair of letters, whether some word has the first directly before the second.
    pairs: Vec<bool>,
}

impl<'a> SearchWords<'a> {
    /// Prepares the words of a problem that the exhaustive search applies to.
    pub fn new(problem: &'a Problem) -> Self {
        let alphabet = problem.symbols.len();
        let mut list = Vec::with_capacity(problem.words.len());
        let mut pairs = vec![false; alphabet * alphabet];

        for length in (2..=problem.words.longest()).rev() {
            for letters in problem.words.of_length(length) {
                list.push(SearchWord::new(letters));
                for pair in letters.windows(2) {
                    pairs[usize::from(pair[0]) * alphabet + usize::from(pair[1])] = true;
                }
            }
        }

        Self {
            problem,
            clauses: ClauseWatch::new(problem),
            list,
            words_with: problem.words_with_each_letter(),
            pairs,
        }
    }

    /// Whether some word has `first` directly before `second`.
    #[inline]
    pub(super) fn has_pair(&self, first: Letter, second: Letter) -> bool {
        let alphabet = self.words_with.len();
        self.pairs[usize::from(first) * alphabet + usize::from(second)]
    }

    /// The index of a word of the problem.
    pub(super) fn index_of(&self, letters: &[Letter]) -> usize {
        let place = (Reverse(letters.len()), letters);
        self.list
            .partition_point(|word| (Reverse(word.letters.len()), word.letters) < place)
    }

    /// The index of each word.
    pub(super) fn indices(&self) -> std::ops::Range<u32> {
        0..self.list.len() as u32
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &SearchWord<'a> {
        &self.list[index as usize]
    }
}
