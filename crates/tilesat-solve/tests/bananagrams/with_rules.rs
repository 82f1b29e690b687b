//! Tiny hands that have chosen rules.
//!
//! Each hand is made from a planted grid, and each rule is drawn to fit that grid or just to miss it.
//! So about half the hands have a solution, and the rules decide which.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_model::{
    BLANK, BoxSize, Cell, Grid, Hand, HandRule, Name, Objective, Tile, Word, WordList,
};
use tilesat_prepare::bananagrams::neighbours;
use tilesat_solve::HandMethod;
use tilesat_verify::runs;

use crate::oracle;
use crate::support::random_clauses;

/// Every rule that an instance can have: those that some method claims, and the filters of words.
pub fn every_rule() -> Vec<HandRule> {
    let claimed = HandMethod::ALL
        .iter()
        .flat_map(|method| method.rules())
        .copied();
    let filters = [HandRule::MinWordLength, HandRule::Forbid, HandRule::Allow];
    claimed
        .chain(filters)
        .filter(|&rule| rule != HandRule::MostlyFamiliar)
        .sorted()
        .dedup()
        .collect()
}

/// Every set of `size` rules that one instance can have.
pub fn combinations(size: usize) -> Vec<Vec<HandRule>> {
    let sets = every_rule().into_iter().combinations(size);
    sets.filter(|rules| {
        rules
            .iter()
            .tuple_combinations()
            .all(|(&first, &second)| go_together(first, second))
    })
    .collect()
}

/// Whether the reader takes both.
fn go_together(first: HandRule, second: HandRule) -> bool {
    let objectives = [
        HandRule::AreaBound,
        HandRule::WordBound,
        HandRule::MoveBound,
        HandRule::Dumping,
    ];
    let excludes = |rule: HandRule, other: HandRule| match rule {
        HandRule::Shape => other == HandRule::Box || objectives.contains(&other),
        HandRule::Interlock => ![
            HandRule::Box,
            HandRule::AreaBound,
            HandRule::WordClauses,
            HandRule::CellClauses,
        ]
        .contains(&other),
        _ => objectives.contains(&rule) && objectives.contains(&other),
    };
    !excludes(first, second) && !excludes(second, first)
}

/// A yes-or-no hand with these rules. Clauses about cells bring a box, if nothing else gives them a frame.
pub fn hand(rules: &[HandRule], rng: &mut Pcg64Mcg) -> Hand {
    let mut draft = loop {
        let draft = Draft::plant(rules, rng);
        if draft.hand.tiles.len() <= oracle::MOST_TILES && !draft.hand.words.is_empty() {
            break draft;
        }
    };

    let has_frame = [HandRule::Box, HandRule::Shape, HandRule::Fixed]
        .iter()
        .any(|rule| rules.contains(rule));
    if rules.contains(&HandRule::CellClauses) && !has_frame {
        draft.add(HandRule::Box, rng);
    }
    for &rule in rules {
        draft.add(rule, rng);
    }

    draft.hand
}

struct Draft {
    hand: Hand,
    planted: Grid,
    alphabet: &'static [&'static str],
    words: Vec<Word>,
}

impl Draft {
    fn plant(rules: &[HandRule], rng: &mut Pcg64Mcg) -> Self {
        let interlocks = rules.contains(&HandRule::Interlock);
        let alphabets: &[&[&str]] = &[
            &["a", "b"],
            &["a", "b", "c"],
            &["a", "b", "c", "d"],
            &["a", "b", "ab"],
        ];
        let alphabet = *alphabets[..if interlocks { 3 } else { 4 }]
            .choose(rng)
            .unwrap();

        let size = *[1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6].choose(rng).unwrap();
        let mut planted = Grid::default();
        while planted.tiles.len() < size {
            let cell = planted
                .tiles
                .keys()
                .flat_map(|&cell| neighbours(cell))
                .choose(rng)
                .unwrap_or((0, 0));
            planted
                .tiles
                .insert(cell, Tile::new(*alphabet.choose(rng).unwrap()));
        }
        let margin = (
            i32::from(rng.random_bool(0.3)),
            i32::from(rng.random_bool(0.3)),
        );
        let planted = planted.at_origin().shifted(margin);

        let mut spellings = runs(&planted)
            .into_iter()
            .map(|run| run.symbols)
            .collect_vec();
        if rng.random_bool(0.25) {
            spellings.pop();
        }
        for _ in 0..if interlocks {
            rng.random_range(0..2)
        } else {
            rng.random_range(1..5)
        } {
            spellings.push(random_symbols(alphabet, rng));
        }

        let as_word = |symbols: Vec<String>| {
            if !interlocks && rng.random_bool(0.2) {
                Word::Symbols(symbols)
            } else {
                Word::Text(symbols.concat())
            }
        };
        let words = spellings.into_iter().map(as_word).unique().collect_vec();
        let list = Arc::new(WordList::new(words.clone(), <_>::default()));

        let hand = if interlocks {
            Hand::interlocking(list)
        } else {
            Hand::new(
                planted
                    .tiles
                    .values()
                    .map(|tile| tile.symbol.clone())
                    .collect(),
                list,
            )
        };
        Self {
            hand,
            planted,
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
            HandRule::Allow => self
                .hand
                .rules
                .allow
                .push(Word::Text(random_symbols(self.alphabet, rng).concat())),
            HandRule::Require => self.hand.rules.require.push(some_word),
            HandRule::DistinctWords => self.hand.rules.distinct_words = true,
            HandRule::Box => self.hand.bounds = Some(self.tight_box(rng)),
            HandRule::Shape => self.hand = self.hand.clone().filling(self.shape(rng)),
            HandRule::Fixed => self.hand.fixed = Some(self.fixed_tiles(rng)),
            HandRule::AreaBound => self.bound(Objective::Area, near(self.planted.area(), rng)),
            HandRule::WordBound => self.bound(
                Objective::Words,
                near(runs(&self.planted).len() as u64, rng),
            ),
            HandRule::MoveBound => {
                self.hand.previous = Some(self.previous_grid(rng));
                self.bound(Objective::Moved, rng.random_range(0..=tiles.min(2)));
            }
            HandRule::Dumping => self.bound(Objective::Dumped, rng.random_range(1..=tiles)),
            HandRule::WordClauses => {
                let clauses = random_clauses(rng, |rng| self.name_of_a_word(rng));
                self.hand.clauses.extend(clauses);
            }
            HandRule::CellClauses => {
                let clauses = random_clauses(rng, |rng| self.name_of_a_cell(rng));
                self.hand.clauses.extend(clauses);
            }
            // The hand was planted as one.
            HandRule::Interlock => {}
            HandRule::MostlyFamiliar => unreachable!("no instance has this rule"),
        }
    }

    fn bound(&mut self, objective: Objective, at_most: u64) {
        self.hand.minimize = Some(objective);
        self.hand.at_most = Some(at_most);
    }

    fn make_blanks(&mut self, rng: &mut Pcg64Mcg) {
        let mut tiles = self.hand.tiles.clone();
        for _ in 0..if tiles.len() < 5 {
            rng.random_range(1..=2)
        } else {
            1
        } {
            *tiles.choose_mut(rng).unwrap() = BLANK.into();
        }
        self.hand = Hand {
            written_tiles: tiles.clone().into(),
            tiles,
            ..self.hand.clone()
        };
    }

    fn tight_box(&self, rng: &mut Pcg64Mcg) -> BoxSize {
        let (_, (last_row, last_column)) = self.planted.corners().unwrap();
        let mut side = |last: i32| near(last as u64 + 1, rng).max(1) as u32;
        BoxSize {
            rows: side(last_row),
            columns: side(last_column),
        }
    }

    /// The planted cells, of which one may have jumped.
    fn shape(&self, rng: &mut Pcg64Mcg) -> BTreeSet<Cell> {
        let mut cells: BTreeSet<Cell> = self.planted.tiles.keys().copied().collect();
        if rng.random_bool(0.3) {
            cells.remove(&cells.iter().copied().choose(rng).unwrap());
        }
        while cells.len() < self.planted.tiles.len() {
            cells.insert(random_cell(rng));
        }
        cells
    }

    /// Some planted tiles, or else all the tiles in pieces. A blank may be asked for where the hand has one.
    fn fixed_tiles(&self, rng: &mut Pcg64Mcg) -> Grid {
        if rng.random_bool(0.15) {
            return self.pieces(rng);
        }

        let count = rng.random_range(1..=2);
        let mut fixed: Grid = self
            .planted
            .tiles
            .clone()
            .into_iter()
            .choose_multiple(rng, count)
            .into_iter()
            .collect();
        if self.hand.tiles.iter().any(|tile| tile == BLANK) && rng.random_bool(0.4) {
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

    fn previous_grid(&self, rng: &mut Pcg64Mcg) -> Grid {
        if rng.random_bool(0.4) {
            return self.pieces(rng);
        }

        let mut previous = self.planted.clone();
        previous.tiles.retain(|_, _| rng.random_bool(0.8));
        previous.tiles.insert(
            random_cell(rng),
            Tile::new(*self.alphabet.choose(rng).unwrap()),
        );
        previous
    }

    /// The hand's tiles in two rows with a gap between, which may each be a word.
    fn pieces(&self, rng: &mut Pcg64Mcg) -> Grid {
        let (upper, lower) = self
            .hand
            .tiles
            .split_at(rng.random_range(0..self.hand.tiles.len()));
        let row = |row: i32, symbols: &[String]| {
            let tile = |symbol: &String| Tile {
                symbol: symbol.clone(),
                blank: symbol == BLANK,
            };
            (0..)
                .zip(symbols)
                .map(|(column, symbol)| ((row, column), tile(symbol)))
                .collect_vec()
        };
        [row(0, upper), row(2, lower)]
            .concat()
            .into_iter()
            .collect()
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
        let cell = match self.hand.bounds {
            Some(size) => (
                rng.random_range(0..size.rows as i32),
                rng.random_range(0..size.columns as i32),
            ),
            None => random_cell(rng),
        };
        if rng.random_bool(0.3) {
            Name::Empty(cell)
        } else {
            Name::Tile(cell, (*self.alphabet.choose(rng).unwrap()).into())
        }
    }
}

fn random_symbols(alphabet: &[&str], rng: &mut Pcg64Mcg) -> Vec<String> {
    let length = *[2, 2, 2, 3, 3, 4].choose(rng).unwrap();
    (0..length)
        .map(|_| (*alphabet.choose(rng).unwrap()).into())
        .collect()
}

fn random_cell(rng: &mut Pcg64Mcg) -> Cell {
    (rng.random_range(0..3), rng.random_range(0..3))
}

/// Mostly `value`, and else one more or one less.
fn near(value: u64, rng: &mut Pcg64Mcg) -> u64 {
    value.saturating_add_signed(*[-1, 0, 0, 1].choose(rng).unwrap())
}
