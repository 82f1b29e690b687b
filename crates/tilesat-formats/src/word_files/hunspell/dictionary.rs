//! Listing the words of a Hunspell dictionary: all of them, or only those that one hand needs.
//!
//! Some languages have more forms than a list may hold. A sample of the stems shows that early. It
//! also settles how entries are folded and filtered, so that this does not depend on the hand.

use std::collections::HashSet;

use tilesat_model::limits::{MAX_FILE_BYTES, MAX_WORDS};
use tilesat_model::{Reason, WordList};

use super::affix::Flag;
use super::demand::WordDemand;
use super::forms::{Inflector, TooMany, has};
use super::rules::AffixRules;
use super::stems::stems;
use crate::error::InputError;
use crate::source::Source;
use crate::word_files::entries::{Entries, EntrySink, Style};
use crate::word_files::options::ListOptions;
use crate::word_files::report::checked;

/// One stem in so many is inflected for the sample.
const SAMPLE_STRIDE: usize = 100;

/// The sampled stems share this many forms: ten times as many as show that the dictionary is too
/// large.
const SAMPLE_FORMS: usize = 10 * MAX_WORDS / SAMPLE_STRIDE;

struct Stem {
    text: String,
    flags: Vec<Flag>,
}

/// A dictionary whose affixes have not yet been applied.
pub(crate) struct Dictionary {
    rules: AffixRules,
    stems: Vec<Stem>,
    /// No entries yet, but the file's name and the doubts about it.
    preface: Entries,
    options: ListOptions,
}

impl Dictionary {
    pub(in crate::word_files) fn parse(
        source: &Source,
        affixes: &Source,
        mut preface: Entries,
        options: &ListOptions,
    ) -> Result<Self, InputError> {
        let rules = AffixRules::parse(affixes)?;
        if rules.has_compounds {
            preface.omissions.doubt(
                "Hunspell also joins its words into compounds, which are not listed; --allow adds \
                 one",
            );
        }

        let mut parsed = Vec::new();
        for (stem, flags) in stems(&source.text) {
            let offset = stem.as_ptr().addr() - source.text.as_ptr().addr();
            parsed.push(Stem {
                text: rules.without_ignored(stem).into_owned(),
                flags: rules
                    .flags(flags)
                    .map_err(|message| source.error_at(offset, message))?,
            });
        }
        Ok(Self {
            rules,
            stems: parsed,
            preface,
            options: options.clone(),
        })
    }

    /// Every word.
    pub fn list_all(&self) -> Result<WordList, InputError> {
        self.try_list_all()?.ok_or_else(|| {
            self.error(format!(
                "its affixes make more than the limit of {MAX_WORDS} words, so it cannot be listed \
                 whole; it can still be used with tiles, or else use a plain list"
            ))
        })
    }

    /// Every word, unless they are too many.
    pub fn try_list_all(&self) -> Result<Option<WordList>, InputError> {
        let Ok(entries) = self.entries(None) else {
            return Ok(None);
        };
        let style = entries.style(&self.options);
        checked(self.name(), entries.into_list(style, &self.options)).map(Some)
    }

    /// The stems, and the forms that `demand` admits. With the stems, blanks keep the alphabet of
    /// the whole list.
    pub fn list_for(&self, demand: &WordDemand, sample: Sample) -> Result<WordList, InputError> {
        let entries = self.entries(Some(demand)).map_err(|TooMany| {
            self.error(format!(
                "its affixes make more than the limit of {MAX_WORDS} words that these tiles may \
                 spell; use fewer tiles or blanks, or a plain list"
            ))
        })?;
        checked(self.name(), entries.into_list(sample.style, &self.options))
    }

    /// Inflects some of the stems.
    pub fn sample(&self) -> Sample {
        let sampled = self.stems.iter().step_by(SAMPLE_STRIDE);
        let share = SAMPLE_FORMS / sampled.len().max(1);
        let mut inflector = Inflector::new(&self.rules, None);
        let mut entries = self.preface.clone();
        let mut total = 0;

        for stem in sampled {
            entries.add(&self.rules.as_written(&stem.text));
            let mut budget = Budget::of(share);
            // A stem that uses up its share has been sampled enough.
            _ = inflector.inflect(&stem.text, &stem.flags, &mut |word| {
                entries.add(&self.rules.as_written(word));
                total += 1;
                budget.spend(word)
            });
        }
        Sample {
            is_too_large: total > MAX_WORDS / SAMPLE_STRIDE,
            style: entries.style(&self.options),
        }
    }

    fn entries(&self, demand: Option<&WordDemand>) -> Result<Entries, TooMany> {
        let rules = &self.rules;
        let mut inflector = Inflector::new(rules, demand);
        let mut budget = Budget::of(MAX_WORDS);

        // A forbidden stem beats any entry. Its forms beat only other affixed forms.
        let mut forbidden_stems = HashSet::new();
        let mut forbidden_forms = HashSet::new();
        for stem in self
            .stems
            .iter()
            .filter(|stem| has(&stem.flags, rules.forbidden))
        {
            forbidden_stems.insert(stem.text.as_str());
            inflector.inflect(&stem.text, &stem.flags, &mut |word| {
                forbidden_forms.insert(word.to_owned());
                budget.spend(word)
            })?;
        }

        let mut entries = self.preface.clone();
        for Stem { text, flags } in &self.stems {
            let is_barred = has(flags, rules.forbidden) || has(flags, rules.only_in_compound);
            if is_barred || has(flags, rules.needs_affix) || forbidden_stems.contains(text.as_str())
            {
                entries.omit(Reason::Barred, &rules.as_written(text));
            } else {
                entries.add(&rules.as_written(text));
            }
            if is_barred {
                continue;
            }

            inflector.inflect(text, flags, &mut |word| {
                if !forbidden_stems.contains(word) && !forbidden_forms.contains(word) {
                    entries.add(&rules.as_written(word));
                }
                budget.spend(word)
            })?;
        }
        Ok(entries)
    }

    fn error(&self, message: String) -> InputError {
        InputError::new(self.name(), message)
    }

    fn name(&self) -> &str {
        &self.preface.omissions.file
    }
}

/// What some of a dictionary's stems show of the whole.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// Whether the dictionary seems to have more words than a list may.
    pub is_too_large: bool,
    style: Style,
}

/// How many more forms may be kept.
struct Budget {
    words: usize,
    bytes: usize,
}

impl Budget {
    /// For so many `words`, and their share of the bytes of a whole list.
    fn of(words: usize) -> Self {
        Self {
            words,
            bytes: words * (2 * MAX_FILE_BYTES).div_ceil(MAX_WORDS),
        }
    }

    fn spend(&mut self, word: &str) -> Result<(), TooMany> {
        self.words = self.words.checked_sub(1).ok_or(TooMany)?;
        self.bytes = self.bytes.checked_sub(word.len()).ok_or(TooMany)?;
        Ok(())
    }
}
