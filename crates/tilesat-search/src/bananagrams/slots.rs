//! Filling a shape as a constraint problem, by backtracking that maintains arc consistency.
//!
//! A shape fixes its *slots*, the runs that must be words. Each cell has a set of possible letters, and
//! each slot a set of possible words. A word goes when one of its letters does, and a letter when no
//! word of some slot has it there. The search then branches on a cell of the slot with the fewest words.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;
use tilesat_model::{Cell, HandRule, is_one_piece};
use tilesat_prepare::bananagrams::{Axis, Laid, Layout, Letter, Problem, Span};

use super::Outcome;
use super::limits::is_within_limits;

/// A bit for each letter.
type LetterSet = u64;

struct Slot {
    /// Its cells, by their place in reading order.
    cells: Vec<usize>,
    /// The words of its length, by their index in the lexicon. Those that are still possible come
    /// first, so their number is all that a branch has to restore.
    words: Vec<u32>,
}

/// What is still possible at one node of the search.
#[derive(Clone)]
struct Domains {
    /// For each cell.
    letters: Vec<LetterSet>,
    /// For each slot, how many of its words.
    word_counts: Vec<usize>,
}

struct Node {
    domains: Domains,
    cell: usize,
    untried: Vec<Letter>,
}

/// A search for every filling of a shape, which can pause.
pub struct SlotFiller<'a> {
    problem: &'a Problem,
    cells: Vec<Cell>,
    slots: Vec<Slot>,
    /// For each cell, the slots through it.
    slots_through: Vec<Vec<usize>>,
    /// A node that has yet to be propagated, with the slots to revise.
    arrived: Option<(Domains, Vec<usize>)>,
    path: Vec<Node>,
}

impl<'a> SlotFiller<'a> {
    /// The rules that it obeys.
    pub const RULES: &'static [HandRule] = &[
        HandRule::Blanks,
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Shape,
        HandRule::Fixed,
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
        let cells: Vec<Cell> = shape.iter().copied().collect();
        let slots = slots_of(problem, shape);

        let mut slots_through = vec![Vec::new(); cells.len()];
        for (index, slot) in slots.iter().enumerate() {
            for &cell in &slot.cells {
                slots_through[cell].push(index);
            }
        }

        let possible_letters =
            |cell: &Cell| match problem.fixed.get(cell).and_then(|tile| tile.letter) {
                Some(letter) => 1 << letter,
                None => LetterSet::MAX,
            };
        let start = Domains {
            letters: cells.iter().map(possible_letters).collect(),
            word_counts: slots.iter().map(|slot| slot.words.len()).collect(),
        };
        let arrived =
            is_one_piece(shape.iter().copied()).then(|| (start, (0..slots.len()).collect()));

        Self {
            problem,
            cells,
            slots,
            slots_through,
            arrived,
            path: Vec::new(),
        }
    }

    /// Searches while `steps` last. After a filling, searching on finds the others, each once.
    pub fn run(&mut self, steps: &mut i64, rng: &mut impl Rng) -> Outcome {
        while *steps > 0 {
            let Some((mut domains, pending)) = self.arrived.take().or_else(|| self.next_branch())
            else {
                return Outcome::Refuted;
            };
            if !self.propagate(&mut domains, pending, steps) {
                continue;
            }

            if let Some(cell) = self.cell_to_branch_on(&domains) {
                let mut untried: Vec<Letter> = members(domains.letters[cell]).collect();
                untried.shuffle(rng);
                self.path.push(Node {
                    domains,
                    cell,
                    untried,
                });
                continue;
            }

            let layout = self.layout(&domains);
            if self.problem.allows_words_of(&layout) {
                return Outcome::Found(layout);
            }
        }

        Outcome::Paused
    }

    fn next_branch(&mut self) -> Option<(Domains, Vec<usize>)> {
        loop {
            let node = self.path.last_mut()?;
            let Some(letter) = node.untried.pop() else {
                self.path.pop();
                continue;
            };

            let mut domains = node.domains.clone();
            domains.letters[node.cell] = 1 << letter;
            return Some((domains, self.slots_through[node.cell].clone()));
        }
    }

    /// Narrows `domains` until nothing changes. Returns false if no filling is left.
    fn propagate(
        &mut self,
        domains: &mut Domains,
        mut pending: Vec<usize>,
        steps: &mut i64,
    ) -> bool {
        loop {
            while let Some(slot) = pending.pop() {
                *steps -= 20 + 2 * domains.word_counts[slot] as i64;
                if !self.revise(slot, domains, &mut pending) {
                    return false;
                }
            }

            *steps -= 50 + 4 * self.cells.len() as i64;
            if !self.count_tiles(domains, &mut pending) {
                return false;
            }
            if pending.is_empty() {
                return !self.repeats_a_word(domains);
            }
        }
    }

    /// Drops the slot's impossible words, and then the letters that none of the others has.
    fn revise(&mut self, index: usize, domains: &mut Domains, pending: &mut Vec<usize>) -> bool {
        let Slot { cells, words } = &mut self.slots[index];
        let possible: Vec<LetterSet> = cells.iter().map(|&cell| domains.letters[cell]).collect();
        let mut supported: Vec<LetterSet> = vec![0; cells.len()];

        let mut kept = 0;
        for candidate in 0..domains.word_counts[index] {
            let word = self
                .problem
                .words
                .word(cells.len(), words[candidate] as usize);
            if word
                .iter()
                .zip(&possible)
                .all(|(&letter, letters)| letters >> letter & 1 == 1)
            {
                for (letters, &letter) in supported.iter_mut().zip(word) {
                    *letters |= 1 << letter;
                }
                words.swap(kept, candidate);
                kept += 1;
            }
        }
        domains.word_counts[index] = kept;

        for (&cell, letters) in cells.iter().zip(supported) {
            if std::mem::replace(&mut domains.letters[cell], letters) != letters {
                let crossing = self.slots_through[cell]
                    .iter()
                    .filter(|&&other| other != index);
                enqueue(pending, crossing);
            }
        }

        kept > 0
    }

    /// Each tile needs a cell, and a letter whose tiles and blanks are used up leaves the open cells.
    fn count_tiles(&self, domains: &mut Domains, pending: &mut Vec<usize>) -> bool {
        let Problem {
            rack, blankable, ..
        } = self.problem;
        let mut settled = vec![0; rack.counts.len()];
        for letters in domains
            .letters
            .iter()
            .filter(|letters| letters.is_power_of_two())
        {
            settled[letters.trailing_zeros() as usize] += 1;
        }

        let mut blanks_used = 0;
        for (letter, &held) in rack.counts.iter().enumerate() {
            let places = || {
                domains
                    .letters
                    .iter()
                    .filter(|&letters| letters >> letter & 1 == 1)
                    .count()
            };
            if settled[letter] > held && !blankable[letter]
                || settled[letter] < held && places() < held
            {
                return false;
            }
            blanks_used += settled[letter].saturating_sub(held);
        }
        if blanks_used > rack.blanks {
            return false;
        }

        let is_left = |&letter: &usize| {
            settled[letter] < rack.counts[letter]
                || (blanks_used < rack.blanks && blankable[letter])
        };
        let left: LetterSet = (0..rack.counts.len())
            .filter(is_left)
            .map(|letter| 1 << letter)
            .sum();
        for (cell, letters) in domains.letters.iter_mut().enumerate() {
            if !letters.is_power_of_two() && *letters & !left != 0 {
                *letters &= left;
                enqueue(pending, &self.slots_through[cell]);
            }
        }

        true
    }

    /// Whether two settled slots have the same letters, where the rules forbid that.
    fn repeats_a_word(&self, domains: &Domains) -> bool {
        if !self.problem.hand.rules.distinct_words {
            return false;
        }

        let mut seen = FxHashSet::default();
        let mut settled = self
            .slots
            .iter()
            .zip(&domains.word_counts)
            .filter(|(_, count)| **count == 1);
        settled.any(|(slot, _)| !seen.insert((slot.cells.len(), slot.words[0])))
    }

    /// Of the open slot with the fewest words, the open cell with the fewest letters.
    fn cell_to_branch_on(&self, domains: &Domains) -> Option<usize> {
        let open_slots = self
            .slots
            .iter()
            .zip(&domains.word_counts)
            .filter(|(_, count)| **count > 1);
        let (slot, _) = open_slots.min_by_key(|(_, count)| **count)?;

        let letter_count = |cell: &usize| domains.letters[*cell].count_ones();
        slot.cells
            .iter()
            .copied()
            .filter(|cell| letter_count(cell) > 1)
            .min_by_key(letter_count)
    }

    /// The grid of a node at which every cell has one letter. A blank is used once the letter's own tiles are gone.
    fn layout(&self, domains: &Domains) -> Layout {
        let mut rack = self.problem.rack.clone();
        let tiles = self
            .cells
            .iter()
            .zip(&domains.letters)
            .map(|(&cell, letters)| {
                let letter = letters.trailing_zeros() as Letter;
                (
                    cell,
                    Laid {
                        letter,
                        blank: !rack.take(Some(letter)),
                    },
                )
            });
        tiles.collect()
    }
}

fn slots_of(problem: &Problem, shape: &BTreeSet<Cell>) -> Vec<Slot> {
    let place_of: BTreeMap<Cell, usize> = shape.iter().copied().zip(0..).collect();

    let mut slots = Vec::new();
    for &cell in shape {
        for axis in Axis::BOTH {
            let span = Span::through(cell, axis, |other| shape.contains(&other));
            if span.start == cell && span.length > 1 {
                slots.push(Slot {
                    cells: span.cells().map(|cell| place_of[&cell]).collect(),
                    words: (0..problem.words.of_length(span.length).len() as u32).collect(),
                });
            }
        }
    }
    slots
}

fn enqueue<'s>(pending: &mut Vec<usize>, slots: impl IntoIterator<Item = &'s usize>) {
    for slot in slots {
        if !pending.contains(slot) {
            pending.push(*slot);
        }
    }
}

fn members(letters: LetterSet) -> impl Iterator<Item = Letter> {
    (0..LetterSet::BITS as Letter).filter(move |&letter| letters >> letter & 1 == 1)
}
