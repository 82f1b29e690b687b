//! Gathering the fields of an instance from a program.

use std::sync::Arc;

use tilesat_model::{Puzzle, WordList};

use super::puzzle;
use crate::error::InputError;
use crate::fields;
use crate::values::{BuiltValue, Field, Fields};
use crate::word_cache::WordCache;

/// Values for the fields of a puzzle. They go through the same readers as those of a file, so one
/// set of checks and limits holds for both.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PuzzleBuilder {
    values: Vec<(&'static str, BuiltValue)>,
    /// The word list, if it is not the built-in one.
    words: Option<Arc<WordList>>,
}

impl PuzzleBuilder {
    /// For a hand with this word list.
    pub fn with_words(words: Arc<WordList>) -> Self {
        Self {
            values: Vec::new(),
            words: Some(words),
        }
    }

    /// Gives `value` to the field `key`, in place of any earlier value.
    pub fn set(mut self, key: &'static str, value: BuiltValue) -> Self {
        debug_assert!(fields::find(key).is_some(), "{key} is no field");
        self.values.push((key, value));
        self
    }

    /// The puzzle, unless the fields contradict each other or pass a limit.
    pub fn build(&self) -> Result<Puzzle, InputError> {
        let mut gathered = Fields::default();
        for (key, value) in &self.values {
            gathered.replace(Field::built(key, value), &fields::rivals_of(key));
        }

        let cache = match &self.words {
            Some(words) => WordCache::falling_back_on(words.clone()),
            None => WordCache::default(),
        };
        puzzle::read(&gathered, None, &cache)
    }
}
