//! Reads a puzzle from the page's forms. A message about a field starts with that field's name, by
//! which the page finds the control to blame.

use tilesat_core::input::{Reader, Source};
use tilesat_core::reductions::Problem;
use tilesat_core::{Error, ErrorKind, Instance, Options, Result, Words};

use crate::protocol::PuzzleForm;

/// The fields that the forms give. None of them names a file.
const FIELDS: [&str; 16] = [
    "tiles",
    "interlock",
    "previous",
    "peel",
    "dump",
    "vocabulary",
    "box",
    "min_word_length",
    "require",
    "forbid",
    "allow",
    "distinct_words",
    "minimize",
    "board",
    "target",
    "max_moves",
];

/// The instance in `form`. `own_words` is the user's own word list, if one has been read.
pub fn read(form: &PuzzleForm, own_words: Option<&Words>) -> Result<Instance> {
    if let Some(text) = &form.formula {
        return Ok(Problem::read_dimacs(&Source::new("formula", text))?.reduce());
    }
    if let Some(text) = &form.sets {
        return Ok(Problem::read_x3c(&Source::new("sets", text))?.reduce());
    }

    let mut reader = Reader::default();
    if form.own_words == Some(true) {
        let Some(words) = own_words else {
            let message = "list: choose the file of your word list";
            return Err(Error::new(ErrorKind::BadInput, message));
        };
        reader = Reader::with_words(words);
    }

    for key in FIELDS {
        if let Some(fields) = &form.fields
            && let Some(text) = fields.get(key)
        {
            reader = reader.field(key, Source::flag(key, text));
        }
    }
    reader.instance(None, &Options::default())
}
