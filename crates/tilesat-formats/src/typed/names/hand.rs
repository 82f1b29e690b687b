//! The arguments of the names of Bananagrams: cells, symbols and words.

use tilesat_model::{BLANK, Cell, Hand, Word, letters};

use super::arguments::{nearest, outside, read_number};
use crate::characters::trimmed;
use crate::error::excerpt;
use crate::typed::grid::is_near;
use crate::typed::symbols::{check_symbol, tiles};

pub(super) fn read_cell(hand: &Hand, row: &str, column: &str) -> Result<Cell, String> {
    let row: i32 = read_number(row, "a row")?;
    let column: i32 = read_number(column, "a column")?;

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
    Ok((row, column))
}

pub(super) fn read_symbol(hand: &Hand, text: &str) -> Result<String, String> {
    let symbol = folded_symbol(hand, text);
    if symbol == BLANK {
        return Err("name the symbol that the blank stands for".into());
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

pub(super) fn read_word(hand: &Hand, text: &str) -> Result<Word, String> {
    let word = match tiles(text) {
        Ok(symbols) if symbols.iter().any(|symbol| letters(symbol).count() > 1) => {
            Word::Symbols(symbols)
        }
        _ => Word::Text(text.into()),
    };
    let word = word.folded(hand.words.folding());

    let spelling = word.text();
    if hand.words.has_text(&spelling) || other_words(hand).any(|other| other == spelling) {
        return Ok(word);
    }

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
