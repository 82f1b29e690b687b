//! The tree that branches on the letter in a cell of a shape.
//!
//! A shape fixes its *slots*, the runs that must be words. Between branches the checker draws only
//! the plain conclusions, as a checker of clauses propagates units: a word needs its letters, a
//! letter needs a word in each of its slots, and the tiles must go round.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use tilesat_model::{Cell, HandRule};

use super::Checked;
use super::reader::TreeReader;
use super::vocabulary::{Letter, NumberedHand};
use crate::judge::{GridJudge, require_rules};

/// The rules under which every solution fills the shape with all the tiles.
const RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::MinWordLength,
    HandRule::Forbid,
    HandRule::Allow,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Shape,
    HandRule::Fixed,
];

/// A bit for each letter.
type Letters = u64;

/// What is still possible at a node.
#[derive(Clone)]
struct Possible<'a> {
    /// For each cell.
    letters: Vec<Letters>,
    /// For each slot.
    words: Vec<Rc<[&'a [Letter]]>>,
}

pub(super) fn check(hand: &NumberedHand, judge: &GridJudge, reader: &mut TreeReader) -> Checked {
    require_rules(hand.hand, RULES).map_err(|fault| reader.fault(fault))?;
    let cells = Vec::from_iter(
        hand.hand
            .shape
            .iter()
            .flat_map(|shape| shape.iter().copied()),
    );
    let alphabet = hand.symbols.len();
    let is_suitable = cells.len() >= 2
        && cells.len() == hand.hand.tiles.len()
        && (1..=Letters::BITS as usize).contains(&alphabet);
    reader.require(
        is_suitable,
        "such a tree needs a shape, and up to 64 symbols",
    )?;

    let slots = slots_of(&cells);
    let words_of = |slot: &Vec<usize>| {
        let words = hand.words.iter().map(|word| word.letters.as_slice());
        words.filter(|word| word.len() == slot.len()).collect()
    };
    let mut root = Possible {
        letters: vec![Letters::MAX >> (Letters::BITS as usize - alphabet); cells.len()],
        words: slots.iter().map(words_of).collect(),
    };
    for tile in &hand.fixed {
        if let Ok(cell) = cells.binary_search(&tile.cell) {
            root.letters[cell] = 1 << tile.letter;
        }
    }

    // A cell in no slot lies alone, and the verifier finds out what its letter comes to.
    let every_slot = (0..slots.len()).collect();
    let mut check = CellsCheck {
        hand,
        cells,
        slots,
        judge,
        reader,
    };
    check.node(root, every_slot)
}

/// The cells of each run of two or more, by their indices in the sorted `cells`.
fn slots_of(cells: &[Cell]) -> Vec<Vec<usize>> {
    let index_of = |cell: Cell| cells.binary_search(&cell).ok();

    let mut slots = Vec::new();
    for &(row, column) in cells {
        for (down, right) in [(0, 1), (1, 0)] {
            let along = |steps: i32| index_of((row + steps * down, column + steps * right));
            let run: Vec<usize> = (0..).map_while(along).collect();
            if along(-1).is_none() && run.len() > 1 {
                slots.push(run);
            }
        }
    }
    slots
}

struct CellsCheck<'a, 'r> {
    hand: &'a NumberedHand<'a>,
    cells: Vec<Cell>,
    slots: Vec<Vec<usize>>,
    judge: &'a GridJudge<'a>,
    reader: &'a mut TreeReader<'r>,
}

impl<'a> CellsCheck<'a, '_> {
    /// The `stale` slots may still have words whose letters are gone.
    fn node(&mut self, mut possible: Possible<'a>, stale: VecDeque<usize>) -> Checked {
        if !self.propagate(&mut possible, stale) {
            return self.reader.expect("dead", &[]);
        }

        let line = self.reader.next()?;
        let cell = match (line.keyword, &line.numbers[..]) {
            ("final", []) => return self.check_final(&possible),
            ("cell", &[cell]) => self.reader.index(cell, self.cells.len())?,
            _ => return Err(self.reader.misplaced()),
        };
        let letters = possible.letters[cell];
        self.reader
            .require(letters.count_ones() > 1, "the cell is settled already")?;

        for letter in (0..self.hand.symbols.len()).filter(|letter| letters >> letter & 1 == 1) {
            self.reader.expect("letter", &[letter])?;

            let mut branch = possible.clone();
            let mut stale = VecDeque::new();
            self.narrow(&mut branch, cell, 1 << letter, &mut stale);
            self.node(branch, stale)?;
        }
        Ok(())
    }

    fn check_final(&self, possible: &Possible) -> Checked {
        let is_settled = possible.letters.iter().all(|set| set.is_power_of_two());
        self.reader
            .require(is_settled, "some cell is not settled")?;

        let symbol = |set: &Letters| self.hand.symbols[set.trailing_zeros() as usize].as_str();
        let symbols = possible.letters.iter().map(symbol);
        let verdict = self.judge.dismiss(self.cells.iter().copied().zip(symbols));
        verdict.map_err(|fault| self.reader.fault(fault))
    }

    /// Draws conclusions until there are no more. Returns false if no filling is left.
    fn propagate(&self, possible: &mut Possible<'a>, mut stale: VecDeque<usize>) -> bool {
        loop {
            while let Some(slot) = stale.pop_front() {
                if !self.revise(possible, slot, &mut stale) {
                    return false;
                }
            }

            let Some(spare) = self.spare_letters(possible) else {
                return false;
            };
            for cell in 0..self.cells.len() {
                if !possible.letters[cell].is_power_of_two() {
                    self.narrow(possible, cell, spare, &mut stale);
                }
            }
            if stale.is_empty() {
                return !self.repeats_a_word(possible);
            }
        }
    }

    /// Leaves a cell only `allowed` letters. If it loses any, its slots become stale.
    fn narrow(
        &self,
        possible: &mut Possible,
        cell: usize,
        allowed: Letters,
        stale: &mut VecDeque<usize>,
    ) {
        if possible.letters[cell] & !allowed == 0 {
            return;
        }
        possible.letters[cell] &= allowed;

        for (slot, cells) in self.slots.iter().enumerate() {
            if cells.contains(&cell) && !stale.contains(&slot) {
                stale.push_back(slot);
            }
        }
    }

    /// Drops the slot's words whose letters are gone, and then the letters that no word has there.
    fn revise(
        &self,
        possible: &mut Possible<'a>,
        slot: usize,
        stale: &mut VecDeque<usize>,
    ) -> bool {
        let cells = &self.slots[slot];
        let fits = |word: &&[Letter]| {
            let mut places = word.iter().zip(cells);
            places.all(|(letter, &cell)| possible.letters[cell] >> letter & 1 == 1)
        };
        let words: Rc<[&[Letter]]> = possible.words[slot].iter().copied().filter(fits).collect();

        for (position, &cell) in cells.iter().enumerate() {
            let supported = words.iter().fold(0, |set, word| set | 1 << word[position]);
            self.narrow(possible, cell, supported, stale);
        }
        stale.retain(|&other| other != slot);

        possible.words[slot] = words;
        !possible.words[slot].is_empty()
    }

    /// The letters that the settled cells leave a tile for. `None` if they take too many, or if some
    /// tile has no cell to go to.
    fn spare_letters(&self, possible: &Possible) -> Option<Letters> {
        let hand = self.hand;
        let mut blanks = hand.blanks;
        let mut with_own_tile: Letters = 0;
        let mut blankable: Letters = 0;

        for (letter, &tiles) in hand.tiles.iter().enumerate() {
            let bit = 1 << letter;
            let sets = || possible.letters.iter();
            let settled = sets().filter(|&&set| set == bit).count();
            if sets().filter(|&&set| set & bit != 0).count() < tiles {
                return None;
            }

            if settled < tiles {
                with_own_tile |= bit;
            }
            if hand.blankable[letter] {
                blankable |= bit;
                blanks = blanks.checked_sub(settled.saturating_sub(tiles))?;
            } else if settled > tiles {
                return None;
            }
        }
        Some(if blanks > 0 {
            with_own_tile | blankable
        } else {
            with_own_tile
        })
    }

    fn repeats_a_word(&self, possible: &Possible) -> bool {
        let mut seen = BTreeSet::new();
        let mut settled = possible.words.iter().filter(|words| words.len() == 1);
        self.hand.hand.rules.distinct_words && !settled.all(|words| seen.insert(words[0]))
    }
}
