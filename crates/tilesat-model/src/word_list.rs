//! Word lists, packed so that the words of one hand are found in a fraction of a millisecond.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};
use std::fmt;

use crate::index::index_lines;
use crate::mask::letter_mask;
use crate::{Folding, Omissions, Rank};

/// One word.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(untagged)]
pub enum Word {
    /// Spelt by any tiles whose symbols join up to this text.
    Text(String),
    /// Spelt by exactly these symbols.
    Symbols(Vec<String>),
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Symbols(symbols) => f.write_str(&symbols.join(" ")),
        }
    }
}

impl Word {
    /// The text that it spells.
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Symbols(symbols) => symbols.concat(),
        }
    }

    /// The form of this word that is compared.
    pub fn folded(&self, folding: Folding) -> Self {
        match self {
            Self::Text(text) => Self::Text(folding.apply(text)),
            Self::Symbols(symbols) => {
                Self::Symbols(symbols.iter().map(|symbol| folding.apply(symbol)).collect())
            }
        }
    }
}

/// A set of words.
#[derive(Clone, Default)]
pub struct WordList {
    /// The text words, each followed by a line feed.
    text: Cow<'static, str>,
    /// For each text word, the offset of its line feed.
    ends: Cow<'static, [u32]>,
    /// For each text word, its [`letter_mask`].
    masks: Cow<'static, [u32]>,
    /// Whether a carriage return, which is no part of the word, stands before each line feed.
    crlf: bool,
    /// If given: the rank of each text word, and the worst of those that belong to the list.
    ranks: Option<(&'static [u8], u8)>,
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
        if self.crlf {
            text.push('\r');
        }
        self.ends.to_mut().push(text.len() as u32);
        self.masks.to_mut().push(letter_mask(word));
        text.push('\n');
    }

    /// Indexes, in place, a text (below 4 GB) of folded words with a line feed after each.
    /// With `crlf`, a carriage return comes before each line feed.
    pub fn from_lines(text: String, crlf: bool) -> Self {
        let (ends, masks) = index_lines(&text, crlf);
        Self {
            text: text.into(),
            ends: ends.into(),
            masks: masks.into(),
            crlf,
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
    pub(crate) fn showing(self, ranks: &'static [u8], rank: Rank) -> Self {
        Self {
            ranks: Some((ranks, rank as u8)),
            ..self
        }
    }

    fn shows(&self, index: usize) -> bool {
        self.ranks
            .is_none_or(|(ranks, worst)| ranks.get(index).is_none_or(|&rank| rank <= worst))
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
        self.ranks.map_or(self.ends.len(), |_| self.texts().count()) + self.symbol_words.len()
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
        const PAGE: usize = 4096;
        self.masks
            .chunks(PAGE)
            .enumerate()
            .flat_map(move |(page, masks)| {
                let mut indices = Vec::new();
                for (block, masks) in masks.chunks(32).enumerate() {
                    // Testing a whole block into one bit set lets the compiler vectorise.
                    let mut hits = masks
                        .iter()
                        .enumerate()
                        .fold(0u32, |hits, (i, &mask)| hits | u32::from(keep(mask)) << i);
                    while hits != 0 {
                        indices.push(page * PAGE + block * 32 + hits.trailing_zeros() as usize);
                        hits &= hits - 1;
                    }
                }
                // Fetched together, the words' cache misses overlap.
                indices
                    .into_iter()
                    .filter(|&index| self.shows(index))
                    .map(|index| self.text_at(index))
                    .collect::<Vec<_>>()
            })
    }

    /// Whether `text` is a text word.
    pub fn has_text(&self, text: &str) -> bool {
        let wanted = letter_mask(text);
        self.bisects_to(text)
            || self
                .texts_by_mask(|mask| mask == wanted)
                .any(|word| word == text)
    }

    /// Most lists are sorted, so this finds most words at once. Only a hit means anything.
    fn bisects_to(&self, text: &str) -> bool {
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
        let start = index
            .checked_sub(1)
            .map_or(0, |previous| self.ends[previous] + 1);
        &self.text[start as usize..self.ends[index] as usize - usize::from(self.crlf)]
    }
}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 40;
        let symbol_words = self.symbol_words().map(|symbols| symbols.join(" "));
        f.debug_list()
            .entries(
                self.texts()
                    .map(str::to_owned)
                    .chain(symbol_words)
                    .take(SHOWN),
            )
            .finish()
    }
}
