//! The rules of Bananagrams.

use std::collections::{BTreeMap, BTreeSet};

use tilesat_model::{
    BLANK, BoxSize, Cell, Clause, Grid, Hand, HouseRules, Name, Objective, Tile, Word, WordList,
    letters,
};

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
    /// Judges `grid`. Unless a rule names a cell, the grid is first slid onto the shape or to the origin.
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

        // No field is left out with `..`, so that a new rule does not compile until it is judged here.
        let Hand {
            tiles,
            written_tiles: _,
            words,
            bounds,
            shape,
            rules,
            fixed,
            previous,
            prefer: _,
            minimize,
            at_most,
            interlock,
            clauses,
        } = hand;

        let grid = hand.folded(slid_into_place(hand, grid));
        let runs = runs(&grid);
        let alphabet = BlankAlphabet {
            words,
            allow: &rules.allow,
        };
        let mut faults = Vec::new();

        let mut dumped = unused_tiles(tiles, &grid, &mut faults);
        if *interlock {
            dumped.clear();
        }
        if !dumped.is_empty() && *minimize != Some(Objective::Dumped) {
            faults.push(GridFault::TilesLeftOver(dumped.clone()));
        }

        check_connected(&grid, &mut faults);
        check_words(words, rules, &runs, &mut faults);
        check_blanks(&alphabet, &grid, &mut faults);
        check_room(shape.as_deref(), *bounds, &grid, &mut faults);
        if let Some(fixed) = fixed {
            check_fixed(fixed, &grid, &mut faults);
        }
        if let Err(clause) = check_clauses(clauses, &alphabet, &grid, &runs) {
            faults.push(clause.into());
        }

        let moved = match previous {
            Some(previous) => moved_cells(tiles, previous, &grid),
            None => Vec::new(),
        };
        let value = minimize.map(|objective| match objective {
            Objective::Area => grid.area(),
            Objective::Words => runs.len() as u64,
            Objective::Moved => moved.len() as u64,
            Objective::Dumped => dumped.len() as u64,
        });
        if let (Some(value), Some(at_most)) = (value, *at_most)
            && value > at_most
        {
            faults.push(GridFault::ValueTooHigh { value, at_most });
        }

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

fn slid_into_place(hand: &Hand, grid: Grid) -> Grid {
    if !hand.lets_grids_slide() {
        return grid;
    }

    let cells = || hand.shape.iter().flat_map(|shape| shape.iter());
    let top = cells().map(|&(row, _)| row).min().unwrap_or(0);
    let left = cells().map(|&(_, column)| column).min().unwrap_or(0);
    grid.at_origin().shifted((top, left))
}

fn count_tiles(tiles: &[String]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    for symbol in tiles {
        *counts.entry(symbol.as_str()).or_default() += 1;
    }
    counts
}

fn unused_tiles(tiles: &[String], grid: &Grid, faults: &mut Vec<GridFault>) -> Vec<String> {
    let held = count_tiles(tiles);
    let mut left = held.clone();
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

fn check_words(list: &WordList, rules: &HouseRules, runs: &[Run], faults: &mut Vec<GridFault>) {
    let HouseRules {
        min_word_length,
        require,
        forbid,
        allow,
        distinct_words,
    } = rules;
    let allowed = BTreeSet::from_iter(allow);
    let forbidden = BTreeSet::from_iter(forbid);
    let mut missing = BTreeSet::from_iter(require);
    let mut seen = BTreeSet::new();

    for run in runs {
        let as_text = Word::Text(run.symbols.concat());
        let as_symbols = Word::Symbols(run.symbols.clone());
        let is_text_word = list.has_text(&run.symbols.concat()) || allowed.contains(&as_text);
        let is_word =
            is_text_word || list.has_symbols(&run.symbols) || allowed.contains(&as_symbols);
        // Two splits of one text word are the same word.
        let identity = if is_text_word { &as_text } else { &as_symbols };

        if !is_word {
            faults.push(GridFault::NotAWord(run.clone()));
        } else if forbidden.contains(&as_text) || forbidden.contains(&as_symbols) {
            faults.push(GridFault::Forbidden(run.clone()));
        } else if run.symbols.len() < *min_word_length {
            faults.push(GridFault::TooShort(run.clone(), *min_word_length));
        } else if *distinct_words && !seen.insert(identity.clone()) {
            faults.push(GridFault::Repeated(run.clone()));
        }

        missing.remove(&as_text);
        missing.remove(&as_symbols);
    }

    faults.extend(missing.into_iter().cloned().map(GridFault::Missing));
}

/// What a blank may stand for: one letter of a text word, or one symbol of a word given as symbols.
struct BlankAlphabet<'a> {
    words: &'a WordList,
    allow: &'a [Word],
}

impl BlankAlphabet<'_> {
    fn texts(&self) -> impl Iterator<Item = &str> {
        let allowed = self.allow.iter().filter_map(|word| match word {
            Word::Text(text) => Some(text.as_str()),
            Word::Symbols(_) => None,
        });
        self.words.texts().chain(allowed)
    }

    fn given_symbols(&self) -> impl Iterator<Item = &str> {
        let allowed = self.allow.iter().filter_map(|word| match word {
            Word::Text(_) => None,
            Word::Symbols(symbols) => Some(symbols.as_slice()),
        });
        self.words
            .symbol_words()
            .chain(allowed)
            .flatten()
            .map(String::as_str)
    }

    fn contains(&self, symbol: &str) -> bool {
        let has_it =
            |text: &str| text.contains(symbol) && letters(text).any(|letter| letter == symbol);
        self.texts().any(has_it) || self.given_symbols().any(|given| given == symbol)
    }

    fn symbols(&self) -> BTreeSet<&str> {
        self.texts()
            .flat_map(letters)
            .chain(self.given_symbols())
            .collect()
    }
}

/// The cell of a blank that lies alone, and so need not say what it stands for.
fn open_blank(grid: &Grid) -> Option<Cell> {
    let (&cell, tile) = grid.tiles.first_key_value()?;
    (grid.tiles.len() == 1 && tile.symbol == BLANK).then_some(cell)
}

fn check_blanks(alphabet: &BlankAlphabet<'_>, grid: &Grid, faults: &mut Vec<GridFault>) {
    if open_blank(grid).is_some() {
        return;
    }

    let mut judged = BTreeSet::new();
    for (&cell, tile) in &grid.tiles {
        if tile.blank && judged.insert(&tile.symbol) && !alphabet.contains(&tile.symbol) {
            faults.push(GridFault::BadBlank {
                symbol: tile.symbol.clone(),
                cell,
            });
        }
    }
}

fn check_room(
    shape: Option<&BTreeSet<Cell>>,
    bounds: Option<BoxSize>,
    grid: &Grid,
    faults: &mut Vec<GridFault>,
) {
    let is_within = |index: i32, side: u32| u32::try_from(index).is_ok_and(|index| index < side);

    for &cell in grid.tiles.keys() {
        let (row, column) = cell;
        if shape.is_some_and(|shape| !shape.contains(&cell)) {
            faults.push(GridFault::OutsideShape(cell));
        } else if let Some(size) = bounds
            && !(is_within(row, size.rows) && is_within(column, size.columns))
        {
            faults.push(GridFault::OutsideBox { cell, size });
        }
    }
}

fn check_fixed(fixed: &Grid, grid: &Grid, faults: &mut Vec<GridFault>) {
    for (&cell, wanted) in &fixed.tiles {
        let stays = grid.tiles.get(&cell).is_some_and(|tile| {
            let reads_right = wanted.symbol == BLANK || wanted.symbol == tile.symbol;
            reads_right && (tile.blank || !wanted.blank)
        });
        if !stays {
            faults.push(GridFault::FixedTileMoved {
                symbol: wanted.symbol.clone(),
                cell,
            });
        }
    }
}

/// An open blank obeys the clauses if it does so as some symbol.
fn check_clauses(
    clauses: &[Clause],
    alphabet: &BlankAlphabet<'_>,
    grid: &Grid,
    runs: &[Run],
) -> Result<(), FalseClause> {
    let check = |grid: &Grid| {
        clauses::check(clauses, |name| match name {
            Name::Word(Word::Text(text)) => runs.iter().any(|run| run.symbols.concat() == *text),
            Name::Word(Word::Symbols(symbols)) => runs.iter().any(|run| run.symbols == *symbols),
            Name::Tile(cell, symbol) => grid
                .tiles
                .get(cell)
                .is_some_and(|tile| tile.symbol == *symbol),
            Name::Empty(cell) => !grid.tiles.contains_key(cell),
            Name::Move(..) | Name::Cell(..) => false,
        })
    };

    let Some(cell) = open_blank(grid).filter(|_| !clauses.is_empty()) else {
        return check(grid);
    };
    let readings = alphabet.symbols().into_iter();
    let verdicts = readings.map(|symbol| check(&Grid::from_iter([(cell, Tile::new(symbol))])));
    verdicts.reduce(Result::or).unwrap_or_else(|| check(grid))
}

/// Of the tiles that lost their cell, only as many count as the hand still holds.
fn moved_cells(tiles: &[String], previous: &Grid, grid: &Grid) -> Vec<Cell> {
    let mut unaccounted = count_tiles(tiles);
    let mut take = |tile: &Tile| match unaccounted.get_mut(kind(tile)) {
        Some(count) if *count > 0 => {
            *count -= 1;
            true
        }
        _ => false,
    };

    let mut lost = Vec::new();
    for (&cell, tile) in &previous.tiles {
        if grid.tiles.get(&cell).map(kind) == Some(kind(tile)) {
            take(tile);
        } else {
            lost.push((cell, tile));
        }
    }

    lost.into_iter()
        .filter(|(_, tile)| take(tile))
        .map(|(cell, _)| cell)
        .collect()
}
