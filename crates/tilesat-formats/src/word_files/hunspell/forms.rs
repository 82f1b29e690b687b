//! The words that affixes make of a stem.
//!
//! A word takes up to two suffixes and then a prefix, or the other way round. An affix is named by a flag of the stem
//! or of another of the word's affixes.

use super::affixes::{Affix, Flag, Rules, ending};

/// The most affixes tried for one dictionary, so that an agglutinative language is refused and does not hang.
const MAX_TRIALS: u64 = 4_000_000_000;

/// The dictionary has more forms than can be listed.
pub(super) struct TooMany;

type Visit<'a> = &'a mut dyn FnMut(&str) -> Result<(), TooMany>;

pub(super) struct Inflector<'a> {
    rules: &'a Rules,
    trials: u64,
}

pub(super) fn has(flags: &[Flag], flag: Option<Flag>) -> bool {
    flag.is_some_and(|flag| flags.contains(&flag))
}

impl<'a> Inflector<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, trials: 0 }
    }

    /// Visits each affixed form of `stem`.
    pub fn inflect(&mut self, stem: &str, flags: &[Flag], visit: Visit<'_>) -> Result<(), TooMany> {
        let rules = self.rules;
        self.finish(stem, flags, &[], visit)?;
        for (first, word) in self.affixed(stem, flags)? {
            self.finish(&word, flags, &[first], visit)?;
            for (second, word) in self.affixed(&word, &first.flags)? {
                self.finish(&word, flags, &[first, second], visit)?;
            }
        }
        // Suffixes that the stem takes only along with a prefix.
        for outer in rules
            .affixes(flags, !rules.two_prefixes)
            .filter(|outer| outer.crosses)
        {
            let own: Vec<Flag> = outer
                .flags
                .iter()
                .copied()
                .filter(|flag| !flags.contains(flag))
                .collect();
            for (first, word) in self
                .affixed(stem, &own)?
                .into_iter()
                .filter(|form| form.0.crosses)
            {
                self.attach(outer, &word, &[first], visit)?;
                for (second, word) in self
                    .affixed(&word, &first.flags)?
                    .into_iter()
                    .filter(|form| form.0.crosses)
                {
                    self.attach(outer, &word, &[first, second], visit)?;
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
        if !inner.is_empty() && self.is_complete(inner, None) {
            visit(word)?;
        }
        if inner.iter().all(|affix| affix.crosses) {
            for flags in inner
                .iter()
                .map(|affix| &affix.flags[..])
                .chain([stem_flags])
            {
                let outers = self.rules.affixes(flags, !self.rules.two_prefixes);
                for outer in outers.filter(|outer| outer.crosses || inner.is_empty()) {
                    self.attach(outer, word, inner, visit)?;
                }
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
            Some(word) if self.is_complete(inner, Some(outer)) => visit(&word),
            _ => Ok(()),
        }
    }

    /// Whether a stem with just these affixes is a word.
    fn is_complete(&self, inner: &[&Affix], outer: Option<&Affix>) -> bool {
        let rules = self.rules;
        let all = || inner.iter().copied().chain(outer);
        let is_circumfix = |affix: &Affix| has(&affix.flags, rules.circumfix);
        !all().any(|affix| {
            has(&affix.flags, rules.only_in_compound) || has(&affix.flags, rules.forbidden)
        }) && !all().all(|affix| has(&affix.flags, rules.needs_affix))
            && inner.iter().any(|affix| is_circumfix(affix)) == outer.is_some_and(is_circumfix)
    }

    /// `word` with each inner affix that `flags` name and that it can take.
    fn affixed(&mut self, word: &str, flags: &[Flag]) -> Result<Vec<(&'a Affix, String)>, TooMany> {
        let (rules, ending, mut trials) = (self.rules, ending(word), 0);
        let affixes = rules
            .affixes(flags, rules.two_prefixes)
            .inspect(|_| trials += 1);
        let likely = affixes.filter(|affix| affix.may_follow(ending));
        let forms = likely
            .filter_map(|affix| Some((affix, affix.apply(word, rules.full_strip)?)))
            .collect();
        self.count(trials).map(|()| forms)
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
