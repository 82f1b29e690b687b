//! The fields `shape` and `shape_cell`, and the frame that a shape gives its hand.
//!
//! Cell (0, 0) is the top left of the rows as they are written, margin and all. That is the frame
//! of `fixed`, of the cells that clauses name, and of an answer's `origin`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};
use tilesat_model::limits::{MAX_DENSE_CELLS, MAX_SIDE, MAX_TILES};
use tilesat_model::{BoxSize, Cell, Folding, Grid, Hand, Tile, is_one_piece, letters};

use super::table::{self, WrittenGrid};
use crate::characters::is_separator;
use crate::error::InputError;
use crate::typed::{self, Alphabet};
use crate::values::{Field, Fields};

/// The fields that a shape settles or rules out.
const NOT_WITH_A_SHAPE: [&str; 5] = ["box", "previous", "minimize", "peel", "dump"];

const DEFAULT_CELL: &str = "x";

/// Marks that nobody takes for a cell to write in.
const BLOCKS: [&str; 7] = ["", "#", "■", "▪", "█", "⬛", "⬛\u{fe0f}"];

/// A shape as it is drawn.
pub(super) struct DrawnShape {
    pub cells: BTreeSet<Cell>,
    /// The rows and columns that it is drawn in.
    size: BoxSize,
    /// The cells of each other mark, as long as there are few enough to be a shape.
    other_marks: BTreeMap<String, BTreeSet<Cell>>,
}

/// Reads `shape`, if the instance has one.
pub(super) fn read(fields: &Fields<'_>) -> Result<Option<DrawnShape>, InputError> {
    let Some(field) = fields.get("shape") else {
        return match fields.get("shape_cell") {
            Some(stray) => Err(stray.error("this says how a shape is drawn; give shape too")),
            None => Ok(None),
        };
    };
    if let Some(other) = fields.first_of(&NOT_WITH_A_SHAPE) {
        return Err(other.error(format_args!(
            "{:?} does not go with \"shape\", which settles where the tiles lie",
            other.key()
        )));
    }

    let chosen_mark = fields.read("shape_cell", read_mark)?;
    let cell_mark = [chosen_mark.clone().unwrap_or_else(|| DEFAULT_CELL.into())];
    let alphabet = Alphabet::new(&cell_mark, Folding::default());

    if chosen_mark.is_none() && is_drawn_in_bits(field)? {
        let advice = advice_to_choose("1");
        return Err(field.error(format_args!("it is drawn in digits; {advice}")));
    }

    let drawing = table::read_grid(field, &alphabet)?;
    let mut shape = DrawnShape {
        cells: marked_cells(field, &drawing, &alphabet, chosen_mark.as_deref())?,
        size: BoxSize {
            rows: 0,
            columns: 0,
        },
        other_marks: BTreeMap::new(),
    };
    shape.settle_frame(field, fields)?;
    shape.add_empty_cells(field, &alphabet)?;

    if shape.cells.is_empty() {
        let advice = match (&chosen_mark, shape.likeliest_other_mark()) {
            (None, Some(mark)) => format!("mark each with x, or {}", advice_to_choose(mark)),
            _ => format!("mark each with {}", cell_mark[0]),
        };
        return Err(field.error(format_args!("it has no cells; {advice}")));
    }

    Ok(Some(shape))
}

/// `hand`, to fill the shape of its instance if that has one.
pub(super) fn give_to(hand: Hand, fields: &Fields<'_>) -> Result<Hand, InputError> {
    let (Some(shape), Some(field)) = (read(fields)?, fields.get("shape")) else {
        return Ok(hand);
    };
    shape.check_against(&hand, field, fields)?;

    Ok(Hand {
        bounds: Some(shape.size),
        shape: Some(shape.cells.into()),
        ..hand
    })
}

fn read_mark(field: &Field<'_>) -> Result<String, InputError> {
    let text = field.text()?.unwrap_or_default();
    let parts_cells = text.contains(|mark| is_separator(mark) || "/|\"".contains(mark));
    if letters(&text).count() != 1 || parts_cells || text.contains(char::is_control) {
        return Err(field.expected("one character that does not part cells or rows, such as \"_\""));
    }
    Ok(text.into_owned())
}

/// The cells of `drawing` that have the alphabet's one mark. Where the user has chosen that, one
/// more letter may stand for the blocks.
fn marked_cells(
    field: &Field<'_>,
    drawing: &Grid,
    alphabet: &Alphabet<'_>,
    chosen_mark: Option<&str>,
) -> Result<BTreeSet<Cell>, InputError> {
    let mut cells = BTreeSet::new();
    let mut block_letter = None;

    for (&cell, Tile { symbol, .. }) in &drawing.tiles {
        if alphabet.find(symbol).is_some() {
            cells.insert(cell);
            continue;
        }

        if chosen_mark.is_some() && block_letter.is_none() {
            block_letter = Some(symbol);
        }
        if block_letter == Some(symbol) {
            continue;
        }

        let problem = match chosen_mark {
            None => format!(
                "is neither x for a cell nor . for none; {}",
                advice_to_choose(symbol)
            ),
            Some(mark) => format!("is a third mark; use {mark} for a cell and . for none"),
        };
        let (row, column) = cell;
        return Err(field.error(format_args!(
            "row {}, column {}: {symbol:?} {problem}",
            row + 1,
            column + 1
        )));
    }

    Ok(cells)
}

/// Whether a typed shape has ones, and no letter or digit but ones and zeros.
fn is_drawn_in_bits(field: &Field<'_>) -> Result<bool, InputError> {
    let text = field.text()?.unwrap_or_default();
    let is_other = |mark: char| mark.is_alphanumeric() && !matches!(mark, '0' | '1');
    Ok(text.contains('1') && !text.contains(is_other))
}

fn advice_to_choose(mark: &str) -> String {
    format!("if {mark} marks the cells, give --shape-cell '{mark}' (the field shape_cell)")
}

impl DrawnShape {
    /// A list of cells may reach above or left of cell (0, 0). It is slid in, unless that would
    /// take it away from other cells of the instance.
    fn settle_frame(&mut self, field: &Field<'_>, fields: &Fields<'_>) -> Result<(), InputError> {
        let is_outside = |&&(row, column): &&Cell| row < 0 || column < 0;
        if let Some((row, column)) = self.cells.iter().find(is_outside) {
            if let Some(key) = field_that_names_cells(fields) {
                return Err(field.error(format_args!(
                    "the cell [{row}, {column}] is above or left of [0, 0], where the cells of \
                     {key} \
                     start; count the rows and columns of both from 0"
                )));
            }
            self.cells = as_grid(&self.cells).at_origin().tiles.into_keys().collect();
        }

        for &(row, column) in &self.cells {
            self.size.rows = self.size.rows.max(row as u32 + 1);
            self.size.columns = self.size.columns.max(column as u32 + 1);
        }
        Ok(())
    }

    /// Adds the cells that are drawn but empty. They widen the frame, and may be another reading.
    fn add_empty_cells(
        &mut self,
        field: &Field<'_>,
        alphabet: &Alphabet<'_>,
    ) -> Result<(), InputError> {
        if field.is_object() {
            return Ok(());
        }

        let mut lines = Vec::new();
        if let Some(text) = field.text()? {
            lines = typed::rows_of_grid(&text, alphabet).map_err(|message| field.error(message))?;
        } else {
            for (row, item) in (0..).zip(field.items(MAX_SIDE as usize, "rows")?) {
                match item.text()? {
                    Some(line) => lines.push(line.into_owned()),
                    None => self.add_listed_row(row, &item, alphabet)?,
                }
            }
        }

        let empty_cells =
            typed::empty_cells(&lines, alphabet).map_err(|message| field.error(message))?;
        for (cell, mark) in empty_cells {
            self.add_empty_cell(cell, mark);
        }
        Ok(())
    }

    fn add_listed_row(
        &mut self,
        row: i32,
        cells: &Field<'_>,
        alphabet: &Alphabet<'_>,
    ) -> Result<(), InputError> {
        for (column, cell) in (0..).zip(cells.items(MAX_SIDE as usize, "cells")?) {
            let mark = cell.text()?.unwrap_or_default();
            if alphabet.is_empty_cell(&mark) {
                self.add_empty_cell((row, column), mark.trim());
            }
        }
        Ok(())
    }

    fn add_empty_cell(&mut self, (row, column): Cell, mark: &str) {
        self.size.rows = self.size.rows.max(row as u32 + 1);
        self.size.columns = self.size.columns.max(column as u32 + 1);

        if !BLOCKS.contains(&mark) {
            let cells = self.other_marks.entry(mark.to_owned()).or_default();
            if cells.len() <= MAX_TILES {
                cells.insert((row, column));
            }
        }
    }

    fn likeliest_other_mark(&self) -> Option<&str> {
        let (mark, _) = self
            .other_marks
            .iter()
            .max_by_key(|(_, cells)| cells.len())?;
        Some(mark)
    }

    /// Fails unless `hand` has a tile for each cell. Logs a note if the drawing reads in two ways.
    fn check_against(
        &self,
        hand: &Hand,
        field: &Field<'_>,
        fields: &Fields<'_>,
    ) -> Result<(), InputError> {
        let tiles = hand.tiles.len();
        let rival = self.rival_reading(fields, tiles);

        if self.cells.len() != tiles && !hand.interlock {
            let advice = rival.map_or_else(|| "? is a blank".into(), advice_to_choose);
            return Err(field.error(format_args!(
                "it has {} cells, but the hand has {tiles} tiles; {advice}",
                self.cells.len()
            )));
        }

        let is_documented_spelling = |mark: &str| mark == "." && !field.as_written().contains('X');
        if let Some(mark) = rival.filter(|mark| !is_documented_spelling(mark)) {
            let note = format!(
                "each x is taken for a cell, and each {mark} for none; {}",
                advice_to_choose(mark)
            );
            log::warn!("{}", field.error(note));
        }
        Ok(())
    }

    /// The mark whose cells could just as well be the shape, with x for the blocks.
    fn rival_reading(&self, fields: &Fields<'_>, tiles: usize) -> Option<&str> {
        if fields.has("shape_cell") {
            return None;
        }

        let has_given_tiles = fields.has("tiles");
        let (mark, _) = self.other_marks.iter().find(|(_, cells)| {
            let holds_the_tiles = !has_given_tiles || cells.len() == tiles;
            cells.len() > 1 && holds_the_tiles && is_one_piece(cells.iter().copied())
        })?;
        Some(mark)
    }
}

/// The key of another field that is about cells, or may be.
fn field_that_names_cells(fields: &Fields<'_>) -> Option<&'static str> {
    if fields.has("fixed") {
        return Some("fixed");
    }

    let clauses = fields.get("clauses")?.as_written().to_lowercase();
    let may_name_cells = clauses.contains("tile") || clauses.contains("empty");
    may_name_cells.then_some("clauses")
}

fn as_grid(cells: &BTreeSet<Cell>) -> Grid {
    cells
        .iter()
        .map(|&cell| (cell, Tile::new(DEFAULT_CELL)))
        .collect()
}

/// A shape in its box, in a form that [`read`] reads.
pub(super) struct WrittenShape<'a> {
    pub cells: &'a BTreeSet<Cell>,
    pub size: BoxSize,
}

impl Serialize for WrittenShape<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let BoxSize { rows, columns } = self.size;
        if u64::from(rows) * u64::from(columns) > MAX_DENSE_CELLS {
            return WrittenGrid(&as_grid(self.cells)).serialize(serializer);
        }

        let mark = |row: u32, column: u32| {
            if self.cells.contains(&(row as i32, column as i32)) {
                DEFAULT_CELL
            } else {
                "."
            }
        };
        let line = |row: u32| {
            (0..columns)
                .map(|column| mark(row, column))
                .collect::<String>()
        };
        serializer.collect_seq((0..rows).map(line))
    }
}
