//! A crossword as a puzzle on paper: numbered squares, and the tiles or the words to put in them.

use std::collections::BTreeMap;

use tilesat_model::{BLANK, Cell, Grid, Hand, Tile};
use tilesat_verify::{Run, VerifiedGrid, clue_numbers, runs};

use super::handout::word_bank;

use super::marks::{Mark, MarkedTile};
use super::{CrosswordView, left_over};
use crate::sheet::Heading;
use crate::wording::counted;

impl CrosswordView {
    /// The squares are those of the solution, or else those of the hand's shape. With neither,
    /// only the box is drawn, if there is one.
    pub fn worksheet(hand: &Hand, solution: Option<&VerifiedGrid>, title: String) -> Self {
        let squares = empty_squares(hand, solution);
        let slots = runs(&squares);
        let fixed = hand.fixed.clone().unwrap_or_default();

        let mut view = Self::new(hand, solution, None, Heading::new(title));
        view.clue_numbers = clue_numbers(&slots);
        view.moves.clear();
        if !slots.is_empty() {
            view.bounds = None;
        }

        view.grid.clear();
        for &cell in squares.tiles.keys() {
            view.grid.insert(cell, MarkedTile::empty_square());
        }
        for (&cell, tile) in &fixed.tiles {
            view.grid.insert(cell, MarkedTile::new(tile, Mark::Fixed));
        }

        // The reader is given words to fit in if the tiles would tell nothing, and otherwise tiles.
        let has_only_blanks = hand.tiles.iter().all(|tile| tile == BLANK);
        view.rack.clear();
        if has_only_blanks && solution.is_some() {
            view.clue_numbers.clear();
            view.heading.lines = vec!["Fit these words into the grid.".into()];
            for (length, words) in word_bank(view.words.iter().map(String::as_str)) {
                view.heading.lines.push(format!("{length}: {words}"));
            }
        } else {
            view.heading.lines = tile_instructions(hand, &slots, &view.clue_numbers);
            view.rack = left_over(hand, &fixed, Mark::Plain);
            view.rack.sort_by_key(|marked| marked.tile.symbol.clone());
        }
        view
    }
}

/// A grid with an empty tile in each square to fill.
fn empty_squares(hand: &Hand, solution: Option<&VerifiedGrid>) -> Grid {
    let cells: Vec<Cell> = match (solution, &hand.shape) {
        (Some(solution), _) => solution.grid().tiles.keys().copied().collect(),
        (None, Some(shape)) => shape.iter().copied().collect(),
        (None, None) => Vec::new(),
    };
    cells
        .into_iter()
        .map(|cell| (cell, Tile::new("")))
        .collect()
}

/// The task of using every tile, and the length of each slot across and down.
fn tile_instructions(hand: &Hand, slots: &[Run], numbers: &BTreeMap<Cell, u32>) -> Vec<String> {
    let mut across = Vec::new();
    let mut down = Vec::new();
    for slot in slots {
        // A no-break space keeps the number and the length on one line.
        let clue = format!("{}\u{a0}({})", numbers[&slot.start], slot.symbols.len());
        if slot.down {
            down.push(clue);
        } else {
            across.push(clue);
        }
    }

    let tiles = counted(hand.tiles.len(), "tile");
    let task = format!("Use all {tiles} so that every row and column reads as words.");
    let mut lines = vec![task];
    if !across.is_empty() {
        lines.push(format!("Across: {}", across.join(", ")));
    }
    if !down.is_empty() {
        lines.push(format!("Down: {}", down.join(", ")));
    }
    lines
}
