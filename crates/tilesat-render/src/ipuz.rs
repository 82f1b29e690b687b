//! A solved crossword as a file of the ipuz format, version 2.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};
use tilesat_formats::Instance;
use tilesat_model::{Cell, Grid, Hand};
use tilesat_verify::{clue_numbers, placed_entries, runs};

use crate::title;
use crate::wording::enumeration;

/// The format lists every cell of the bounding box.
const MOST_CELLS: u64 = 1_000_000;

const BLOCK: &str = "#";

/// The file of a verified grid. Words that have no clue are given as a word bank.
pub fn ipuz(instance: &Instance, hand: &Hand, grid: &Grid) -> Result<String, String> {
    if !(2..=MOST_CELLS).contains(&grid.area()) {
        return Err(format!("ipuz needs a grid of 2 to {MOST_CELLS} cells"));
    }

    let grid = grid.at_origin();
    let runs = runs(&grid);
    let numbers = clue_numbers(&runs);
    let entries = placed_entries(hand, &grid);
    let entries: BTreeMap<_, _> = entries
        .iter()
        .map(|entry| ((entry.cell, entry.direction.as_str()), entry))
        .collect();

    let mut across = Vec::new();
    let mut down = Vec::new();
    let mut bank = Vec::new();
    for run in &runs {
        let entry = entries.get(&(run.start, run.direction()));
        let word = entry.map_or_else(|| run.symbols.concat(), |entry| entry.word.clone());

        let clue = entry.and_then(|entry| entry.clue.clone());
        if clue.is_none() {
            bank.push(word.clone());
        }
        let clue =
            clue.unwrap_or_else(|| format!("One of the given words ({})", enumeration(&word)));
        let list = if run.down { &mut down } else { &mut across };
        list.push(json!([numbers[&run.start], escaped(&clue)]));
    }

    let (_, (last_row, last_column)) = grid.corners().unwrap_or_default();
    let rows = |content: &dyn Fn(Cell, &str) -> Value| {
        let cell = |cell: Cell| {
            grid.tiles
                .get(&cell)
                .map_or(json!(BLOCK), |tile| content(cell, &tile.symbol))
        };
        let row = |row: i32| {
            (0..=last_column)
                .map(|column| cell((row, column)))
                .collect_vec()
        };
        (0..=last_row).map(row).collect_vec()
    };

    let mut file = json!({
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": escaped(&title(instance, None)),
        "dimensions": {"width": last_column + 1, "height": last_row + 1},
        "puzzle": rows(&|cell, _| json!(numbers.get(&cell).unwrap_or(&0))),
        "solution": rows(&|_, symbol| solved_cell(symbol)),
        "clues": {"Across": across, "Down": down},
    });
    if !bank.is_empty() {
        file["intro"] = escaped(&format!(
            "The given words: {}",
            bank.iter().sorted().join(", ")
        ))
        .into();
    }
    Ok(format!("{file}\n"))
}

/// A bare `#` would be a block, and a bare `0` an empty cell.
fn solved_cell(symbol: &str) -> Value {
    if symbol == BLOCK || symbol == "0" {
        json!({"value": symbol})
    } else {
        json!(symbol.to_uppercase())
    }
}

/// The format reads its texts as HTML.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
