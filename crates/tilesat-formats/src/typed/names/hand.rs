//! The arguments of the names of Bananagrams: cells, symbols and words.

use std::cell::OnceCell;

use tilesat_model::limits::{self, MAX_WILDCARD_CELLS};
use tilesat_model::{BLANK, Cell, Hand, Pattern, Word, WordPart, letters};

use super::arguments::{ANY, nearest, outside, read_number_or_any};
use crate::characters::{is_separator, trimmed};
use crate::error::excerpt;
use crate::typed::grid::is_near;
use crate::typed::symbols::{check_symbol, tiles};

/// In a word, the wildcard for one tile.
const ANY_TILE: &str = "?";

/// Reads the arguments of one hand's names.
pub(crate) struct HandArguments<'a> {
    hand: &'a Hand,
    /// Finding out takes a pass over the word list.
    has_star_symbol: OnceCell<bool>,
}

impl<'a> HandArguments<'a> {
    pub fn new(hand: &'a Hand) -> Self {
        Self {
            hand,
            has_star_symbol: OnceCell::new(),
        }
    }

    /// Whether `text` is a `*` that stands for anything. It does not where it is a symbol.
    fn is_any(&self, text: &str) -> bool {
        let has_star_symbol = || {
            let hand = self.hand;
            hand.tiles.iter().any(|tile| tile == ANY)
                || hand.words.texts().any(|word| word.contains(ANY))
                || hand
                    .words
                    .symbol_words()
                    .flatten()
                    .any(|symbol| symbol == ANY)
                || hand
                    .rules
                    .allow
                    .iter()
                    .any(|word| word.text().contains(ANY))
        };
        text == ANY && !self.has_star_symbol.get_or_init(has_star_symbol)
    }

    /// A row and a column, either of which may be left open.
    pub fn cell(&self, row: &str, column: &str) -> Result<(Option<i32>, Option<i32>), String> {
        let row = read_number_or_any(row, "a row")?;
        let column = read_number_or_any(column, "a column")?;

        if row.is_none() || column.is_none() {
            let Some(size) = self.hand.bounds else {
                return Err("a wildcard over cells needs a box or a shape; give one".into());
            };
            let cells = (size.rows as usize).saturating_mul(size.columns as usize);
            limits::at_most(cells, MAX_WILDCARD_CELLS, "cells for a wildcard")?;
        }

        check_cell(self.hand, (row.unwrap_or(0), column.unwrap_or(0)))?;
        Ok((row, column))
    }

    /// A symbol, unless it is left open.
    pub fn symbol(&self, text: &str) -> Result<Option<String>, String> {
        if self.is_any(trimmed(text)) {
            return Ok(None);
        }
        read_symbol(self.hand, text).map(Some)
    }

    /// A word of the list, or else a text with wildcards.
    pub fn word(&self, text: &str) -> Result<Pattern, String> {
        let symbols = tiles(text).unwrap_or_default();
        let is_wildcard = |symbol: &String| symbol == ANY_TILE || self.is_any(symbol);
        if !symbols.iter().any(is_wildcard) || is_known_word(self.hand, text) {
            return read_word(self.hand, text).map(Pattern::Word);
        }

        if text.contains(is_separator) {
            return Err("a word has no spaces or commas; give each word a name of its own".into());
        }

        let mut parts = Vec::new();
        for symbol in symbols {
            let folded = self.hand.words.folding().apply(&symbol);

            if symbol == ANY_TILE {
                parts.push(WordPart::AnyTile);
            } else if self.is_any(&symbol) {
                parts.push(WordPart::AnyTiles);
            } else if letters(&symbol).count() > 1 {
                parts.push(WordPart::Symbol(read_symbol(self.hand, &symbol)?));
            } else if let Some(WordPart::Text(text)) = parts.last_mut() {
                text.push_str(&folded);
            } else {
                parts.push(WordPart::Text(folded));
            }
        }
        Ok(Pattern::WordLike(parts))
    }
}

fn check_cell(hand: &Hand, (row, column): Cell) -> Result<(), String> {
    if let Some(size) = hand.bounds {
        let is_inside =
            (0..size.rows as i32).contains(&row) && (0..size.columns as i32).contains(&column);
        if !is_inside {
            let area = if hand.shape.is_some() { "shape" } else { "box" };
            return Err(outside(area, size.rows as usize, size.columns as usize));
        }
    } else if hand
        .fixed
        .as_ref()
        .is_none_or(|fixed| fixed.tiles.is_empty())
    {
        return Err(
            "a grid that is free to slide has no rows or columns; give box or fixed too".into(),
        );
    }

    if !is_near((row, column)) {
        return Err("the cell is impossibly far out".into());
    }
    Ok(())
}

fn read_symbol(hand: &Hand, text: &str) -> Result<String, String> {
    let symbol = folded_symbol(hand, text);
    if symbol == BLANK {
        return Err("name the symbol that the blank stands for, or write * for any".into());
    }
    check_symbol(&symbol)?;

    // Several letters that no tile can show are more likely a slip than a rule.
    let can_show_it = |tile: &String| *tile == symbol || tile == BLANK;
    if letters(&symbol).count() == 1 || hand.tiles.iter().any(can_show_it) {
        return Ok(symbol);
    }

    let advice = match nearest(&symbol, hand.tiles.iter().map(String::as_str)) {
        Some(tile) => format!("; did you mean {tile}?"),
        None => String::new(),
    };
    Err(format!("no tile reads {}{advice}", excerpt(&symbol)))
}

/// Spaces and brackets around `text` are dropped, unless they are part of a tile's symbol.
fn folded_symbol(hand: &Hand, text: &str) -> String {
    let folding = hand.words.folding();
    let unpadded = trimmed(text);
    for spelling in [text, unpadded] {
        let symbol = folding.apply(spelling);
        if hand.tiles.contains(&symbol) {
            return symbol;
        }
    }

    let in_brackets = unpadded
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    folding.apply(in_brackets.unwrap_or(unpadded))
}

fn folded_word(hand: &Hand, text: &str) -> Word {
    let word = match tiles(text) {
        Ok(symbols) if symbols.iter().any(|symbol| letters(symbol).count() > 1) => {
            Word::Symbols(symbols)
        }
        _ => Word::Text(text.into()),
    };
    word.folded(hand.words.folding())
}

fn is_known_word(hand: &Hand, text: &str) -> bool {
    let spelling = folded_word(hand, text).text();
    hand.words.has_text(&spelling) || other_words(hand).any(|other| other == spelling)
}

fn read_word(hand: &Hand, text: &str) -> Result<Word, String> {
    let word = folded_word(hand, text);
    if is_known_word(hand, text) {
        return Ok(word);
    }

    let spelling = word.text();

    let others: Vec<String> = other_words(hand).collect();
    let known_words = hand.words.texts().chain(others.iter().map(String::as_str));
    let advice = match nearest(&spelling, known_words) {
        Some(meant) => format!("did you mean word({meant})?"),
        None => "allow adds a word".into(),
    };
    Err(format!("the word list lacks it; {advice}"))
}

/// The spellings of the words that a clause may name, besides the text words of the list.
fn other_words(hand: &Hand) -> impl Iterator<Item = String> {
    let listed = hand.words.symbol_words().map(<[String]>::concat);
    let in_rules = hand.rules.allow.iter().chain(&hand.rules.forbid);
    listed.chain(in_rules.map(Word::text))
}
