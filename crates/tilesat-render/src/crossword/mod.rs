//! A hand or a crossword, as tiles on a table.

mod drawing;
mod worksheet;

use std::collections::{BTreeMap, HashMap};

use askama::Template;
use itertools::Itertools;
use tilesat_model::{BLANK, BoxSize, Cell, Grid, Hand, Tile};
use tilesat_reduce::{Element, Placed, X3c};
use tilesat_verify::{VerifiedGrid, runs};
use unicode_bidi::{BidiClass, bidi_class};

use crate::changes::{Changes, kind};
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
    /// An empty square of a worksheet.
    Square,
    /// A `y` or `z` of a reduced hand.
    Scaffold,
    /// An element of the set at this place in the cover.
    Cover(usize),
}

impl Mark {
    fn class(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Fixed => "fixed",
            Self::Moved => "moved",
            Self::Vacated => "vacated",
            Self::New => "new",
            Self::Dumped => "dumped",
            Self::Scaffold => "scaffold",
            Self::Square => "square",
            Self::Cover(_) => "cover",
        }
    }

    /// Steps of the golden angle never come back to a hue, and keep sets that follow each other far apart.
    fn fill(self) -> Option<String> {
        let Self::Cover(place) = self else {
            return None;
        };
        Some(format!(
            "hsl({:.1}, 62%, {}%)",
            (214.0 + 137.508 * place as f64) % 360.0,
            [40, 30, 35][place % 3]
        ))
    }

    fn legend(self) -> Option<Legend> {
        let text = match self {
            Self::Fixed => "fixed",
            Self::Moved => "moved",
            Self::Vacated => "where a moved tile was; its arrow shows where it went",
            Self::New => "new",
            Self::Dumped => "dumped",
            Self::Cover(0) => "three tiles of one colour are a set of the cover",
            Self::Scaffold => "z ends the word of a set; y pads both sides of each element",
            Self::Plain | Self::Square | Self::Cover(_) => return None,
        };
        Some(Legend {
            class: self.class(),
            text,
        })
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
    /// For a reduced hand, the sets that are not in the cover.
    other_sets: Option<Vec<String>>,
    /// The cell that each moved tile left, and the one that it went to.
    moves: Vec<(Cell, Cell)>,
    /// On a worksheet, the number of each cell where a word starts.
    numbers: BTreeMap<Cell, usize>,
    /// Whether the script reads from the right, so that column 0 is drawn rightmost.
    mirrored: bool,
    capitals: bool,
}

impl Table {
    pub fn new(
        hand: &Hand,
        solved: Option<&VerifiedGrid>,
        x3c: Option<&X3c>,
        mut heading: Heading,
    ) -> Self {
        let given = hand
            .previous
            .iter()
            .chain(&hand.fixed)
            .flat_map(|grid| grid.tiles.clone());
        let grid = solved.map_or_else(|| given.collect(), |solved| solved.grid().clone());
        let cover = x3c.map_or_else(Vec::new, |x3c| x3c.placed_sets(&grid));
        let separator = if x3c.is_some() { " " } else { "" };
        let runs = solved.map_or_else(Vec::new, |solved| runs(solved.grid()));
        let words: Vec<String> = runs.iter().map(|run| run.symbols.join(separator)).collect();
        let symbols = || {
            hand.tiles
                .iter()
                .chain(grid.tiles.values().map(|tile| &tile.symbol))
        };
        let mirrored = reads_from_the_right(symbols());
        heading.lines.insert(
            0,
            summary(hand, &grid, solved.map(|_| words.len()), mirrored),
        );
        if !cover.is_empty() {
            heading.lines.insert(
                1,
                format!(
                    "They spell an exact cover of {}.",
                    counted(cover.len(), "set")
                ),
            );
        }
        let changes = solved
            .map(|solved| Changes::new(hand, &grid, solved.moved()))
            .unwrap_or_default();
        if hand.previous.is_some() && solved.is_some() {
            let (moved, new) = (
                counted(changes.moves.len(), "tile"),
                changes.new_tiles.len(),
            );
            heading.lines.insert(
                1,
                format!(
                    "{moved} moved, and {new} {} new.",
                    if new == 1 { "is" } else { "are" }
                ),
            );
        }
        let is_chosen = |set: &&[Element; 3]| {
            cover
                .iter()
                .any(|placed| set.iter().all(|element| placed.set.contains(element)))
        };
        let sets = x3c.map(X3c::sets);
        let other_sets = sets.map(|sets| {
            sets.iter()
                .filter(|set| !is_chosen(set))
                .map(|set| format!("{{{}}}", set.iter().join(", ")))
                .collect()
        });
        Self {
            heading,
            laid: marked(hand, &grid, &changes, &cover),
            other_sets,
            moves: changes.moves,
            numbers: BTreeMap::new(),
            rack: match solved {
                Some(_) if hand.interlock => Vec::new(),
                Some(_) => rack(hand, &grid, Mark::Dumped),
                None => rack(hand, &grid, Mark::Plain),
            },
            bounds: hand.bounds.filter(|_| hand.shape.is_none()),
            capitals: x3c.is_none()
                && symbols().all(|symbol| symbol.to_uppercase().to_lowercase() == *symbol),
            words,
            cover,
            mirrored,
        }
    }

    pub fn page(&self) -> impl Template {
        Page {
            heading: &self.heading,
            table: self,
            drawing: self.drawing(),
        }
    }

    fn legend(&self) -> Vec<Legend> {
        let tiles = || self.laid.values().chain(&self.rack);
        let blank = Legend {
            class: "blank",
            text: "a blank, and what it stands for",
        };
        let marks = tiles()
            .map(|(_, mark)| *mark)
            .sorted()
            .dedup()
            .filter_map(Mark::legend);
        marks
            .chain(
                tiles()
                    .any(|(tile, _)| tile.blank && tile.symbol != BLANK)
                    .then_some(blank),
            )
            .collect()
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
        _ => counted(
            if hand.interlock {
                grid.tiles.len()
            } else {
                hand.tiles.len()
            },
            "tile",
        ),
    };
    let words = words.map_or_else(String::new, |words| format!(", {}", counted(words, "word")));
    let bounds = hand.bounds.map_or_else(String::new, |size| {
        format!(", within {} × {}", size.rows, size.columns)
    });
    format!(
        "{tiles}{words}{bounds}{}.",
        if mirrored {
            ", read from the right"
        } else {
            ""
        }
    )
}

fn reads_from_the_right<'a>(symbols: impl Iterator<Item = &'a String>) -> bool {
    let classes: Vec<BidiClass> = symbols
        .flat_map(|symbol| symbol.chars())
        .map(bidi_class)
        .collect();
    !classes.contains(&BidiClass::L)
        && (classes.contains(&BidiClass::R) || classes.contains(&BidiClass::AL))
}

fn marked(
    hand: &Hand,
    grid: &Grid,
    changes: &Changes,
    cover: &[Placed],
) -> BTreeMap<Cell, (Tile, Mark)> {
    let in_cover = cover
        .iter()
        .enumerate()
        .flat_map(|(place, set)| set.cells.map(|cell| (cell, Mark::Cover(place))));
    let moved = changes.moves.iter().map(|&(_, cell)| (cell, Mark::Moved));
    let new = changes.new_tiles.iter().map(|&cell| (cell, Mark::New));
    let fixed = hand
        .fixed
        .iter()
        .flat_map(|fixed| fixed.tiles.keys())
        .map(|&cell| (cell, Mark::Fixed));
    let marks: HashMap<Cell, Mark> = moved.chain(new).chain(in_cover).chain(fixed).collect();
    let usual = if cover.is_empty() {
        Mark::Plain
    } else {
        Mark::Scaffold
    };
    let squares = hand
        .shape
        .iter()
        .flat_map(|shape| shape.iter())
        .map(|&cell| (cell, (Tile::new(""), Mark::Square)));
    let before = |cell: Cell| {
        Some((
            cell,
            (
                hand.previous.as_ref()?.tiles.get(&cell)?.clone(),
                Mark::Vacated,
            ),
        ))
    };
    let tiles = grid.tiles.iter().map(|(cell, tile)| {
        (
            *cell,
            (tile.clone(), marks.get(cell).copied().unwrap_or(usual)),
        )
    });
    let mut laid: BTreeMap<_, _> = squares
        .chain(changes.moves.iter().filter_map(|&(cell, _)| before(cell)))
        .collect();
    laid.extend(tiles);
    laid
}

fn rack(hand: &Hand, grid: &Grid, mark: Mark) -> Vec<(Tile, Mark)> {
    let mut laid = grid.tiles.values().map(kind).counts();
    let spare = hand.tiles.iter().filter(|symbol| !take(&mut laid, symbol));
    spare
        .map(|symbol| {
            (
                Tile {
                    symbol: symbol.clone(),
                    blank: symbol == BLANK,
                },
                mark,
            )
        })
        .collect()
}

/// Removes one of `kind` from a multiset, if it has one.
fn take(counts: &mut HashMap<&str, usize>, kind: &str) -> bool {
    counts
        .get_mut(kind)
        .filter(|count| **count > 0)
        .map(|count| *count -= 1)
        .is_some()
}
