//! Words that interlock, as pages for a class: the empty grid with its clues or its word bank, and the solution.

use std::collections::BTreeMap;

use askama::Template;
use itertools::Itertools;
use tilesat_model::{Grid, Hand, PlacedEntry, Tile, letters};
use tilesat_verify::{VerifiedGrid, placed_entries};

use super::{ReadingDirection, reading_direction, survives_capitals};
use crate::markup::to_markup;
use crate::wording::{counted, enumeration};

#[derive(Template)]
#[template(path = "handout.html")]
struct Page {
    title: String,
    rows: i32,
    columns: i32,
    is_right_to_left: bool,
    squares: Vec<Square>,
    lists: Vec<ClueList>,
    /// Lines of a label and its text, below all else.
    lines: Vec<(String, String)>,
}

struct Square {
    /// Counted from 1, as CSS does.
    row: i32,
    column: i32,
    number: Option<u32>,
    letter: String,
}

struct ClueList {
    heading: &'static str,
    clues: Vec<(u32, String)>,
}

/// The puzzle's page, and with a solution, that one's.
pub fn handout(hand: &Hand, solution: Option<&VerifiedGrid>, title: &str) -> Vec<String> {
    let Some(solution) = solution else {
        let squares = hand
            .shape
            .iter()
            .flat_map(|shape| shape.iter())
            .map(|&cell| (cell, Tile::new("")));
        let mut page = Page::new(hand, title.into(), &squares.collect(), &[]);
        page.lines = word_bank(hand.entries.iter().map(|entry| entry.written.as_str()));
        return vec![to_markup(&page)];
    };

    let grid = solution.grid();
    let entries = placed_entries(hand, grid);
    // Without clues, nothing would refer to the numbers.
    let has_clues = entries.iter().any(|entry| entry.clue.is_some());
    let numbered: &[PlacedEntry] = if has_clues { &entries } else { &[] };

    let squares = grid.tiles.keys().map(|&cell| (cell, Tile::new("")));
    let mut puzzle = Page::new(hand, title.into(), &squares.collect(), numbered);
    puzzle.lists = clue_lists(numbered, |entry| {
        let clue = entry.clue.as_deref().unwrap_or("A word from the bank");
        format!("{clue}\u{a0}({})", enumeration(&entry.word))
    });
    let without_clue = entries.iter().filter(|entry| entry.clue.is_none());
    puzzle.lines = word_bank(without_clue.map(|entry| entry.word.as_str()));

    let mut solved = Page::new(hand, format!("{title}: the solution"), grid, numbered);
    solved.lists = clue_lists(numbered, |entry| entry.word.clone());
    if !solution.left_out().is_empty() {
        solved
            .lines
            .push(("Left out".into(), solution.left_out().join(", ")));
    }
    let tiles = grid
        .counts()
        .into_iter()
        .map(|(symbol, count)| format!("{count}\u{a0}{}", capital(&symbol)))
        .join(", ");
    solved.lines.push((
        format!("{} to buy", counted(grid.tiles.len(), "tile")),
        tiles,
    ));

    vec![to_markup(&puzzle), to_markup(&solved)]
}

impl Page {
    fn new(hand: &Hand, title: String, grid: &Grid, numbered: &[PlacedEntry]) -> Self {
        let grid = grid.at_origin();
        let (_, (last_row, last_column)) = grid.corners().unwrap_or_default();
        let numbers: BTreeMap<_, _> = numbered
            .iter()
            .map(|entry| (entry.cell, entry.number))
            .collect();

        let mut squares = Vec::new();
        for (&(row, column), tile) in &grid.tiles {
            squares.push(Square {
                row: row + 1,
                column: column + 1,
                number: numbers.get(&(row, column)).copied(),
                letter: capital(&tile.symbol),
            });
        }

        Self {
            title,
            rows: last_row + 1,
            columns: last_column + 1,
            is_right_to_left: reading_direction(&hand.tiles.iter().collect_vec())
                == ReadingDirection::RightToLeft,
            squares,
            lists: Vec::new(),
            lines: Vec::new(),
        }
    }
}

fn capital(symbol: &str) -> String {
    if survives_capitals(symbol) {
        symbol.to_uppercase()
    } else {
        symbol.into()
    }
}

fn clue_lists(entries: &[PlacedEntry], text: impl Fn(&PlacedEntry) -> String) -> Vec<ClueList> {
    let mut lists = Vec::new();
    for heading in ["Across", "Down"] {
        let listed = entries
            .iter()
            .filter(|entry| entry.direction.eq_ignore_ascii_case(heading));
        let clues = listed
            .map(|entry| (entry.number, text(entry)))
            .sorted()
            .collect_vec();
        if !clues.is_empty() {
            lists.push(ClueList { heading, clues });
        }
    }
    lists
}

/// A line for the words of each length, as they were written.
pub(super) fn word_bank<'a>(words: impl Iterator<Item = &'a str>) -> Vec<(String, String)> {
    let mut by_length = BTreeMap::<usize, Vec<&str>>::new();
    for word in words.sorted_by_key(|word| word.to_lowercase()) {
        let length = letters(&word.replace(tilesat_formats::is_unspelt, "")).count();
        by_length.entry(length).or_default().push(word);
    }

    let line = |(length, words): (usize, Vec<&str>)| (counted(length, "letter"), words.join(", "));
    by_length.into_iter().map(line).collect()
}
