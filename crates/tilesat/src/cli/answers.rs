//! The ANSWER argument of a command: one answer, or a list of them as `solve --all` prints it.

use serde::de::IgnoredAny;
use serde_json::json;

use super::exit::Exit;
use super::instance_args::{file_or_text, names_a_file};
use super::print::print_verdict;
use crate::input::{Claim, Source};
use crate::{Error, Instance, Result};

/// The text of the argument, which is a file, `-`, or the grid or moves themselves.
pub fn text_of(argument: &str) -> Result<Source> {
    if names_a_file(argument) {
        return Ok(Source::read_answer(argument.as_ref())?);
    }

    let name = format!("the answer {argument:.40?} (no file has this name)");
    file_or_text(&name, argument)
}

/// Reads an argument that must hold exactly one answer.
pub fn read_single(instance: &Instance, argument: &str) -> Result<Claim> {
    let source = text_of(argument)?;
    if let Some(several) = several_in(&source) {
        let count = several.len();
        let message = format!("it holds {count} answers; give one, such as its first line");
        return Err(source.error(message).into());
    }
    claim_in(instance, &source)
}

/// Reads the one answer in `source`.
pub fn claim_in(instance: &Instance, source: &Source) -> Result<Claim> {
    let claim = Claim::read(source, instance)?;
    // An empty text answers a puzzle that is solved as it stands. For any other puzzle it is more
    // likely that the program which wrote it failed.
    if source.text.trim().is_empty() && claim.verify(instance).is_err() {
        let message = "it is empty; expected a JSON answer, a grid or moves";
        return Err(source.error(message).into());
    }
    Ok(claim)
}

/// One answer of a list.
pub struct ListedAnswer<'a> {
    list: &'a Source,
    text: &'a str,
    /// The line on which it starts, from 1.
    pub line: usize,
}

impl ListedAnswer<'_> {
    /// Its text, whose errors have their place in the list.
    pub fn source(&self) -> Source {
        Source {
            first_line: Some(self.line),
            ..Source::new(&self.list.name, self.text)
        }
    }

    /// Its file and line.
    pub fn place(&self) -> String {
        format!("{}:{}", self.list.name, self.line)
    }

    /// Prints an error in place of this answer's line of JSON output.
    pub fn print_error_line(&self, error: &Error) -> Result<Exit> {
        let line = json!({"line": self.line, "error": error.to_string()});
        print_verdict(line, Exit::of(error))
    }
}

/// The answers in `source`, if it holds several JSON objects.
///
/// Each starts on a line that opens as the first does. So a line that is cut short spoils no other,
/// and an answer may span lines if it is indented.
pub fn several_in(source: &Source) -> Option<Vec<ListedAnswer<'_>>> {
    let text = &source.text;
    let first_line = text.lines().find(|line| !line.trim().is_empty())?;
    let opening = &first_line[..=first_line.find('{')?];
    if opening.trim() != "{" || serde_json::from_str::<IgnoredAny>(text).is_ok() {
        return None;
    }

    let mut answers: Vec<ListedAnswer<'_>> = Vec::new();
    let mut answer_start = 0;
    let mut line_start = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        if line.starts_with(opening) {
            answer_start = line_start;
            answers.push(ListedAnswer {
                list: source,
                text: "",
                line: index + 1,
            });
        }

        line_start += line.len();
        if let Some(answer) = answers.last_mut() {
            answer.text = &text[answer_start..line_start];
        }
    }
    (answers.len() > 1).then_some(answers)
}

/// Does `check` on every answer, and returns the gravest of its exit codes.
pub fn check_each(
    answers: &[ListedAnswer<'_>],
    check: impl Fn(&ListedAnswer<'_>) -> Result<Exit>,
) -> Result<Exit> {
    let mut exits = Vec::new();
    for answer in answers {
        exits.push(check(answer)?);
    }

    for exit in [Exit::BAD_INPUT, Exit::NO, Exit::UNKNOWN] {
        if exits.contains(&exit) {
            return Ok(exit);
        }
    }
    Ok(Exit::SUCCESS)
}
