//! The user's clauses, as search judges an unfinished grid by them.
//!
//! Every name is taken as a count with a threshold; a plain name counts to one. What is settled of
//! a grid bounds each count from below and from above. A clause fails when those bounds rule out
//! all its conditions, and when they leave only one, that one is forced, as in unit propagation.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tilesat_model::{Cell, Count, names};
use tilesat_prepare::bananagrams::{Counted, Letter, Lexicon, Problem};

/// What is settled about a cell.
#[derive(Clone, Copy)]
pub(super) enum Content {
    Letter(Letter),
    Empty,
    /// A tile whose letter is open.
    SomeTile,
    Open,
}

/// What the clauses force on the rest of a grid.
#[derive(Default)]
pub(super) struct Forced<'w> {
    /// No further run may be one of these words.
    barred: SmallVec<[&'w Lexicon; 4]>,
    /// These open cells must get a tile.
    filled: SmallVec<[Cell; 32]>,
}

impl Forced<'_> {
    #[inline]
    pub fn bars(&self, word: &[Letter]) -> bool {
        self.barred.iter().any(|words| words.contains(word))
    }

    pub fn tiles_needed(&self) -> usize {
        self.filled.len()
    }
}

pub(super) struct ClauseWatch<'a> {
    counters: Vec<Counter<'a>>,
    clauses: Vec<Vec<Demand>>,
}

struct Counter<'a> {
    counted: Cow<'a, Counted>,
    threshold: usize,
}

/// A condition of a clause: that a counter reaches its threshold, or that it does not.
struct Demand {
    counter: usize,
    reaches: bool,
}

/// The bounds on a count in any grid that extends the present one.
#[derive(Clone, Copy)]
struct Tally {
    least: usize,
    most: usize,
}

impl<'a> ClauseWatch<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let mut counters = Vec::new();
        let mut known = FxHashMap::default();
        for name in names(&problem.hand.clauses).unique() {
            let count = Count::of(name);
            known.insert(name, (counters.len(), count.holds_at_threshold()));

            let counted = match problem.counted.get(&count) {
                Some(counted) => Cow::Borrowed(counted),
                None => Cow::Owned(problem.match_patterns(&count)),
            };
            counters.push(Counter {
                counted,
                threshold: count.threshold(),
            });
        }

        let mut clauses = Vec::new();
        for clause in &problem.hand.clauses {
            let demands = clause.conditions().iter().map(|condition| {
                let (counter, holds_at_threshold) = known[&condition.name];
                Demand {
                    counter,
                    reaches: holds_at_threshold == condition.holds,
                }
            });
            clauses.push(demands.collect());
        }

        Self { counters, clauses }
    }

    /// Whether the hand has no clause.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.clauses.is_empty()
    }

    /// About how many steps it takes to [assess](Self::assess) a grid.
    pub fn steps(&self) -> usize {
        const STEPS_A_COUNTER: usize = 4;

        let cells: usize = self
            .counters
            .iter()
            .map(|counter| counter.counted.cells.len())
            .sum();
        STEPS_A_COUNTER * self.counters.len() + cells + self.clauses.len()
    }

    /// What the clauses force on a grid that has these final `runs` and these contents, unless one
    /// of them cannot hold. `may_gain` says whether a further run could be among some words.
    pub fn assess(
        &self,
        runs: &[impl AsRef<[Letter]>],
        content: impl Fn(Cell) -> Content,
        may_gain: impl Fn(&Lexicon) -> bool,
    ) -> Option<Forced<'_>> {
        let tally = |counter: &Counter| counter.tally(runs, &content, &may_gain);
        let tallies: Vec<Tally> = self.counters.iter().map(tally).collect();

        let is_possible = |demand: &&Demand| {
            let threshold = self.counters[demand.counter].threshold;
            let Tally { least, most } = tallies[demand.counter];
            if demand.reaches {
                most >= threshold
            } else {
                least < threshold
            }
        };

        let mut forced = Forced::default();
        for demands in &self.clauses {
            let mut possible = demands.iter().filter(is_possible);
            let first = possible.next()?;
            if possible.next().is_none() {
                let counter = &self.counters[first.counter];
                counter.force(first.reaches, tallies[first.counter], &content, &mut forced);
            }
        }

        forced.filled.sort_unstable();
        forced.filled.dedup();
        Some(forced)
    }
}

impl Counter<'_> {
    fn tally(
        &self,
        runs: &[impl AsRef<[Letter]>],
        content: impl Fn(Cell) -> Content,
        may_gain: impl Fn(&Lexicon) -> bool,
    ) -> Tally {
        let Counted { words, cells } = &*self.counted;
        let mut least = 0;
        let mut undecided = 0;

        for (&cell, counted) in cells {
            match content(cell) {
                Content::Letter(letter) => least += usize::from(counted.contains(&Some(letter))),
                Content::Empty => least += usize::from(counted.contains(&None)),
                Content::SomeTile => undecided += usize::from(counted.iter().any(Option::is_some)),
                Content::Open => undecided += 1,
            }
        }

        if !words.is_empty() {
            least += runs
                .iter()
                .filter(|run| words.contains(run.as_ref()))
                .count();
            if may_gain(words) {
                undecided = usize::MAX;
            }
        }

        Tally {
            least,
            most: least.saturating_add(undecided),
        }
    }

    /// Adds what follows if it must reach its threshold, or must not, and has nothing to spare.
    fn force<'w>(
        &'w self,
        reaches: bool,
        tally: Tally,
        content: impl Fn(Cell) -> Content,
        forced: &mut Forced<'w>,
    ) {
        let has_slack = if reaches {
            tally.most > self.threshold
        } else {
            tally.least + 1 < self.threshold
        };
        if has_slack {
            return;
        }

        let Counted { words, cells } = &*self.counted;
        if !reaches && !words.is_empty() {
            forced.barred.push(words);
        }

        for (&cell, counted) in cells {
            let empty_would_do = counted.contains(&None) == reaches;
            if !empty_would_do && matches!(content(cell), Content::Open) {
                forced.filled.push(cell);
            }
        }
    }
}
