//! The lines of a text file that may hold entries.

use super::cells::is_comment;
use crate::characters::trimmed;
use crate::error::InputError;
use crate::source::{Source, offset_of};

/// A file's text below its title.
pub(super) struct ListBody<'a> {
    pub source: &'a Source,
    /// The end of the source's text.
    pub text: &'a str,
    /// Some of its [lines](Self::lines).
    pub sample: Vec<&'a str>,
}

impl<'a> ListBody<'a> {
    /// The lines that are not blank, a rule or a comment, without their bullets.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        content(self.text)
    }

    /// An error at `part` of the text.
    pub fn error_at(&self, part: &str, message: impl std::fmt::Display) -> InputError {
        self.source
            .error_at(offset_of(part, &self.source.text), message)
    }
}

/// Whether a line has only spaces and punctuation, as a rule has.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || c.is_ascii_punctuation())
}

/// The lines that are not blank, a rule or a comment, without their bullets.
pub(super) fn content(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .map(trimmed)
        .filter(|line| !is_blank(line) && !is_comment(line))
        .map(without_bullet)
}

/// A line without its `-`, `•`, `1.` or `1)`.
pub(super) fn without_bullet(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_marker = if after_digits.len() < line.len() {
        after_digits.strip_prefix(['.', ')'])
    } else {
        let after_dash = line.strip_prefix(['-', '*', '+', '–']);
        after_dash.filter(|rest| rest.starts_with(char::is_whitespace))
    };

    // `1.5` is a number, and no numbered line.
    after_marker
        .or_else(|| line.strip_prefix(['•', '◦', '‣']))
        .map(str::trim_start)
        .filter(|rest| !rest.is_empty() && !rest.starts_with(char::is_numeric))
        .unwrap_or(line)
}
