//! The formula for one shape: a letter for each cell, and a word for each slot.

use std::collections::BTreeMap;

use tilesat_cnf::{Lit, Sink};
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Letter, Problem, Rack, Span};

use crate::bananagrams::Face;
use crate::bananagrams::rules::{WordUses, fresh_face, use_tiles};

/// A run of a shape.
#[derive(Clone, Debug)]
pub struct Slot<'a> {
    /// Where it is.
    pub span: Span,
    /// The words to choose from. They agree with any tiles that lie on the span already.
    pub words: Vec<&'a [Letter]>,
}

/// Empty cells to fill, so that every slot spells a word.
#[derive(Clone, Debug)]
pub struct Filling<'a> {
    /// The cells, each in at least one slot.
    pub open: Vec<Cell>,
    /// Every run that has an open cell.
    pub slots: Vec<Slot<'a>>,
    /// Words that some slot must take.
    pub required: Vec<&'a [Letter]>,
    /// The tiles that must be used.
    pub least: Rack,
    /// The tiles that may be.
    pub most: Rack,
}

impl Filling<'_> {
    /// For each open cell, whether each letter is possible in every slot through it.
    fn domains(&self) -> BTreeMap<Cell, Vec<bool>> {
        let held: Vec<bool> = self
            .most
            .counts
            .iter()
            .map(|&count| count + self.most.blanks > 0)
            .collect();
        let mut domains: BTreeMap<Cell, Vec<bool>> =
            self.open.iter().map(|&cell| (cell, held.clone())).collect();
        for slot in &self.slots {
            for (position, cell) in slot.span.cells().enumerate() {
                let Some(domain) = domains.get_mut(&cell) else {
                    continue;
                };
                let allowed = std::mem::replace(domain, vec![false; held.len()]);
                slot.words
                    .iter()
                    .map(|word| usize::from(word[position]))
                    .for_each(|l| domain[l] = allowed[l]);
            }
        }
        domains
    }

    /// Whether every cell has a letter to take, and every tile that must be used a cell to go to.
    pub fn is_plausible(&self) -> bool {
        let domains = self.domains();
        let places = |letter: usize| domains.values().filter(|domain| domain[letter]).count();
        domains.values().all(|domain| domain.contains(&true))
            && self
                .required
                .iter()
                .all(|word| self.slots.iter().any(|slot| slot.words.contains(word)))
            && self
                .least
                .letters()
                .map(usize::from)
                .all(|letter| places(letter) >= self.least.counts[letter])
    }

    /// Writes the formula, which holds the shape's cells filled if `active` and empty if not.
    pub fn encode(&self, problem: &Problem, active: Lit, sink: &mut dyn Sink) -> Vec<(Cell, Face)> {
        sink.group("a letter a cell");
        let face = |(cell, domain): (Cell, Vec<bool>)| {
            let letters: Vec<Letter> = (0..)
                .zip(domain)
                .filter_map(|(letter, possible)| possible.then_some(letter))
                .collect();
            match letters[..] {
                // Constants keep a very long word out of the counters, which are quadratic.
                [only] if active == Lit::TRUE && self.most.blanks == 0 => (
                    cell,
                    Face {
                        letters: vec![(only, active)],
                        blank: Lit::FALSE,
                    },
                ),
                _ => (
                    cell,
                    fresh_face(problem, letters, active, self.most.blanks > 0, sink),
                ),
            }
        };
        let faces: BTreeMap<Cell, Face> = self.domains().into_iter().map(face).collect();
        use_tiles(faces.values(), &self.least, &self.most, active, sink);
        sink.group("a word a slot");
        let chosen: Vec<_> = self
            .slots
            .iter()
            .flat_map(|slot| slot.choose_word(&faces, sink))
            .collect();
        for &required in &self.required {
            sink.implies_any(
                [active],
                chosen
                    .iter()
                    .filter(|(word, _)| *word == required)
                    .map(|&(_, lit)| lit),
            );
        }
        let mut uses = WordUses::new(problem);
        chosen
            .into_iter()
            .for_each(|(word, chosen)| uses.record(word, chosen));
        uses.restrict(sink);
        faces.into_iter().collect()
    }
}

impl<'a> Slot<'a> {
    /// chosen(word) → each open cell reads as its letter, and reads(cell, letter) → ∨ chosen(word with it there).
    fn choose_word(
        &self,
        faces: &BTreeMap<Cell, Face>,
        sink: &mut dyn Sink,
    ) -> Vec<(&'a [Letter], Lit)> {
        let open: Vec<(usize, &Face)> = self
            .span
            .cells()
            .enumerate()
            .filter_map(|(position, cell)| Some((position, faces.get(&cell)?)))
            .collect();
        let possible = |word: &&&[Letter]| {
            open.iter()
                .all(|&(at, face)| face.reads(word[at]) != Lit::FALSE)
        };
        let chosen: Vec<_> = self
            .words
            .iter()
            .filter(possible)
            .map(|&word| (word, sink.fresh()))
            .collect();
        let mut clause = Vec::new();
        for (position, face) in open {
            for &(letter, reads) in &face.letters {
                clause.clear();
                clause.extend(
                    chosen
                        .iter()
                        .filter(|(word, _)| word[position] == letter)
                        .map(|&(_, lit)| lit),
                );
                if reads != Lit::TRUE {
                    clause
                        .iter()
                        .for_each(|&lit| sink.push_clause(&[!lit, reads]));
                    clause.push(!reads);
                }
                sink.push_clause(&clause);
            }
        }
        chosen
    }
}
