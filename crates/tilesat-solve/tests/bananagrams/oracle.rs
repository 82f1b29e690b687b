//! Brute force: every polyomino, every order of the tiles, every reading of the blanks and every
//! place, judged by the verifier.
//!
//! The verifier is slow, and would refuse nearly all of these. So a polyomino is filled cell by
//! cell, and a filling is dropped as soon as one of its runs begins no word.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use tilesat_model::{BLANK, Cell, Grid, Hand, Objective, Tile, Word, letters};
use tilesat_verify::VerifiedGrid;

use crate::hands::listed_words;

/// The most tiles that brute force takes.
pub const MOST_TILES: usize = 7;

/// Each solution in canonical form, with the least value that any placing of it has.
pub type OracleSolutions = BTreeMap<Grid, Option<u64>>;

/// The same grid, with each blank replaced by the tile that it stands for.
pub fn as_read(grid: &Grid) -> Grid {
    let tiles = grid.tiles.iter();
    tiles
        .map(|(&cell, tile)| (cell, Tile::new(&tile.symbol)))
        .collect()
}

/// One grid for all its translations and transposes, with blanks read as letters.
pub fn canonical(grid: &Grid) -> Grid {
    let read = as_read(grid);
    read.at_origin().min(read.transposed().at_origin())
}

pub fn has_solution(hand: &Hand) -> bool {
    !placed_solutions(hand).is_empty()
}

pub fn solutions(hand: &Hand) -> OracleSolutions {
    let mut found = BTreeMap::new();
    for solution in placed_solutions(hand) {
        let value = solution.value();
        let least = found.entry(canonical(solution.grid())).or_insert(value);
        *least = value.min(*least);
    }
    found
}

/// The solutions that the engine should list: all within the bound, or with no bound the best.
pub fn solutions_to_list(hand: &Hand) -> Vec<Grid> {
    let mut found = solutions(hand);
    if hand.at_most.is_none() {
        let least = found.values().min().copied();
        found.retain(|_, value| Some(*value) == least);
    }
    found.into_keys().collect()
}

/// Every solution, in every place that makes a difference.
pub fn placed_solutions(hand: &Hand) -> Vec<VerifiedGrid> {
    let tiles = hand.tiles.len();
    let may_leave_tiles =
        hand.interlock || hand.spare_tiles > 0 || hand.minimize == Some(Objective::Dumped);
    let fewest_tiles = if may_leave_tiles { 0 } else { tiles };

    let words = [listed_words(hand), hand.rules.allow.clone()].concat();
    let kinds = tile_kinds(hand, &words);
    let mut filler = PolyominoFiller {
        texts: words.iter().map(Word::text).collect(),
        kinds: &kinds,
        tiles_left: kinds.iter().map(|kind| kind.count).collect(),
        laid: Vec::new(),
        grids: Vec::new(),
    };
    for polyomino in POLYOMINOES[fewest_tiles..=tiles].iter().flatten() {
        filler.fill(polyomino);
    }

    let mut found = Vec::new();
    for grid in &filler.grids {
        for shift in shifts(hand, grid) {
            if let Ok(solution) = VerifiedGrid::new(hand, grid.shifted(shift)) {
                found.push(solution);
            }
        }
    }
    found
}

/// The shifts that put `grid` in the box, or else one of its tiles on a cell that the hand names.
fn shifts(hand: &Hand, grid: &Grid) -> BTreeSet<Cell> {
    let mut shifts = BTreeSet::from([(0, 0)]);
    if hand.lets_grids_slide() {
        return shifts;
    }

    if let Some(size) = hand.bounds {
        let (_, (last_row, last_column)) = grid.corners().unwrap_or_default();
        let down = 0..size.rows as i32 - last_row;
        let right = 0..size.columns as i32 - last_column;
        shifts.extend(iproduct!(down, right));
        return shifts;
    }

    for named in hand.fixed.iter().chain(&hand.previous) {
        for &(to_row, to_column) in named.tiles.keys() {
            for &(from_row, from_column) in grid.tiles.keys() {
                shifts.insert((to_row - from_row, to_column - from_column));
            }
        }
    }
    shifts
}

/// The equal tiles of a hand.
struct EqualTiles {
    count: usize,
    /// The ways in which one of them can lie in a grid. Only a blank has several.
    readings: Vec<Tile>,
}

fn tile_kinds(hand: &Hand, words: &[Word]) -> Vec<EqualTiles> {
    let mut kinds = Vec::new();
    for (count, symbol) in hand.tiles.iter().sorted().dedup_with_count() {
        let readings = if symbol == BLANK {
            readings_of_a_blank(words)
        } else {
            vec![Tile::new(symbol)]
        };
        kinds.push(EqualTiles { count, readings });
    }
    kinds
}

/// A blank as each symbol of the words. With no words, it stays unread.
fn readings_of_a_blank(words: &[Word]) -> Vec<Tile> {
    let mut symbols = BTreeSet::new();
    for word in words {
        match word {
            Word::Text(text) => symbols.extend(letters(text).map(String::from)),
            Word::Symbols(given) => symbols.extend(given.iter().cloned()),
        }
    }
    if symbols.is_empty() {
        symbols.insert(BLANK.to_owned());
    }

    let as_blank = |symbol| Tile {
        symbol,
        blank: true,
    };
    symbols.into_iter().map(as_blank).collect()
}

/// Collects the fillings of polyominoes in which each run has the text of some word.
struct PolyominoFiller<'a> {
    texts: Vec<String>,
    kinds: &'a [EqualTiles],
    /// For each kind.
    tiles_left: Vec<usize>,
    /// The tiles on the first cells of the current polyomino.
    laid: Vec<&'a Tile>,
    grids: Vec<Grid>,
}

impl PolyominoFiller<'_> {
    /// Fills the remaining cells in every way.
    fn fill(&mut self, polyomino: &Polyomino) {
        let next = self.laid.len();
        if next == polyomino.cells.len() {
            let tiles = self.laid.iter().copied().cloned();
            let cells = polyomino.cells.iter().copied();
            self.grids.push(cells.zip(tiles).collect());
            return;
        }

        let runs = polyomino.runs.iter().filter(|run| run.contains(&next));
        for (kind, equal_tiles) in self.kinds.iter().enumerate() {
            if self.tiles_left[kind] == 0 {
                continue;
            }

            self.tiles_left[kind] -= 1;
            for tile in &equal_tiles.readings {
                self.laid.push(tile);
                if runs.clone().all(|run| self.may_be_a_word(run)) {
                    self.fill(polyomino);
                }
                self.laid.pop();
            }
            self.tiles_left[kind] += 1;
        }
    }

    fn may_be_a_word(&self, run: &[usize]) -> bool {
        self.texts.iter().any(|text| self.may_spell(run, text))
    }

    /// Whether the tiles on `run` begin `text`, or if the run is full, are all of it.
    fn may_spell(&self, run: &[usize], text: &str) -> bool {
        let mut rest = text;
        for &cell in run {
            let Some(tile) = self.laid.get(cell) else {
                return true;
            };
            let Some(after_tile) = rest.strip_prefix(&tile.symbol) else {
                return false;
            };
            rest = after_tile;
        }
        rest.is_empty()
    }
}

struct Polyomino {
    /// In reading order, touching the top row and the left column.
    cells: Vec<Cell>,
    /// Each run, as the indices of its cells.
    runs: Vec<Vec<usize>>,
}

impl Polyomino {
    fn new(cells: &[Cell]) -> Self {
        let index_of = |cell: Cell| cells.iter().position(|&other| other == cell);

        let mut runs = Vec::new();
        for (&(row, column), (down, right)) in iproduct!(cells, [(0, 1), (1, 0)]) {
            let along = |steps: i32| index_of((row + steps * down, column + steps * right));
            let starts_a_run = along(-1).is_none() && along(1).is_some();
            if starts_a_run {
                runs.push((0..).map_while(along).collect());
            }
        }

        Self {
            cells: cells.to_vec(),
            runs,
        }
    }
}

/// By number of cells.
static POLYOMINOES: LazyLock<Vec<Vec<Polyomino>>> = LazyLock::new(|| {
    let mut by_size = vec![vec![Polyomino::new(&[])], vec![Polyomino::new(&[(0, 0)])]];
    for size in 2..=MOST_TILES {
        let shapes: BTreeSet<Vec<Cell>> = by_size[size - 1].iter().flat_map(grown).collect();
        by_size.push(shapes.iter().map(|cells| Polyomino::new(cells)).collect());
    }
    by_size
});

/// The cells of each polyomino that has one more cell than this.
fn grown(polyomino: &Polyomino) -> Vec<Vec<Cell>> {
    let cells = &polyomino.cells;

    let mut larger = Vec::new();
    for (&(row, column), (down, right)) in iproduct!(cells, [(0, 1), (1, 0), (0, -1), (-1, 0)]) {
        let added = (row + down, column + right);
        if cells.contains(&added) {
            continue;
        }

        let top = (row + down).min(0);
        let left = (column + right).min(0);
        let all = cells.iter().copied().chain([added]);
        let at_origin = all.map(|(row, column)| (row - top, column - left));
        larger.push(at_origin.sorted().collect());
    }
    larger
}

#[test]
fn there_are_as_many_polyominoes_as_is_known() {
    let counts = POLYOMINOES.iter().map(Vec::len).collect_vec();
    assert_eq!(counts, [1, 1, 2, 6, 19, 63, 216, 760]);
}
