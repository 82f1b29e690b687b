//! Lists of one entry a line, with or without a definition after it.

use std::collections::HashSet;

use tilesat_model::Reason;

use super::body::ListBody;
use super::cells::{
    LABELS, LetterCase, TITLE_LINES, first_word, is_among, is_number, is_phrase, is_text, most,
    unquoted,
};
use super::columns::is_column_name;
use super::entries::{Entries, EntrySink};
use super::options::Layout;
use crate::characters::DELIMITERS;
use crate::error::{InputError, excerpt};

/// What most lines of a list do. In a few lines, the same thing is part of a phrase:
/// `10 downing street`, `c:a`.
pub(super) struct Habits {
    case: LetterCase,
    has_numbers: bool,
    has_colons: bool,
    /// Whether a comma follows the first word.
    has_commas: bool,
}

pub(super) fn read(
    body: &ListBody<'_>,
    layout: Option<Layout>,
    entries: &mut Entries,
) -> Result<(), InputError> {
    let habits = Habits::of(&body.sample);
    let is_guess = layout.is_none() && has_unmarked_definitions(body, &habits)?;
    if is_guess {
        log::warn!(
            "{}: each line was taken for a word and its definition; see --dictionary-layout",
            body.source.name
        );
    }

    let top = body.lines().take(TITLE_LINES);
    let title_count = top.take_while(|line| habits.is_title(line)).count();
    for line in body.lines().take(title_count) {
        entries.omit(Reason::Title, line);
    }

    for line in body.lines().skip(title_count) {
        if line.chars().all(char::is_alphabetic) {
            entries.add(line);
            continue;
        }

        let line = habits.without_rank(line);
        let (head, tail) = habits.split(line);
        if layout == Some(Layout::Entries) {
            entries.add(head);
        } else if layout.is_some() {
            entries.add(first_word(head));
        } else if let Some(word) = habits.headword(line) {
            entries.add(word);
            omit_other_columns(tail, entries);
        } else if is_guess {
            let definition = line[first_word(line).len()..].trim_start();
            entries.add(first_word(head));
            entries.omit(Reason::Definition, definition);
        } else {
            entries.omit(Reason::Unsettled, line);
        }
    }
    Ok(())
}

/// Records the cells after an entry, if they are single words and so no definition.
fn omit_other_columns(tail: &str, entries: &mut Entries) {
    if !tail.starts_with(DELIMITERS) && !tail.starts_with("  ") {
        return;
    }

    let cells: Vec<&str> = tail
        .split(DELIMITERS)
        .flat_map(|cell| cell.split("  "))
        .map(unquoted)
        .filter(|cell| is_text(cell))
        .collect();
    if cells.iter().any(|cell| is_phrase(cell)) {
        return;
    }
    for cell in cells {
        entries.omit(Reason::OtherColumn, cell);
    }
}

impl Habits {
    pub fn of(lines: &[&str]) -> Self {
        let words = lines.iter().filter_map(|line| {
            line.split_whitespace()
                .map(first_word)
                .find(|word| is_text(word))
        });
        Self {
            case: LetterCase::usual(words),
            has_numbers: most(lines, |line| line.split_whitespace().any(is_number)),
            has_colons: most(lines, |line| line.contains(':')),
            has_commas: most(lines, |line| {
                line[first_word(line).len()..].starts_with(',')
            }),
        }
    }

    /// The line without the numbers that stand before its entry.
    fn without_rank<'a>(&self, mut line: &'a str) -> &'a str {
        while let Some((first, rest)) = line.split_once(char::is_whitespace)
            && is_number(first)
            && (self.has_numbers || line[first.len()..].starts_with('\t'))
        {
            line = rest.trim_start();
        }
        line
    }

    /// The line before and from the first mark that no entry holds.
    pub fn split<'a>(&self, line: &'a str) -> (&'a str, &'a str) {
        let ends_entry = |&(at, c): &(usize, char)| {
            let rest = &line[at + c.len_utf8()..];
            match c {
                '\t' | ';' | '|' | '=' => true,
                ',' => self.has_commas || !rest.trim_start().starts_with(char::is_alphabetic),
                ':' => self.has_colons || !rest.starts_with(char::is_alphabetic),
                _ if c.is_whitespace() => {
                    rest.starts_with([
                        ' ', '\t', '(', '[', '{', '<', '-', '–', '—', '→', '/', '#', '"', '*',
                    ]) || (self.has_numbers && rest.starts_with(char::is_numeric))
                }
                _ => false,
            }
        };

        let mark = line.char_indices().find(ends_entry);
        let (head, tail) = line.split_at(mark.map_or(line.len(), |(at, _)| at));
        (head.trim_end(), tail)
    }

    /// The word of a line, if its marks or its case show that the rest is no part of the entry.
    fn headword<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (head, tail) = self.split(line);
        let word = first_word(head);
        let rest = head[word.len()..].trim_start_matches(',').trim_start();
        let in_capitals =
            self.case == LetterCase::Upper && LetterCase::of(word) == LetterCase::Upper;
        if !is_phrase(head) && !head.contains(',') {
            // In a list of capitals, this is a footer or the like.
            let is_stray = self.case == LetterCase::Upper
                && LetterCase::of(word) == LetterCase::Mixed
                && tail.starts_with(':');
            return (!is_stray).then_some(head);
        }
        let next = first_word(rest);
        // `ICE CREAM a dessert` is a phrase, but `OXEN OX, a beast` is not.
        let goes_on = LetterCase::of(next) == LetterCase::Upper
            && next.chars().count() > 1
            && !rest[next.len()..].starts_with(',');
        let has_prose = in_capitals && !goes_on && rest.contains(char::is_lowercase);
        // Tournament lists end a definition with its part of speech: `[n -S]`.
        let has_tag = line.ends_with(']') && (in_capitals || is_phrase(rest));
        (has_prose || has_tag).then_some(word)
    }

    /// Whether a line at the top of the list is a title or a header.
    fn is_title(&self, line: &str) -> bool {
        let word = first_word(line);
        let mut words = line
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty());
        let is_header = words.clone().count() > 1 && words.all(is_column_name);
        let is_label =
            !self.has_colons && line[word.len()..].starts_with(':') && is_among(word, LABELS);
        let stands_out = match LetterCase::of(word) {
            LetterCase::Mixed => matches!(self.case, LetterCase::Upper | LetterCase::Uncased),
            LetterCase::Lower => {
                matches!(self.case, LetterCase::Upper | LetterCase::Uncased) && is_phrase(line)
            }
            LetterCase::Upper | LetterCase::Uncased => false,
        };
        is_header || is_label || stands_out
    }
}

/// Whether every line is a word and then prose. A few lines of several words are phrases; if most
/// are, and they do not read as prose, there is no telling.
fn has_unmarked_definitions(body: &ListBody<'_>, habits: &Habits) -> Result<bool, InputError> {
    let lines: Vec<_> = body
        .sample
        .iter()
        .skip_while(|line| habits.is_title(line))
        .collect();
    let unsettled = lines
        .iter()
        .map(|line| habits.without_rank(line))
        .filter(|line| habits.headword(line).is_none());
    let unsettled: Vec<_> = unsettled.collect();
    if unsettled.len() * 2 <= lines.len() {
        return Ok(false);
    }
    let tails: Vec<_> = unsettled
        .iter()
        .flat_map(|line| line.split_whitespace().skip(1))
        .collect();
    let repeats = tails.len() >= 3 * unsettled.len()
        && HashSet::<_>::from_iter(&tails).len() * 5 < tails.len() * 4;
    let has_article = |line: &&str| {
        line.split_whitespace()
            .skip(1)
            .any(|word| is_among(word, "a an the to"))
    };
    if lines.iter().all(|line| is_phrase(line)) && (repeats || most(&unsettled, has_article)) {
        return Ok(true);
    }
    let message = format!(
        "{} may be a phrase, a word with its definition, or several words; say which with \
         --dictionary-layout entries, definitions or words",
        excerpt(unsettled[0])
    );
    Err(body.error_at(unsettled[0], message))
}
