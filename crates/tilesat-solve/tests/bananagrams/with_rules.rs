//! Tiny hands that have chosen rules.
//!
//! Each hand is made from a planted grid, and each rule is drawn to fit that grid or just to miss
//! it. So about half the hands have a solution, and the rules decide which.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_model::{BLANK, BoxSize, Cell, Grid, Hand, HandRule, Name, Objective, Tile, Word};
use tilesat_solve::HandMethod;
use tilesat_verify::runs;

use crate::hands::{interlocking, unread_tile, word_list};
use crate::support::random_clauses;
use crate::{oracle, random};

/// The rules that only words to interlock have.
const INTERLOCKING: [HandRule; 3] = [
    HandRule::Interlock,
    HandRule::RepeatedWords,
    HandRule::LeftOutWords,
];

/// Every rule that an instance can have: those that some method claims, and the filters of words.
pub fn every_rule() -> Vec<HandRule> {
    let mut rules = BTreeSet::from([HandRule::MinWordLength, HandRule::Forbid, HandRule::Allow]);
    for method in HandMethod::ALL {
        rules.extend(method.rules());
    }
    rules.remove(&HandRule::MostlyFamiliar);
    rules.into_iter().collect()
}

/// Every set of `size` rules that one instance can have.
pub fn combinations(size: usize) -> Vec<Vec<HandRule>> {
    let go_together = |rules: &Vec<HandRule>| {
        let mut pairs = rules.iter().tuple_combinations();
        pairs.all(|(&first, &second)| !excludes(first, second) && !excludes(second, first))
    };
    let sets = every_rule().into_iter().combinations(size);
    sets.filter(go_together).collect()
}

/// Whether the reader refuses `other` in an instance that has `rule`.
fn excludes(rule: HandRule, other: HandRule) -> bool {
    let objectives = [
        HandRule::AreaBound,
        HandRule::WordBound,
        HandRule::MoveBound,
        HandRule::Dumping,
        HandRule::LeftOutWords,
    ];
    let fit_for_interlocking = [
        HandRule::Shape,
        HandRule::Box,
        HandRule::AreaBound,
        HandRule::WordClauses,
        HandRule::CellClauses,
    ];

    if INTERLOCKING.contains(&rule)
        && !fit_for_interlocking.contains(&other)
        && !INTERLOCKING.contains(&other)
    {
        return true;
    }
    match rule {
        HandRule::Shape => other == HandRule::Box || objectives.contains(&other),
        _ => objectives.contains(&rule) && objectives.contains(&other),
    }
}

/// A yes-or-no hand with these rules. Clauses about cells bring a box, if nothing else gives them a
/// frame.
pub fn hand(rules: &[HandRule], rng: &mut Pcg64Mcg) -> Hand {
    let mut planted = loop {
        let planted = PlantedHand::new(rules, rng);
        let repeats_as_wanted =
            planted.hand.repeats_words() == rules.contains(&HandRule::RepeatedWords);
        if planted.hand.tiles.len() <= oracle::MOST_TILES
            && !planted.hand.words.is_empty()
            && repeats_as_wanted
        {
            break planted;
        }
    };

    let frames = [HandRule::Box, HandRule::Shape, HandRule::Fixed];
    let has_frame = frames.iter().any(|rule| rules.contains(rule));
    if rules.contains(&HandRule::CellClauses) && !has_frame {
        planted.add(HandRule::Box, rng);
    }
    for &rule in rules {
        planted.add(rule, rng);
    }

    planted.hand
}

/// A hand, and what it was made from.
struct PlantedHand {
    hand: Hand,
    grid: Grid,
    alphabet: &'static [&'static str],
    words: Vec<Word>,
}

impl PlantedHand {
    /// A hand with none of the `rules` yet, but for interlocking.
    fn new(rules: &[HandRule], rng: &mut Pcg64Mcg) -> Self {
        let interlocks = rules.iter().any(|rule| INTERLOCKING.contains(rule));

        let mut alphabets: Vec<&[&str]> =
            vec![&["a", "b"], &["a", "b", "c"], &["a", "b", "c", "d"]];
        // The tiles of words to interlock are single letters.
        if !interlocks {
            alphabets.push(&["a", "b", "ab"]);
        }
        let alphabet = *alphabets.choose(rng).unwrap();
        let grid = planted_grid(alphabet, rng);

        let mut spellings = runs(&grid).into_iter().map(|run| run.symbols).collect_vec();
        if rng.random_bool(0.25) {
            spellings.pop();
        }
        let extra_words = if interlocks { 0..2 } else { 1..5 };
        for _ in 0..rng.random_range(extra_words) {
            spellings.push(random::spelling(alphabet, rng));
        }

        let as_word = |symbols: Vec<String>| {
            if !interlocks && rng.random_bool(0.2) {
                Word::Symbols(symbols)
            } else {
                Word::Text(symbols.concat())
            }
        };
        let listed = spellings.into_iter().map(as_word).collect_vec();
        let words = listed.iter().cloned().unique().collect_vec();

        let hand = if interlocks {
            let entries = if rules.contains(&HandRule::RepeatedWords) {
                &listed
            } else {
                &words
            };
            interlocking(entries.iter().map(Word::text))
        } else {
            let tiles = grid.tiles.values().map(|tile| tile.symbol.clone());
            Hand::new(tiles.collect(), word_list(words.clone()))
        };

        Self {
            hand,
            grid,
            alphabet,
            words,
        }
    }

    fn add(&mut self, rule: HandRule, rng: &mut Pcg64Mcg) {
        let some_word = self.words.choose(rng).unwrap().clone();
        let tiles = self.hand.tiles.len() as u64;

        match rule {
            HandRule::Blanks => self.make_blanks(rng),
            HandRule::MinWordLength => self.hand.rules.min_word_length = 3,
            HandRule::Forbid => self.hand.rules.forbid.push(some_word),
            HandRule::Allow => {
                let text = random::spelling(self.alphabet, rng).concat();
                self.hand.rules.allow.push(Word::Text(text));
            }
            HandRule::Require => self.hand.rules.require.push(some_word),
            HandRule::DistinctWords => self.hand.rules.distinct_words = true,
            HandRule::Box => self.hand.bounds = Some(self.tight_box(rng)),
            HandRule::Shape => self.hand = self.hand.clone().filling(self.shape(rng)),
            HandRule::Fixed => self.hand.fixed = Some(self.fixed_tiles(rng)),
            HandRule::AreaBound => self.bound(Objective::Area, near(self.grid.area(), rng)),
            HandRule::WordBound => {
                let words = runs(&self.grid).len() as u64;
                self.bound(Objective::Words, near(words, rng));
            }
            HandRule::MoveBound => {
                self.hand.previous = Some(self.previous_grid(rng));
                self.bound(Objective::Moved, rng.random_range(0..=tiles.min(2)));
            }
            HandRule::Dumping => self.bound(Objective::Dumped, rng.random_range(1..=tiles)),
            HandRule::WordClauses => {
                let clauses = random_clauses(rng, self.hand.bounds, |rng| self.name_of_a_word(rng));
                self.hand.clauses.extend(clauses);
            }
            HandRule::CellClauses => {
                let clauses = random_clauses(rng, self.hand.bounds, |rng| self.name_of_a_cell(rng));
                self.hand.clauses.extend(clauses);
            }
            // The hand was planted as one.
            HandRule::Interlock | HandRule::RepeatedWords => {}
            HandRule::LeftOutWords => self.bound(Objective::Dumped, rng.random_range(0..=2)),
            HandRule::MostlyFamiliar => unreachable!("no instance has this rule"),
        }
    }

    fn bound(&mut self, objective: Objective, at_most: u64) {
        self.hand = self.hand.clone().minimizing(Some(objective));
        self.hand.at_most = Some(at_most);
    }

    fn make_blanks(&mut self, rng: &mut Pcg64Mcg) {
        let tiles = &mut self.hand.tiles;
        for _ in 0..random::blank_count(tiles.len(), rng) {
            *tiles.choose_mut(rng).unwrap() = BLANK.into();
        }
        self.hand.written_tiles = tiles.clone().into();
    }

    fn tight_box(&self, rng: &mut Pcg64Mcg) -> BoxSize {
        let (_, (last_row, last_column)) = self.grid.corners().unwrap();
        let mut side = |last: i32| near(last as u64 + 1, rng).max(1) as u32;
        BoxSize {
            rows: side(last_row),
            columns: side(last_column),
        }
    }

    /// The planted cells, of which one may have moved.
    fn shape(&self, rng: &mut Pcg64Mcg) -> BTreeSet<Cell> {
        let mut cells: BTreeSet<Cell> = self.grid.tiles.keys().copied().collect();
        if rng.random_bool(0.3) {
            let moved = cells.iter().copied().choose(rng).unwrap();
            cells.remove(&moved);
        }
        while cells.len() < self.grid.tiles.len() {
            cells.insert(random::cell(rng));
        }
        cells
    }

    /// Some planted tiles, or else all the tiles in pieces. A blank may be asked for where the hand
    /// has one.
    fn fixed_tiles(&self, rng: &mut Pcg64Mcg) -> Grid {
        if rng.random_bool(0.15) {
            return self.pieces(rng);
        }

        let count = rng.random_range(1..=2);
        let planted_tiles = self.grid.tiles.clone().into_iter();
        let mut fixed = Grid::from_iter(planted_tiles.choose_multiple(rng, count));

        let has_a_blank = self.hand.tiles.iter().any(|tile| tile == BLANK);
        if has_a_blank && rng.random_bool(0.4) {
            let tile = fixed.tiles.values_mut().next().unwrap();
            tile.blank = true;
            if rng.random() {
                tile.symbol = BLANK.into();
            }
        }

        if rng.random_bool(0.2) {
            fixed.transposed()
        } else {
            fixed
        }
    }

    /// Most of the planted grid and one other tile, or else all the tiles in pieces.
    fn previous_grid(&self, rng: &mut Pcg64Mcg) -> Grid {
        if rng.random_bool(0.4) {
            return self.pieces(rng);
        }

        let mut previous = self.grid.clone();
        previous.tiles.retain(|_, _| rng.random_bool(0.8));

        let cell = random::cell(rng);
        let tile = Tile::new(random::symbol(self.alphabet, rng));
        previous.tiles.insert(cell, tile);
        previous
    }

    /// The hand's tiles in two rows with a gap between, which may each be a word.
    fn pieces(&self, rng: &mut Pcg64Mcg) -> Grid {
        let tiles = &self.hand.tiles;
        let (upper, lower) = tiles.split_at(rng.random_range(0..tiles.len()));

        let mut grid = Grid::default();
        for (row, symbols) in [(0, upper), (2, lower)] {
            for (column, symbol) in (0..).zip(symbols) {
                grid.tiles.insert((row, column), unread_tile(symbol));
            }
        }
        grid
    }

    /// A name can tell a word's symbols from its text only if one has several letters.
    fn name_of_a_word(&self, rng: &mut Pcg64Mcg) -> Name {
        match self.words.choose(rng).unwrap() {
            Word::Symbols(symbols) if symbols.iter().any(|symbol| symbol.len() > 1) => {
                Name::Word(Word::Symbols(symbols.clone()))
            }
            word => Name::Word(Word::Text(word.text())),
        }
    }

    fn name_of_a_cell(&self, rng: &mut Pcg64Mcg) -> Name {
        let cell = random::cell_of(&self.hand, rng);
        if rng.random_bool(0.3) {
            Name::Empty(cell)
        } else {
            Name::Tile(cell, random::symbol(self.alphabet, rng))
        }
    }
}

/// A connected grid of up to six tiles, which may leave the first row or column empty.
fn planted_grid(alphabet: &[&str], rng: &mut Pcg64Mcg) -> Grid {
    let size = *[1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6].choose(rng).unwrap();
    let mut grid = Grid::default();
    while grid.tiles.len() < size {
        let cell = random::cell_next_to(&grid, rng);
        let tile = Tile::new(random::symbol(alphabet, rng));
        grid.tiles.insert(cell, tile);
    }

    let empty_rows = i32::from(rng.random_bool(0.3));
    let empty_columns = i32::from(rng.random_bool(0.3));
    grid.at_origin().shifted((empty_rows, empty_columns))
}

/// Mostly `value`, and else one more or one less.
fn near(value: u64, rng: &mut Pcg64Mcg) -> u64 {
    value.saturating_add_signed(*[-1, 0, 0, 1].choose(rng).unwrap())
}
