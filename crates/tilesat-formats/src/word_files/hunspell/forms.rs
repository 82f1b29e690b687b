//! The words that affixes make of a stem.
//!
//! A word takes up to two suffixes and then a prefix, or the other way round. An affix is named by
//! a flag of the stem or of another of the word's affixes.
//!
//! Given a hand's [`WordDemand`], a word is not inflected further once the part of it that no affix
//! can strip is too much for the tiles.

use super::affix::{Affix, AffixSide, Flag, last_bytes};
use super::demand::WordDemand;
use super::rules::{AffixRules, may_compose};

/// The most affixes tried for one dictionary, so that an agglutinative language is refused and does
/// not hang.
const MAX_TRIALS: u64 = 4_000_000_000;

/// The dictionary has more forms than can be listed.
pub(super) struct TooMany;

type Visit<'a> = &'a mut dyn FnMut(&str) -> Result<(), TooMany>;

/// A word with the affix that was last added to it.
struct WordForm<'a> {
    affix: &'a Affix,
    word: String,
}

/// How many characters affixes may still strip from each end of a word.
#[derive(Clone, Copy)]
struct Reach {
    start: usize,
    end: usize,
}

pub(super) struct Inflector<'a> {
    rules: &'a AffixRules,
    demand: Option<&'a WordDemand>,
    /// `None` if the rules may change a word in other ways than by stripping it.
    reach: Option<Reach>,
    trials: u64,
}

pub(super) fn has(flags: &[Flag], flag: Option<Flag>) -> bool {
    flag.is_some_and(|flag| flags.contains(&flag))
}

impl<'a> Inflector<'a> {
    /// With a `demand`, only the forms that it admits are visited.
    pub fn new(rules: &'a AffixRules, demand: Option<&'a WordDemand>) -> Self {
        let reach = Reach {
            start: rules.longest_strip(AffixSide::Prefix),
            end: rules.longest_strip(AffixSide::Suffix),
        };
        Self {
            rules,
            demand,
            reach: rules.keeps_letters().then_some(reach),
            trials: 0,
        }
    }

    /// Visits each affixed form of `stem`.
    pub fn inflect(&mut self, stem: &str, flags: &[Flag], visit: Visit<'_>) -> Result<(), TooMany> {
        if self.is_hopeless(stem, self.reach) {
            return Ok(());
        }

        self.finish(stem, flags, &[], visit)?;
        for first in self.affixed(stem, flags)? {
            self.finish(&first.word, flags, &[first.affix], visit)?;
            for second in self.affixed(&first.word, &first.affix.flags)? {
                self.finish(&second.word, flags, &[first.affix, second.affix], visit)?;
            }
        }
        self.inflect_through_outer(stem, flags, visit)
    }

    /// Visits the forms with suffixes that the stem takes only along with a prefix.
    fn inflect_through_outer(
        &mut self,
        stem: &str,
        flags: &[Flag],
        visit: Visit<'_>,
    ) -> Result<(), TooMany> {
        let rules = self.rules;
        let crosses = |form: &WordForm<'_>| form.affix.crosses;

        for outer in rules
            .affixes(flags, rules.outer_side())
            .filter(|outer| outer.crosses)
        {
            let mut own_flags = outer.flags.clone();
            own_flags.retain(|flag| !flags.contains(flag));

            for first in self.affixed(stem, &own_flags)?.into_iter().filter(crosses) {
                self.attach(outer, &first.word, &[first.affix], visit)?;
                let seconds = self.affixed(&first.word, &first.affix.flags)?;
                for second in seconds.into_iter().filter(crosses) {
                    self.attach(outer, &second.word, &[first.affix, second.affix], visit)?;
                }
            }
        }
        Ok(())
    }

    /// Visits a word that has its `inner` affixes, both bare and with each affix for its other end.
    fn finish(
        &mut self,
        word: &str,
        stem_flags: &[Flag],
        inner: &[&Affix],
        visit: Visit<'_>,
    ) -> Result<(), TooMany> {
        if self.is_hopeless(word, self.outer_reach()) {
            return Ok(());
        }
        if !inner.is_empty() && self.is_complete(inner, None) && self.is_needed(word) {
            visit(word)?;
        }
        if !inner.iter().all(|affix| affix.crosses) {
            return Ok(());
        }

        for flags in inner
            .iter()
            .map(|affix| &affix.flags[..])
            .chain([stem_flags])
        {
            let outers = self.rules.affixes(flags, self.rules.outer_side());
            for outer in outers.filter(|outer| outer.crosses || inner.is_empty()) {
                self.attach(outer, word, inner, visit)?;
            }
        }
        Ok(())
    }

    fn attach(
        &mut self,
        outer: &Affix,
        word: &str,
        inner: &[&Affix],
        visit: Visit<'_>,
    ) -> Result<(), TooMany> {
        self.count(1)?;
        match outer.apply(word, self.rules.full_strip) {
            Some(word) if self.is_complete(inner, Some(outer)) && self.is_needed(&word) => {
                visit(&word)
            }
            _ => Ok(()),
        }
    }

    fn is_needed(&self, word: &str) -> bool {
        self.demand
            .is_none_or(|demand| demand.admits(&self.rules.as_written(word)))
    }

    /// Whether no form is needed that keeps the middle of `word`, which lies out of `reach`.
    fn is_hopeless(&self, word: &str, reach: Option<Reach>) -> bool {
        let (Some(demand), Some(reach)) = (self.demand, reach) else {
            return false;
        };

        let mut middle = word.chars();
        for _ in 0..reach.start.min(word.len()) {
            middle.next();
        }
        for _ in 0..reach.end.min(word.len()) {
            middle.next_back();
        }
        // The cut must not go through a letter.
        !word.contains(may_compose) && !demand.admits(middle.as_str())
    }

    /// The reach of the one affix that is added last.
    fn outer_reach(&self) -> Option<Reach> {
        let reach = self.reach?;
        Some(match self.rules.outer_side() {
            AffixSide::Prefix => Reach { end: 0, ..reach },
            AffixSide::Suffix => Reach { start: 0, ..reach },
        })
    }

    /// Whether a stem with just these affixes is a word.
    fn is_complete(&self, inner: &[&Affix], outer: Option<&Affix>) -> bool {
        let rules = self.rules;
        let all = || inner.iter().copied().chain(outer);
        let is_circumfix = |affix: &Affix| has(&affix.flags, rules.circumfix);

        let is_barred = all().any(|affix| {
            has(&affix.flags, rules.only_in_compound) || has(&affix.flags, rules.forbidden)
        });
        let needs_more = all().all(|affix| has(&affix.flags, rules.needs_affix));
        let has_half_a_circumfix =
            inner.iter().any(|affix| is_circumfix(affix)) != outer.is_some_and(is_circumfix);
        !is_barred && !needs_more && !has_half_a_circumfix
    }

    /// `word` with each inner affix that `flags` name and that it can take.
    fn affixed(&mut self, word: &str, flags: &[Flag]) -> Result<Vec<WordForm<'a>>, TooMany> {
        let rules = self.rules;
        let ending = last_bytes(word);

        let mut forms = Vec::new();
        let mut trials = 0;
        for affix in rules.affixes(flags, rules.inner_side()) {
            trials += 1;
            if affix.ending.matches(ending)
                && let Some(word) = affix.apply(word, rules.full_strip)
            {
                forms.push(WordForm { affix, word });
            }
        }
        self.count(trials)?;
        Ok(forms)
    }

    fn count(&mut self, trials: u64) -> Result<(), TooMany> {
        self.trials += trials;
        if self.trials > MAX_TRIALS {
            Err(TooMany)
        } else {
            Ok(())
        }
    }
}
