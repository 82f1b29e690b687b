//! A puzzle as the page's forms hold it.

use std::collections::BTreeMap;

use serde::Deserialize;
use tilesat_core::input::{Reader, Source};
use tilesat_core::reductions::Problem;
use tilesat_core::{Error, ErrorKind, Instance, Options, Result};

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

/// Typed fields, or a problem to reduce. A message about either starts with the field's name.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    #[serde(default)]
    fields: BTreeMap<String, String>,
    #[serde(default)]
    own_words: bool,
    formula: Option<String>,
    sets: Option<String>,
}

impl Puzzle {
    pub fn read(&self) -> Result<Instance> {
        match (&self.formula, &self.sets) {
            (Some(text), _) => Ok(Problem::read_dimacs(&Source::new("formula", text))?.reduce()),
            (_, Some(text)) => Ok(Problem::read_x3c(&Source::new("sets", text))?.reduce()),
            _ => self.read_fields(),
        }
    }

    fn read_fields(&self) -> Result<Instance> {
        let reader = match crate::OWN_WORDS.with_borrow(Clone::clone) {
            _ if !self.own_words => Reader::default(),
            Some(words) => Reader::with_words(&words),
            None => {
                return Err(Error::new(
                    ErrorKind::BadInput,
                    "list: choose the file of your word list",
                ));
            }
        };
        let given = FIELDS
            .into_iter()
            .filter_map(|key| Some((key, self.fields.get(key)?)));
        given
            .fold(reader, |reader, (key, text)| {
                reader.field(key, Source::flag(key, text))
            })
            .instance(None, &Options::default())
    }
}
