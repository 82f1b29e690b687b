//! Word lists, packed so that the words of one hand are found in a fraction of a millisecond.
//!
//! The words lie in one text, a word a line. Beside it is an array of their letter masks. A scan of
//! that array rules out most words without a look at the text.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};
use std::fmt;

use crate::index::{LineEnd, LineIndex};
use crate::mask::letter_mask;
use crate::{Folding, Omissions, Rank, Word};

/// A scan tests this many masks before it fetches their words.
const MASKS_IN_A_PAGE: usize = 4096;
/// The results of this many tests make one bit set.
const MASKS_IN_A_BLOCK: usize = u32::BITS as usize;

/// Hides the text words of a list that are worse than a given rank.
#[derive(Clone, Copy)]
struct RankFilter {
    /// The rank of each text word.
    ranks: &'static [u8],
    /// The worst rank that belongs to the list.
    worst: u8,
}

/// A set of words.
#[derive(Clone, Default)]
pub struct WordList {
    /// The text words, each followed by `line_end`.
    text: Cow<'static, str>,
    /// For each text word, the offset of its line feed.
    ends: Cow<'static, [u32]>,
    /// For each text word, its [`letter_mask`].
    masks: Cow<'static, [u32]>,
    line_end: LineEnd,
    rank_filter: Option<RankFilter>,
    symbol_words: BTreeSet<Vec<String>>,
    folding: Folding,
    name: Option<String>,
    omissions: Omissions,
}

impl WordList {
    /// A list of `words`, folded.
    pub fn new(words: impl IntoIterator<Item = Word>, folding: Folding) -> Self {
        let mut list = Self {
            folding,
            ..Self::default()
        };
        for word in words {
            list.push(&word);
        }
        list
    }

    /// Folds a word, and adds it.
    pub fn push(&mut self, word: &Word) {
        match word.folded(self.folding) {
            Word::Text(text) => self.push_text(&text),
            Word::Symbols(symbols) => {
                self.symbol_words.insert(symbols);
            }
        }
    }

    /// Adds a text word that is already folded.
    pub fn push_text(&mut self, word: &str) {
        let text = self.text.to_mut();
        text.push_str(word);
        if self.line_end == LineEnd::CarriageReturnAndLineFeed {
            text.push('\r');
        }
        self.ends.to_mut().push(text.len() as u32);
        self.masks.to_mut().push(letter_mask(word));
        text.push('\n');
    }

    /// Indexes, in place, a text (below 4 GB) of folded words with `line_end` after each.
    pub fn from_lines(text: String, line_end: LineEnd) -> Self {
        let LineIndex { ends, masks } = LineIndex::of(&text, line_end);
        Self {
            text: text.into(),
            ends: ends.into(),
            masks: masks.into(),
            line_end,
            ..Self::default()
        }
    }

    /// A list that was indexed when the program was built.
    pub(crate) fn packed(text: &'static str, ends: &'static [u32], masks: &'static [u32]) -> Self {
        Self {
            text: text.into(),
            ends: ends.into(),
            masks: masks.into(),
            ..Self::default()
        }
    }

    /// Only the words whose entry in `ranks` is no worse than `rank`.
    pub(crate) fn filtered_by_rank(self, ranks: &'static [u8], rank: Rank) -> Self {
        let worst = rank as u8;
        Self {
            rank_filter: Some(RankFilter { ranks, worst }),
            ..self
        }
    }

    /// Whether the text word at `index` belongs to the list.
    fn shows(&self, index: usize) -> bool {
        let Some(RankFilter { ranks, worst }) = self.rank_filter else {
            return true;
        };
        ranks.get(index).is_none_or(|&rank| rank <= worst)
    }

    /// The words that `other` has too, with this list's folding and omissions.
    pub fn shared_with(&self, other: &Self) -> Self {
        let known: HashSet<&str> = other.texts().collect();
        let mut list = Self {
            symbol_words: &self.symbol_words & &other.symbol_words,
            folding: self.folding,
            omissions: self.omissions.clone(),
            ..Self::default()
        };
        for text in self.texts().filter(|text| known.contains(text)) {
            list.push_text(text);
        }
        list
    }

    /// The same words, said to come from the built-in list of this name.
    pub fn with_name(self, name: Option<&str>) -> Self {
        Self {
            name: name.map(str::to_owned),
            ..self
        }
    }

    /// The name and version of a built-in list.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The same words, which `folding` must leave as they are.
    pub fn with_folding(self, folding: Folding) -> Self {
        Self { folding, ..self }
    }

    /// How its words were folded, and so how tiles must be.
    pub fn folding(&self) -> Folding {
        self.folding
    }

    /// The same words, from a file that also held `omissions`.
    pub fn with_omissions(self, omissions: Omissions) -> Self {
        Self { omissions, ..self }
    }

    /// What its file holds besides.
    pub fn omissions(&self) -> &Omissions {
        &self.omissions
    }

    /// Ways in which the reading of its file may have lost any word, such as a guessed encoding.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        self.omissions
            .doubts
            .iter()
            .map(|doubt| format!("{}: {doubt}", self.omissions.file))
    }

    /// Whether every text word is ASCII.
    pub fn is_ascii(&self) -> bool {
        self.text.is_ascii()
    }

    /// The number of words, repeats included.
    pub fn len(&self) -> usize {
        let text_words = if self.rank_filter.is_some() {
            self.texts().count()
        } else {
            self.ends.len()
        };
        text_words + self.symbol_words.len()
    }

    /// Whether there is no word.
    pub fn is_empty(&self) -> bool {
        self.texts().next().is_none() && self.symbol_words.is_empty()
    }

    /// Every text word.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len())
            .filter(|&index| self.shows(index))
            .map(|index| self.text_at(index))
    }

    /// Every word given as symbols.
    pub fn symbol_words(&self) -> impl Iterator<Item = &[String]> {
        self.symbol_words.iter().map(Vec::as_slice)
    }

    /// The text words whose [`letter_mask`] passes `keep`.
    pub fn texts_by_mask(&self, keep: impl Fn(u32) -> bool) -> impl Iterator<Item = &str> {
        let pages = self.masks.chunks(MASKS_IN_A_PAGE).enumerate();
        pages.flat_map(move |(page, masks)| {
            let indices = passing_indices(masks, page * MASKS_IN_A_PAGE, &keep);

            // Fetched together, the words' cache misses overlap.
            let shown = indices.into_iter().filter(|&index| self.shows(index));
            shown.map(|index| self.text_at(index)).collect::<Vec<_>>()
        })
    }

    /// Whether `text` is a text word.
    pub fn has_text(&self, text: &str) -> bool {
        if self.is_found_by_bisection(text) {
            return true;
        }

        let wanted = letter_mask(text);
        let mut candidates = self.texts_by_mask(|mask| mask == wanted);
        candidates.any(|word| word == text)
    }

    /// Most lists are sorted, so this finds most words at once. Only a hit means anything.
    fn is_found_by_bisection(&self, text: &str) -> bool {
        let mut low = 0;
        let mut high = self.ends.len();
        while low < high {
            let middle = low.midpoint(high);
            match self.text_at(middle).cmp(text) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return self.shows(middle),
                Ordering::Greater => high = middle,
            }
        }
        false
    }

    /// Whether `symbols` is a word given as symbols.
    pub fn has_symbols(&self, symbols: &[String]) -> bool {
        self.symbol_words.contains(symbols)
    }

    fn text_at(&self, index: usize) -> &str {
        let start = if index == 0 {
            0
        } else {
            self.ends[index - 1] as usize + 1
        };
        let end = self.ends[index] as usize - self.line_end.bytes_before_line_feed();
        &self.text[start..end]
    }
}

/// The indices of the `masks` that pass `keep`, counted from `first_index`.
fn passing_indices(masks: &[u32], first_index: usize, keep: impl Fn(u32) -> bool) -> Vec<usize> {
    let mut indices = Vec::new();
    for (block, masks) in masks.chunks(MASKS_IN_A_BLOCK).enumerate() {
        // Testing a whole block into one bit set lets the compiler vectorise.
        let mut hits = 0u32;
        for (bit, &mask) in masks.iter().enumerate() {
            hits |= u32::from(keep(mask)) << bit;
        }

        let block_start = first_index + block * MASKS_IN_A_BLOCK;
        while hits != 0 {
            indices.push(block_start + hits.trailing_zeros() as usize);
            hits &= hits - 1;
        }
    }
    indices
}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 40;
        let symbol_words = self.symbol_words().map(|symbols| symbols.join(" "));
        let words = self.texts().map(str::to_owned).chain(symbol_words);
        f.debug_list().entries(words.take(SHOWN)).finish()
    }
}
