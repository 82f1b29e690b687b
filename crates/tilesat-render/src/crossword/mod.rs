//! A hand or a crossword: tiles in a grid, and under it a rack with the tiles that are left over.

mod drawing;
mod faults;
mod handout;
mod marks;
mod sentences;
mod worksheet;

use std::collections::BTreeMap;

use askama::Template;
use itertools::Itertools;
use tilesat_model::{BLANK, BoxSize, Cell, Grid, Hand, Tile};
use tilesat_reduce::{Placed, X3c};
use tilesat_verify::changes::{Changes, TileMove, printed_symbol, tiles_on_table};
use tilesat_verify::{VerifiedGrid, placed_entries, runs};
use unicode_bidi::{BidiClass, bidi_class};

use crate::PictureFormat;
use crate::markup::to_markup;
use crate::sheet::{Heading, LegendEntry, Sheet};
use drawing::Drawing;
pub use faults::cells_at_fault;
pub use handout::handout;
use marks::{Mark, MarkedTile, marked_grid};

/// Everything that is shown of a hand, before it has coordinates.
pub struct CrosswordView {
    heading: Heading,
    grid: BTreeMap<Cell, MarkedTile>,
    /// The tiles that are not in the grid.
    rack: Vec<MarkedTile>,
    /// The box to outline.
    bounds: Option<BoxSize>,
    /// The words of the solution.
    words: Vec<String>,
    /// For a reduced hand, the sets of the exact cover.
    cover: Vec<Placed>,
    /// For a reduced hand, the sets that are not in the cover, as text.
    other_sets: Option<Vec<String>>,
    /// For a reduced hand, each element whose tile has another name, and that name.
    renamed: Vec<(String, String)>,
    /// For a reduced hand that is not solved, the words that may be laid.
    word_list: Vec<String>,
    moves: Vec<TileMove>,
    /// On a worksheet, the number of each cell where a word starts.
    clue_numbers: BTreeMap<Cell, u32>,
    direction: ReadingDirection,
    /// Whether the symbols are drawn as capitals.
    in_capitals: bool,
}

/// The direction of the tiles' script. From right to left, column 0 is drawn rightmost.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReadingDirection {
    LeftToRight,
    RightToLeft,
}

#[derive(Template)]
#[template(path = "crossword.svg")]
struct Picture<'a> {
    sheet: Sheet,
    drawing: Drawing<'a>,
}

#[derive(Template)]
#[template(path = "crossword.html")]
struct Page<'a> {
    heading: &'a Heading,
    view: &'a CrosswordView,
    drawing: Drawing<'a>,
    legend: Vec<LegendEntry>,
}

impl CrosswordView {
    /// `x3c` is the exact cover problem that the hand was reduced from, if any.
    pub fn new(
        hand: &Hand,
        solution: Option<&VerifiedGrid>,
        x3c: Option<&X3c>,
        mut heading: Heading,
    ) -> Self {
        let grid = match solution {
            Some(solution) => solution.grid().clone(),
            None => tiles_on_table(hand),
        };
        let cover = x3c.map(|x3c| x3c.placed_sets(&grid)).unwrap_or_default();

        let grid_symbols = grid.tiles.values().map(|tile| &tile.symbol);
        let symbols: Vec<&String> = hand.tiles.iter().chain(grid_symbols).collect();
        let direction = reading_direction(&symbols);

        let mut words = Vec::new();
        let mut changes = Changes::default();
        let mut lines = Vec::new();
        if let Some(solution) = solution {
            // The symbols of a reduced hand are names such as "e1", so they are kept apart.
            let separator = if x3c.is_some() { " " } else { "" };
            for run in runs(&grid) {
                words.push(run.symbols.join(separator));
            }
            if hand.interlock {
                words = placed_entries(hand, &grid)
                    .into_iter()
                    .map(|entry| entry.word)
                    .collect();
            }
            changes = Changes::new(hand, &grid, solution.moved());

            lines.push(sentences::solved(hand, &grid, words.len(), direction));
            if !solution.left_out().is_empty() {
                lines.push(format!("Left out: {}.", solution.left_out().join(", ")));
            }
            if hand.previous.is_some() {
                lines.push(sentences::changes(&changes));
            }
        } else {
            lines.push(sentences::unsolved(hand, direction));
        }
        if !cover.is_empty() {
            lines.push(sentences::cover(cover.len()));
        }
        heading.lines = [lines, heading.lines].concat();

        let mut word_list = Vec::new();
        if x3c.is_some() && solution.is_none() {
            word_list.extend(hand.words.symbol_words().map(|word| word.join(" ")));
        }

        let rack = match solution {
            Some(_) if hand.interlock => Vec::new(),
            Some(_) => left_over(hand, &grid, Mark::Dumped),
            None => left_over(hand, &grid, Mark::Plain),
        };

        Self {
            heading,
            grid: marked_grid(hand, &grid, &changes, &cover),
            rack,
            // A shape is drawn square by square, and needs no outline.
            bounds: hand.bounds.filter(|_| hand.shape.is_none()),
            words,
            other_sets: x3c.map(|x3c| sets_outside(x3c, &cover)),
            renamed: x3c.map(X3c::renamed_elements).unwrap_or_default(),
            word_list,
            cover,
            moves: changes.moves,
            clue_numbers: BTreeMap::new(),
            direction,
            in_capitals: x3c.is_none() && symbols.iter().all(|symbol| survives_capitals(symbol)),
        }
    }

    pub fn picture(&self, format: PictureFormat) -> String {
        match format {
            PictureFormat::Svg => self.svg(),
            PictureFormat::BareSvg => self.bare_svg(),
            PictureFormat::Html => self.html(),
        }
    }

    /// The picture, with its heading and legend.
    pub fn svg(&self) -> String {
        let drawing = Drawing::new(self);
        let sheet = Sheet::around(drawing.width, drawing.height, &self.heading, &self.legend());
        to_markup(&Picture { sheet, drawing })
    }

    /// The tiles, and nothing else.
    pub fn bare_svg(&self) -> String {
        let drawing = Drawing::new(self);
        let sheet = Sheet::bare(drawing.width, drawing.height, &self.heading);
        to_markup(&Picture { sheet, drawing })
    }

    /// The page to pan and zoom, as HTML.
    pub fn html(&self) -> String {
        to_markup(&Page {
            heading: &self.heading,
            view: self,
            drawing: Drawing::new(self),
            legend: self.legend(),
        })
    }

    fn legend(&self) -> Vec<LegendEntry> {
        marks::legend(self.grid.values().chain(&self.rack))
    }
}

/// Right to left if some letter is of such a script, and none is of a left-to-right one.
fn reading_direction(symbols: &[&String]) -> ReadingDirection {
    let mut direction = ReadingDirection::LeftToRight;
    for character in symbols.iter().flat_map(|symbol| symbol.chars()) {
        match bidi_class(character) {
            BidiClass::L => return ReadingDirection::LeftToRight,
            BidiClass::R | BidiClass::AL => direction = ReadingDirection::RightToLeft,
            _ => {}
        }
    }
    direction
}

/// Whether a symbol can be read back from its capital. "ß" cannot, as it becomes "SS".
fn survives_capitals(symbol: &str) -> bool {
    symbol.to_uppercase().to_lowercase() == symbol
}

/// The sets of the problem that the cover does not use, each as "{a, b, c}".
fn sets_outside(x3c: &X3c, cover: &[Placed]) -> Vec<String> {
    let mut names = Vec::new();
    for set in x3c.sets() {
        let is_this_set = |placed: &Placed| set.iter().all(|element| placed.set.contains(element));
        if !cover.iter().any(is_this_set) {
            names.push(format!("{{{}}}", set.iter().join(", ")));
        }
    }
    names
}

/// The tiles of the hand that are not in `grid`, in the hand's order.
fn left_over(hand: &Hand, grid: &Grid, mark: Mark) -> Vec<MarkedTile> {
    let mut unmatched_in_grid = grid.tiles.values().map(printed_symbol).counts();
    let mut rack = Vec::new();

    for symbol in &hand.tiles {
        if let Some(count) = unmatched_in_grid.get_mut(symbol.as_str())
            && *count > 0
        {
            *count -= 1;
            continue;
        }

        let tile = Tile {
            symbol: symbol.clone(),
            blank: symbol == BLANK,
        };
        rack.push(MarkedTile { tile, mark });
    }
    rack
}
