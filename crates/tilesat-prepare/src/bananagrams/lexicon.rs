//! Words as sequences of numbers, stored compactly and in order.

use std::ops::Range;
use std::slice::ChunksExact;

use rustc_hash::FxHashSet;

/// A symbol, by its place in the alphabet of a [`Problem`](super::Problem).
pub type Letter = u16;

/// A set of words, sorted by length and then by letters, whatever the order of their list.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    /// Entry `n` holds the words of `n` letters, end to end.
    by_length: Vec<Vec<Letter>>,
}

impl Lexicon {
    /// Adds a word of at least one letter. [`Lexicon::sorted`] must follow.
    pub(super) fn push(&mut self, word: &[Letter]) {
        if self.by_length.len() <= word.len() {
            self.by_length.resize(word.len() + 1, Vec::new());
        }
        self.by_length[word.len()].extend_from_slice(word);
    }

    /// Sorts the words of each length, and drops repeats.
    pub(super) fn sorted(mut self) -> Self {
        for (length, letters) in self.by_length.iter_mut().enumerate().skip(1) {
            if !letters.chunks(length).is_sorted_by(|a, b| a < b) {
                let mut words: Vec<&[Letter]> = letters.chunks(length).collect();
                words.sort_unstable();
                words.dedup();
                *letters = words.concat();
            }
        }
        self
    }

    /// The length of the longest word, or 0.
    pub fn longest(&self) -> usize {
        self.by_length.len().saturating_sub(1)
    }

    /// The words of this length.
    pub fn of_length(&self, length: usize) -> ChunksExact<'_, Letter> {
        let letters = self.by_length.get(length).map_or(&[][..], Vec::as_slice);
        letters.chunks_exact(length.max(1))
    }

    /// Every word.
    pub fn iter(&self) -> impl Iterator<Item = &[Letter]> {
        (1..=self.longest()).flat_map(|length| self.of_length(length))
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        (1..=self.longest())
            .map(|length| self.of_length(length).len())
            .sum()
    }

    /// Whether there is no word.
    pub fn is_empty(&self) -> bool {
        self.by_length.is_empty()
    }

    /// The number of letters in all words together.
    pub fn total_letters(&self) -> usize {
        self.by_length.iter().map(Vec::len).sum()
    }

    /// The letters that some word has side by side.
    pub fn pairs(&self) -> FxHashSet<(Letter, Letter)> {
        self.iter()
            .flat_map(|word| word.windows(2).map(|pair| (pair[0], pair[1])))
            .collect()
    }

    /// The word at `index` among those of this length.
    pub fn word(&self, length: usize, index: usize) -> &[Letter] {
        &self.by_length[length][index * length..][..length]
    }

    /// Whether `word` is here.
    pub fn contains(&self, word: &[Letter]) -> bool {
        let count = self.of_length(word.len()).len();
        let index = partition_point(0..count, |index| self.word(word.len(), index) < word);
        index < count && self.word(word.len(), index) == word
    }
}

impl<'a> FromIterator<&'a [Letter]> for Lexicon {
    fn from_iter<I: IntoIterator<Item = &'a [Letter]>>(words: I) -> Self {
        let mut lexicon = Self::default();
        for word in words {
            lexicon.push(word);
        }
        lexicon.sorted()
    }
}

/// The first index in `range` that is not `before`, by binary search.
pub fn partition_point(mut range: Range<usize>, before: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start + range.len() / 2;
        if before(middle) {
            range.start = middle + 1;
        } else {
            range.end = middle;
        }
    }
    range.start
}
