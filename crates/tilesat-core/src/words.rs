//! Word lists.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use tilesat_formats::{ListOptions, WordCache, parse_word_list};
use tilesat_model::{Folding, Hand, Word, WordList, letters, typed_word};

use crate::Result;

/// A word list, indexed once. Its clones share it, also among threads.
///
/// For a file that needs options, such as a column or `ignore_accents`, use
/// [`Reader::words`](crate::input::Reader::words).
#[derive(Clone, Debug)]
pub struct Words {
    pub(crate) list: Arc<WordList>,
}

impl Words {
    /// The built-in list.
    pub fn english() -> Self {
        Self::of_list(WordList::built_in())
    }

    /// These words, in which case does not count.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut texts: Vec<String> = words.into_iter().map(Into::into).collect();
        texts.retain(|text| !text.is_empty());

        let folding = Folding {
            dotless_i: Folding::looks_turkish(texts.iter().map(String::as_str)),
            ..Folding::default()
        };
        Self::of_list(WordList::new(texts.into_iter().map(Word::Text), folding))
    }

    /// Words that are each spelt by exactly these symbols, as they are written.
    pub fn of_symbols(
        words: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Self {
        let words = words
            .into_iter()
            .map(|word| Word::Symbols(word.into_iter().map(Into::into).collect()));
        Self::of_list(WordList::new(words, Folding::EXACT))
    }

    /// Reads the bytes of a list in any layout that the command takes. Messages call it `name`.
    pub fn parse(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Self::parse_with(name, bytes, &ListOptions::default())
    }

    /// For the web page, which has no files to name. It may change in any release.
    #[doc(hidden)]
    pub fn parse_with(name: &str, bytes: Vec<u8>, options: &ListOptions) -> Result<Self> {
        Ok(Self::of_list(parse_word_list(name, bytes, None, options)?))
    }

    /// Reads a file, and the Hunspell affixes beside it if there are any.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let list = WordCache::default().load(path.as_ref())?;
        Ok(Self::of_list(list))
    }

    /// Every word, folded and sorted. In a word of symbols, a tile of several letters is in
    /// brackets.
    pub fn sorted(&self) -> Vec<Cow<'_, str>> {
        let mut words: Vec<Cow<'_, str>> = self.list.texts().map(Cow::from).collect();
        words.extend(self.list.symbol_words().map(|word| typed_word(word).into()));

        words.sort();
        words.dedup();
        words
    }

    /// Ways in which the reading of its file may have lost any word, such as a guessed encoding.
    pub fn doubts(&self) -> Vec<String> {
        self.list.doubts().collect()
    }

    /// The words of the hand's list, as its house rules change that.
    pub(crate) fn allowed_in(hand: &Hand) -> Self {
        let Hand { words, rules, .. } = hand;
        let shortest = rules.min_word_length;
        if shortest == 0 && rules.forbid.is_empty() && rules.allow.is_empty() {
            return Self::of_list(words.clone());
        }

        let forbidden: HashSet<&Word> = rules.forbid.iter().collect();
        let is_allowed = |word: &Word| has_length(word, shortest) && !is_among(word, &forbidden);

        let texts = words.texts().map(|text| Word::Text(text.into()));
        let symbol_words = words.symbol_words().map(|word| Word::Symbols(word.into()));
        let candidates = texts.chain(symbol_words).chain(rules.allow.clone());

        let list = WordList::new(candidates.filter(is_allowed), words.folding());
        Self::of_list(list.with_omissions(words.omissions().clone()))
    }

    fn of_list(list: impl Into<Arc<WordList>>) -> Self {
        Self { list: list.into() }
    }
}

/// Whether `word` has at least so many letters or symbols.
fn has_length(word: &Word, length: usize) -> bool {
    match word {
        Word::Text(text) => letters(text).take(length).count() == length,
        Word::Symbols(symbols) => symbols.len() >= length,
    }
}

/// Whether `words` has this word, or the text that its symbols spell.
fn is_among(word: &Word, words: &HashSet<&Word>) -> bool {
    match word {
        Word::Text(_) => words.contains(word),
        Word::Symbols(_) => words.contains(word) || words.contains(&Word::Text(word.text())),
    }
}
