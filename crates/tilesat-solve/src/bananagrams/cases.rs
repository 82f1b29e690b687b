//! Shapes for a hand with clauses.
//!
//! Shapes know no clauses, but they know required words and fixed tiles. So each turn picks one
//! *case*, a way of obeying the clauses, and grows a grid under the house rules that say the same.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_model::{Clause, Condition, HandRule, Name};
use tilesat_prepare::bananagrams::{Given, Letter, Lexicon, Problem};
use tilesat_runtime::Failure;

use super::growth::Growth;
use crate::engine::{Progress, Searcher, Stage, Turn};
use crate::tuning::Work;

pub(super) struct ClauseCases<'a> {
    problem: &'a Problem,
    rng: Pcg64Mcg,
}

impl<'a> ClauseCases<'a> {
    /// The rules of [`Growth`], and the clauses.
    pub const RULES: &'static [HandRule] = &[
        HandRule::Blanks,
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Box,
        HandRule::Fixed,
        HandRule::AreaBound,
        HandRule::WordBound,
        HandRule::MoveBound,
        HandRule::Dumping,
        HandRule::WordClauses,
        HandRule::CellClauses,
        HandRule::MostlyFamiliar,
    ];

    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self { problem, rng }
    }

    /// Values for enough names to satisfy every clause, unless these greedy choices clash.
    fn choose_values(&mut self) -> Option<BTreeMap<&'a Name, bool>> {
        let problem = self.problem;

        // Short clauses leave the least choice, so they go first.
        let mut clauses: Vec<_> = problem.hand.clauses.iter().collect();
        clauses.shuffle(&mut self.rng);
        clauses.sort_by_key(|Clause(conditions)| conditions.len());

        let mut values = BTreeMap::new();
        for Clause(conditions) in clauses {
            let is_satisfied = conditions
                .iter()
                .any(|condition| values.get(&condition.name) == Some(&condition.holds));
            if is_satisfied {
                continue;
            }

            let open = conditions.iter().filter(|condition| {
                !values.contains_key(&condition.name) && may_be_met(problem, condition)
            });
            let condition = open.choose(&mut self.rng)?;
            values.insert(&condition.name, condition.holds);
        }
        Some(values)
    }

    /// The problem with words required or taken out, and tiles fixed, as `values` have it. What no
    /// house rule can say is left to chance.
    fn narrow_to(&mut self, values: &BTreeMap<&Name, bool>) -> Option<Problem> {
        let problem = self.problem;
        let mut case = problem.clone();
        case.narrowed = true;

        let mut barred = Vec::new();
        for (name, holds) in values {
            match (name, holds) {
                (Name::Word(word), true) => case.required.push(problem.named[word].clone()),
                (Name::Word(word), false) => {
                    barred.extend(problem.named[word].iter().map(Vec::as_slice));
                }
                (Name::Count(count), &holds) => {
                    let words = &problem.counted[&**count].words;
                    if count.holds_at_threshold() == holds {
                        let chosen = self.easy_words(words, count.threshold());
                        case.required
                            .extend(chosen.into_iter().map(|word| vec![word.to_vec()]));
                    } else {
                        barred.extend(words.iter());
                    }
                }
                (Name::Tile(cell, symbol), true) => {
                    let tile = Given {
                        letter: Some(problem.letter_of(symbol)?),
                        blank: false,
                    };
                    case.fixed.entry(*cell).or_insert(tile);
                }
                _ => {}
            }
        }

        barred.sort();
        let allowed = problem
            .words
            .iter()
            .filter(|word| barred.binary_search(word).is_err());
        case.words = Arc::new(allowed.collect());
        let is_playable =
            |spellings: &Vec<Vec<Letter>>| spellings.iter().any(|word| case.words.contains(word));
        (!case.words.is_empty() && case.required.iter().all(is_playable)).then_some(case)
    }

    /// So many playable `words`: the shorter half of a random choice, since they leave more tiles.
    fn easy_words(&mut self, words: &'a Lexicon, count: usize) -> Vec<&'a [Letter]> {
        let playable = words
            .iter()
            .filter(|word| self.problem.words.contains(word));
        let count = count.min(self.problem.size());

        let mut chosen = playable.choose_multiple(&mut self.rng, 2 * count);
        chosen.sort_by_key(|word| word.len());
        chosen.truncate(count);
        chosen
    }
}

/// False if the condition asks for a word that cannot be played.
fn may_be_met(problem: &Problem, condition: &Condition) -> bool {
    match condition.name.word() {
        Some(word) if condition.holds => !problem.named[word].is_empty(),
        _ => true,
    }
}

impl Stage for ClauseCases<'_> {
    fn name(&self) -> &'static str {
        "shapes"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let values = self.choose_values();
        let Some(case) = values.and_then(|values| self.narrow_to(&values)) else {
            return Ok(Progress::Paused);
        };

        let rng = Pcg64Mcg::from_rng(&mut self.rng);
        Growth::new(&case, turn.tuning(), rng).advance(work, turn)
    }
}
