//! Exact cover by 3-sets as Bananagrams, after Josh Engels, "Bananagrams is NP-complete".
//!
//! The hand holds each element once, two `y` for each element, and one more `z` than there are elements. The words
//! are `zzabczz` for each set {a, b, c}, `yay` for each element a, and `yyy`. docs/x3c.md gives the proof.

mod element;

use std::collections::{HashMap, HashSet};
use std::iter::repeat_n;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use tilesat_model::{Cell, Folding, Grid, Hand, Tile, Word, WordList, limits};
use tilesat_verify::runs;

pub use element::Element;
use element::{END, PAD};

use crate::{ProblemError, WitnessFault};

/// With more, the instance could outgrow the largest file that is read.
const MAX_SETS: usize = 1_000_000;

/// Do some of these sets hold every element of the universe exactly once?
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct X3c {
    universe: Vec<Element>,
    sets: Vec<[Element; 3]>,
    #[serde(skip)]
    symbols: Vec<String>,
    /// The sets again, as positions in the universe.
    #[serde(skip)]
    triples: Vec<[usize; 3]>,
}

/// A set of a cover, and where a grid spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placed {
    /// Its elements.
    pub set: [Element; 3],
    /// The cell of each.
    pub cells: [Cell; 3],
}

impl X3c {
    /// The sets to choose from.
    pub fn sets(&self) -> &[[Element; 3]] {
        &self.sets
    }

    /// Each element whose tile does not bear its name, with the symbol of that tile.
    pub fn renamed_elements(&self) -> Vec<(String, String)> {
        let names = self.universe.iter().map(Element::plain);
        names
            .zip(self.symbols.iter().cloned())
            .filter(|(name, symbol)| name != symbol)
            .collect()
    }

    /// Checks that the problem is well formed and that its hand is within the limits.
    pub fn new(universe: Vec<Element>, sets: Vec<Vec<Element>>) -> Result<Self, ProblemError> {
        let size = universe.len();
        Self::check_size(size, sets.len())?;
        if let Some(element) = universe.iter().duplicates().next() {
            return Err(ProblemError::RepeatedInUniverse(element.clone()));
        }
        if !size.is_multiple_of(3) {
            return Err(ProblemError::UniverseSize(size));
        }

        let positions = positions(&universe);
        let triples: Vec<_> = sets
            .iter()
            .enumerate()
            .map(|(index, set)| triple(index, set, &positions))
            .try_collect()?;
        let sets = triples
            .iter()
            .map(|triple| triple.map(|position| universe[position].clone()))
            .collect();
        Ok(Self {
            symbols: element::symbols(&universe),
            universe,
            sets,
            triples,
        })
    }

    /// The problem whose universe is all that the sets hold, in the order of first appearance.
    pub(crate) fn over_elements_of(sets: Vec<Vec<Element>>) -> Result<Self, ProblemError> {
        // A set of the wrong size would otherwise be blamed on the universe.
        for (index, set) in sets.iter().enumerate() {
            triple(index, set, &positions(set))?;
        }

        let universe = sets.iter().flatten().unique().cloned().collect();
        Self::new(universe, sets)
    }

    pub(crate) fn check_size(elements: usize, sets: usize) -> Result<(), ProblemError> {
        ProblemError::unless_within(
            4 * elements as u128 + 1,
            limits::MAX_TILES,
            "tiles",
            "elements",
        )?;
        ProblemError::unless_within(sets as u128, MAX_SETS, "words of seven tiles", "sets")
    }

    pub(crate) fn universe(&self) -> &[Element] {
        &self.universe
    }

    pub(crate) fn hand(&self) -> Hand {
        let size = self.universe.len();
        let mut tiles = self.symbols.clone();
        tiles.extend(repeat_n(PAD.to_owned(), 2 * size));
        tiles.extend(repeat_n(END.to_owned(), size + 1));

        let word = |symbols: &[&str]| {
            Word::Symbols(symbols.iter().map(|&symbol| symbol.to_owned()).collect())
        };
        let set_words = self
            .triples
            .iter()
            .map(|&triple| word(&self.set_word(triple)));
        let middles = self.symbols.iter().map(String::as_str).chain([PAD]);
        let padding_words = middles.map(|middle| word(&[PAD, middle, PAD]));

        let words = WordList::new(set_words.chain(padding_words), Folding::EXACT);
        Hand::new(tiles, Arc::new(words))
    }

    /// Rules that only narrow the hand, such as a box, may have been added: every grid still spells a cover.
    pub(crate) fn check_hand(&self, hand: &Hand) -> Result<(), WitnessFault> {
        let built = self.hand();
        if hand.tiles.iter().counts() != built.tiles.iter().counts() {
            return Err(WitnessFault::NotTheReduction("its tiles differ"));
        }
        if hand.words.len() != built.words.len()
            || !hand.words.symbol_words().eq(built.words.symbol_words())
        {
            return Err(WitnessFault::NotTheReduction("its words differ"));
        }
        Ok(())
    }

    /// Checks an exact cover, and gives the index of each of its sets. A set's elements may come in any order.
    pub(crate) fn check(&self, cover: &[[Element; 3]]) -> Result<Vec<usize>, WitnessFault> {
        let chosen = self.indices_of(cover)?;

        let mut covered = HashSet::new();
        for element in cover.iter().flatten() {
            if !covered.insert(element) {
                return Err(WitnessFault::CoveredTwice(element.clone()));
            }
        }
        for element in &self.universe {
            if !covered.contains(element) {
                return Err(WitnessFault::Uncovered(element.clone()));
            }
        }
        Ok(chosen)
    }

    /// For each of `sets`, the first of the problem's sets that lists its elements alike, or else in any order.
    fn indices_of(&self, sets: &[[Element; 3]]) -> Result<Vec<usize>, WitnessFault> {
        let mut as_listed = HashMap::new();
        let mut in_any_order = HashMap::new();
        for (index, &triple) in self.triples.iter().enumerate() {
            as_listed.entry(triple).or_insert(index);
            in_any_order.entry(sorted(triple)).or_insert(index);
        }

        let positions = positions(&self.universe);
        let index_of = |set: &[Element; 3]| {
            let triple = set
                .iter()
                .filter_map(|element| positions.get(element).copied())
                .collect_array()?;
            let index = as_listed.get(&triple).or(in_any_order.get(&sorted(triple)));
            index.copied()
        };
        sets.iter()
            .map(|set| index_of(set).ok_or_else(|| WitnessFault::NotASet(set.clone().into())))
            .collect()
    }

    /// The chosen sets' words, across and down in turn, each starting on the last `z` of the one before, with a `y` on
    /// both sides of each element.
    pub(crate) fn staircase(&self, chosen: &[usize]) -> Grid {
        const ACROSS: Cell = (0, 1);
        const DOWN: Cell = (1, 0);

        let mut grid = Grid::default();
        let mut lay = |cell: Cell, symbol: &str| _ = grid.tiles.insert(cell, Tile::new(symbol));
        let mut row = 0;
        let mut column = 0;
        lay((row, column), END);

        let directions = [ACROSS, DOWN].into_iter().cycle();
        for (&index, (row_step, column_step)) in chosen.iter().zip(directions) {
            for &symbol in &self.set_word(self.triples[index])[1..] {
                row += row_step;
                column += column_step;
                lay((row, column), symbol);

                // The padding lies at right angles to the word.
                if symbol != END {
                    lay((row - column_step, column - row_step), PAD);
                    lay((row + column_step, column + row_step), PAD);
                }
            }
        }
        grid
    }

    /// The sets whose words a grid spells, in the order in which the problem lists them.
    pub fn placed_sets(&self, grid: &Grid) -> Vec<Placed> {
        /// Where the elements stand in `zzabczz`.
        const ELEMENT_OFFSETS: [i32; 3] = [2, 3, 4];

        let runs = runs(grid);
        let mut by_word: HashMap<Vec<&str>, _> = runs
            .iter()
            .map(|run| (run.symbols.iter().map(String::as_str).collect(), run))
            .collect();

        let mut placed = Vec::new();
        for (&triple, set) in self.triples.iter().zip(&self.sets) {
            // A run is taken out once it is found, so a set that is listed twice is placed once.
            let Some(run) = by_word.remove(self.set_word(triple).as_slice()) else {
                continue;
            };
            let (row, column) = run.start;
            let cell_at = |offset| {
                if run.down {
                    (row + offset, column)
                } else {
                    (row, column + offset)
                }
            };
            placed.push(Placed {
                set: set.clone(),
                cells: ELEMENT_OFFSETS.map(cell_at),
            });
        }
        placed
    }

    fn set_word(&self, triple: [usize; 3]) -> [&str; 7] {
        let [a, b, c] = triple.map(|position| self.symbols[position].as_str());
        [END, END, a, b, c, END, END]
    }
}

fn positions(universe: &[Element]) -> HashMap<&Element, usize> {
    universe.iter().zip(0..).collect()
}

fn triple(
    index: usize,
    set: &[Element],
    positions: &HashMap<&Element, usize>,
) -> Result<[usize; 3], ProblemError> {
    let [a, b, c] = set else {
        return Err(ProblemError::SetSize {
            index,
            size: set.len(),
        });
    };
    if let Some(element) = set.iter().duplicates().next() {
        return Err(ProblemError::RepeatedInSet {
            index,
            element: element.clone(),
        });
    }
    let position = |element: &Element| {
        positions
            .get(element)
            .copied()
            .ok_or_else(|| ProblemError::UnknownElement {
                index,
                element: element.clone(),
            })
    };
    Ok([position(a)?, position(b)?, position(c)?])
}

fn sorted(mut triple: [usize; 3]) -> [usize; 3] {
    triple.sort_unstable();
    triple
}
