//! Numbered lines of ASCII tokens, which all the text formats of SAT share.

use std::io::{self, BufRead};

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    /// The bytes did not arrive.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes break the format.
    #[error("line {line}: {problem}")]
    Malformed {
        /// Counted from 1.
        line: u64,
        /// What is wrong there.
        problem: String,
    },
}

/// Reads a line at a time. Lines end in LF or CRLF, and a byte order mark is skipped.
pub struct Lines<R> {
    input: R,
    line: Vec<u8>,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    /// Stands before the first line.
    pub fn new(input: R) -> Self {
        Self {
            input,
            line: Vec::new(),
            number: 0,
        }
    }

    /// Moves to the next line that is not blank, if there is one.
    pub fn advance(&mut self) -> Result<bool, ParseError> {
        loop {
            self.line.clear();
            if self.input.read_until(b'\n', &mut self.line)? == 0 {
                return Ok(false);
            }
            self.number += 1;
            if self.number == 1 {
                self.check_encoding()?;
            }
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
    }

    fn check_encoding(&mut self) -> Result<(), ParseError> {
        match self.line[..] {
            [0xEF, 0xBB, 0xBF, ..] => _ = self.line.drain(..3),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                return Err(self.error("the file is UTF-16; save it as UTF-8"));
            }
            _ => {}
        }
        Ok(())
    }

    /// The line, without the white space around it.
    pub fn text(&self) -> &[u8] {
        self.line.trim_ascii()
    }

    /// Whether the line has its line feed, which the last one of a file that was cut short lacks.
    pub fn is_whole(&self) -> bool {
        self.line.ends_with(b"\n")
    }

    /// The line's number, counted from 1.
    pub fn number(&self) -> u64 {
        self.number.max(1)
    }

    /// An error at this line.
    pub fn error(&self, problem: impl Into<String>) -> ParseError {
        ParseError::Malformed {
            line: self.number(),
            problem: problem.into(),
        }
    }
}

/// The words of a line.
pub fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

/// The value of a decimal integer of up to 18 digits.
pub fn integer(token: &[u8]) -> Option<i64> {
    let (sign, digits) = match token {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    if !(1..=18).contains(&digits.len()) {
        return None;
    }

    let mut value = 0;
    for digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        value = value * 10 + i64::from(digit - b'0');
    }
    Some(sign * value)
}

/// The start of some input, safe to show in a message.
pub fn quoted(text: &[u8]) -> String {
    const SHOWN: usize = 40;
    let ellipsis = if text.len() > SHOWN { "..." } else { "" };
    format!(
        "{:?}{ellipsis}",
        String::from_utf8_lossy(&text[..text.len().min(SHOWN)])
    )
}
