//! Tiny hands with random rules.

use std::sync::Arc;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tilesat_model::{BLANK, BoxSize, Grid, Hand, Name, Objective, Tile, Word, WordList};
use tilesat_solve::Session;

use crate::oracle;

/// The seeds to try: `default` of them, unless the soak script says otherwise.
pub fn seeds(default: u64) -> std::ops::Range<u64> {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let first = setting("TILESAT_SEED", 0);
    first..first + setting("TILESAT_CASES", default)
}

pub fn rng(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

pub fn session(rng: &mut impl Rng) -> Session {
    crate::support::session(crate::support::random_options(rng))
}

pub fn hand(rng: &mut impl Rng) -> Hand {
    let alphabet: &[&str] = [
        &["a", "b"][..],
        &["a", "b", "c"],
        &["a", "b", "c"],
        &["a", "é", "aé"],
    ]
    .choose(rng)
    .unwrap();
    let word = |rng: &mut dyn rand::RngCore| {
        let length = *[2, 2, 2, 3, 3, 4].choose(rng).unwrap();
        let symbols: Vec<String> = (0..length)
            .map(|_| alphabet.choose(rng).unwrap().to_string())
            .collect();
        if rng.random_bool(0.15) {
            Word::Symbols(symbols)
        } else {
            Word::Text(symbols.concat())
        }
    };
    let words: Vec<Word> = (0..rng.random_range(1..9)).map(|_| word(rng)).collect();
    let size = *[0, 1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6]
        .choose(rng)
        .unwrap();
    let mut tiles: Vec<String> = (0..size)
        .map(|_| alphabet.choose(rng).unwrap().to_string())
        .collect();
    if (2..6).contains(&size) && rng.random_bool(0.25) {
        tiles
            .iter_mut()
            .take(if size < 5 { rng.random_range(1..=2) } else { 1 })
            .for_each(|tile| *tile = BLANK.into());
    }
    let mut hand = Hand::new(
        tiles,
        Arc::new(WordList::new(words.clone(), <_>::default())),
    );
    if rng.random_bool(0.25) {
        return hand;
    }
    let some_word = |rng: &mut dyn rand::RngCore, chance| {
        Vec::from_iter(
            words
                .choose(rng)
                .cloned()
                .filter(|_| rng.random_bool(chance)),
        )
    };
    hand.rules.require = [some_word(rng, 0.15), some_word(rng, 0.05)].concat();
    hand.rules.forbid = some_word(rng, 0.15);
    hand.rules.allow = Vec::from_iter(rng.random_bool(0.15).then(|| word(rng)));
    hand.rules.min_word_length = if rng.random_bool(0.1) { 3 } else { 0 };
    hand.rules.distinct_words = rng.random_bool(0.25);
    hand.prefer = rng
        .random_bool(0.2)
        .then(|| Arc::new(WordList::new(some_word(rng, 1.0), <_>::default())));
    hand.bounds = rng.random_bool(0.25).then(|| BoxSize {
        rows: rng.random_range(1..5),
        columns: rng.random_range(1..5),
    });
    hand.fixed = (size > 0 && rng.random_bool(0.2)).then(|| scattered(&hand.tiles, 2, rng));
    let objectives = [
        Objective::Area,
        Objective::Words,
        Objective::Moved,
        Objective::Dumped,
    ];
    hand.minimize = objectives
        .choose(rng)
        .copied()
        .filter(|_| rng.random_bool(0.6));
    if hand.minimize == Some(Objective::Moved) || rng.random_bool(0.05) {
        hand.previous = Some(previous(&hand, rng));
    }
    hand.at_most =
        hand.minimize
            .filter(|_| rng.random_bool(0.5))
            .map(|objective| match objective {
                Objective::Area => rng.random_range(0..10),
                _ => rng.random_range(0..size.max(1) as u64),
            });
    if size > 0 && hand.minimize.is_none() && hand.previous.is_none() && rng.random_bool(0.4) {
        hand = hand.filling(shape(size, rng));
    }
    if rng.random_bool(0.3) {
        hand.clauses = crate::support::random_clauses(rng, |rng| {
            let (rows, columns) = hand
                .bounds
                .map_or((3, 3), |size| (size.rows as i32, size.columns as i32));
            let cell = (rng.random_range(0..rows), rng.random_range(0..columns));
            match rng.random_range(
                0..if hand.bounds.is_some() || hand.fixed.is_some() {
                    4
                } else {
                    1
                },
            ) {
                0 => Name::Word(words.choose(rng).unwrap().clone()),
                1 => Name::Empty(cell),
                _ => Name::Tile(cell, alphabet.choose(rng).unwrap().to_string()),
            }
        });
    }
    hand
}

/// The cells of a random walk, which now and then jumps.
fn shape(cells: usize, rng: &mut impl Rng) -> std::collections::BTreeSet<tilesat_model::Cell> {
    let (mut grid, mut cell) = (Grid::default(), (0, 0));
    while grid.tiles.len() < cells {
        grid.tiles.insert(cell, Tile::new("x"));
        let (down, across) = *[(0, 1), (1, 0), (0, -1), (-1, 0), (0, 1), (1, 0), (1, 1)]
            .choose(rng)
            .unwrap();
        cell = (cell.0 + down, cell.1 + across);
    }
    grid.at_origin().tiles.into_keys().collect()
}

/// A few of the tiles, anywhere near the top left.
fn scattered(tiles: &[String], most: usize, rng: &mut impl Rng) -> Grid {
    let count = rng.random_range(1..=most);
    let tile = |symbol: &String| Tile {
        symbol: symbol.clone(),
        blank: symbol == BLANK,
    };
    let chosen: Vec<Tile> = tiles.choose_multiple(rng, count).map(tile).collect();
    chosen
        .into_iter()
        .map(|tile| ((rng.random_range(0..3), rng.random_range(0..3)), tile))
        .collect()
}

/// A solution of a nearly equal hand, or a jumble.
fn previous(hand: &Hand, rng: &mut impl Rng) -> Grid {
    let mut tiles: Vec<String> = hand
        .tiles
        .iter()
        .take(4)
        .filter(|_| rng.random_bool(0.8))
        .cloned()
        .collect();
    tiles.extend(rng.random_bool(0.3).then(|| "a".to_string()));
    let solved = oracle::solutions(&Hand::new(tiles.clone(), hand.words.clone()))
        .into_keys()
        .choose(rng);
    solved
        .filter(|_| rng.random_bool(0.6))
        .unwrap_or_else(|| scattered(&tiles, 4, rng))
}
