//! Brute force: every polyomino, every order of the tiles, every reading of the blanks and every
//! place, judged by the verifier.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use tilesat_model::{BLANK, Cell, Grid, Hand, Objective, Tile, Word, letters};
use tilesat_verify::VerifiedGrid;

/// The most tiles that brute force takes.
pub const MOST_TILES: usize = 7;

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
    for verified in placed_solutions(hand) {
        let best = found
            .entry(canonical(verified.grid()))
            .or_insert(verified.value());
        *best = verified.value().min(*best);
    }
    found
}

/// Every solution, in every place that makes a difference.
pub fn placed_solutions(hand: &Hand) -> Vec<VerifiedGrid> {
    let tiles = hand.tiles.len();
    let may_leave_tiles = hand.interlock || hand.minimize == Some(Objective::Dumped);
    let fewest = if may_leave_tiles { 0 } else { tiles };
    let words = words(hand);
    let texts: HashSet<String> = words.iter().map(Word::text).collect();

    let mut found = Vec::new();
    for size in fewest..=tiles {
        let readings = readings(hand, &words, size);
        for (polyomino, faces) in iproduct!(&POLYOMINOES[size], &readings) {
            // The verifier would refuse these too, but it is slow, and they are nearly all.
            if !polyomino
                .runs
                .iter()
                .all(|run| texts.contains(&text_of(run, faces)))
            {
                continue;
            }

            let grid: Grid = polyomino
                .cells
                .iter()
                .copied()
                .zip(faces.iter().cloned())
                .collect();
            let placed = places(hand, &grid)
                .into_iter()
                .map(|shift| grid.shifted(shift));
            found.extend(placed.filter_map(|grid| VerifiedGrid::new(hand, grid).ok()));
        }
    }
    found
}

fn text_of(run: &[usize], faces: &[Tile]) -> String {
    run.iter()
        .map(|&index| faces[index].symbol.as_str())
        .collect()
}

/// The shifts that keep `grid` in the box, or else put one of its tiles on a cell that the hand names.
fn places(hand: &Hand, grid: &Grid) -> BTreeSet<Cell> {
    let mut shifts = BTreeSet::from([(0, 0)]);
    if hand.lets_grids_slide() {
        return shifts;
    }

    if let Some(size) = hand.bounds {
        shifts.extend(iproduct!(0..size.rows as i32, 0..size.columns as i32));
    } else {
        let named = hand
            .fixed
            .iter()
            .chain(&hand.previous)
            .flat_map(|table| table.tiles.keys());
        shifts.extend(
            iproduct!(named, grid.tiles.keys()).map(|(to, from)| (to.0 - from.0, to.1 - from.1)),
        );
    }
    shifts
}

struct Polyomino {
    /// In reading order, touching the top row and the left column.
    cells: Vec<Cell>,
    /// Each run, as indices of its cells.
    runs: Vec<Vec<usize>>,
}

/// By number of cells.
static POLYOMINOES: LazyLock<Vec<Vec<Polyomino>>> = LazyLock::new(|| {
    let mut by_size = vec![BTreeSet::from([Vec::new()]), BTreeSet::from([vec![(0, 0)]])];
    while by_size.len() <= MOST_TILES {
        by_size.push(
            by_size[by_size.len() - 1]
                .iter()
                .flat_map(|cells| grown(cells))
                .collect(),
        );
    }

    let with_runs = |cells: Vec<Cell>| {
        let numbered: Grid = (0..)
            .zip(&cells)
            .map(|(index, &cell)| (cell, Tile::new(format!("{index}"))))
            .collect();
        let runs = tilesat_verify::runs(&numbered).into_iter();
        let runs = runs.map(|run| {
            run.symbols
                .iter()
                .map(|index| index.parse().unwrap())
                .collect()
        });
        Polyomino {
            runs: runs.collect(),
            cells,
        }
    };
    by_size
        .into_iter()
        .map(|shapes| shapes.into_iter().map(with_runs).collect())
        .collect()
});

/// The polyominoes that have one more cell than `cells`.
fn grown(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut larger = Vec::new();
    for (&(row, column), (down, right)) in iproduct!(cells, [(0, 1), (1, 0), (0, -1), (-1, 0)]) {
        let (new_row, new_column) = (row + down, column + right);
        if !cells.contains(&(new_row, new_column)) {
            let all = cells.iter().copied().chain([(new_row, new_column)]);
            let slid = all.map(|(row, column)| (row - new_row.min(0), column - new_column.min(0)));
            larger.push(slid.sorted().collect());
        }
    }
    larger
}

/// The word list, with the words that `allow` adds.
fn words(hand: &Hand) -> Vec<Word> {
    let texts = hand.words.texts().map(|text| Word::Text(text.into()));
    let symbol_words = hand
        .words
        .symbol_words()
        .map(|symbols| Word::Symbols(symbols.to_vec()));
    texts
        .chain(symbol_words)
        .chain(hand.rules.allow.clone())
        .collect()
}

/// Every sequence of so many of the hand's tiles, with each blank read in every way.
fn readings(hand: &Hand, words: &[Word], size: usize) -> Vec<Vec<Tile>> {
    let symbols_of = |word: &Word| match word {
        Word::Text(text) => letters(text).map(String::from).collect(),
        Word::Symbols(symbols) => symbols.clone(),
    };
    let mut symbols: BTreeSet<String> = words.iter().flat_map(symbols_of).collect();
    if symbols.is_empty() {
        symbols.insert(BLANK.into());
    }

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
