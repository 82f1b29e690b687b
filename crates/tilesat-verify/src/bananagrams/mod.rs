//! The rules of Bananagrams.

mod facts;
mod fault;
mod placement;
mod run;
mod tiles;
mod words;

use std::collections::BTreeSet;

use tilesat_model::{Cell, Grid, Hand, Objective};

pub use fault::GridFault;
use placement::{check_connected, check_fixed, check_room, slid_into_place, too_far};
pub use run::{Run, runs};
use tiles::{kind, moved_cells, unused_tiles};
use words::{BlankAlphabet, check_blanks, check_clauses, check_words};

/// A crossword that obeys every rule of its hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifiedGrid {
    grid: Grid,
    value: Option<u64>,
    dumped: Vec<String>,
    moved: Vec<Cell>,
}

impl VerifiedGrid {
    /// Judges `grid`. Unless a rule names a cell, the grid is first slid onto the shape or to the
    /// origin.
    pub fn new(hand: &Hand, grid: Grid) -> Result<Self, GridFault> {
        Self::judge(hand, grid).map_err(|mut faults| faults.swap_remove(0))
    }

    /// The same, but it fails with every rule that is broken, of which there is at least one.
    pub fn judge(hand: &Hand, grid: Grid) -> Result<Self, Vec<GridFault>> {
        if let Some(cell) = too_far(&grid) {
            return Err(vec![GridFault::TooFar(cell)]);
        }

        // No field is left out with `..`, so that a new rule does not compile until it is judged
        // here.
        let Hand {
            tiles,
            written_tiles: _,
            words,
            bounds,
            shape,
            rules,
            fixed,
            previous,
            prefer: _,
            minimize,
            at_most,
            interlock,
            clauses,
            restated_clauses,
        } = hand;

        let grid = hand.folded(slid_into_place(hand, grid));
        let runs = runs(&grid);
        let alphabet = BlankAlphabet {
            words,
            allow: &rules.allow,
        };
        let mut faults = Vec::new();

        let mut dumped = unused_tiles(tiles, &grid, &mut faults);
        if *interlock {
            dumped.clear();
        }
        if !dumped.is_empty() && *minimize != Some(Objective::Dumped) {
            faults.push(GridFault::TilesLeftOver(dumped.clone()));
        }

        check_connected(&grid, &mut faults);
        check_words(words, rules, &runs, &mut faults);
        check_blanks(&alphabet, &grid, &mut faults);
        check_room(shape.as_deref(), *bounds, &grid, &mut faults);
        if let Some(fixed) = fixed {
            check_fixed(fixed, &grid, &mut faults);
        }
        for clauses in [clauses, restated_clauses] {
            if let Err(clause) = check_clauses(clauses, *bounds, &alphabet, &grid, &runs) {
                faults.push(clause.into());
            }
        }

        let moved = match previous {
            Some(previous) => moved_cells(tiles, previous, &grid),
            None => Vec::new(),
        };
        let value = minimize.map(|objective| match objective {
            Objective::Area => grid.area(),
            Objective::Words => runs.len() as u64,
            Objective::Moved => moved.len() as u64,
            Objective::Dumped => dumped.len() as u64,
        });
        if let (Some(value), Some(at_most)) = (value, *at_most)
            && value > at_most
        {
            faults.push(GridFault::ValueTooHigh { value, at_most });
        }

        if !faults.is_empty() {
            return Err(faults);
        }
        Ok(Self {
            grid,
            value,
            dumped,
            moved,
        })
    }

    /// The tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The quantity that the hand asks to minimise, if any.
    pub fn value(&self) -> Option<u64> {
        self.value
    }

    /// The tiles left out, sorted.
    pub fn dumped(&self) -> &[String] {
        &self.dumped
    }

    /// The cells of `previous` whose tiles had to move.
    pub fn moved(&self) -> &[Cell] {
        &self.moved
    }

    /// Whether these are the tiles left out, in any order.
    pub(crate) fn has_dumped(&self, hand: &Hand, claimed: &[String]) -> bool {
        let folding = hand.words.folding();
        sorted(claimed.iter().map(|symbol| folding.apply(symbol))) == self.dumped
    }

    /// Whether these cells can be the moved ones. Where the hand has lost tiles of a kind, which
    /// ones is a free choice.
    pub(crate) fn has_moved(&self, hand: &Hand, claimed: &[Cell]) -> bool {
        let lost_kind = |cell: &Cell| {
            let old = kind(hand.previous.as_ref()?.tiles.get(cell)?);
            let new = self.grid.tiles.get(cell).map(kind);
            (new != Some(old)).then_some(old)
        };
        let lost_kinds = |cells: &[Cell]| sorted(cells.iter().map(lost_kind));

        let are_distinct = BTreeSet::from_iter(claimed).len() == claimed.len();
        are_distinct && lost_kinds(claimed) == lost_kinds(&self.moved)
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}
