//! The rules of Bananagrams.

use std::collections::{BTreeMap, BTreeSet};

use tilesat_model::{BLANK, BoxSize, Cell, Grid, Hand, Name, Objective, Tile, Word, letters};

use crate::clauses::{self, FalseClause};

/// Within this distance of the origin, no arithmetic on cells overflows.
const FAR: u32 = 1 << 29;

/// A broken rule of Bananagrams.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GridFault {
    #[error("the tile at {} is impossibly far out", place(.0))]
    TooFar(Cell),
    #[error("the {symbol:?} at {} is one more than the hand holds ({held})", place(.cell))]
    ExtraTile {
        symbol: String,
        cell: Cell,
        held: usize,
    },
    #[error("tiles are left over: {}", .0.join(" "))]
    TilesLeftOver(Vec<String>),
    #[error("the blank at {} stands for {symbol:?}, which is not one symbol of the word list", place(.cell))]
    BadBlank { symbol: String, cell: Cell },
    #[error("the tile at {} is not connected to the one at {}", place(.cell), place(.first))]
    Disconnected { cell: Cell, first: Cell },
    #[error("{0} is not in the word list")]
    NotAWord(Run),
    #[error("{0} is forbidden")]
    Forbidden(Run),
    #[error("{0} has fewer than {1} tiles")]
    TooShort(Run, usize),
    #[error("{0} is used twice")]
    Repeated(Run),
    #[error("the required word \"{0}\" is missing")]
    Missing(Word),
    #[error("the tile at {} is outside the {}x{} box", place(.cell), .size.rows, .size.columns)]
    OutsideBox { cell: Cell, size: BoxSize },
    #[error("the tile at {} is outside the shape", place(.0))]
    OutsideShape(Cell),
    #[error("the fixed {symbol:?} is not at {}", place(.cell))]
    FixedTileMoved { symbol: String, cell: Cell },
    #[error("the value is {value}, above the {at_most} allowed")]
    ValueTooHigh { value: u64, at_most: u64 },
    #[error(transparent)]
    Clause(#[from] FalseClause),
}

/// Messages count from 1, as a reader of the grid does.
fn place(cell: &Cell) -> String {
    format!(
        "row {}, column {}",
        i64::from(cell.0) + 1,
        i64::from(cell.1) + 1
    )
}

/// A maximal line of two or more tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Its first cell.
    pub start: Cell,
    /// Whether it reads downwards.
    pub down: bool,
    /// What its tiles read as.
    pub symbols: Vec<String>,
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let direction = if self.down { "down" } else { "across" };
        write!(
            f,
            "\"{}\" ({direction} from {})",
            self.symbols.concat(),
            place(&self.start)
        )
    }
}

/// Every run of a grid: those across in reading order, then those down.
pub fn runs(grid: &Grid) -> Vec<Run> {
    let mut runs = Vec::new();
    for (down, (dr, dc)) in [(false, (0, 1)), (true, (1, 0))] {
        for &(row, column) in grid
            .tiles
            .keys()
            .filter(|&&(r, c)| !grid.tiles.contains_key(&(r - dr, c - dc)))
        {
            let tiles = (0..).map_while(|i| grid.tiles.get(&(row + i * dr, column + i * dc)));
            let symbols: Vec<String> = tiles.map(|tile| tile.symbol.clone()).collect();
            if symbols.len() > 1 {
                runs.push(Run {
                    start: (row, column),
                    down,
                    symbols,
                });
            }
        }
    }
    runs
}

/// A crossword that obeys every rule of its hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifiedGrid {
    grid: Grid,
    value: Option<u64>,
    dumped: Vec<String>,
    moved: Vec<Cell>,
}

impl VerifiedGrid {
    /// Judges `grid`. Unless the hand has a frame, the grid is first moved to the origin.
    pub fn new(hand: &Hand, grid: Grid) -> Result<Self, GridFault> {
        Self::judge(hand, grid).map_err(|mut faults| faults.swap_remove(0))
    }

    /// The same, but it fails with every rule that is broken, of which there is at least one.
    pub fn judge(hand: &Hand, grid: Grid) -> Result<Self, Vec<GridFault>> {
        if let Some(&cell) = grid
            .tiles
            .keys()
            .find(|cell| cell.0.unsigned_abs().max(cell.1.unsigned_abs()) > FAR)
        {
            return Err(vec![GridFault::TooFar(cell)]);
        }
        let grid = hand.folded(if hand.has_frame() {
            grid
        } else {
            grid.at_origin()
        });
        let (runs, mut faults) = (runs(&grid), Vec::new());
        let dumped = Some(unused_tiles(hand, &grid, &mut faults))
            .filter(|_| !hand.interlock)
            .unwrap_or_default();
        if !dumped.is_empty() && hand.minimize != Some(Objective::Dumped) {
            faults.push(GridFault::TilesLeftOver(dumped.clone()));
        }
        check_connected(&grid, &mut faults);
        check_words(hand, &runs, &mut faults);
        check_blanks(hand, &grid, &mut faults);
        check_positions(hand, &grid, &mut faults);
        faults.extend(check_clauses(hand, &grid, &runs).err().map(GridFault::from));
        let moved = moved_cells(hand, &grid);
        let value = hand.minimize.map(|objective| match objective {
            Objective::Area => grid.area(),
            Objective::Words => runs.len() as u64,
            Objective::Moved => moved.len() as u64,
            Objective::Dumped => dumped.len() as u64,
        });
        let excess = value
            .zip(hand.at_most)
            .filter(|(value, at_most)| value > at_most);
        faults.extend(excess.map(|(value, at_most)| GridFault::ValueTooHigh { value, at_most }));
        if faults.is_empty() {
            Ok(Self {
                grid,
                value,
                dumped,
                moved,
            })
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

    /// The cells of `previous` whose tiles had to move.
    pub fn moved(&self) -> &[Cell] {
        &self.moved
    }

    /// Whether these are the tiles left out, in any order.
    pub(crate) fn has_dumped(&self, hand: &Hand, claimed: &[String]) -> bool {
        sorted(
            claimed
                .iter()
                .map(|symbol| hand.words.folding().apply(symbol)),
        ) == self.dumped
    }

    /// Whether these cells can be the moved ones. Where the hand has lost tiles of a kind, which ones is a free choice.
    pub(crate) fn has_moved(&self, hand: &Hand, claimed: &[Cell]) -> bool {
        let lost_kind = |cell: &Cell| {
            let old = kind(hand.previous.as_ref()?.tiles.get(cell)?);
            (self.grid.tiles.get(cell).map(kind) != Some(old)).then_some(old)
        };
        let distinct = claimed.iter().collect::<BTreeSet<_>>().len() == claimed.len();
        distinct
            && sorted(claimed.iter().map(lost_kind)) == sorted(self.moved.iter().map(lost_kind))
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}

/// The tile as it lies in the hand.
fn kind(tile: &Tile) -> &str {
    if tile.blank { BLANK } else { &tile.symbol }
}

fn hand_counts(hand: &Hand) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    hand.tiles
        .iter()
        .for_each(|symbol| *counts.entry(symbol.as_str()).or_default() += 1);
    counts
}

fn unused_tiles(hand: &Hand, grid: &Grid, faults: &mut Vec<GridFault>) -> Vec<String> {
    let (held, mut left) = (hand_counts(hand), hand_counts(hand));
    for (&cell, tile) in &grid.tiles {
        match left.get_mut(kind(tile)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => {
                let held = held.get(kind(tile)).copied().unwrap_or(0);
                faults.push(GridFault::ExtraTile {
                    symbol: kind(tile).to_owned(),
                    cell,
                    held,
                });
            }
        }
    }
    left.into_iter()
        .flat_map(|(symbol, count)| std::iter::repeat_n(symbol.to_owned(), count))
        .collect()
}

/// One fault for each island but the first.
fn check_connected(grid: &Grid, faults: &mut Vec<GridFault>) {
    let mut unreached: BTreeSet<Cell> = grid.tiles.keys().copied().collect();
    let Some(&first) = unreached.first() else {
        return;
    };
    while let Some(cell) = unreached.pop_first() {
        faults.extend((cell != first).then_some(GridFault::Disconnected { cell, first }));
        let mut frontier = vec![cell];
        while let Some((r, c)) = frontier.pop() {
            let neighbours = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)];
            frontier.extend(neighbours.into_iter().filter(|cell| unreached.remove(cell)));
        }
    }
}

fn check_words(hand: &Hand, runs: &[Run], faults: &mut Vec<GridFault>) {
    let rules = &hand.rules;
    let [allow, forbid, mut missing] =
        [&rules.allow, &rules.forbid, &rules.require].map(BTreeSet::from_iter);
    let mut seen = BTreeSet::new();
    for run in runs {
        let text = run.symbols.concat();
        let in_list = hand.words.has_text(&text);
        let readings = [Word::Text(text), Word::Symbols(run.symbols.clone())];
        let is_text_word = in_list || allow.contains(&readings[0]);
        if !is_text_word && !hand.words.has_symbols(&run.symbols) && !allow.contains(&readings[1]) {
            faults.push(GridFault::NotAWord(run.clone()));
        } else if readings.iter().any(|word| forbid.contains(word)) {
            faults.push(GridFault::Forbidden(run.clone()));
        } else if run.symbols.len() < rules.min_word_length {
            faults.push(GridFault::TooShort(run.clone(), rules.min_word_length));
        } else if rules.distinct_words && !seen.insert(readings[usize::from(!is_text_word)].clone())
        {
            faults.push(GridFault::Repeated(run.clone()));
        }
        readings.iter().for_each(|word| _ = missing.remove(word));
    }
    faults.extend(missing.into_iter().cloned().map(GridFault::Missing));
}

/// A blank stands for one letter of a text word, or one symbol of a word given as symbols. Alone, it may stay open.
fn check_blanks(hand: &Hand, grid: &Grid, faults: &mut Vec<GridFault>) {
    let mut judged = BTreeSet::new();
    for (&cell, tile) in grid
        .tiles
        .iter()
        .filter(|(_, tile)| tile.blank && judged.insert(&tile.symbol))
    {
        let in_text = |text: &str| {
            text.contains(&tile.symbol) && letters(text).any(|letter| letter == tile.symbol)
        };
        let in_symbols = |symbols: &[String]| symbols.contains(&tile.symbol);
        let known = (grid.tiles.len() == 1 && tile.symbol == BLANK)
            || hand.words.texts().any(in_text)
            || hand.words.symbol_words().any(in_symbols)
            || hand.rules.allow.iter().any(|word| match word {
                Word::Text(text) => in_text(text),
                Word::Symbols(symbols) => in_symbols(symbols),
            });
        if !known {
            faults.push(GridFault::BadBlank {
                symbol: tile.symbol.clone(),
                cell,
            });
        }
    }
}

fn check_positions(hand: &Hand, grid: &Grid, faults: &mut Vec<GridFault>) {
    let within = |index: i32, limit: u32| u32::try_from(index).is_ok_and(|index| index < limit);
    for &cell in grid.tiles.keys() {
        if hand
            .shape
            .as_ref()
            .is_some_and(|shape| !shape.contains(&cell))
        {
            faults.push(GridFault::OutsideShape(cell));
        } else if let Some(size) = hand
            .bounds
            .filter(|size| !within(cell.0, size.rows) || !within(cell.1, size.columns))
        {
            faults.push(GridFault::OutsideBox { cell, size });
        }
    }
    for (&cell, fixed) in hand.fixed.iter().flat_map(|fixed| &fixed.tiles) {
        let stays = |tile: &Tile| {
            (tile.blank || !fixed.blank) && (fixed.symbol == BLANK || fixed.symbol == tile.symbol)
        };
        if !grid.tiles.get(&cell).is_some_and(stays) {
            faults.push(GridFault::FixedTileMoved {
                symbol: fixed.symbol.clone(),
                cell,
            });
        }
    }
}

fn check_clauses(hand: &Hand, grid: &Grid, runs: &[Run]) -> Result<(), FalseClause> {
    clauses::check(&hand.clauses, |name| match name {
        Name::Word(Word::Text(text)) => runs.iter().any(|run| run.symbols.concat() == *text),
        Name::Word(Word::Symbols(symbols)) => runs.iter().any(|run| run.symbols == *symbols),
        Name::Tile(cell, symbol) => grid
            .tiles
            .get(cell)
            .is_some_and(|tile| tile.symbol == *symbol),
        Name::Empty(cell) => !grid.tiles.contains_key(cell),
        Name::Move(..) | Name::Cell(..) => false,
    })
}

/// Of the tiles that lost their cell, only as many count as the hand still holds.
fn moved_cells(hand: &Hand, grid: &Grid) -> Vec<Cell> {
    let Some(previous) = &hand.previous else {
        return Vec::new();
    };
    let (kept, lost): (Vec<_>, Vec<_>) = previous
        .tiles
        .iter()
        .partition(|(cell, tile)| grid.tiles.get(cell).map(kind) == Some(kind(tile)));
    let mut unaccounted = hand_counts(hand);
    let mut take = |tile: &Tile| {
        unaccounted
            .get_mut(kind(tile))
            .filter(|count| **count > 0)
            .map(|count| *count -= 1)
    };
    kept.into_iter().for_each(|(_, tile)| _ = take(tile));
    lost.into_iter()
        .filter_map(|(&cell, tile)| take(tile).map(|()| cell))
        .collect()
}
