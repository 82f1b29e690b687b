//! Tables, whose cells are parted by a delimiter or by spaces.

use tilesat_model::{Reason, count_lines};

use super::ListOptions;
use super::cells::{is_comment, is_number, is_part_of_speech, is_phrase, is_text, most, sample, trimmed, unquoted};
use super::columns::{Choice, Row, choose, find_header, names_prose};
use super::entries::Entries;
use super::text::{Body, without_bullet};
use crate::InputError;

/// In order of preference: a comma is the likeliest to be part of a cell.
pub(super) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

/// Reads the body if it is a table, and says whether it is.
pub(super) fn read(body: &Body<'_>, options: &ListOptions, entries: &mut Entries) -> Result<bool, InputError> {
    let wanted = options.column.as_deref();
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| parts_cells(&body.sample, delimiter, wanted));
    let sample: Vec<Row> = match delimiter {
        Some(delimiter) => sample(records(body.text, delimiter).map(|record| record.1), count_lines(body.text)),
        None => body.sample.iter().map(|line| spaced(line)).collect(),
    };
    let header_at = find_header(&sample, wanted, delimiter.is_none());
    let (header, top) = header_at.map_or((&[][..], 0), |at| (&sample[at][..], at + 1));
    let width = usual_width(&sample[top..]);
    if delimiter.is_none() && wanted.is_none() && !is_spaced_table(header, &sample[top..], width) {
        return Ok(false);
    }
    let first_line = body.sample.first().unwrap_or(&body.text);
    let choice = choose(header, &sample[top..], wanted).map_err(|message| body.error_at(first_line, message))?;
    sample[..top].iter().for_each(|row| entries.omit(Reason::Title, &row.join(" ")));
    if let Some(delimiter) = delimiter {
        for (offset, row) in records(body.text, delimiter).skip(top).filter(|record| record.1 != header) {
            if row.iter().any(|cell| swallows_a_row(cell, delimiter, width)) {
                let line = body.text.get(offset..).unwrap_or(body.text).trim_start();
                let message = "a quote is not closed; close it, or give --dictionary-layout if the words come first";
                return Err(body.error_at(line, message));
            }
            add_row(&row, &choice, entries);
        }
    } else {
        let ends_in_prose = header.last().is_some_and(|name| names_prose(name));
        for (line, row) in body.lines().skip(top).map(|line| (line, spaced(line))).filter(|line| line.1 != header) {
            let goes_on = row.get(choice.words + 1).is_some_and(|next| is_text(next) && !is_part_of_speech(next));
            match row.len() > width && goes_on && !ends_in_prose {
                true => entries.omit(Reason::Unsettled, line),
                false => add_row(&row, &choice, entries),
            }
        }
    }
    Ok(true)
}

/// Adds the word of a row.
pub(super) fn add_row(row: &[String], choice: &Choice, entries: &mut Entries) {
    let word = row.get(choice.words).map_or("", String::as_str);
    let remark = [" (", " [", " #"].into_iter().filter_map(|mark| word.find(mark)).min();
    entries.add(&word[..remark.unwrap_or(word.len())]);
    // A row that lacks its word may have it in the wrong place.
    let is_rival = |index: &usize| *index != choice.words && (!is_text(word) || choice.rivals.contains(index));
    let rivals = (0..row.len()).filter(is_rival).map(|index| &row[index]);
    rivals.filter(|cell| is_text(cell)).for_each(|cell| entries.omit(Reason::OtherColumn, cell));
}

/// Whether `delimiter` stands between cells, and not within definitions.
fn parts_cells(lines: &[&str], delimiter: char, wanted: Option<&str>) -> bool {
    let parted: Vec<_> = lines.iter().filter_map(|line| line.split_once(delimiter)).collect();
    let is_cell = |first: &str| first.starts_with('"') || !(is_phrase(trimmed(first)) || first.contains([':', '=']));
    let has_number = |rest: &str| rest.split(delimiter).any(|cell| is_number(cell) && !is_phrase(trimmed(cell)));
    let rows = || parted.iter().map(|parts| [parts.0].into_iter().chain(parts.1.split(delimiter)));
    let rows = || rows().map(|row| row.map(|cell| unquoted(cell).to_owned()).collect()).collect::<Vec<Row>>();
    parted.len() * 2 > lines.len()
        && (delimiter == '\t'
            || most(&parted, |&(first, rest)| is_cell(first) || has_number(rest))
            || find_header(&rows(), wanted, true).is_some())
}

/// Each row, with its offset in `text`.
fn records(text: &str, delimiter: char) -> impl Iterator<Item = (usize, Row)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
    // Reading a string from memory cannot fail.
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok).filter_map(|record| {
        let offset = record.position().map_or(0, |position| position.byte() as usize);
        let row: Row = record.iter().map(|cell| without_bullet(unquoted(cell)).to_owned()).collect();
        let is_remark = row.first().is_some_and(|first| is_comment(first) && first != "#" && !first.contains('\n'));
        (!is_remark && row.iter().any(|cell| cell.contains(char::is_alphanumeric))).then_some((offset, row))
    })
}

/// A quoted cell may hold several lines, but not ones that look like rows.
fn swallows_a_row(cell: &str, delimiter: char, width: usize) -> bool {
    let is_row = |line: &str| line.split(delimiter).count() >= width && !line.contains(&format!("{delimiter} "));
    cell.lines().skip(1).any(is_row)
}

fn spaced(line: &str) -> Row {
    let cells = line.split_whitespace().take_while(|cell| *cell != "#" || line.starts_with('#'));
    cells.map(|cell| unquoted(cell.trim_end_matches(':')).to_owned()).collect()
}

fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Whether spaces part columns, as a header or a column of numbers or tags shows, and not the words of prose.
fn is_spaced_table(header: &[String], rows: &[Row], width: usize) -> bool {
    let is_data = |index: usize| {
        most(rows, |row| row.len() == width && (is_number(&row[index]) || is_part_of_speech(&row[index])))
    };
    width > 1
        && (header.len() == width
            || header.last().is_some_and(|name| names_prose(name))
            || (0..width.min(100)).any(is_data))
}
