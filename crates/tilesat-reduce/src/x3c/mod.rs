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
use tilesat_model::{Cell, Grid, Hand, Tile, Word, WordList, limits};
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
        let tiles = self
            .symbols
            .iter()
            .map(String::as_str)
            .chain(repeat_n(PAD, 2 * size))
            .chain(repeat_n(END, size + 1));
        let word = |symbols: &[&str]| {
            Word::Symbols(symbols.iter().map(|&symbol| symbol.to_owned()).collect())
        };
        let set_words = self
            .triples
            .iter()
            .map(|&triple| word(&self.set_word(triple)));
        let padded = self
            .symbols
            .iter()
            .map(String::as_str)
            .chain([PAD])
            .map(|middle| word(&[PAD, middle, PAD]));
        Hand::new(
            tiles.map(str::to_owned).collect(),
            Arc::new(WordList::new(
                set_words.chain(padded),
                tilesat_model::Folding::EXACT,
            )),
        )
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
        let positions = positions(&self.universe);
        let indexed = || {
            self.triples
                .iter()
                .copied()
                .zip(0..self.triples.len())
                .rev()
        };
        let as_listed: HashMap<_, _> = indexed().collect();
        let in_any_order: HashMap<_, _> = indexed()
            .map(|(triple, index)| (sorted(triple), index))
            .collect();
        let index_of = |set: &[Element; 3]| {
            let triple = set
                .iter()
                .filter_map(|element| positions.get(element).copied())
                .collect_array()?;
            as_listed
                .get(&triple)
                .or_else(|| in_any_order.get(&sorted(triple)))
                .copied()
        };
        let chosen = cover
            .iter()
            .map(|set| index_of(set).ok_or_else(|| WitnessFault::NotASet(set.clone().into())));
        let chosen = chosen.try_collect()?;
        let mut covered = HashSet::new();
        if let Some(element) = cover
            .iter()
            .flatten()
            .find(|&element| !covered.insert(element))
        {
            return Err(WitnessFault::CoveredTwice(element.clone()));
        }
        let uncovered = self
            .universe
            .iter()
            .find(|element| !covered.contains(element));
        uncovered.map_or(Ok(chosen), |element| {
            Err(WitnessFault::Uncovered(element.clone()))
        })
    }

    /// The chosen sets' words, across and down in turn, each starting on the last `z` of the one before, with a `y` on
    /// both sides of each element.
    pub(crate) fn staircase(&self, chosen: &[usize]) -> Grid {
        let (mut row, mut column) = (0, 0);
        let mut tiles = vec![((row, column), END)];
        for (&index, (down, across)) in chosen.iter().zip([(0, 1), (1, 0)].into_iter().cycle()) {
            for symbol in self.set_word(self.triples[index]).into_iter().skip(1) {
                (row, column) = (row + down, column + across);
                tiles.push(((row, column), symbol));
                if symbol != END {
                    tiles.extend([
                        ((row - across, column - down), PAD),
                        ((row + across, column + down), PAD),
                    ]);
                }
            }
        }
        tiles
            .into_iter()
            .map(|(cell, symbol)| (cell, Tile::new(symbol)))
            .collect()
    }

    /// The sets whose words a grid spells, in the order in which the problem lists them.
    pub fn placed_sets(&self, grid: &Grid) -> Vec<Placed> {
        let runs = runs(grid);
        let mut by_word: HashMap<Vec<&str>, _> = runs
            .iter()
            .map(|run| (run.symbols.iter().map(String::as_str).collect(), run))
            .collect();
        let placed = self
            .triples
            .iter()
            .zip(&self.sets)
            .filter_map(|(&triple, set)| {
                let run = by_word.remove(self.set_word(triple).as_slice())?;
                let (row, column) = run.start;
                let cells = [2, 3, 4].map(|step| {
                    if run.down {
                        (row + step, column)
                    } else {
                        (row, column + step)
                    }
                });
                Some(Placed {
                    set: set.clone(),
                    cells,
                })
            });
        placed.collect()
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
