//! A hand or a crossword, as tiles on a table.

mod drawing;

use std::collections::{BTreeMap, HashMap};

use askama::Template;
use itertools::Itertools;
use tilesat_model::{BLANK, BoxSize, Cell, Grid, Hand, Tile};
use tilesat_reduce::{Placed, X3c};
use tilesat_verify::{VerifiedGrid, runs};
use unicode_bidi::{BidiClass, bidi_class};

use crate::sheet::{Heading, Legend, counted};

/// Why a tile stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Plain,
    Fixed,
    Moved,
    /// The outline of a moved tile, at the cell it left.
    Vacated,
    New,
    Dumped,
    /// A `y` or `z` of a reduced hand.
    Scaffold,
    /// An element of the set at this place in the cover.
    Cover(usize),
}

impl Mark {
    fn class(self) -> &'static str {
        const COVER: [&str; 6] = ["cover hue0", "cover hue1", "cover hue2", "cover hue3", "cover hue4", "cover hue5"];
        match self {
            Self::Plain => "plain",
            Self::Fixed => "fixed",
            Self::Moved => "moved",
            Self::Vacated => "vacated",
            Self::New => "new",
            Self::Dumped => "dumped",
            Self::Scaffold => "scaffold",
            Self::Cover(place) => COVER[place % COVER.len()],
        }
    }

    fn legend(self) -> Option<Legend> {
        let text = match self {
            Self::Fixed => "fixed",
            Self::Moved => "moved",
            Self::Vacated => "where a moved tile was",
            Self::New => "new",
            Self::Dumped => "dumped",
            Self::Cover(0) => "three tiles of one colour are a set of the cover",
            Self::Plain | Self::Scaffold | Self::Cover(_) => return None,
        };
        Some(Legend { class: self.class(), text })
    }
}

/// Everything that is shown of a hand, before it has coordinates.
pub struct Table {
    heading: Heading,
    laid: BTreeMap<Cell, (Tile, Mark)>,
    /// The tiles that are not in the grid.
    rack: Vec<(Tile, Mark)>,
    bounds: Option<BoxSize>,
    words: Vec<String>,
    cover: Vec<Placed>,
    /// Whether the script reads from the right, so that column 0 is drawn rightmost.
    mirrored: bool,
    capitals: bool,
}

impl Table {
    pub fn new(hand: &Hand, solved: Option<&VerifiedGrid>, x3c: Option<&X3c>, mut heading: Heading) -> Self {
        let given = hand.previous.iter().chain(&hand.fixed).flat_map(|grid| grid.tiles.clone());
        let grid = solved.map_or_else(|| given.collect(), |solved| solved.grid().clone());
        let cover = x3c.map_or_else(Vec::new, |x3c| x3c.placed_sets(&grid));
        let separator = if x3c.is_some() { " " } else { "" };
        let runs = solved.map_or_else(Vec::new, |solved| runs(solved.grid()));
        let words: Vec<String> = runs.iter().map(|run| run.symbols.join(separator)).collect();
        let symbols = || hand.tiles.iter().chain(grid.tiles.values().map(|tile| &tile.symbol));
        let mirrored = reads_from_the_right(symbols());
        heading.lines.insert(0, summary(hand, &grid, solved.map(|_| words.len()), mirrored));
        if !cover.is_empty() {
            heading.lines.insert(1, format!("They spell an exact cover of {}.", counted(cover.len(), "set")));
        }
        Self {
            heading,
            laid: marked(hand, &grid, solved, &cover),
            rack: match solved {
                Some(_) if hand.interlock => Vec::new(),
                Some(_) => rack(hand, &grid, Mark::Dumped),
                None => rack(hand, &grid, Mark::Plain),
            },
            bounds: hand.bounds,
            capitals: x3c.is_none() && symbols().all(|symbol| symbol.to_uppercase().to_lowercase() == *symbol),
            words,
            cover,
            mirrored,
        }
    }

    pub fn page(&self) -> impl Template {
        Page { heading: &self.heading, table: self, drawing: self.drawing() }
    }

    fn legend(&self) -> Vec<Legend> {
        let tiles = || self.laid.values().chain(&self.rack);
        let blank = Legend { class: "blank", text: "a blank, and what it stands for" };
        let marks = tiles().map(|(_, mark)| *mark).sorted().dedup().filter_map(Mark::legend);
        marks.chain(tiles().any(|(tile, _)| tile.blank && tile.symbol != BLANK).then_some(blank)).collect()
    }
}

#[derive(Template)]
#[template(path = "crossword.html")]
struct Page<'a> {
    heading: &'a Heading,
    table: &'a Table,
    drawing: drawing::Drawing<'a>,
}

fn summary(hand: &Hand, grid: &Grid, words: Option<usize>, mirrored: bool) -> String {
    let tiles = match words {
        None if hand.interlock => format!("{} to interlock", counted(hand.words.len(), "word")),
        _ => counted(if hand.interlock { grid.tiles.len() } else { hand.tiles.len() }, "tile"),
    };
    let words = words.map_or_else(String::new, |words| format!(", {}", counted(words, "word")));
    let bounds = hand.bounds.map_or_else(String::new, |size| format!(", within {} × {}", size.rows, size.columns));
    format!("{tiles}{words}{bounds}{}.", if mirrored { ", read from the right" } else { "" })
}

fn reads_from_the_right<'a>(symbols: impl Iterator<Item = &'a String>) -> bool {
    let classes: Vec<BidiClass> = symbols.flat_map(|symbol| symbol.chars()).map(bidi_class).collect();
    !classes.contains(&BidiClass::L) && (classes.contains(&BidiClass::R) || classes.contains(&BidiClass::AL))
}

/// The tile as it lies in the hand.
fn kind(tile: &Tile) -> &str {
    if tile.blank { BLANK } else { &tile.symbol }
}

fn marked(hand: &Hand, grid: &Grid, solved: Option<&VerifiedGrid>, cover: &[Placed]) -> BTreeMap<Cell, (Tile, Mark)> {
    let before = |cell: &Cell| hand.previous.as_ref()?.tiles.get(cell);
    let left = solved.iter().flat_map(|solved| solved.moved()).filter_map(|cell| Some((*cell, before(cell)?)));
    let mut in_transit = left.clone().map(|(_, tile)| kind(tile)).counts();
    let in_cover: HashMap<Cell, usize> =
        cover.iter().enumerate().flat_map(|(place, set)| set.cells.map(|cell| (cell, place))).collect();
    let mut mark = |cell: &Cell, tile: &Tile| {
        if hand.fixed.as_ref().is_some_and(|fixed| fixed.tiles.contains_key(cell)) {
            Mark::Fixed
        } else if !cover.is_empty() {
            in_cover.get(cell).map_or(Mark::Scaffold, |&place| Mark::Cover(place))
        } else if hand.previous.is_none() || before(cell).map(kind) == Some(kind(tile)) {
            Mark::Plain
        } else if take(&mut in_transit, kind(tile)) {
            Mark::Moved
        } else {
            Mark::New
        }
    };
    let mut laid: BTreeMap<_, _> = left.map(|(cell, tile)| (cell, (tile.clone(), Mark::Vacated))).collect();
    laid.extend(grid.tiles.iter().map(|(cell, tile)| (*cell, (tile.clone(), mark(cell, tile)))));
    laid
}

fn rack(hand: &Hand, grid: &Grid, mark: Mark) -> Vec<(Tile, Mark)> {
    let mut laid = grid.tiles.values().map(kind).counts();
    let spare = hand.tiles.iter().filter(|symbol| !take(&mut laid, symbol));
    spare.map(|symbol| (Tile { symbol: symbol.clone(), blank: symbol == BLANK }, mark)).collect()
}

/// Removes one of `kind` from a multiset, if it has one.
fn take(counts: &mut HashMap<&str, usize>, kind: &str) -> bool {
    counts.get_mut(kind).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}
