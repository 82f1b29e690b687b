//! Short ways to write hands and word lists.

use std::sync::Arc;

use tilesat_model::{BLANK, BoxSize, Hand, Puzzle, Tile, Word, WordList};

pub fn word_list(words: impl IntoIterator<Item = Word>) -> Arc<WordList> {
    Arc::new(WordList::new(words, Default::default()))
}

/// The words between the spaces of `text`.
pub fn list(text: &str) -> Arc<WordList> {
    word_list(text.split_whitespace().map(|word| Word::Text(word.into())))
}

/// A hand with a tile for each character.
pub fn hand(tiles: &str, words: Arc<WordList>) -> Hand {
    Hand::new(tiles.chars().map(String::from).collect(), words)
}

pub fn english(tiles: &str) -> Hand {
    hand(tiles, WordList::built_in())
}

pub fn in_a_box(hand: Hand, rows: u32, columns: u32) -> Hand {
    Hand {
        bounds: Some(BoxSize { rows, columns }),
        ..hand
    }
}

pub fn puzzle(hand: &Hand) -> Puzzle {
    Puzzle::Bananagrams(hand.clone())
}

/// The words of a hand's list: first those given as text, then those given as symbols.
pub fn listed_words(hand: &Hand) -> Vec<Word> {
    let texts = hand.words.texts().map(|text| Word::Text(text.into()));
    let symbol_words = hand.words.symbol_words();
    texts
        .chain(symbol_words.map(|symbols| Word::Symbols(symbols.to_vec())))
        .collect()
}

/// A tile of the hand as a grid holds it, where a blank does not say what it stands for.
pub fn unread_tile(symbol: &str) -> Tile {
    Tile {
        symbol: symbol.to_owned(),
        blank: symbol == BLANK,
    }
}

/// These words, to interlock.
pub fn interlocking(words: impl IntoIterator<Item = String>) -> Hand {
    let entries = words
        .into_iter()
        .map(|word| tilesat_model::Entry::bare(&word));
    Hand::interlocking(entries.collect(), tilesat_model::Folding::default())
}
