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
/// For a file that needs options, such as a column or `ignore_accents`, use [`Reader::words`](crate::input::Reader::words).
#[derive(Clone, Debug)]
pub struct Words(pub(crate) Arc<WordList>);

impl Words {
    /// The built-in list.
    pub fn english() -> Self {
        Self(WordList::built_in())
    }

    /// These words, in which case does not count.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut texts: Vec<String> = words.into_iter().map(Into::into).collect();
        texts.retain(|text| !text.is_empty());
        let dotless_i = Folding::looks_turkish(texts.iter().map(String::as_str));
        Self(
            WordList::new(
                texts.into_iter().map(Word::Text),
                Folding {
                    dotless_i,
                    ..Folding::default()
                },
            )
            .into(),
        )
    }

    /// Words that are each spelt by exactly these symbols, as they are written.
    pub fn of_symbols(
        words: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Self {
        let words = words
            .into_iter()
            .map(|word| Word::Symbols(word.into_iter().map(Into::into).collect()));
        Self(WordList::new(words, Folding::EXACT).into())
    }

    /// Reads the bytes of a list in any layout that the command takes. Messages call it `name`.
    pub fn parse(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self(
            parse_word_list(name, bytes, None, &ListOptions::default())?.into(),
        ))
    }

    /// Reads a file, and the Hunspell affixes beside it if there are any.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self(WordCache::default().load(path.as_ref())?))
    }

    /// Every word, folded and sorted. A tile of several letters in a word of symbols is in brackets.
    pub fn sorted(&self) -> Vec<Cow<'_, str>> {
        let bracketed = self.0.symbol_words().map(|word| typed_word(word).into());
        let mut words: Vec<_> = self.0.texts().map(Cow::from).chain(bracketed).collect();
        words.sort();
        words.dedup();
        words
    }

    /// Ways in which the reading of its file may have lost any word, such as a guessed encoding.
    pub fn doubts(&self) -> Vec<String> {
        self.0.doubts().collect()
    }

    pub(crate) fn allowed_in(Hand { words, rules, .. }: &Hand) -> Self {
        let (shortest, forbidden) = (
            rules.min_word_length,
            HashSet::<&Word>::from_iter(&rules.forbid),
        );
        if shortest == 0 && forbidden.is_empty() && rules.allow.is_empty() {
            return Self(words.clone());
        }
        let texts = words.texts().map(|text| Word::Text(text.into()));
        let all = texts
            .chain(words.symbol_words().map(|word| Word::Symbols(word.into())))
            .chain(rules.allow.clone());
        let allowed = all
            .filter(|word| !forbidden.contains(word))
            .filter(|word| match word {
                Word::Text(text) => letters(text).take(shortest).count() == shortest,
                Word::Symbols(symbols) => {
                    symbols.len() >= shortest && !forbidden.contains(&Word::Text(symbols.concat()))
                }
            });
        Self(
            WordList::new(allowed, words.folding())
                .with_omissions(words.omissions().clone())
                .into(),
        )
    }
}
