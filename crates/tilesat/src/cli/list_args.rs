//! The flags that say which words there are.

use crate::input::{Reader, Source};
use crate::{Options, Result};

const WORDS: &str = "Words";

#[derive(clap::Args)]
pub struct ListArgs {
    /// The word list: plain, with definitions, a table, JSON or Hunspell [default: built-in English]
    #[arg(long, value_name = "FILE", help_heading = WORDS, conflicts_with = "words")]
    dictionary: Option<String>,
    /// The word list itself, with commas between words
    #[arg(long, value_name = "WORDS", help_heading = WORDS)]
    words: Vec<String>,
    /// What a line of the dictionary or of --interlock holds: entries, definitions or words [default: worked out]
    #[arg(long, value_name = "LAYOUT", help_heading = WORDS)]
    dictionary_layout: Option<String>,
    /// The column of words in the dictionary or in --interlock: its name, or its number from 1 [default: worked out]
    #[arg(long, value_name = "COLUMN", help_heading = WORDS)]
    dictionary_column: Option<String>,
    /// The dictionary's text encoding, such as windows-1251 [default: worked out]
    #[arg(long, value_name = "NAME", help_heading = WORDS)]
    dictionary_encoding: Option<String>,
    /// Keep the capitalised entries of a mostly lower-case list, as German needs
    #[arg(long, value_name = "BOOL", help_heading = WORDS, alias = "keep-capitalized")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    keep_capitalised: Option<String>,
    /// Compare tiles and words without accents and final forms
    #[arg(long, value_name = "BOOL", help_heading = WORDS)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    ignore_accents: Option<String>,
    /// Take I for the capital of ı, as in Turkish [default: if the word list looks Turkish]
    #[arg(long, value_name = "BOOL", help_heading = WORDS)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    dotless_i: Option<String>,
    /// Compare the words given by --words as they are written
    #[arg(long, value_name = "BOOL", help_heading = WORDS)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    case_sensitive: Option<String>,
    /// The fewest tiles in a word
    #[arg(long, value_name = "N", help_heading = WORDS)]
    min_word_length: Option<String>,
    /// Words that must not appear
    #[arg(long, value_name = "WORDS", help_heading = WORDS)]
    forbid: Vec<String>,
    /// Words to add to the list
    #[arg(long, value_name = "WORDS", help_heading = WORDS)]
    allow: Vec<String>,
}

impl ListArgs {
    /// Reads the dictionary now, if these flags name one, into the memory of a `reader` that has their fields.
    pub fn load_dictionary(&self, reader: &Reader) -> Result<()> {
        if self.dictionary.is_some() {
            // With a hand, a dictionary that is too large to list is read all the same.
            let one_tile = Source::flag("--tiles", "a");
            let reader = self
                .added_to(reader.without_fields())
                .field("tiles", one_tile);
            reader.instance(None, &Options::default())?;
        }
        Ok(())
    }

    /// `reader` with the fields that these flags give.
    pub fn added_to(&self, reader: Reader) -> Reader {
        self.values().fold(reader, |reader, (key, text)| {
            reader.field(key, Source::flag(flag_for(key), text))
        })
    }

    /// The text of each flag that was given, by the key of its field.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let values = [
            ("dictionary", self.dictionary.clone()),
            ("dictionary_layout", self.dictionary_layout.clone()),
            ("dictionary_column", self.dictionary_column.clone()),
            ("dictionary_encoding", self.dictionary_encoding.clone()),
            ("keep_capitalised", self.keep_capitalised.clone()),
            ("words", joined(&self.words)),
            ("ignore_accents", self.ignore_accents.clone()),
            ("dotless_i", self.dotless_i.clone()),
            ("case_sensitive", self.case_sensitive.clone()),
            ("min_word_length", self.min_word_length.clone()),
            ("forbid", joined(&self.forbid)),
            ("allow", joined(&self.allow)),
        ];
        values
            .into_iter()
            .filter_map(|(key, text)| Some((key, text?)))
    }
}

/// The flag that gives a field.
pub fn flag_for(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

/// The values of a flag that may be repeated.
pub fn joined(words: &[String]) -> Option<String> {
    (!words.is_empty()).then(|| words.join(","))
}
