//! Tables, whose cells are parted by a delimiter or by spaces.

use std::convert::Infallible;

use smallvec::SmallVec;
use tilesat_model::{Reason, count_lines};

use super::body::{ListBody, without_bullet};
use super::cells::{
    is_comment, is_number, is_part_of_speech, is_phrase, is_text, most, sample, sampler, unquoted,
};
use super::columns::{ColumnChoice, HeaderEvidence, Row, choose, find_header, names_prose};
use super::entries::{Entries, EntrySink};
use super::options::ListOptions;
use crate::characters::{DELIMITERS, trimmed};
use crate::error::InputError;

/// Reads the body if it is a table, and says whether it is.
pub(super) fn read(
    body: &ListBody<'_>,
    options: &ListOptions,
    entries: &mut Entries,
) -> Result<bool, InputError> {
    let wanted = options.column.as_deref();
    let delimiter = DELIMITERS
        .into_iter()
        .find(|&delimiter| parts_cells(&body.sample, delimiter, wanted));
    let sample: Vec<Row> = match delimiter {
        Some(delimiter) => sample_records(body.text, delimiter),
        None => body.sample.iter().map(|line| spaced(line)).collect(),
    };

    let evidence = if delimiter.is_some() {
        HeaderEvidence::OneSign
    } else {
        HeaderEvidence::TwoSigns
    };
    let header_at = find_header(&sample, wanted, evidence);
    let (top, rows) = sample.split_at(header_at.map_or(0, |at| at + 1));
    let header = top.last().map_or(&[][..], Vec::as_slice);
    let width = usual_width(rows);
    if delimiter.is_none() && wanted.is_none() && !is_spaced_table(header, rows, width) {
        return Ok(false);
    }

    let first_line = body.sample.first().unwrap_or(&body.text);
    let choice =
        choose(header, rows, wanted).map_err(|message| body.error_at(first_line, message))?;
    for row in top {
        entries.omit(Reason::Title, &row.join(" "));
    }

    let table = WordTable {
        header,
        top_rows: top.len(),
        width,
        choice,
    };
    match delimiter {
        Some(delimiter) => table.read_delimited(body, delimiter, entries)?,
        None => table.read_spaced(body, entries),
    }
    Ok(true)
}

/// What a sample shows of a table.
struct WordTable<'a> {
    /// Empty if there is none.
    header: &'a [String],
    /// How many rows the title and the header take.
    top_rows: usize,
    /// The usual number of cells in a row.
    width: usize,
    choice: ColumnChoice,
}

impl WordTable<'_> {
    fn read_delimited(
        &self,
        body: &ListBody<'_>,
        delimiter: char,
        entries: &mut Entries,
    ) -> Result<(), InputError> {
        let mut rows_seen = 0;
        each_record(body.text, delimiter, |offset, row| {
            rows_seen += 1;
            if rows_seen <= self.top_rows || row == self.header {
                return Ok(());
            }

            if row
                .iter()
                .any(|cell| swallows_a_row(cell, delimiter, self.width))
            {
                let line = body.text.get(offset..).unwrap_or(body.text).trim_start();
                let message = "a quote is not closed; close it, or give --dictionary-layout if \
                               the words come first";
                return Err(body.error_at(line, message));
            }
            add_row(row, &self.choice, entries);
            Ok(())
        })
    }

    fn read_spaced(&self, body: &ListBody<'_>, entries: &mut Entries) {
        let ends_in_prose = self.header.last().is_some_and(|name| names_prose(name));
        for line in body.lines().skip(self.top_rows) {
            let row = spaced(line);
            if row == self.header {
                continue;
            }

            // In a row that is too long, more text after the word may be the rest of a phrase.
            let next = row.get(self.choice.words + 1);
            let goes_on = next.is_some_and(|next| is_text(next) && !is_part_of_speech(next));
            if row.len() > self.width && goes_on && !ends_in_prose {
                entries.omit(Reason::Unsettled, line);
            } else {
                add_row(&row, &self.choice, entries);
            }
        }
    }
}

/// A [`sample`] of the rows of a long text.
fn sample_records(text: &str, delimiter: char) -> Vec<Row> {
    let line_count = count_lines(text);
    // Only a quote can make a row of several lines, so without one the other lines need no parsing.
    if !text.contains('"') {
        return records(&sample(text.lines(), line_count).join("\n"), delimiter);
    }

    let mut is_taken = sampler(line_count);
    let mut rows = Vec::new();
    let Ok(()) = each_record::<Infallible>(text, delimiter, |_, row| {
        if is_taken() {
            rows.push(row.iter().map(|&cell| cell.to_owned()).collect());
        }
        Ok(())
    });
    rows
}

/// Adds the word of a row.
pub(super) fn add_row(
    row: &[impl AsRef<str>],
    choice: &ColumnChoice,
    entries: &mut (impl EntrySink + ?Sized),
) {
    let word = row.get(choice.words).map_or("", AsRef::as_ref);
    let remark = word
        .as_bytes()
        .windows(2)
        .position(|pair| matches!(pair, b" (" | b" [" | b" #"));
    let clue = choice
        .clues
        .and_then(|index| row.get(index))
        .map_or("", AsRef::as_ref);
    entries.add_with_clue(&word[..remark.unwrap_or(word.len())], clue);

    for (index, cell) in row.iter().map(AsRef::as_ref).enumerate() {
        // A row that lacks its word may have it in the wrong place.
        let is_rival = index != choice.words && (!is_text(word) || choice.rivals.contains(&index));
        if is_rival && is_text(cell) {
            entries.omit(Reason::OtherColumn, cell);
        }
    }
}

/// Whether `delimiter` stands between cells, and not within definitions.
pub(super) fn parts_cells(lines: &[&str], delimiter: char, wanted: Option<&str>) -> bool {
    let parted: Vec<_> = lines
        .iter()
        .filter_map(|line| line.split_once(delimiter))
        .collect();
    let is_cell = |first: &str| {
        first.starts_with('"') || !(is_phrase(trimmed(first)) || first.contains([':', '=']))
    };
    let has_number = |rest: &str| {
        rest.split(delimiter)
            .any(|cell| is_number(cell) && !is_phrase(trimmed(cell)))
    };
    let has_header = || {
        let cells = |line: &str| {
            line.split(delimiter)
                .map(|cell| unquoted(cell).to_owned())
                .collect()
        };
        let rows: Vec<Row> = lines
            .iter()
            .filter(|line| line.contains(delimiter))
            .map(|line| cells(line))
            .collect();
        find_header(&rows, wanted, HeaderEvidence::TwoSigns).is_some()
    };

    parted.len() * 2 > lines.len()
        && (delimiter == '\t'
            || most(&parted, |&(first, rest)| is_cell(first) || has_number(rest))
            || has_header())
}

/// Every row of a short text.
pub(super) fn records(text: &str, delimiter: char) -> Vec<Row> {
    let mut rows = Vec::new();
    let Ok(()) = each_record::<Infallible>(text, delimiter, |_, row| {
        rows.push(row.iter().map(|&cell| cell.to_owned()).collect());
        Ok(())
    });
    rows
}

/// Hands over each row, with its offset in `text`. A list may have millions, so none is copied.
fn each_record<E>(
    text: &str,
    delimiter: char,
    mut take: impl FnMut(usize, &[&str]) -> Result<(), E>,
) -> Result<(), E> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();

    // Reading a string from memory cannot fail.
    while reader.read_record(&mut record).unwrap_or(false) {
        let row: SmallVec<[&str; 8]> = record
            .iter()
            .map(|cell| without_bullet(unquoted(cell)))
            .collect();
        let is_remark = row
            .first()
            .is_some_and(|&first| is_comment(first) && first != "#" && !first.contains('\n'));
        if !is_remark && row.iter().any(|cell| cell.contains(char::is_alphanumeric)) {
            let offset = record.position().map_or(0, csv::Position::byte);
            take(offset as usize, &row)?;
        }
    }
    Ok(())
}

/// A quoted cell may hold several lines, but not ones that look like rows.
pub(super) fn swallows_a_row(cell: &str, delimiter: char, width: usize) -> bool {
    let is_row = |line: &str| {
        line.split(delimiter).count() >= width && !line.contains(&format!("{delimiter} "))
    };
    cell.bytes().any(|byte| byte == b'\n') && cell.lines().skip(1).any(is_row)
}

/// The cells of a line that spaces part, up to any comment.
pub(super) fn spaced(line: &str) -> Row {
    let cells = line
        .split_whitespace()
        .take_while(|cell| *cell != "#" || line.starts_with('#'));
    cells
        .map(|cell| unquoted(cell.trim_end_matches(':')).to_owned())
        .collect()
}

/// The commonest number of cells in a row.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    widths
        .chunk_by(|a, b| a == b)
        .rev()
        .max_by_key(|run| run.len())
        .map_or(0, |run| run[0])
}

/// Whether spaces part columns, as a header or a column of numbers or tags shows, and not the words
/// of prose.
fn is_spaced_table(header: &[String], rows: &[Row], width: usize) -> bool {
    let is_data = |index: usize| {
        most(rows, |row| {
            row.len() == width && (is_number(&row[index]) || is_part_of_speech(&row[index]))
        })
    };
    width > 1
        && (header.len() == width
            || header.last().is_some_and(|name| names_prose(name))
            || (0..width.min(100)).any(is_data))
}
