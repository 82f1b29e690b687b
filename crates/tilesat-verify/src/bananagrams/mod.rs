//! The rules of Bananagrams.

mod entries;
mod facts;
mod fault;
mod placement;
mod run;
mod tiles;
mod words;

use std::collections::BTreeSet;

use tilesat_model::{Cell, Grid, Hand, Objective, PlacedEntry};

use entries::Pairing;
pub use entries::{clue_numbers, placed_entries};
pub use fault::GridFault;
pub use placement::slid_into_place;
use placement::{check_connected, check_filled, check_fixed, check_room, too_far};
pub use run::{Run, runs};
use tiles::{kind, moved_cells, unused_tiles};
use words::{BlankAlphabet, check_blanks, check_clauses, check_words};

/// A crossword that obeys every rule of its hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifiedGrid {
    grid: Grid,
    value: Option<u64>,
    dumped: Vec<String>,
    left_out: Vec<String>,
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
            entries,
            spare_tiles,
            title: _,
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
        if dumped.len() > *spare_tiles && *minimize != Some(Objective::Dumped) {
            faults.push(GridFault::TilesLeftOver(dumped.clone()));
        }

        check_connected(&grid, &mut faults);
        let earlier_faults = faults.len();
        check_words(words, rules, &runs, &mut faults);
        let pairing = Pairing::new(entries, &runs);
        // A word that breaks a house rule has been named already.
        if *interlock && faults.len() == earlier_faults {
            pairing.check(hand.leaves_words_out(), &mut faults);
        }
        check_blanks(&alphabet, &grid, &mut faults);
        check_room(shape.as_deref(), *bounds, &grid, &mut faults);
        // Any other hand has a tile for each cell.
        if let Some(shape) = shape.as_deref().filter(|_| *interlock) {
            check_filled(shape, &grid, &mut faults);
        }
        if let Some(fixed) = fixed {
            check_fixed(fixed, &grid, &mut faults);
        }
        for clauses in [clauses, restated_clauses] {
            if let Err(clause) = check_clauses(clauses, *bounds, &alphabet, &grid, &runs) {
                faults.push(clause.into());
            }
        }

        let verified = Self {
            value: None,
            dumped,
            left_out: pairing.written_left_out(),
            moved: previous
                .iter()
                .flat_map(|previous| moved_cells(tiles, previous, &grid))
                .collect(),
            grid,
        };
        verified.measured(*minimize, *at_most, runs.len(), faults)
    }

    /// The grid with its value, unless that is too high or there are other `faults`.
    fn measured(
        self,
        objective: Option<Objective>,
        at_most: Option<u64>,
        words: usize,
        mut faults: Vec<GridFault>,
    ) -> Result<Self, Vec<GridFault>> {
        let value = objective.map(|objective| match objective {
            Objective::Area => self.grid.area(),
            Objective::Words => words as u64,
            Objective::Moved => self.moved.len() as u64,
            // A hand leaves out either tiles or words.
            Objective::Dumped => (self.dumped.len() + self.left_out.len()) as u64,
        });
        if let (Some(value), Some(at_most)) = (value, at_most)
            && value > at_most
        {
            faults.push(GridFault::ValueTooHigh { value, at_most });
        }

        if faults.is_empty() {
            Ok(Self { value, ..self })
        } else {
            Err(faults)
        }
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

    /// The words to interlock that are left out, as they were written.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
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

    /// Whether these are the words left out, in any order.
    pub(crate) fn has_left_out(&self, hand: &Hand, claimed: &[String]) -> bool {
        let words = |written: &[String]| {
            sorted(written.iter().map(|written| word_written_as(hand, written)))
        };
        words(claimed) == words(&self.left_out)
    }

    /// Whether the words lie where these entries say. Their clues are the user's own affair.
    pub(crate) fn has_entries(&self, hand: &Hand, claimed: &[PlacedEntry]) -> bool {
        let place = |entry: &PlacedEntry| {
            let word = word_written_as(hand, &entry.word);
            (word, entry.cell, entry.direction.clone(), entry.number)
        };
        sorted(claimed.iter().map(place))
            == sorted(placed_entries(hand, &self.grid).iter().map(place))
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

/// The folded word of an entry. The list may since have been given in another spelling.
fn word_written_as(hand: &Hand, written: &str) -> String {
    let letters: String = written
        .chars()
        .filter(|letter| letter.is_alphanumeric())
        .collect();
    hand.words.folding().apply(&letters)
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}
