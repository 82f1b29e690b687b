//! Shapes for a hand with clauses: pick one way of obeying them, and grow a grid under the house rules that say so.

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_model::{Condition, HandRule, Name};
use tilesat_prepare::bananagrams::{Given, Problem};
use tilesat_runtime::Failure;

use super::growth::Growth;
use crate::Work;
use crate::engine::{Progress, Searcher, Stage, Turn};

pub(super) struct Cases<'a> {
    problem: &'a Problem,
    rng: Pcg64Mcg,
}

impl<'a> Cases<'a> {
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
    fn choose(&mut self) -> Option<BTreeMap<&'a Name, bool>> {
        let (problem, mut chosen) = (self.problem, BTreeMap::new());
        let mut clauses: Vec<_> = problem
            .hand
            .clauses
            .iter()
            .map(|clause| &clause.0)
            .collect();
        clauses.shuffle(&mut self.rng);
        clauses.sort_by_key(|clause| clause.len());
        let is_playable = |name: &Name| {
            name.word()
                .is_none_or(|word| !problem.named[word].is_empty())
        };
        for clause in clauses {
            if !clause
                .iter()
                .any(|Condition { name, holds }| chosen.get(name) == Some(holds))
            {
                let open = clause.iter().filter(|c| {
                    !chosen.contains_key(&c.name) && (!c.holds || is_playable(&c.name))
                });
                let condition = open.choose(&mut self.rng)?;
                chosen.insert(&condition.name, condition.holds);
            }
        }
        Some(chosen)
    }

    /// The problem with words required or taken out, and tiles fixed. What no house rule can say is left to chance.
    fn narrowed(&self, chosen: &BTreeMap<&Name, bool>) -> Option<Problem> {
        let (mut case, mut barred) = (
            Problem {
                narrowed: true,
                ..self.problem.clone()
            },
            Vec::new(),
        );
        for (name, holds) in chosen {
            match (name, holds) {
                (Name::Word(word), true) => case.required.push(case.named[word].clone()),
                (Name::Word(word), false) => barred.extend(&self.problem.named[word]),
                (Name::Tile(cell, symbol), true) => {
                    let letter = case.letter_of(symbol)?;
                    case.fixed.entry(*cell).or_insert(Given {
                        letter: Some(letter),
                        blank: false,
                    });
                }
                _ => {}
            }
        }
        barred.sort();
        let allowed = self.problem.words.iter().filter(|word| {
            barred
                .binary_search_by(|other| other[..].cmp(word))
                .is_err()
        });
        case.words = std::sync::Arc::new(allowed.collect());
        (!case.words.is_empty()).then_some(case)
    }
}

impl Stage for Cases<'_> {
    fn name(&self) -> &'static str {
        "shapes"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let Some(case) = self.choose().and_then(|chosen| self.narrowed(&chosen)) else {
            return Ok(Progress::Paused);
        };
        let rng = Pcg64Mcg::from_rng(&mut self.rng);
        Growth::new(&case, &turn.session.options.tuning, rng).advance(work, turn)
    }
}
