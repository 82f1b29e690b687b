//! Telling the layouts of a text file apart: several words a line, a table, or an entry a line.

use tilesat_model::{Reason, count_lines};

use super::body::{ListBody, content};
use super::cells::{
    LABELS, LetterCase, TITLE_LINES, first_word, is_among, is_comment, is_number, is_phrase,
    is_spreadsheet, is_text, most, sample, unquoted,
};
use super::columns::{is_column_name, names_words};
use super::entries::{Entries, EntrySink};
use super::options::{Layout, ListOptions};
use super::{headwords, tables};
use crate::characters::{DELIMITERS, is_separator, trimmed};
use crate::error::InputError;
use crate::source::{Source, offset_of};

pub(super) fn read(
    source: &Source,
    options: &ListOptions,
    entries: &mut Entries,
) -> Result<(), InputError> {
    for line in source
        .text
        .lines()
        .map(trimmed)
        .filter(|line| is_comment(line))
    {
        entries.omit(Reason::Comment, line);
    }
    let (title, text) = source.text.split_at(title_length(&source.text));
    for line in content(title) {
        entries.omit(Reason::Title, line);
    }

    let mut body = ListBody {
        source,
        text,
        sample: sample(content(text), count_lines(text)),
    };
    if options.column.is_some() {
        tables::read(&body, options, entries)?;
        return Ok(());
    }
    if is_spreadsheet(&source.name) {
        skip_lone_header(&mut body, entries);
    }

    match options.layout {
        Some(Layout::Words) => read_every_word(&body, entries),
        Some(layout) => headwords::read(&body, Some(layout), entries)?,
        None if has_several_words_a_line(&body.sample) => read_every_word(&body, entries),
        None => {
            let was_table = tables::read(&body, options, entries)?;
            if !was_table {
                headwords::read(&body, None, entries)?;
            }
        }
    }
    Ok(())
}

/// Moves the start of `body` below the header of a table with one column, if it has one.
fn skip_lone_header(body: &mut ListBody<'_>, entries: &mut Entries) {
    let Some(at) = lone_header(&body.sample) else {
        return;
    };

    let header = body.sample[at];
    body.text = &body.text[offset_of(header, body.text) + header.len()..];
    for line in body.sample.drain(..=at) {
        entries.omit(Reason::Title, line);
    }
}

/// The line that names the only column of a table, below any title.
fn lone_header(lines: &[&str]) -> Option<usize> {
    let cells = || {
        lines
            .iter()
            .map(|line| unquoted(line.trim_end_matches(DELIMITERS)))
    };
    let (at, name) = cells()
        .take(TITLE_LINES)
        .enumerate()
        .find(|(_, cell)| !is_phrase(cell))?;
    (names_words(name) && !most(cells(), |cell| cell.contains(DELIMITERS))).then_some(at)
}

/// The bytes of the prose that a blank line parts from a list that has no other blank line.
pub(super) fn title_length(text: &str) -> usize {
    let is_gap = |line: &&str| line.trim_matches([' ', '\t', ',', ';']).is_empty();
    let mut lines = text.trim_end().lines().skip_while(is_gap);
    let Some(gap) = lines.by_ref().take(TITLE_LINES).find(is_gap) else {
        return 0;
    };

    let (above, below) = text.split_at(offset_of(gap, text));
    let is_title = content(above).all(is_prose)
        && !starts_with_defined_word(above, below)
        && !lines.skip_while(is_gap).any(|line| is_gap(&line))
        && content(below).take(TITLE_LINES).count() >= content(above).count();
    if is_title { above.len() } else { 0 }
}

/// Whether `line` reads like a line of a title, and not like an entry or a header.
fn is_prose(line: &str) -> bool {
    let line = line.trim_end_matches([',', ';']);
    let is_label = line
        .split_once(':')
        .is_some_and(|(label, _)| is_among(label, LABELS));

    let is_word = |word: &&str| !is_number(word) && !word.contains(['\t', ';', ':']);
    let opens_with_two_words = line.split(' ').take(2).filter(is_word).count() == 2;
    is_label
        || (opens_with_two_words
            && !line.ends_with(']')
            && !line.split(' ').any(names_words_in_a_header))
}

/// Whether `above` opens with a word in capitals that comes before the first one `below` in the
/// alphabet.
fn starts_with_defined_word(above: &str, below: &str) -> bool {
    let [first, next] = [above, below].map(|text| content(text).next().map_or("", first_word));
    let are_capitals =
        LetterCase::of(first) == LetterCase::Upper && LetterCase::of(next) == LetterCase::Upper;
    are_capitals && first.len() > 1 && is_text(first) && first < next
}

fn names_words_in_a_header(word: &str) -> bool {
    word.strip_suffix([',', ';']).is_some_and(names_words)
}

/// The entries of a line that holds several. Where commas part them, spaces do not.
pub(super) fn several(line: &str) -> impl Iterator<Item = &str> {
    let is_comma = |c: char| c == '|' || (is_separator(c) && !c.is_whitespace());
    let has_commas = line.trim_end_matches(is_comma).contains(is_comma);
    let is_gap = move |c: char| is_comma(c) || c == '\t' || (c.is_whitespace() && !has_commas);
    line.split(is_gap)
        .map(unquoted)
        .filter(|entry| !entry.is_empty())
}

/// One line of words is a list. So are many if the words run on in order, as no phrases or
/// definitions would.
pub(super) fn has_several_words_a_line(lines: &[&str]) -> bool {
    if let [line] = lines {
        let has_marks = line.contains(['\t', ':', '(', '=']) || line.contains(" [");
        return !has_marks && !several(line).any(is_number) && !several(line).all(is_column_name);
    }
    let words: Vec<_> = lines
        .iter()
        .flat_map(|line| several(line))
        .map(str::to_lowercase)
        .collect();
    words.len() >= (2 * lines.len()).max(lines.len() + 4)
        && words.iter().all(|word| is_text(word) && !is_phrase(word))
        && words.is_sorted()
}

fn read_every_word(body: &ListBody<'_>, entries: &mut Entries) {
    for entry in body.lines().flat_map(several) {
        if is_phrase(entry) {
            entries.omit(Reason::Unsettled, entry);
        } else {
            entries.add(entry);
        }
    }
}
