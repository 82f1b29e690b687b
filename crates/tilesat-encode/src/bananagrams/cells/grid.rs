//! The variables of each cell, and the constraints on them alone.
//!
//! - occupied(c): a tile lies on cell c.
//! - reads(c, l): it reads as the letter l.
//! - blank(c): it is a blank.

use std::collections::BTreeMap;

use tilesat_cnf::{Lit, Sink};
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Letter, Problem, Rack};

use super::region::{Anchoring, ORIGIN, Purpose, Region};
use crate::bananagrams::faces::{fresh_face, use_tiles};
use crate::bananagrams::map::Face;
use crate::bananagrams::word_uses::WordUses;

/// The cells of a region, and their variables.
pub(super) struct CellGrid<'a> {
    pub problem: &'a Problem,
    pub region: Region,
    pub occupied: BTreeMap<Cell, Lit>,
    pub faces: BTreeMap<Cell, Face>,
}

impl<'a> CellGrid<'a> {
    /// An occupied cell reads as exactly one letter, and an empty one as none.
    pub fn new(problem: &'a Problem, purpose: Purpose, sink: &mut dyn Sink) -> Self {
        sink.group("a letter a cell");
        let region = Region::new(problem, purpose);
        let has_blanks = problem.rack.blanks > 0;
        let any_tile_may_be_spare = has_blanks || region.lifts > 0;

        let mut occupied = BTreeMap::new();
        let mut faces = BTreeMap::new();
        for &cell in region.cells.keys() {
            let standing = region.standing.get(&cell).and_then(|tile| tile.letter);
            let can_get_there = |letter: Letter| {
                any_tile_may_be_spare || region.spare.count(letter) > 0 || standing == Some(letter)
            };
            let alphabet = 0..problem.symbols.len() as Letter;
            let letters =
                alphabet.filter(|&letter| problem.can_show(letter) && can_get_there(letter));

            let is_occupied = sink.fresh();
            let face = fresh_face(problem, letters, is_occupied, has_blanks, sink);
            occupied.insert(cell, is_occupied);
            faces.insert(cell, face);
        }

        Self {
            problem,
            region,
            occupied,
            faces,
        }
    }

    pub fn occupied(&self, cell: Cell) -> Lit {
        self.occupied.get(&cell).copied().unwrap_or(Lit::FALSE)
    }

    pub fn reads(&self, cell: Cell, letter: Letter) -> Lit {
        self.faces
            .get(&cell)
            .map_or(Lit::FALSE, |face| face.reads(letter))
    }

    pub fn is_blank(&self, cell: Cell) -> Lit {
        self.faces.get(&cell).map_or(Lit::FALSE, |face| face.blank)
    }

    /// The cell reads as `letter`, or with none is occupied at all.
    fn holds(&self, cell: Cell, letter: Option<Letter>) -> Lit {
        letter.map_or(self.occupied(cell), |letter| self.reads(cell, letter))
    }

    /// The cell reads as the letter, or with none is empty.
    pub fn shows(&self, cell: Cell, label: Option<Letter>) -> Lit {
        match label {
            Some(letter) => self.reads(cell, letter),
            None => !self.occupied(cell),
        }
    }

    /// Required words appear, distinct ones do not repeat, and the user's clauses hold.
    pub fn obey_rules_about_words(&self, uses: &WordUses<'_>, sink: &mut dyn Sink) {
        uses.obey_rules(Some(&|cell, label| self.shows(cell, label)), sink);
    }

    /// Every tile is used once, but for those that may be dumped.
    pub fn use_the_hand(&self, sink: &mut dyn Sink) {
        // In a fill-in puzzle the words settle the tiles, and it is the cells that must all be used.
        if let Some(shape) = self.problem.fill_in_shape() {
            for &cell in shape {
                sink.clause([self.occupied(cell)]);
            }
            return;
        }

        let rack = &self.problem.rack;
        let may_dump = self.problem.may_dump();
        let must_use = |count: &usize| count.saturating_sub(may_dump);
        let least = Rack {
            counts: rack.counts.iter().map(must_use).collect(),
            blanks: must_use(&rack.blanks),
        };

        use_tiles(self.faces.values(), &least, rack, Lit::TRUE, sink);
        if may_dump > 0 {
            let occupied = self.occupied.values().copied();
            sink.between(occupied, self.problem.fewest_tiles(), usize::MAX);
        }
    }

    /// Fixed tiles stay, and a grid that is free to slide is slid to where the region expects it.
    pub fn fix_position(&self, sink: &mut dyn Sink) {
        sink.group("position");
        self.keep_fixed_tiles(sink);

        let may_be_empty = self.problem.fewest_tiles() == 0;
        let has_tiles = if may_be_empty {
            sink.any_of(self.occupied.values().copied())
        } else {
            Lit::TRUE
        };

        match self.region.anchoring {
            Anchoring::Standing | Anchoring::Anywhere => {}
            Anchoring::Origin(letter) => sink.implies(has_tiles, self.holds(ORIGIN, letter)),
            Anchoring::Corner => {
                let top_row = self.occupied.iter().filter(|((row, _), _)| *row == 0);
                sink.implies_any([has_tiles], top_row.map(|(_, &occupied)| occupied));

                let left_column = self.occupied.iter().filter(|((_, column), _)| *column == 0);
                sink.implies_any([has_tiles], left_column.map(|(_, &occupied)| occupied));
            }
        }
    }

    fn keep_fixed_tiles(&self, sink: &mut dyn Sink) {
        let Problem {
            fixed,
            rack,
            previous,
            ..
        } = self.problem;
        let blanks_are_interchangeable =
            rack.blanks > 0 && self.problem.may_dump() == 0 && previous.is_empty();

        for (&cell, tile) in fixed {
            sink.clause([self.holds(cell, tile.letter)]);
            if tile.blank {
                sink.clause([self.is_blank(cell)]);
            }

            // A blank can change places with a real tile that it copies, so real ones go here if
            // there are enough.
            if blanks_are_interchangeable && let Some(letter) = tile.kind() {
                let needed = fixed.values().filter(|other| *other == tile).count();
                if needed <= rack.count(letter) {
                    sink.clause([!self.is_blank(cell)]);
                }
            }
        }
    }
}
