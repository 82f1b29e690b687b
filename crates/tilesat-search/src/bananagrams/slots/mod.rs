//! Filling a shape as a constraint problem, by backtracking that maintains arc consistency.
//!
//! A shape fixes its *slots*, the runs that must be words. Each cell has a set of possible letters,
//! and each slot a set of possible words. After propagation, the search branches on a cell of the
//! slot with the fewest words.

mod domains;
mod entries;
mod network;
mod tree;

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::SliceRandom;
use tilesat_model::{HandRule, is_one_piece};
use tilesat_prepare::bananagrams::{Letter, Problem};

use super::limits::is_within_limits;
use super::outcome::SearchOutcome;
use domains::{Domains, LetterSet, has_letter};
use network::{SlotNetwork, Unpropagated};

/// A decision on the letter of one cell.
struct LetterDecision {
    before: Domains,
    cell: usize,
    untried: Vec<Letter>,
}

/// A search for every filling of a shape, which can pause.
pub struct SlotFiller<'a> {
    problem: &'a Problem,
    network: SlotNetwork<'a>,
    /// The root, until the search has begun.
    root: Option<Unpropagated>,
    path: Vec<LetterDecision>,
}

impl<'a> SlotFiller<'a> {
    /// The rules that it obeys.
    pub const RULES: &'static [HandRule] = &[
        HandRule::Blanks,
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Shape,
        HandRule::Fixed,
        HandRule::Interlock,
        HandRule::RepeatedWords,
        HandRule::WordClauses,
        HandRule::CellClauses,
    ];

    /// Whether it can work on `problem`.
    pub fn applies_to(problem: &Problem) -> bool {
        let Some(shape) = &problem.hand.shape else {
            return false;
        };
        let places_fixed_tiles = problem
            .fixed
            .iter()
            .all(|(cell, tile)| shape.contains(cell) && !tile.blank);

        problem.has_only(Self::RULES)
            && is_within_limits(problem)
            && problem.symbols.len() <= LetterSet::BITS as usize
            && places_fixed_tiles
    }

    /// The problem must be one that it [applies to](Self::applies_to).
    pub fn new(problem: &'a Problem) -> Self {
        let no_shape = BTreeSet::new();
        let shape = problem.hand.shape.as_deref().unwrap_or(&no_shape);
        let network = SlotNetwork::new(problem, shape);
        let is_connected = is_one_piece(shape.iter().copied());

        Self {
            problem,
            root: is_connected.then(|| network.root()),
            network,
            path: Vec::new(),
        }
    }

    /// Searches while `steps` last. After a filling, searching on finds the others, each once.
    pub fn run(&mut self, steps: &mut i64, rng: &mut impl Rng) -> SearchOutcome {
        while *steps > 0 {
            let Some(node) = self.root.take().or_else(|| self.next_branch()) else {
                return SearchOutcome::Refuted;
            };
            let Some(domains) = self.network.propagate(node, steps) else {
                continue;
            };

            if let Some(cell) = self.network.cell_to_branch_on(&domains) {
                let mut untried: Vec<Letter> = (0..LetterSet::BITS as Letter)
                    .filter(|&letter| has_letter(domains.letters[cell], letter))
                    .collect();
                untried.shuffle(rng);
                self.path.push(LetterDecision {
                    before: domains,
                    cell,
                    untried,
                });
                continue;
            }

            let layout = self.network.layout(&domains);
            if self.problem.allows_words_of(&layout) {
                return SearchOutcome::Found(layout);
            }
        }
        SearchOutcome::Paused
    }

    /// Backtracks to the last decision that has a letter left, and tries that.
    fn next_branch(&mut self) -> Option<Unpropagated> {
        while let Some(decision) = self.path.last_mut() {
            if let Some(letter) = decision.untried.pop() {
                return Some(self.network.assign(&decision.before, decision.cell, letter));
            }
            self.path.pop();
        }
        None
    }
}
