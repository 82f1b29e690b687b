//! Seeds, and tiny hands with random rules.

use std::collections::BTreeSet;
use std::ops::Range;

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_model::{BLANK, BoxSize, Cell, Grid, Hand, Name, Objective, Word};
use tilesat_prepare::bananagrams::neighbours;
use tilesat_solve::Session;

use crate::hands::{unread_tile, word_list};
use crate::oracle;
use crate::support::{self, random_clauses, random_options};

/// Cells are drawn from a square of this side, where a hand has no box.
const SIDE: i32 = 3;

/// The seeds to try: `default` of them, unless the soak script says otherwise.
pub fn seeds(default: u64) -> Range<u64> {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let first = setting("TILESAT_SEED", 0);
    first..first + setting("TILESAT_CASES", default)
}

pub fn rng(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

/// Tests that name different streams draw different cases from the same seeds.
pub fn stream_rng(stream: u64, seed: u64) -> Pcg64Mcg {
    rng(seed + (stream << 32))
}

pub fn session(rng: &mut Pcg64Mcg) -> Session {
    support::session(random_options(rng))
}

/// A cell near the top left.
pub fn cell(rng: &mut Pcg64Mcg) -> Cell {
    (rng.random_range(0..SIDE), rng.random_range(0..SIDE))
}

/// A cell of the hand's box, or else one near the top left.
pub fn cell_of(hand: &Hand, rng: &mut Pcg64Mcg) -> Cell {
    match hand.bounds {
        Some(size) => (
            rng.random_range(0..size.rows as i32),
            rng.random_range(0..size.columns as i32),
        ),
        None => cell(rng),
    }
}

/// A cell that touches a tile of `grid`, and may have one itself. An empty grid gives the origin.
pub fn cell_next_to(grid: &Grid, rng: &mut Pcg64Mcg) -> Cell {
    let touching = grid.tiles.keys().flat_map(|&cell| neighbours(cell));
    touching.choose(rng).unwrap_or((0, 0))
}

pub fn symbol(alphabet: &[&str], rng: &mut Pcg64Mcg) -> String {
    alphabet.choose(rng).unwrap().to_string()
}

/// The symbols of a short word.
pub fn spelling(alphabet: &[&str], rng: &mut Pcg64Mcg) -> Vec<String> {
    let length = *[2, 2, 2, 3, 3, 4].choose(rng).unwrap();
    (0..length).map(|_| symbol(alphabet, rng)).collect()
}

/// How many of so many tiles to make blank. Brute force is too slow for two in a large hand.
pub fn blank_count(tiles: usize, rng: &mut Pcg64Mcg) -> usize {
    if tiles < 5 {
        rng.random_range(1..=2)
    } else {
        1
    }
}

/// A hand of up to six tiles, which mostly has some rules.
pub fn hand(rng: &mut Pcg64Mcg) -> Hand {
    let alphabets: [&[&str]; 4] = [
        &["a", "b"],
        &["a", "b", "c"],
        &["a", "b", "c"],
        &["a", "é", "aé"],
    ];
    let alphabet = *alphabets.choose(rng).unwrap();
    let word_count = rng.random_range(1..9);
    let words: Vec<Word> = (0..word_count).map(|_| word(alphabet, rng)).collect();

    let mut hand = Hand::new(tiles(alphabet, rng), word_list(words.clone()));
    if rng.random_bool(0.25) {
        return hand;
    }

    add_rules_about_words(&mut hand, alphabet, &words, rng);
    add_box_and_fixed_tiles(&mut hand, rng);
    add_objective(&mut hand, rng);

    let size = hand.tiles.len();
    if size > 0 && hand.minimize.is_none() && hand.previous.is_none() && rng.random_bool(0.4) {
        hand = hand.filling(shape(size, rng));
    }
    if rng.random_bool(0.3) {
        hand.clauses = random_clauses(rng, hand.bounds, |rng| name(&hand, alphabet, &words, rng));
    }
    hand
}

fn word(alphabet: &[&str], rng: &mut Pcg64Mcg) -> Word {
    let symbols = spelling(alphabet, rng);
    if rng.random_bool(0.15) {
        Word::Symbols(symbols)
    } else {
        Word::Text(symbols.concat())
    }
}

fn tiles(alphabet: &[&str], rng: &mut Pcg64Mcg) -> Vec<String> {
    let sizes = [0, 1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6];
    let size = *sizes.choose(rng).unwrap();
    let mut tiles: Vec<String> = (0..size).map(|_| symbol(alphabet, rng)).collect();

    if (2..6).contains(&size) && rng.random_bool(0.25) {
        let blanks = blank_count(size, rng);
        tiles[..blanks].fill(BLANK.into());
    }
    tiles
}

fn add_rules_about_words(hand: &mut Hand, alphabet: &[&str], words: &[Word], rng: &mut Pcg64Mcg) {
    let one_word_with_chance = |chance: f64, rng: &mut Pcg64Mcg| {
        let word = words.choose(rng).unwrap().clone();
        rng.random_bool(chance).then_some(word)
    };

    hand.rules.require.extend(one_word_with_chance(0.15, rng));
    hand.rules.require.extend(one_word_with_chance(0.05, rng));
    hand.rules.forbid.extend(one_word_with_chance(0.15, rng));
    if rng.random_bool(0.15) {
        hand.rules.allow.push(word(alphabet, rng));
    }
    hand.rules.min_word_length = if rng.random_bool(0.1) { 3 } else { 0 };
    hand.rules.distinct_words = rng.random_bool(0.25);
    hand.prefer = rng
        .random_bool(0.2)
        .then(|| word_list(words.choose(rng).cloned()));
}

fn add_box_and_fixed_tiles(hand: &mut Hand, rng: &mut Pcg64Mcg) {
    const MOST_FIXED: usize = 2;

    if rng.random_bool(0.25) {
        hand.bounds = Some(BoxSize {
            rows: rng.random_range(1..5),
            columns: rng.random_range(1..5),
        });
    }
    if !hand.tiles.is_empty() && rng.random_bool(0.2) {
        hand.fixed = Some(scattered(&hand.tiles, MOST_FIXED, rng));
    }
}

fn add_objective(hand: &mut Hand, rng: &mut Pcg64Mcg) {
    let objectives = [
        Objective::Area,
        Objective::Words,
        Objective::Moved,
        Objective::Dumped,
    ];
    let objective = *objectives.choose(rng).unwrap();
    hand.minimize = rng.random_bool(0.6).then_some(objective);

    if hand.minimize == Some(Objective::Moved) || rng.random_bool(0.05) {
        hand.previous = Some(previous_grid(hand, rng));
    }
    if hand.minimize.is_some() && rng.random_bool(0.5) {
        let bounds = match objective {
            Objective::Area => 0..10,
            _ => 0..hand.tiles.len().max(1) as u64,
        };
        hand.at_most = Some(rng.random_range(bounds));
    }
}

/// A name for a clause. It is about a cell only if the hand has a box or fixed tiles.
fn name(hand: &Hand, alphabet: &[&str], words: &[Word], rng: &mut Pcg64Mcg) -> Name {
    let cell = cell_of(hand, rng);
    let may_name_cells = hand.bounds.is_some() || hand.fixed.is_some();
    let kinds = if may_name_cells { 4 } else { 1 };

    match rng.random_range(0..kinds) {
        0 => Name::Word(words.choose(rng).unwrap().clone()),
        1 => Name::Empty(cell),
        _ => Name::Tile(cell, symbol(alphabet, rng)),
    }
}

/// The cells of a random walk, which now and then steps diagonally and so falls apart.
fn shape(size: usize, rng: &mut Pcg64Mcg) -> BTreeSet<Cell> {
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 1), (1, 0), (1, 1)];
    let mut walked = Grid::default();
    let (mut row, mut column) = (0, 0);

    while walked.tiles.len() < size {
        walked.tiles.insert((row, column), unread_tile(BLANK));
        let (down, right) = *steps.choose(rng).unwrap();
        row += down;
        column += right;
    }
    walked.at_origin().tiles.into_keys().collect()
}

/// A few of the tiles, anywhere near the top left.
fn scattered(tiles: &[String], most: usize, rng: &mut Pcg64Mcg) -> Grid {
    let count = rng.random_range(1..=most);
    tiles
        .choose_multiple(rng, count)
        .map(|symbol| (cell(rng), unread_tile(symbol)))
        .collect()
}

/// A solution of a nearly equal hand, or scattered tiles.
fn previous_grid(hand: &Hand, rng: &mut Pcg64Mcg) -> Grid {
    const MOST_KEPT: usize = 4;

    let mut tiles = hand.tiles.clone();
    tiles.truncate(MOST_KEPT);
    tiles.retain(|_| rng.random_bool(0.8));
    if rng.random_bool(0.3) {
        tiles.push("a".to_owned());
    }

    let solutions = oracle::solutions(&Hand::new(tiles.clone(), hand.words.clone()));
    if let Some(solution) = solutions.into_keys().choose(rng)
        && rng.random_bool(0.6)
    {
        return solution;
    }
    scattered(&tiles, MOST_KEPT, rng)
}
