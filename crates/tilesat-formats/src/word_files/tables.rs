//! Tables, whose cells are parted by a delimiter or by spaces.

use std::convert::Infallible;

use smallvec::SmallVec;
use tilesat_model::{Reason, count_lines};

use super::ListOptions;
use super::cells::{
    is_comment, is_number, is_part_of_speech, is_phrase, is_text, most, sample, sampler, trimmed,
    unquoted,
};
use super::columns::{Choice, Row, choose, find_header, names_prose};
use super::entries::{Entries, EntrySink};
use super::text::{Body, without_bullet};
use crate::InputError;

/// In order of preference: a comma is the likeliest to be part of a cell.
pub(super) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

/// Reads the body if it is a table, and says whether it is.
pub(super) fn read(
    body: &Body<'_>,
    options: &ListOptions,
    entries: &mut Entries,
) -> Result<bool, InputError> {
    let wanted = options.column.as_deref();
    let delimiter = DELIMITERS
        .into_iter()
        .find(|&delimiter| parts_cells(&body.sample, delimiter, wanted));
    let sample: Vec<Row> = match delimiter {
        Some(delimiter) => {
            // Only a quote can make a row of several lines, so without one the other lines need no parsing.
            let lines = count_lines(body.text);
            let some =
                (!body.text.contains('"')).then(|| sample(body.text.lines(), lines).join("\n"));
            let (mut rows, mut is_taken) =
                (Vec::new(), sampler(if some.is_some() { 0 } else { lines }));
            each_record::<InputError>(
                some.as_deref().unwrap_or(body.text),
                delimiter,
                |_, row| {
                    rows.extend(
                        is_taken().then(|| row.iter().map(|&cell| cell.to_owned()).collect()),
                    );
                    Ok(())
                },
            )?;
            rows
        }
        None => body.sample.iter().map(|line| spaced(line)).collect(),
    };
    let header_at = find_header(&sample, wanted, delimiter.is_none());
    let (header, top) = header_at.map_or((&[][..], 0), |at| (&sample[at][..], at + 1));
    let width = usual_width(&sample[top..]);
    if delimiter.is_none() && wanted.is_none() && !is_spaced_table(header, &sample[top..], width) {
        return Ok(false);
    }
    let first_line = body.sample.first().unwrap_or(&body.text);
    let choice = choose(header, &sample[top..], wanted)
        .map_err(|message| body.error_at(first_line, message))?;
    sample[..top]
        .iter()
        .for_each(|row| entries.omit(Reason::Title, &row.join(" ")));
    if let Some(delimiter) = delimiter {
        let mut above = 0..top;
        each_record(body.text, delimiter, |offset, row| {
            if above.next().is_some() || row == header {
                return Ok(());
            }
            if row
                .iter()
                .any(|cell| swallows_a_row(cell, delimiter, width))
            {
                let line = body.text.get(offset..).unwrap_or(body.text).trim_start();
                let message = "a quote is not closed; close it, or give --dictionary-layout if the words come first";
                return Err(body.error_at(line, message));
            }
            add_row(row, &choice, entries);
            Ok(())
        })?;
    } else {
        let ends_in_prose = header.last().is_some_and(|name| names_prose(name));
        for (line, row) in body
            .lines()
            .skip(top)
            .map(|line| (line, spaced(line)))
            .filter(|line| line.1 != header)
        {
            let goes_on = row
                .get(choice.words + 1)
                .is_some_and(|next| is_text(next) && !is_part_of_speech(next));
            match row.len() > width && goes_on && !ends_in_prose {
                true => entries.omit(Reason::Unsettled, line),
                false => add_row(&row, &choice, entries),
            }
        }
    }
    Ok(true)
}

/// Adds the word of a row.
pub(super) fn add_row(
    row: &[impl AsRef<str>],
    choice: &Choice,
    entries: &mut (impl EntrySink + ?Sized),
) {
    let word = row.get(choice.words).map_or("", AsRef::as_ref);
    let remark = word
        .as_bytes()
        .windows(2)
        .position(|pair| matches!(pair, b" (" | b" [" | b" #"));
    entries.add(&word[..remark.unwrap_or(word.len())]);
    // A row that lacks its word may have it in the wrong place.
    let is_rival =
        |index: &usize| *index != choice.words && (!is_text(word) || choice.rivals.contains(index));
    let rivals = (0..row.len())
        .filter(is_rival)
        .map(|index| row[index].as_ref());
    rivals
        .filter(|cell| is_text(cell))
        .for_each(|cell| entries.omit(Reason::OtherColumn, cell));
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
    let rows = || {
        parted
            .iter()
            .map(|parts| [parts.0].into_iter().chain(parts.1.split(delimiter)))
    };
    let rows = || {
        rows()
            .map(|row| row.map(|cell| unquoted(cell).to_owned()).collect())
            .collect::<Vec<Row>>()
    };
    parted.len() * 2 > lines.len()
        && (delimiter == '\t'
            || most(&parted, |&(first, rest)| is_cell(first) || has_number(rest))
            || find_header(&rows(), wanted, true).is_some())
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
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true);
    let (mut reader, mut record) = (
        builder.from_reader(text.as_bytes()),
        csv::StringRecord::new(),
    );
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
            take(
                record
                    .position()
                    .map_or(0, |position| position.byte() as usize),
                &row,
            )?;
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

pub(super) fn spaced(line: &str) -> Row {
    let cells = line
        .split_whitespace()
        .take_while(|cell| *cell != "#" || line.starts_with('#'));
    cells
        .map(|cell| unquoted(cell.trim_end_matches(':')).to_owned())
        .collect()
}

pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    widths
        .chunk_by(|a, b| a == b)
        .rev()
        .max_by_key(|run| run.len())
        .map_or(0, |run| run[0])
}

/// Whether spaces part columns, as a header or a column of numbers or tags shows, and not the words of prose.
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
