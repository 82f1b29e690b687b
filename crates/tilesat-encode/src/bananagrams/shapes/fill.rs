//! The formula for one shape: a letter for each cell, and a word for each slot.

use std::collections::BTreeMap;

use itertools::Itertools;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Letter, Problem, Rack, Span};

use crate::bananagrams::faces::{fresh_face, use_tiles};
use crate::bananagrams::map::Face;
use crate::bananagrams::word_uses::WordUses;

/// A run of a shape.
#[derive(Clone, Debug)]
pub struct WordSlot<'a> {
    /// Where it is.
    pub span: Span,
    /// The words to choose from. They agree with any tiles that lie on the span already.
    pub words: Vec<&'a [Letter]>,
}

/// Empty cells to fill, so that every slot spells a word.
#[derive(Clone, Debug)]
pub struct ShapeFormula<'a> {
    /// The cells, each in at least one slot.
    pub open: Vec<Cell>,
    /// Every run that has an open cell.
    pub slots: Vec<WordSlot<'a>>,
    /// Words that some slot must take.
    pub required: Vec<&'a [Letter]>,
    /// The tiles that must be used.
    pub least: Rack,
    /// The tiles that may be.
    pub most: Rack,
}

/// A word that a slot can take.
struct WordOption<'a> {
    word: &'a [Letter],
    chosen: Lit,
}

impl<'a> ShapeFormula<'a> {
    /// Writes the formula, in which the shape's cells are filled if `active` and empty if not.
    pub fn encode(&self, problem: &Problem, active: Lit, sink: &mut dyn Sink) -> Vec<(Cell, Face)> {
        let faces = self.fresh_faces(problem, active, sink);
        use_tiles(faces.values(), &self.least, &self.most, active, sink);
        let options = self.choose_words(&faces, sink);
        self.require_words(&options, active, sink);

        let mut uses = WordUses::new(problem);
        for option in options {
            uses.record(option.word, option.chosen);
        }
        uses.restrict(sink);

        faces.into_iter().collect()
    }

    /// Whether every cell has a letter to take, every required word a slot, and every tile that
    /// must be used a cell.
    pub fn is_plausible(&self) -> bool {
        let domains = self.domains();
        let has_slot = |word| self.slots.iter().any(|slot| slot.words.contains(word));
        let has_enough_cells = |letter: Letter| {
            let cells = domains
                .values()
                .filter(|domain| domain[usize::from(letter)]);
            cells.count() >= self.least.count(letter)
        };

        domains.values().all(|domain| domain.contains(&true))
            && self.required.iter().all(has_slot)
            && self.least.letters().all(has_enough_cells)
    }

    /// For each open cell, whether each letter is possible in every slot through it.
    fn domains(&self) -> BTreeMap<Cell, Vec<bool>> {
        let is_available = |&count: &usize| count + self.most.blanks > 0;
        let available: Vec<bool> = self.most.counts.iter().map(is_available).collect();
        let mut domains: BTreeMap<Cell, Vec<bool>> = self
            .open
            .iter()
            .map(|&cell| (cell, available.clone()))
            .collect();

        for slot in &self.slots {
            for (position, cell) in slot.span.cells().enumerate() {
                let Some(domain) = domains.get_mut(&cell) else {
                    continue;
                };

                let mut narrowed = vec![false; domain.len()];
                for word in &slot.words {
                    let letter = usize::from(word[position]);
                    narrowed[letter] = domain[letter];
                }
                *domain = narrowed;
            }
        }
        domains
    }

    /// While the shape is active, each open cell reads as exactly one letter of its domain.
    fn fresh_faces(
        &self,
        problem: &Problem,
        active: Lit,
        sink: &mut dyn Sink,
    ) -> BTreeMap<Cell, Face> {
        sink.group("a letter a cell");
        let has_blanks = self.most.blanks > 0;

        let mut faces = BTreeMap::new();
        for (cell, domain) in self.domains() {
            let possible = domain.iter().positions(|&is_possible| is_possible);
            let letters: Vec<Letter> = possible.map(|index| index as Letter).collect();
            let face = match letters[..] {
                // Constants keep a very long word out of the counters, which are quadratic.
                [only] if active == Lit::TRUE && !has_blanks => Face::of_letter(only, Lit::TRUE),
                _ => fresh_face(problem, letters, active, has_blanks, sink),
            };
            faces.insert(cell, face);
        }
        faces
    }

    /// Every slot spells one of its words.
    fn choose_words(
        &self,
        faces: &BTreeMap<Cell, Face>,
        sink: &mut dyn Sink,
    ) -> Vec<WordOption<'a>> {
        sink.group("a word a slot");
        let mut options = Vec::new();
        for slot in &self.slots {
            options.extend(slot.choose_word(faces, sink));
        }
        options
    }

    /// For each required word: active → some slot chooses it.
    fn require_words(&self, options: &[WordOption], active: Lit, sink: &mut dyn Sink) {
        for &required in &self.required {
            let places = options.iter().filter(|option| option.word == required);
            sink.implies_any([active], places.map(|option| option.chosen));
        }
    }
}

impl<'a> WordSlot<'a> {
    /// chosen(word) → each open cell reads as its letter, and
    /// reads(cell, letter) → ∨ chosen(word with it there).
    fn choose_word(
        &self,
        faces: &BTreeMap<Cell, Face>,
        sink: &mut dyn Sink,
    ) -> Vec<WordOption<'a>> {
        let mut open = Vec::new();
        for (position, cell) in self.span.cells().enumerate() {
            if let Some(face) = faces.get(&cell) {
                open.push((position, face));
            }
        }

        let mut options = Vec::new();
        for &word in &self.words {
            let can_read =
                |&(position, face): &(usize, &Face)| face.reads(word[position]) != Lit::FALSE;
            if open.iter().all(can_read) {
                let chosen = sink.fresh();
                options.push(WordOption { word, chosen });
            }
        }

        // These are most of the clauses. They hold no constant or repeat, so they are pushed as
        // they are.
        let mut support = Vec::new();
        for (position, face) in open {
            for &(letter, reads) in &face.letters {
                let agreeing = options
                    .iter()
                    .filter(|option| option.word[position] == letter);
                support.clear();
                support.extend(agreeing.map(|option| option.chosen));

                if reads != Lit::TRUE {
                    for &chosen in &support {
                        sink.push_clause(&[!chosen, reads]);
                    }
                    support.push(!reads);
                }
                sink.push_clause(&support);
            }
        }
        options
    }
}
