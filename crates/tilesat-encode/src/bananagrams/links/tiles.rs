//! The variables of each tile.
//!
//! - present(t): the tile t is on the table.
//! - reads(t, l): it reads as the letter l. Only a blank has a choice.

use std::iter::repeat_n;

use itertools::Itertools;
use tilesat_cnf::{Lit, Sink};
use tilesat_prepare::bananagrams::{Letter, Problem};

use crate::bananagrams::faces::fresh_letters;
use crate::bananagrams::map::Face;

/// The hand's tiles, scarcest letter first and blanks last.
pub(super) struct HandTiles {
    /// A letter, or `None` for a blank.
    pub kinds: Vec<Option<Letter>>,
    pub present: Vec<Lit>,
    pub faces: Vec<Face>,
}

impl HandTiles {
    /// Σ ¬present(t) ≤ the tiles that may be dumped.
    pub fn new(problem: &Problem, sink: &mut dyn Sink) -> Self {
        sink.group("tiles");
        let mut kinds = Vec::new();
        for letter in problem.letters_by_scarcity() {
            kinds.extend(repeat_n(Some(letter), problem.rack.count(letter)));
        }
        kinds.extend(repeat_n(None, problem.rack.blanks));

        let may_dump = problem.may_dump();
        let present = if may_dump > 0 {
            sink.fresh_many(kinds.len())
        } else {
            vec![Lit::TRUE; kinds.len()]
        };
        sink.between(present.iter().map(|&present| !present), 0, may_dump);

        let mut faces = Vec::new();
        for (&kind, &present) in kinds.iter().zip(&present) {
            faces.push(match kind {
                Some(letter) => Face::of_letter(letter, present),
                None => face_of_blank(problem, present, sink),
            });
        }

        Self {
            kinds,
            present,
            faces,
        }
    }

    pub fn count(&self) -> usize {
        self.kinds.len()
    }
}

/// A blank reads as exactly one letter if it is present, and else as none.
fn face_of_blank(problem: &Problem, present: Lit, sink: &mut dyn Sink) -> Face {
    let blankable = problem.blankable.iter().positions(|&blankable| blankable);
    let face = Face {
        letters: fresh_letters(blankable.map(|index| index as Letter), sink),
        blank: Lit::TRUE,
    };
    sink.exactly_one(face.lits().chain([!present]));
    face
}
