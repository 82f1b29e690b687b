//! The flags that say which words there are.

use clap::{ArgMatches, Command};

use super::field_flags::{FlagValue, add_flags, given_values, is_about_words};
use crate::input::fields::{FIELDS, FieldSpec};
use crate::input::{Reader, Source};
use crate::{Options, Result};

/// Those of the flags about words that were given.
pub struct ListArgs {
    values: Vec<FlagValue>,
}

impl ListArgs {
    /// Reads the dictionary now, if these flags name one, into the memory of a `reader` that has
    /// their fields.
    pub fn load_dictionary(&self, reader: &Reader) -> Result<()> {
        let names_a_dictionary = self
            .values
            .iter()
            .any(|value| value.field.key == "dictionary");
        if !names_a_dictionary {
            return Ok(());
        }

        // With a hand, a dictionary that is too large to list is read all the same.
        let one_tile = Source::flag("--tiles", "a");
        let reader = self.added_to(reader.without_fields());
        reader
            .field("tiles", one_tile)
            .instance(None, &Options::default())?;
        Ok(())
    }

    /// `reader` with the fields that these flags give.
    pub fn added_to(&self, mut reader: Reader) -> Reader {
        for value in &self.values {
            reader = reader.field(value.field.key, Source::flag(&value.flag, &value.text));
        }
        reader
    }
}

fn word_fields() -> impl Iterator<Item = &'static FieldSpec> {
    FIELDS.iter().filter(|field| is_about_words(field))
}

impl clap::Args for ListArgs {
    fn augment_args(command: Command) -> Command {
        add_flags(command, word_fields())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for ListArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            values: given_values(matches, word_fields()),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
