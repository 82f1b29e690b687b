//! The automaton that reads a whole box, and accepts if its tiles are in one piece.
//!
//! An *island* is a connected group of the tiles so far. All that matters of those is their number,
//! and which island holds the last cell of each column: an island that no such cell holds can never
//! be joined to another. A grid that is free to slide must touch the first row and the first column.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use tilesat_model::Symmetry;
use tilesat_prepare::bananagrams::{AutomatonState, Letter, LineAutomaton, Problem, Transition};
use tilesat_runtime::{Failure, IsStopped};

use super::scan::{Scan, WIDEST};

/// A box with more outlines than this is too roomy for the formula.
const MOST_OUTLINES: usize = 400_000;
const OUTLINES_PER_POLL: usize = 1024;

const NO_ISLAND: u8 = 0;
/// No island has this number until they are renumbered.
const NEW_ISLAND: u8 = u8::MAX;

/// What the cells before `cell` look like to those that follow.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Outline {
    cell: usize,
    tiles: usize,
    /// Numbered from 1, in the order of their first columns.
    islands: [u8; WIDEST],
    touches_first_column: bool,
}

impl Outline {
    fn renumbered(mut self) -> Self {
        let present = self.islands.into_iter().filter(|&old| old != NO_ISLAND);
        let in_order = present.unique().collect_vec();

        for island in &mut self.islands {
            let place = in_order.iter().position(|old| old == island);
            *island = place.map_or(NO_ISLAND, |place| place as u8 + 1);
        }
        self
    }
}

pub(super) fn automaton(
    problem: &Problem,
    scan: &Scan,
    is_stopped: IsStopped,
) -> Result<LineAutomaton, Failure> {
    let end = AutomatonState {
        cell: scan.cells(),
        transitions: Vec::new(),
    };
    let mut builder = SilhouetteBuilder {
        problem,
        scan,
        is_anchored: problem.keeps(Symmetry::Translation),
        states: vec![end],
        by_outline: FxHashMap::default(),
        by_successors: FxHashMap::default(),
        is_stopped,
    };

    if builder.state(Outline::default())?.is_none() {
        return Ok(LineAutomaton::default());
    }
    Ok(LineAutomaton {
        states: builder.states,
    })
}

struct SilhouetteBuilder<'a> {
    problem: &'a Problem,
    scan: &'a Scan,
    /// Whether the grid must touch the first row and the first column.
    is_anchored: bool,
    states: Vec<AutomatonState>,
    by_outline: FxHashMap<Outline, Option<u32>>,
    /// The state that has these successors, after a hole and after a tile.
    by_successors: FxHashMap<[Option<u32>; 2], u32>,
    is_stopped: IsStopped<'a>,
}

impl SilhouetteBuilder<'_> {
    /// The state of `outline`, unless it cannot be finished.
    fn state(&mut self, outline: Outline) -> Result<Option<u32>, Failure> {
        if outline.cell == self.scan.cells() {
            return Ok(Some(LineAutomaton::END));
        }
        if let Some(&known) = self.by_outline.get(&outline) {
            return Ok(known);
        }
        self.check_limits()?;

        let mut successors = [None; 2];
        let next_outlines = [self.after_hole(outline), self.after_tile(outline)];
        for (successor, next) in successors.iter_mut().zip(next_outlines) {
            if let Some(next) = next {
                *successor = self.state(next.renumbered())?;
            }
        }

        let state = (successors != [None; 2]).then(|| self.intern(outline.cell, successors));
        self.by_outline.insert(outline, state);
        Ok(state)
    }

    fn check_limits(&self) -> Result<(), Failure> {
        let outlines = self.by_outline.len();
        if outlines > MOST_OUTLINES {
            let advice = "the box has too many cells to spare for bananagrams-filling: use lines";
            return Err(Failure::TooLarge(advice.into()));
        }
        if outlines.is_multiple_of(OUTLINES_PER_POLL) && (self.is_stopped)() {
            return Err(Failure::Stopped);
        }
        Ok(())
    }

    /// Whether a shape has the cell, if there is a shape.
    fn is_on_shape(&self, cell: usize) -> Option<bool> {
        let shape = self.problem.hand.shape.as_ref()?;
        Some(shape.contains(&self.scan.cell(cell)))
    }

    fn after_hole(&self, mut outline: Outline) -> Option<Outline> {
        let has_holes_left = outline.cell - outline.tiles < self.scan.holes;
        if !has_holes_left || self.is_on_shape(outline.cell) == Some(true) {
            return None;
        }

        let column = outline.cell % self.scan.width;
        let above = std::mem::replace(&mut outline.islands[column], NO_ISLAND);
        outline.cell += 1;

        let is_cut_off = above != NO_ISLAND && !outline.islands.contains(&above);
        let has_tiles_left = outline.tiles < self.problem.size();
        let has_empty_first_row = outline.cell == self.scan.width && outline.tiles == 0;
        if (is_cut_off && has_tiles_left) || (has_empty_first_row && self.is_anchored) {
            return None;
        }
        Some(outline)
    }

    fn after_tile(&self, mut outline: Outline) -> Option<Outline> {
        if outline.tiles == self.problem.size() || self.is_on_shape(outline.cell) == Some(false) {
            return None;
        }

        // The new tile joins the islands above it and before it.
        let column = outline.cell % self.scan.width;
        let above = outline.islands[column];
        let before = column
            .checked_sub(1)
            .map_or(NO_ISLAND, |before| outline.islands[before]);
        for island in &mut outline.islands {
            if *island != NO_ISLAND && (*island == above || *island == before) {
                *island = NEW_ISLAND;
            }
        }
        outline.islands[column] = NEW_ISLAND;
        outline.touches_first_column |= column == 0;
        outline.tiles += 1;
        outline.cell += 1;

        if outline.tiles < self.problem.size() {
            return Some(outline);
        }
        let mut islands = outline.islands.iter();
        let is_one_piece = islands.all(|&island| island == NO_ISLAND || island == NEW_ISLAND);
        let is_in_place = outline.touches_first_column || !self.is_anchored;
        (is_one_piece && is_in_place).then_some(outline)
    }

    /// The state with these successors, which is made if it is new.
    fn intern(&mut self, cell: usize, successors: [Option<u32>; 2]) -> u32 {
        *self.by_successors.entry(successors).or_insert_with(|| {
            let [after_hole, after_tile] = successors;

            let mut transitions = Vec::new();
            if let Some(next) = after_hole {
                transitions.push(Transition { letter: None, next });
            }
            if let Some(next) = after_tile {
                let letters = (0..self.problem.symbols.len() as Letter).map(Some);
                transitions.extend(letters.map(|letter| Transition { letter, next }));
            }

            self.states.push(AutomatonState { cell, transitions });
            self.states.len() as u32 - 1
        })
    }
}
