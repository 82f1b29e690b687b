//! The rules about words, which all the encodings state alike.
//!
//! An encoding records a literal for each place where a word could be: a *use* of the word. The
//! rules are then clauses over those literals.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tilesat_cnf::{Lit, Sink, Unary};
use tilesat_model::{Cell, Clause, Condition, Count, Name, Word};
use tilesat_prepare::bananagrams::{Axis, Letter, Problem};

/// Gives the literal for: the cell reads as the letter, or with none is empty.
pub(super) type CellContents<'g> = &'g dyn Fn(Cell, Option<Letter>) -> Lit;

/// Where a word starts. Of the uses that share a place, at most one holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Cell(Cell, Axis),
    /// In a formula that has no cells, the number of the first tile.
    Tile(usize, Axis),
}

/// The literals that say "this word is here", as far as a rule cares.
pub(super) struct WordUses<'a> {
    problem: &'a Problem,
    /// The words whose uses are kept in `by_word`, or `None` for all.
    kept: Option<FxHashSet<&'a [Letter]>>,
    by_word: BTreeMap<&'a [Letter], Vec<Lit>>,
    /// For each count in a clause and each place, the uses that it counts there.
    by_count: BTreeMap<&'a Count, BTreeMap<Place, Vec<Lit>>>,
    /// If the problem has familiar words: their uses, and those of all others.
    familiar: Vec<Lit>,
    unfamiliar: Vec<Lit>,
}

impl<'a> WordUses<'a> {
    /// Keeps the uses that the problem's rules need.
    pub fn new(problem: &'a Problem) -> Self {
        let mut uses = Self::of_every_word(problem);
        if !problem.hand.rules.distinct_words && !problem.hand.interlock {
            uses.kept = Some(problem.words_named_by_rules().collect());
        }
        uses
    }

    pub fn of_every_word(problem: &'a Problem) -> Self {
        Self {
            problem,
            kept: None,
            by_word: BTreeMap::new(),
            by_count: BTreeMap::new(),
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
        let is_watched = |word: &&[Letter]| {
            self.problem.familiar.is_some() || self.keeps(word) || self.problem.counts_word(word)
        };
        self.problem.words.iter().filter(is_watched).collect()
    }

    /// Records a use in a formula that obeys the user's clauses.
    pub fn record_at(&mut self, place: Place, word: &'a [Letter], used: Lit) {
        self.record(word, used);

        for (count, counted) in self.problem.counted.iter() {
            if counted.words.contains(word) {
                let by_place = self.by_count.entry(count).or_default();
                by_place.entry(place).or_default().push(used);
            }
        }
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

    /// Required words appear, distinct ones do not repeat, and the user's clauses hold. In a formula
    /// with no `cells`, a clause that names one is left out.
    pub fn obey_rules(&self, cells: Option<CellContents>, sink: &mut dyn Sink) {
        self.require(sink);
        self.restrict(sink);
        self.lay_entries(sink);
        self.obey_clauses(cells, sink);
    }

    /// Σ missing entries ≤ those that may be left out. Where each word is listed once and none may be, the
    /// house rules have said that.
    fn lay_entries(&self, sink: &mut dyn Sink) {
        let hand = &self.problem.hand;
        if hand.repeats_words() || hand.leaves_words_out() {
            let missing = self.missing_entries(sink);
            sink.between(missing, 0, self.problem.may_leave_out());
        }
    }

    /// For a word that is listed c times: Σ uses ≤ c, and missing(k) ↔ Σ uses < k for each k up to c.
    pub fn missing_entries(&self, sink: &mut dyn Sink) -> Vec<Lit> {
        let mut missing = vec![Lit::TRUE; self.problem.unplayable_entries()];

        for (word, &copies) in self.problem.copies.iter() {
            let laid = Unary::count(sink, self.of([word]), copies + 1);
            sink.clause([!laid.at_least(copies + 1)]);
            missing.extend((1..=copies).map(|copy| !laid.at_least(copy)));
        }
        missing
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

    fn obey_clauses(&self, cells: Option<CellContents>, sink: &mut dyn Sink) {
        sink.group("own clauses");
        let problem = self.problem;

        let mut is_used = BTreeMap::new();
        for (word, spellings) in &problem.named {
            is_used.insert(word, sink.any_of(self.of(spellings)));
        }

        let mut counts = BTreeMap::new();
        for count in problem.counted.keys() {
            counts.insert(count, self.count_holds(count, cells, sink));
        }

        let literal = |condition: &Condition| {
            let lit = match &condition.name {
                Name::Word(word) => is_used[word],
                Name::Count(count) => counts[&**count]?,
                Name::Empty(cell) => cells?(*cell, None),
                Name::Tile(cell, symbol) => {
                    let shows = cells?;
                    let letter = problem.letter_of(symbol);
                    letter.map_or(Lit::FALSE, |letter| shows(*cell, Some(letter)))
                }
                Name::Move(..) | Name::Cell(..) => Lit::FALSE,
            };
            Some(lit.is(condition.holds))
        };

        for Clause(conditions) in &problem.hand.clauses {
            let lits: Option<Vec<Lit>> = conditions.iter().map(literal).collect();
            if let Some(lits) = lits {
                sink.clause(lits);
            }
        }
    }

    /// Σ places where a counted word starts + Σ cells with a counted content, against the
    /// threshold.
    fn count_holds(
        &self,
        count: &Count,
        cells: Option<CellContents>,
        sink: &mut dyn Sink,
    ) -> Option<Lit> {
        let mut terms = Vec::new();
        for (&cell, contents) in &self.problem.counted[count].cells {
            let shows = cells?;
            terms.push(sink.any_of(contents.iter().map(|&content| shows(cell, content))));
        }
        for uses in self
            .by_count
            .get(count)
            .into_iter()
            .flat_map(BTreeMap::values)
        {
            terms.push(sink.any_of(uses.iter().copied()));
        }

        let has_reached = match count.threshold() {
            0 => Lit::TRUE,
            1 => sink.any_of(terms),
            threshold if threshold > terms.len() => Lit::FALSE,
            threshold => Unary::count(sink, terms, threshold).at_least(threshold),
        };
        Some(has_reached.is(count.holds_at_threshold()))
    }
}
