//! The cells of typed rows, and the column of each.
//!
//! With a delimiter, a cell's column is its number in the row. Without one, spaces are either the
//! empty cells, or gaps between cells, or both. The [`GridSpacing`] of the whole grid says which. A
//! row that could be read in two ways is refused.

use tilesat_model::letters;

use super::marks::{CHANGE_MARKS, means_empty};
use super::tokens::{self, CellToken, TrailingMark};
use crate::typed::symbols::Alphabet;
use crate::typed::table;

type TokenRow<'a> = Vec<CellToken<'a>>;

/// The cells of each of `lines`.
pub(super) fn cells<'a>(
    lines: Vec<&'a str>,
    alphabet: &Alphabet<'_>,
) -> Result<Vec<TokenRow<'a>>, String> {
    let lines = table::unframed(lines);
    if let Some(delimiter) = table::delimiter(&lines) {
        return Ok(lines
            .iter()
            .map(|line| delimited_row(line, delimiter))
            .collect());
    }

    let mut rows = spaced_rows(&lines, alphabet);
    let spacing = GridSpacing::of(&rows, alphabet);
    for (number, row) in (1..).zip(&mut rows) {
        if spacing.is_ambiguous(row, alphabet) {
            return Err(format!(
                "row {number}: its spaces may or may not be empty cells; type each empty cell as ."
            ));
        }
        spacing.settle_columns(row, alphabet);
    }
    Ok(rows)
}

fn delimited_row(line: &str, delimiter: char) -> TokenRow<'_> {
    let texts = table::split(line, delimiter).into_iter().enumerate();
    texts
        .map(|(column, text)| CellToken { column, text })
        .collect()
}

/// A printed grid has spaces between all its cells, and marks after some tiles. In any other grid,
/// such a mark is a cell.
fn spaced_rows<'a>(lines: &[&'a str], alphabet: &Alphabet<'_>) -> Vec<TokenRow<'a>> {
    let cut_all = |trailing_mark| -> Vec<TokenRow<'a>> {
        let lines = lines.iter();
        lines
            .map(|line| tokens::cut(line, trailing_mark, alphabet))
            .collect()
    };

    // A printed grid has brackets around a tile that looks like a mark.
    let may_be_printed = CHANGE_MARKS.iter().all(|mark| {
        let bracketed = format!("[{mark}]");
        !alphabet.has(&mark.to_string()) || lines.iter().any(|line| line.contains(&bracketed))
    });
    if may_be_printed {
        let rows = cut_all(TrailingMark::Skipped);
        if rows.iter().flat_map(|row| gaps(row)).all(|gap| gap > 1) {
            return rows;
        }
    }
    cut_all(TrailingMark::Cell)
}

/// The distances between neighbouring cells: 1 where they touch.
fn gaps(row: &[CellToken<'_>]) -> impl Iterator<Item = usize> {
    row.windows(2).map(|pair| pair[1].column - pair[0].column)
}

/// How the cells of a grid with no delimiter are laid out.
struct GridSpacing {
    /// The least distance between neighbouring cells, or 0 if no row has two.
    least_gap: usize,
    /// The most letters in a cell.
    widest_cell: usize,
    /// The spaces before the leftmost cell.
    margin: usize,
    /// The greatest distance of which every cell's distance from the margin is a multiple.
    pitch: usize,
    /// Whether some cell is marked as empty.
    marks_empty_cells: bool,
    /// Whether all rows have the same number of cells, which is above one.
    is_rectangular: bool,
}

impl GridSpacing {
    fn of(rows: &[TokenRow<'_>], alphabet: &Alphabet<'_>) -> Self {
        let tokens = || rows.iter().flatten();
        let least_gap = rows.iter().flat_map(|row| gaps(row)).min();
        let widest_cell = tokens().map(|token| letters(token.text).count()).max();

        let margin = tokens().map(|token| token.column).min().unwrap_or(0);
        let pitch = tokens().map(|token| token.column - margin).reduce(gcd);

        Self {
            least_gap: least_gap.unwrap_or(0),
            widest_cell: widest_cell.unwrap_or(1),
            margin,
            pitch: pitch.unwrap_or(0).max(1),
            marks_empty_cells: tokens().any(|token| means_empty(token.text, alphabet)),
            is_rectangular: least_gap.is_some()
                && rows.iter().all(|row| row.len() == rows[0].len()),
        }
    }

    fn do_cells_touch(&self) -> bool {
        self.least_gap == 1
    }

    /// Whether no space is an empty cell, so that a cell's column is its number in its row.
    fn are_spaces_only_gaps(&self) -> bool {
        if self.do_cells_touch() {
            return false;
        }

        let is_out_of_line = self.pitch == 1;
        self.widest_cell > 1
            || (self.is_rectangular && self.marks_empty_cells)
            || (is_out_of_line && (self.is_rectangular || self.marks_empty_cells))
    }

    /// The spaces at the start of a row that are no cells, given its `first` cell.
    fn indent(&self, first: &CellToken<'_>, alphabet: &Alphabet<'_>) -> usize {
        // Nobody marks a row's first empty cells with spaces and the next with dots.
        if self.do_cells_touch() && means_empty(first.text, alphabet) {
            first.column
        } else {
            self.margin
        }
    }

    /// Whether `row` has spaces that are wide enough to be an empty cell, where the rest of the
    /// grid suggests that they are none.
    fn is_ambiguous(&self, row: &[CellToken<'_>], alphabet: &Alphabet<'_>) -> bool {
        let Some(first) = row.first() else {
            return false;
        };
        let leading_spaces = first.column - self.indent(first, alphabet);

        if self.is_rectangular {
            return self.marks_empty_cells
                && self.widest_cell == 1
                && leading_spaces >= self.least_gap
                && !means_empty(first.text, alphabet);
        }

        // A cell takes up at least one letter and one space.
        let cell_width = self.widest_cell.max(2);
        let has_hole = gaps(row).any(|gap| gap >= self.least_gap + cell_width);
        self.are_spaces_only_gaps() && (has_hole || leading_spaces >= cell_width)
    }

    /// Turns each cell's place in its line into its column in the grid.
    fn settle_columns(&self, row: &mut [CellToken<'_>], alphabet: &Alphabet<'_>) {
        let Some(first) = row.first() else {
            return;
        };
        let indent = self.indent(first, alphabet);

        for (index, token) in row.iter_mut().enumerate() {
            token.column = if self.are_spaces_only_gaps() {
                index
            } else {
                (token.column - indent) / self.pitch
            };
        }
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
