//! The constraints of a shape, and their propagation.
//!
//! A word leaves a slot when one of its letters leaves its cell. A letter leaves a cell when no
//! word of some slot has it there, or when its tiles are used up.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Laid, Layout, Letter, Lexicon, Problem, Span};

use super::domains::{Domains, LetterSet, ShapeSlot, enqueue, has_letter};
use super::entries::EntryDemands;
use crate::bananagrams::clauses::{ClauseWatch, Content};

const STEPS_A_REVISION: i64 = 20;
const STEPS_A_WORD: i64 = 2;
const STEPS_A_COUNT: i64 = 50;
const STEPS_A_CELL: i64 = 4;

/// A node before propagation.
pub(super) struct Unpropagated {
    domains: Domains,
    /// The slots to revise.
    queue: Vec<usize>,
}

pub(super) struct SlotNetwork<'a> {
    problem: &'a Problem,
    /// In a fill-in puzzle, these take the place of the tiles.
    entries: Option<EntryDemands>,
    clauses: ClauseWatch<'a>,
    /// In reading order.
    cells: Vec<Cell>,
    slots: Vec<ShapeSlot>,
    /// For each cell, the slots through it.
    slots_through: Vec<Vec<usize>>,
}

impl<'a> SlotNetwork<'a> {
    pub fn new(problem: &'a Problem, shape: &BTreeSet<Cell>) -> Self {
        let slots = slots_of(problem, shape);
        let mut slots_through = vec![Vec::new(); shape.len()];
        for (index, slot) in slots.iter().enumerate() {
            for &cell in &slot.cells {
                slots_through[cell].push(index);
            }
        }

        Self {
            problem,
            entries: problem.hand.interlock.then(|| EntryDemands::new(problem)),
            clauses: ClauseWatch::new(problem),
            cells: shape.iter().copied().collect(),
            slots,
            slots_through,
        }
    }

    /// The node at which only the fixed tiles are known.
    pub fn root(&self) -> Unpropagated {
        let possible_letters = |cell: &Cell| {
            let fixed = self.problem.fixed.get(cell);
            match fixed.and_then(|tile| tile.letter) {
                Some(letter) => 1 << letter,
                None => LetterSet::MAX,
            }
        };

        Unpropagated {
            domains: Domains {
                letters: self.cells.iter().map(possible_letters).collect(),
                word_counts: self.slots.iter().map(|slot| slot.words.len()).collect(),
            },
            queue: (0..self.slots.len()).collect(),
        }
    }

    /// The node at which `cell` has `letter`.
    pub fn assign(&self, before: &Domains, cell: usize, letter: Letter) -> Unpropagated {
        let mut domains = before.clone();
        domains.letters[cell] = 1 << letter;

        Unpropagated {
            domains,
            queue: self.slots_through[cell].clone(),
        }
    }

    /// Narrows the node's domains until nothing changes. Returns `None` if no filling is left.
    pub fn propagate(&mut self, mut node: Unpropagated, steps: &mut i64) -> Option<Domains> {
        let Unpropagated { domains, queue } = &mut node;
        loop {
            while let Some(slot) = queue.pop() {
                *steps -= STEPS_A_REVISION + STEPS_A_WORD * domains.word_counts[slot] as i64;
                if !self.revise(slot, domains, queue) {
                    self.slots[slot].weight += u64::from(self.entries.is_some());
                    return None;
                }
            }

            *steps -= STEPS_A_COUNT + STEPS_A_CELL * self.cells.len() as i64;
            if let Some(entries) = &mut self.entries {
                if !entries.share_out(&mut self.slots, domains, queue) {
                    return None;
                }
            } else {
                let letters_left = self.letters_left(domains)?;
                self.restrict_open_cells(letters_left, domains, queue);
            }
            if queue.is_empty() {
                break;
            }
        }

        *steps -= self.clauses.steps() as i64;
        (!self.repeats_a_word(domains) && self.may_obey_clauses(domains)).then_some(node.domains)
    }

    /// Whether the settled cells and slots leave the user's clauses a way to hold.
    fn may_obey_clauses(&self, domains: &Domains) -> bool {
        if self.clauses.is_idle() {
            return true;
        }

        let mut settled_words = Vec::new();
        let mut open_lengths = Vec::new();
        for (slot, &word_count) in self.slots.iter().zip(&domains.word_counts) {
            if word_count == 1 {
                settled_words.push(
                    self.problem
                        .words
                        .word(slot.cells.len(), slot.words[0] as usize),
                );
            } else {
                open_lengths.push(slot.cells.len());
            }
        }

        let content = |cell: Cell| match self
            .cells
            .binary_search(&cell)
            .map(|index| domains.letters[index])
        {
            Ok(letters) if letters.is_power_of_two() => {
                Content::Letter(letters.trailing_zeros() as Letter)
            }
            Ok(_) => Content::SomeTile,
            Err(_) => Content::Empty,
        };
        let may_gain = |words: &Lexicon| {
            open_lengths
                .iter()
                .any(|&length| words.of_length(length).len() > 0)
        };

        self.clauses
            .assess(&settled_words, content, may_gain)
            .is_some()
    }

    /// Drops the slot's impossible words, and then the letters that none of its other words has.
    /// Returns false if no word is left.
    fn revise(&mut self, slot: usize, domains: &mut Domains, queue: &mut Vec<usize>) -> bool {
        let lexicon = &self.problem.words;
        let ShapeSlot { cells, words, .. } = &mut self.slots[slot];
        let possible: Vec<LetterSet> = cells.iter().map(|&cell| domains.letters[cell]).collect();
        let mut supported: Vec<LetterSet> = vec![0; cells.len()];

        let mut kept = 0;
        for candidate in 0..domains.word_counts[slot] {
            let word = lexicon.word(cells.len(), words[candidate] as usize);
            let is_possible = word
                .iter()
                .zip(&possible)
                .all(|(&letter, &letters)| has_letter(letters, letter));

            if is_possible {
                for (letters, &letter) in supported.iter_mut().zip(word) {
                    *letters |= 1 << letter;
                }
                words.swap(kept, candidate);
                kept += 1;
            }
        }
        domains.word_counts[slot] = kept;

        for (&cell, letters) in cells.iter().zip(supported) {
            if domains.letters[cell] != letters {
                domains.letters[cell] = letters;
                let through_cell = self.slots_through[cell].iter();
                enqueue(queue, through_cell.filter(|&&other| other != slot));
            }
        }

        kept > 0
    }

    /// The letters that the rack can still supply after the settled cells. Returns `None` if those
    /// take too much from it, or if some tile has no cell to go to.
    fn letters_left(&self, domains: &Domains) -> Option<LetterSet> {
        let rack = &self.problem.rack;
        let blankable = &self.problem.blankable;

        let mut settled = vec![0; rack.counts.len()];
        for letters in &domains.letters {
            if letters.is_power_of_two() {
                settled[letters.trailing_zeros() as usize] += 1;
            }
        }

        let mut blanks_used = 0;
        for (letter, &held) in rack.counts.iter().enumerate() {
            if settled[letter] > held && !blankable[letter] {
                return None;
            }
            if settled[letter] < held && cells_allowing(domains, letter as Letter) < held {
                return None;
            }
            blanks_used += settled[letter].saturating_sub(held);
        }
        let blanks_left = rack.blanks.checked_sub(blanks_used)?;

        let mut left = 0;
        for (letter, &held) in rack.counts.iter().enumerate() {
            if settled[letter] < held || (blanks_left > 0 && blankable[letter]) {
                left |= 1 << letter;
            }
        }
        Some(left)
    }

    /// Leaves only `allowed` letters to the cells that are not settled.
    fn restrict_open_cells(
        &self,
        allowed: LetterSet,
        domains: &mut Domains,
        queue: &mut Vec<usize>,
    ) {
        for (cell, letters) in domains.letters.iter_mut().enumerate() {
            if !letters.is_power_of_two() && *letters & !allowed != 0 {
                *letters &= allowed;
                enqueue(queue, &self.slots_through[cell]);
            }
        }
    }

    /// Whether two settled slots have the same letters, where the rules forbid that.
    fn repeats_a_word(&self, domains: &Domains) -> bool {
        if !self.problem.hand.rules.distinct_words {
            return false;
        }

        let mut seen = FxHashSet::default();
        for (slot, &word_count) in self.slots.iter().zip(&domains.word_counts) {
            if word_count == 1 && !seen.insert((slot.cells.len(), slot.words[0])) {
                return true;
            }
        }
        false
    }

    /// Of the open slot with the fewest words, the open cell with the fewest letters. In a fill-in puzzle, a slot
    /// comes sooner the more often it has failed.
    pub fn cell_to_branch_on(&self, domains: &Domains) -> Option<usize> {
        let word_count = |slot: &usize| domains.word_counts[*slot];
        let slot = (0..self.slots.len())
            .filter(|slot| word_count(slot) > 1)
            .min_by_key(|slot| {
                ((word_count(slot) as u64) << u32::BITS) / self.slots[*slot].weight
            })?;

        let letter_count = |cell: &usize| domains.letters[*cell].count_ones();
        let cells = self.slots[slot].cells.iter().copied();
        cells
            .filter(|cell| letter_count(cell) > 1)
            .min_by_key(letter_count)
    }

    /// The grid of a node at which every cell has one letter. A blank is used once the letter's own
    /// tiles are gone.
    pub fn layout(&self, domains: &Domains) -> Layout {
        let mut rack = self.problem.rack.clone();
        let mut layout = Layout::default();

        for (&cell, letters) in self.cells.iter().zip(&domains.letters) {
            let letter = letters.trailing_zeros() as Letter;
            let blank = !rack.take(Some(letter));
            layout.push(cell, Laid { letter, blank });
        }
        layout
    }
}

fn slots_of(problem: &Problem, shape: &BTreeSet<Cell>) -> Vec<ShapeSlot> {
    let index_of: BTreeMap<Cell, usize> = shape.iter().copied().zip(0..).collect();

    let mut slots = Vec::new();
    for &cell in shape {
        for axis in Axis::BOTH {
            let span = Span::through(cell, axis, |other| shape.contains(&other));
            if span.start == cell && span.length > 1 {
                slots.push(ShapeSlot {
                    cells: span.cells().map(|cell| index_of[&cell]).collect(),
                    words: (0..problem.words.of_length(span.length).len() as u32).collect(),
                    weight: 1,
                });
            }
        }
    }
    slots
}

fn cells_allowing(domains: &Domains, letter: Letter) -> usize {
    let cells = domains.letters.iter();
    cells
        .filter(|&&letters| has_letter(letters, letter))
        .count()
}
