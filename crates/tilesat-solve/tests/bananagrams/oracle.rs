//! Brute force: every shape, every order of the tiles, every reading of the blanks, judged by the verifier.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use tilesat_model::{BLANK, Cell, Grid, Hand, Objective, Tile, Word, letters};
use tilesat_verify::VerifiedGrid;

/// One grid for all its translations and transposes, with blanks read as letters.
pub fn canonical(grid: &Grid) -> Grid {
    let read: Grid = grid
        .tiles
        .iter()
        .map(|(&cell, tile)| (cell, Tile::new(&tile.symbol)))
        .collect();
    read.at_origin().min(read.transposed().at_origin())
}

/// Every solution, with the least value that any placing of it has.
pub fn solutions(hand: &Hand) -> BTreeMap<Grid, Option<u64>> {
    let mut found = BTreeMap::new();
    for verified in placed_solutions(hand, hand.names_a_cell()) {
        let best = found
            .entry(canonical(verified.grid()))
            .or_insert(verified.value());
        *best = verified.value().min(*best);
    }
    found
}

/// Every solution, in every place near the top left if the hand has a frame.
pub fn placed_solutions(hand: &Hand, with_empty_grid: bool) -> Vec<VerifiedGrid> {
    let tiles = hand.tiles.len();
    let fewest = if hand.minimize == Some(Objective::Dumped) {
        tiles.min(usize::from(!with_empty_grid))
    } else {
        tiles
    };
    let anywhere = Hand {
        fixed: None,
        previous: None,
        at_most: None,
        clauses: Vec::new(),
        ..hand.clone()
    };
    let mut found = Vec::new();
    for size in fewest..=tiles {
        for (shape, faces) in iproduct!(shapes(size), readings(hand, size)) {
            let grid: Grid = shape.into_iter().zip(faces).collect();
            if VerifiedGrid::new(&anywhere, grid.clone()).is_ok() {
                let shifts = if hand.has_frame() {
                    -(tiles as i32)..=4
                } else {
                    0..=0
                };
                let placed = iproduct!(shifts.clone(), shifts)
                    .map(|shift| VerifiedGrid::new(hand, grid.shifted(shift)));
                found.extend(placed.flatten());
            }
        }
    }
    found
}

fn shapes(size: usize) -> Vec<Vec<Cell>> {
    let mut shapes = BTreeSet::from([Vec::from_iter((size > 0).then_some((0, 0)))]);
    for _ in 1..size {
        let mut larger = BTreeSet::new();
        for shape in &shapes {
            for (&(row, column), (down, right)) in
                iproduct!(shape, [(0, 1), (1, 0), (0, -1), (-1, 0)])
            {
                let new = (row + down, column + right);
                if !shape.contains(&new) {
                    let cells = shape
                        .iter()
                        .chain([&new])
                        .map(|&(r, c)| (r - new.0.min(0), c - new.1.min(0)));
                    larger.insert(cells.sorted().collect());
                }
            }
        }
        shapes = larger;
    }
    shapes.into_iter().collect()
}

fn readings(hand: &Hand, size: usize) -> Vec<Vec<Tile>> {
    let texts = hand.words.texts().map(|text| Word::Text(text.into()));
    let words = texts.chain(
        hand.words
            .symbol_words()
            .map(|symbols| Word::Symbols(symbols.to_vec())),
    );
    let symbols: BTreeSet<String> = (words.chain(hand.rules.allow.clone()))
        .flat_map(|word| match word {
            Word::Text(text) => letters(&text).map(String::from).collect(),
            Word::Symbols(symbols) => symbols,
        })
        .collect();
    let faces = |tile: &String| match tile.as_str() {
        BLANK => symbols
            .iter()
            .map(|symbol| Tile {
                symbol: symbol.clone(),
                blank: true,
            })
            .collect(),
        _ => vec![Tile::new(tile)],
    };
    let orders = hand.tiles.iter().permutations(size).unique();
    orders
        .flat_map(|order| order.into_iter().map(faces).multi_cartesian_product())
        .collect()
}
