//! Symbols and words.

use tilesat_model::Word;
use tilesat_model::limits::{MAX_TILES, MAX_WORDS};

use super::field::Field;
use crate::characters::is_separator;
use crate::error::InputError;
use crate::typed::check_symbol;

/// Reads the symbol of one tile.
pub(crate) fn read_symbol(field: &Field<'_>) -> Result<String, InputError> {
    let Some(symbol) = field.text()? else {
        return Err(field.expected("a symbol, in quotes"));
    };
    check_symbol(&symbol).map_err(|message| field.error(message))?;
    Ok(symbol.into_owned())
}

/// Reads a list of symbols.
pub(crate) fn read_symbols(field: &Field<'_>) -> Result<Vec<String>, InputError> {
    let items = field.items(MAX_TILES, "tiles")?;
    items.map(|item| read_symbol(&item)).collect()
}

/// Reads a list of words, or typed words with spaces or commas between them.
pub(crate) fn read_words(field: &Field<'_>) -> Result<Vec<Word>, InputError> {
    if let Some(text) = field.as_typed() {
        let words = text.split(is_separator).filter(|word| !word.is_empty());
        return Ok(words.map(|word| Word::Text(word.to_owned())).collect());
    }

    let items = field.items(MAX_WORDS, "words")?;
    items.map(|item| read_word(&item)).collect()
}

fn read_word(field: &Field<'_>) -> Result<Word, InputError> {
    match field.text()? {
        Some(text) if text.contains(char::is_control) => {
            Err(field.error("a word cannot hold a control character"))
        }
        Some(text) => Ok(Word::Text(text.into_owned())),
        None if field.is_list() => read_symbols(field).map(Word::Symbols),
        None => Err(field.expected("a word: a string or a list of symbols")),
    }
}
