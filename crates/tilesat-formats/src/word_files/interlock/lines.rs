//! The lines of a list of words to interlock, and the marks that part a word from its clue.

use tilesat_model::Reason;
use tilesat_model::limits::{self, MAX_TILES};

use crate::characters::{DELIMITERS, is_separator, trimmed};
use crate::word_files::body::{is_blank, without_bullet};
use crate::word_files::cells::{is_comment, unquoted};
use crate::word_files::columns::{is_column_name, is_heading};
use crate::word_files::entries::EntrySink;
use crate::word_files::headwords::Habits;
use crate::word_files::text::title_length;

pub(super) struct InterlockLines<'a> {
    /// The lines that are not blank, a rule or a comment, without their bullets.
    pub content: Vec<&'a str>,
    /// How many of them a word list would take for its title.
    pub title_count: usize,
    /// Whether a blank line or a rule stands below the first line, and below no other.
    pub first_stands_apart: bool,
    pub habits: Habits,
}

impl<'a> InterlockLines<'a> {
    /// Splits `text`. A skipped line that might be an entry goes to `sink` as an omission.
    pub fn of(text: &'a str, sink: &mut dyn EntrySink) -> Result<Self, String> {
        let mut content = Vec::new();
        // For each blank line or rule, how many lines of content stand above it.
        let mut gaps = Vec::new();
        for line in text.lines().map(trimmed) {
            if is_content(line) {
                content.push(without_bullet(line));
                limits::at_most(content.len(), MAX_TILES, "lines")?;
            } else if is_blank(line) {
                if gaps.last() != Some(&content.len()) {
                    gaps.push(content.len());
                }
            } else if !is_surely_no_entry(line) {
                sink.omit(Reason::Comment, line);
            }
        }
        gaps.retain(|&above| above > 0 && above < content.len());
        remove_dash_bullets(&mut content);

        let title = &text[..title_length(text)];
        Ok(Self {
            title_count: title
                .lines()
                .map(trimmed)
                .filter(|line| is_content(line))
                .count(),
            first_stands_apart: gaps == [1] && content.len() > 2,
            habits: Habits::of(&content),
            content,
        })
    }

    /// Takes the numbers off lines that are numbered 1, 2, 3 and so on. `7 Up` keeps its own.
    pub fn remove_numbering(&mut self) {
        let numbers: Vec<usize> = self
            .content
            .iter()
            .filter_map(|line| Some(number_and_rest(line)?.0))
            .collect();
        let counts_up = numbers.iter().copied().eq(1..=numbers.len());
        if !counts_up || numbers.len() < 2 || numbers.len() * 2 <= self.content.len() {
            return;
        }

        for line in &mut self.content {
            if let Some((_, rest)) = number_and_rest(line) {
                *line = rest;
            }
        }
        self.habits = Habits::of(&self.content);
    }

    /// The first line, if it is only a word such as `Name`, and others follow.
    pub fn heading(&self) -> Option<&'a str> {
        let [first, _, ..] = self.content[..] else {
            return None;
        };
        let first = unquoted(first.trim_end_matches(|c| is_gap(c) || c == ':'));
        is_heading(first).then_some(first)
    }

    /// The two parts of a line such as `elk: a deer`, `elk - a deer` or `elk (a deer)`.
    pub fn word_and_clue<'b>(&self, line: &'b str) -> Option<(&'b str, &'b str)> {
        let (word, tail) = match self.habits.split(line) {
            (_, "") => line.split_once('—')?,
            parts => parts,
        };
        let clue = tail.trim_start_matches([' ', ':', '=', '-', '–', '—', '→', '>']);

        let is_next_cell = tail.trim_start_matches(' ').starts_with(DELIMITERS);
        // As in `Apollo 11`.
        let is_number_in_name = tail
            .strip_prefix(' ')
            .is_some_and(|rest| rest.starts_with(char::is_numeric));
        let is_one_entry = !word.is_empty() && !word.contains(is_gap);
        (is_one_entry && !clue.is_empty() && !is_next_cell && !is_number_in_name)
            .then_some((unquoted(word), without_wrapping(clue)))
    }
}

/// A clue, less any one pair of brackets or quotes that holds all of it.
fn without_wrapping(clue: &str) -> &str {
    let clue = clue.trim();
    for (open, close) in [('(', ')'), ('[', ']'), ('"', '"'), ('“', '”')] {
        if let Some(inside) = clue
            .strip_prefix(open)
            .and_then(|rest| rest.strip_suffix(close))
            && !inside.contains([open, close])
        {
            return inside;
        }
    }
    clue
}

/// Whether `c` parts the entries of a plain list. A space does not: `ice cream` is one.
pub(super) fn is_gap(c: char) -> bool {
    c == '\t' || (is_separator(c) && !c.is_whitespace())
}

fn is_content(line: &str) -> bool {
    // Dashes and semicolons get no tile, so a line that starts with them is still an entry.
    let is_remark = is_comment(line) && !line.starts_with(['-', ';']);
    line.contains(char::is_alphanumeric) && (!is_remark || is_header_of_numbered_rows(line))
}

/// Takes `--` off the lines if all have it. On only some, it may open a comment, which needs a
/// note.
fn remove_dash_bullets(lines: &mut [&str]) {
    const BULLET: &str = "-- ";
    if lines.iter().all(|line| line.starts_with(BULLET)) {
        for line in lines {
            *line = line[BULLET.len()..].trim_start();
        }
    }
}

/// Whether `line` is like `#,word,clue`.
fn is_header_of_numbered_rows(line: &str) -> bool {
    let mut cells = line.split(DELIMITERS).map(unquoted);
    cells.next() == Some("#") && cells.any(is_column_name)
}

fn is_surely_no_entry(line: &str) -> bool {
    ["# ", "## ", "```", "sep="]
        .iter()
        .any(|start| line.starts_with(start))
}

/// The two parts of a line such as `1 elk`, `(1) elk` or `1 - elk`.
fn number_and_rest(line: &str) -> Option<(usize, &str)> {
    let line = line.strip_prefix('(').unwrap_or(line);
    let (digits, tail) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    let rest = tail.trim_start_matches([' ', '\u{a0}', ')', ':', '-', '–', '—']);

    let is_parted = rest.len() < tail.len() && !rest.is_empty() && !rest.starts_with(DELIMITERS);
    is_parted.then_some((digits.parse().ok()?, rest))
}

/// Names and phrases to interlock seldom have more than two words.
pub(super) fn is_clue(text: &str) -> bool {
    text.split_whitespace().nth(2).is_some()
}
