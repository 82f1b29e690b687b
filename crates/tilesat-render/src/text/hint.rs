//! A hint as a sentence that a player can follow. It points by the words on the table.

use itertools::Itertools;
use tilesat_model::{Cell, Grid, Hand, StatedHint};
use tilesat_verify::changes::tiles_on_table;
use tilesat_verify::{Run, runs};

use super::grid::keep_in_place;
use crate::wording::counted;

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// "lift the t of cat; then try cod down, with its c on the c of cat"
pub fn hint_sentence(hand: &Hand, stated: &StatedHint) -> String {
    let table = Table::of(hand);
    let word = Run {
        start: stated.hint.cell,
        down: stated.hint.direction == "down",
        symbols: stated
            .tiles
            .iter()
            .map(|tile| tile.symbol.clone())
            .collect(),
    };

    let lifts = stated
        .lift
        .iter()
        .map(|&cell| table.name(cell))
        .collect_vec();
    let first = match &lifts[..] {
        [] => String::new(),
        _ if lifts.len() == table.grid.tiles.len() => "lift every tile; then ".into(),
        [only] => format!("lift {only}; then "),
        [others @ .., last] => format!("lift {} and {last}; then ", others.join(", ")),
    };

    let stays = |cell: &Cell| table.grid.tiles.contains_key(cell) && !stated.lift.contains(cell);
    let mut sentence = format!(
        "{first}try {} {}, {}",
        keep_in_place(&stated.hint.word),
        word.direction(),
        place(hand, &word, &table, stays)
    );

    for (index, cell) in word.cells().enumerate() {
        if stated.tiles[index].blank && !stays(&cell) {
            sentence += &format!(", and a blank for its {}", letter_name(&word, index));
        }
    }
    sentence
}

/// Where the word goes: on a tile that stays, or else so far from the nearest one.
fn place(hand: &Hand, word: &Run, table: &Table, stays: impl Fn(&Cell) -> bool) -> String {
    if let Some((index, cell)) = word.cells().find_position(&stays) {
        return format!(
            "with its {} on {}",
            letter_name(word, index),
            table.name(cell)
        );
    }

    let (row, column) = word.start;
    let distance = |(other_row, other_column): &Cell| {
        row.abs_diff(*other_row) + column.abs_diff(*other_column)
    };
    let Some(nearest) = table
        .grid
        .tiles
        .keys()
        .copied()
        .filter(stays)
        .min_by_key(distance)
    else {
        return match (hand.has_frame(), hand.bounds) {
            (false, _) => format!(
                "from row {}, column {} of the finished grid",
                row + 1,
                column + 1
            ),
            (true, Some(_)) => format!("from row {}, column {} of the box", row + 1, column + 1),
            (true, None) => "anywhere".into(),
        };
    };

    let steps = |by: i32, unit: &str, [back, forth]: [&str; 2]| {
        let side = if by < 0 { back } else { forth };
        (by != 0).then(|| format!("{} {side}", counted(by.unsigned_abs() as usize, unit)))
    };
    let (nearest_row, nearest_column) = nearest;
    let offsets = [
        steps(row - nearest_row, "row", ["above", "below"]),
        steps(column - nearest_column, "column", ["left of", "right of"]),
    ];
    format!(
        "starting {} {}",
        offsets.iter().flatten().join(" and "),
        table.name(nearest)
    )
}

/// "t", or where the word has several, "second t".
fn letter_name(word: &Run, index: usize) -> String {
    let symbol = &word.symbols[index];
    let shown = keep_in_place(symbol);
    if word.symbols.iter().filter(|&other| other == symbol).count() == 1 {
        return shown;
    }

    let earlier = word.symbols[..index]
        .iter()
        .filter(|&other| other == symbol)
        .count();
    match ORDINALS.get(earlier) {
        Some(ordinal) => format!("{ordinal} {shown}"),
        None => format!("{shown} number {}", earlier + 1),
    }
}

/// The tiles that the player sees.
struct Table {
    grid: Grid,
    runs: Vec<Run>,
}

impl Table {
    fn of(hand: &Hand) -> Self {
        let grid = tiles_on_table(hand);
        Self {
            runs: runs(&grid),
            grid,
        }
    }

    /// "the t of cat". Where no word tells a tile apart, its row and column do.
    fn name(&self, cell: Cell) -> String {
        for run in &self.runs {
            let is_unique = self
                .runs
                .iter()
                .filter(|other| other.symbols == run.symbols)
                .count()
                == 1;
            if let Some(index) = run.cells().position(|other| other == cell)
                && is_unique
            {
                return format!(
                    "the {} of {}",
                    letter_name(run, index),
                    keep_in_place(&run.symbols.concat())
                );
            }
        }

        let (row, column) = cell;
        let symbol = keep_in_place(&self.grid.tiles[&cell].symbol);
        format!(
            "the {symbol} in row {}, column {} of the table",
            row + 1,
            column + 1
        )
    }
}
