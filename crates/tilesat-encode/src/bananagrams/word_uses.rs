//! The rules about words, which all the encodings state alike.
//!
//! An encoding records a literal for each place where a word could be: a *use* of the word. The
//! rules are then clauses over those literals.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Clause, Condition, Name, Word};
use tilesat_prepare::bananagrams::{Letter, Problem};

/// The literals that say "this word is here", as far as a rule cares.
pub(super) struct WordUses<'a> {
    problem: &'a Problem,
    /// The words whose uses are kept in `by_word`, or `None` for all.
    kept: Option<FxHashSet<&'a [Letter]>>,
    by_word: BTreeMap<&'a [Letter], Vec<Lit>>,
    /// If the problem has familiar words: their uses, and those of all others.
    familiar: Vec<Lit>,
    unfamiliar: Vec<Lit>,
}

impl<'a> WordUses<'a> {
    /// Keeps the uses that the problem's rules need.
    pub fn new(problem: &'a Problem) -> Self {
        let mut uses = Self::of_every_word(problem);
        if !problem.hand.rules.distinct_words {
            uses.kept = Some(problem.words_named_by_rules().collect());
        }
        uses
    }

    pub fn of_every_word(problem: &'a Problem) -> Self {
        Self {
            problem,
            kept: None,
            by_word: BTreeMap::new(),
            familiar: Vec::new(),
            unfamiliar: Vec::new(),
        }
    }

    fn keeps(&self, word: &[Letter]) -> bool {
        // Mostly no word is kept, and then none need be hashed.
        self.kept
            .as_ref()
            .is_none_or(|kept| !kept.is_empty() && kept.contains(word))
    }

    /// The playable words that some rule cares about.
    pub fn watched(&self) -> Vec<&'a [Letter]> {
        let is_watched = |word: &&[Letter]| self.problem.familiar.is_some() || self.keeps(word);
        self.problem.words.iter().filter(is_watched).collect()
    }

    pub fn record(&mut self, word: &'a [Letter], used: Lit) {
        if self.keeps(word) {
            self.by_word.entry(word).or_default().push(used);
        }

        if let Some(familiar) = &self.problem.familiar {
            if familiar.contains(word) {
                self.familiar.push(used);
            } else {
                self.unfamiliar.push(used);
            }
        }
    }

    /// The uses of all these spellings.
    pub fn of(
        &self,
        spellings: impl IntoIterator<Item = impl AsRef<[Letter]>>,
    ) -> impl Iterator<Item = Lit> {
        spellings
            .into_iter()
            .filter_map(|spelling| self.by_word.get(spelling.as_ref()))
            .flatten()
            .copied()
    }

    /// Required words appear, distinct ones do not repeat, and the user's clauses hold. A clause is
    /// left out if it names a cell for which `on_cell` has no literal.
    pub fn obey_rules(&self, on_cell: impl Fn(&Name) -> Option<Lit>, sink: &mut dyn Sink) {
        self.require(sink);
        self.restrict(sink);
        self.obey_clauses(on_cell, sink);
    }

    /// For each required word: ∨ its uses.
    fn require(&self, sink: &mut dyn Sink) {
        sink.group("house rules");
        for spellings in &self.problem.required {
            sink.clause(self.of(spellings));
        }
    }

    /// Under `distinct_words`, at most one use of each word. With familiar words, at least one use
    /// of those, and at most one of all others.
    pub fn restrict(&self, sink: &mut dyn Sink) {
        sink.group("house rules");
        if self.problem.hand.rules.distinct_words {
            let mut by_identity = BTreeMap::<Word, Vec<Lit>>::new();
            for (word, uses) in &self.by_word {
                let identity = self.problem.identity(word);
                by_identity.entry(identity).or_default().extend(uses);
            }
            for uses in by_identity.into_values() {
                sink.at_most_one(uses);
            }
        }

        if self.problem.familiar.is_some() {
            sink.clause(self.familiar.iter().copied());
            sink.at_most_one(self.unfamiliar.iter().copied());
        }
    }

    fn obey_clauses(&self, on_cell: impl Fn(&Name) -> Option<Lit>, sink: &mut dyn Sink) {
        sink.group("own clauses");
        let mut is_used = BTreeMap::new();
        for (word, spellings) in &self.problem.named {
            is_used.insert(word, sink.any_of(self.of(spellings)));
        }

        let literal = |condition: &Condition| {
            let lit = match condition.name.word() {
                Some(word) => is_used[word],
                None => on_cell(&condition.name)?,
            };
            Some(lit.is(condition.holds))
        };
        for Clause(conditions) in &self.problem.hand.clauses {
            let lits: Option<Vec<Lit>> = conditions.iter().map(literal).collect();
            if let Some(lits) = lits {
                sink.clause(lits);
            }
        }
    }
}
