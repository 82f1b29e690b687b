//! Which tiles stand out from the rest, and the legend that says why.

use std::collections::{BTreeMap, BTreeSet};

use tilesat_model::{BLANK, Cell, Grid, Hand, Tile};
use tilesat_reduce::Placed;
use tilesat_verify::changes::Changes;

use crate::sheet::LegendEntry;

const BLANK_LEGEND: LegendEntry = LegendEntry {
    class: "blank",
    text: "a blank, and what it stands for",
};

/// Why a tile stands out. The legend lists the marks in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Plain,
    Fixed,
    Moved,
    /// The outline of a moved tile, at the cell that it left.
    Vacated,
    New,
    Dumped,
    /// It breaks a rule.
    Faulty,
    /// An empty square of a shape or a worksheet.
    Square,
    /// A `y` or `z` of a reduced hand.
    Scaffold,
    /// An element of the set at this index in the cover.
    Cover(usize),
}

/// A tile, and how it is to be drawn.
pub struct MarkedTile {
    pub tile: Tile,
    pub mark: Mark,
}

impl MarkedTile {
    pub fn new(tile: &Tile, mark: Mark) -> Self {
        let tile = tile.clone();
        Self { tile, mark }
    }

    pub fn empty_square() -> Self {
        Self::new(&Tile::new(""), Mark::Square)
    }
}

impl Mark {
    /// Its class in `web/tiles.css`.
    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Fixed => "fixed",
            Self::Moved => "moved",
            Self::Vacated => "vacated",
            Self::New => "new",
            Self::Dumped => "dumped",
            Self::Faulty => "faulty",
            Self::Square => "square",
            Self::Scaffold => "scaffold",
            Self::Cover(_) => "cover",
        }
    }

    /// Its colour, if its class does not settle that.
    pub fn fill(self) -> Option<String> {
        match self {
            Self::Cover(index) => Some(set_colour(index)),
            _ => None,
        }
    }

    fn legend_entry(self) -> Option<LegendEntry> {
        let text = match self {
            Self::Fixed => "fixed",
            Self::Moved => "moved",
            Self::Vacated => "where a moved tile was; its arrow shows where it went",
            Self::New => "new",
            Self::Dumped => "dumped",
            Self::Faulty => "breaks a rule",
            Self::Scaffold => "z ends the word of a set; y pads both sides of each element",
            // The entry of the first set speaks for all.
            Self::Cover(0) => "three tiles of one colour are a set of the cover",
            Self::Plain | Self::Square | Self::Cover(_) => return None,
        };
        let class = self.class();
        Some(LegendEntry { class, text })
    }
}

/// The CSS colour of the set at this index in a cover.
///
/// The hue advances by the golden angle. It thus never repeats, and sets that follow each other
/// get hues that are far apart.
pub fn set_colour(index: usize) -> String {
    const FIRST_HUE: f64 = 214.0;
    const GOLDEN_ANGLE: f64 = 137.508;
    const LIGHTNESSES: [u8; 3] = [40, 30, 35];

    let hue = (FIRST_HUE + GOLDEN_ANGLE * index as f64) % 360.0;
    let lightness = LIGHTNESSES[index % LIGHTNESSES.len()];
    format!("hsl({hue:.1}, 62%, {lightness}%)")
}

/// An entry for each mark among these tiles, and one for blanks that stand for a symbol.
pub fn legend<'a>(tiles: impl Iterator<Item = &'a MarkedTile>) -> Vec<LegendEntry> {
    let mut marks = BTreeSet::new();
    let mut has_played_blank = false;
    for MarkedTile { tile, mark } in tiles {
        marks.insert(*mark);
        has_played_blank |= tile.blank && tile.symbol != BLANK;
    }

    let mut entries: Vec<_> = marks.into_iter().filter_map(Mark::legend_entry).collect();
    if has_played_blank {
        entries.push(BLANK_LEGEND);
    }
    entries
}

/// What each cell shows. There are three layers, of which a later one hides an earlier one: the
/// squares of the hand's shape, the outlines of tiles that moved away, and the tiles of `grid`.
pub fn marked_grid(
    hand: &Hand,
    grid: &Grid,
    changes: &Changes,
    cover: &[Placed],
) -> BTreeMap<Cell, MarkedTile> {
    let mut shown = BTreeMap::new();

    if let Some(shape) = &hand.shape {
        for &cell in shape.iter() {
            shown.insert(cell, MarkedTile::empty_square());
        }
    }

    if let Some(previous) = &hand.previous {
        for moved in &changes.moves {
            let tile = &previous.tiles[&moved.from];
            shown.insert(moved.from, MarkedTile::new(tile, Mark::Vacated));
        }
    }

    let special_marks = special_marks(hand, changes, cover);
    let usual_mark = if cover.is_empty() {
        Mark::Plain
    } else {
        Mark::Scaffold
    };
    for (cell, tile) in &grid.tiles {
        let mark = special_marks.get(cell).copied().unwrap_or(usual_mark);
        shown.insert(*cell, MarkedTile::new(tile, mark));
    }
    shown
}

/// The cells whose tiles stand out. Where two marks apply, the later one wins.
fn special_marks(hand: &Hand, changes: &Changes, cover: &[Placed]) -> BTreeMap<Cell, Mark> {
    let mut marks = BTreeMap::new();
    for moved in &changes.moves {
        marks.insert(moved.to, Mark::Moved);
    }
    for &cell in &changes.new_tiles {
        marks.insert(cell, Mark::New);
    }
    for (index, set) in cover.iter().enumerate() {
        for cell in set.cells {
            marks.insert(cell, Mark::Cover(index));
        }
    }
    if let Some(fixed) = &hand.fixed {
        for &cell in fixed.tiles.keys() {
            marks.insert(cell, Mark::Fixed);
        }
    }
    marks
}
