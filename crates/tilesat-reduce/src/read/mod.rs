//! Reading source problems and witnesses.

mod problem;
mod typed_x3c;
mod witness;

use std::fmt::Display;

use serde::de::DeserializeOwned;
use tilesat_cnf::dimacs::ParseError;
use tilesat_formats::{InputError, Source};

fn json<T: DeserializeOwned>(file: &Source) -> Result<T, InputError> {
    serde_json::from_str(&file.text).map_err(|error| {
        let line_start: usize = file
            .text
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum();
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause);
        file.error_at(line_start + error.column().saturating_sub(1), cause)
    })
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;".contains(c)
}

/// An error at `part`, which is a slice of the file's text.
fn error_in(file: &Source, part: &str, message: impl Display) -> InputError {
    file.error_at(part.as_ptr().addr() - file.text.as_ptr().addr(), message)
}

fn dimacs_error(file: &Source, error: ParseError) -> InputError {
    match error {
        ParseError::Malformed { line, problem } => {
            InputError::new(format_args!("{}:{line}", file.name), problem)
        }
        ParseError::Io(cause) => file.error(cause),
    }
}
