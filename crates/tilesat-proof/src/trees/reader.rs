//! The lines of a tree: each a keyword and some whole numbers.

use std::fmt::Display;
use std::io::{BufRead, Read};

use smallvec::SmallVec;
use tilesat_runtime::IsStopped;

use super::Checked;
use crate::failure::{AuditFailure, invalid};

const LONGEST_LINE_BYTES: u64 = 1 << 20;
const LINES_A_POLL: u64 = 256;

/// The commonest come first.
const KEYWORDS: [&str; 18] = [
    "word", "weigh", "stranded", "through", "alone", "letter", "dead", "final", "cell", "apart",
    "too-long", "start", "end", "weights", "any", "layouts", "required", "fixed",
];

/// A number that is written in a tree. It can hold any index, and any set of 64 letters.
pub(super) type Number = i128;

pub(super) struct Line {
    pub keyword: &'static str,
    pub numbers: SmallVec<[Number; 16]>,
}

pub(super) struct TreeReader<'a> {
    input: Box<dyn BufRead + 'a>,
    place: String,
    text: Vec<u8>,
    lines: u64,
    is_stopped: IsStopped<'a>,
}

impl<'a> TreeReader<'a> {
    pub fn new(input: Box<dyn BufRead + 'a>, place: String, is_stopped: IsStopped<'a>) -> Self {
        Self {
            input,
            place,
            text: Vec::new(),
            lines: 0,
            is_stopped,
        }
    }

    /// The first line: the symbols, in the order of their numbers.
    pub fn symbols(&mut self) -> Result<Vec<String>, AuditFailure> {
        self.advance()?;
        serde_json::from_slice(&self.text).map_err(|error| self.fault(error))
    }

    pub fn next(&mut self) -> Result<Line, AuditFailure> {
        if !self.advance()? {
            return Err(self.fault("the tree is cut short"));
        }

        let mut words = self.text.trim_ascii().split(|&byte| byte == b' ');
        let first = words.next().unwrap_or_default();
        let Some(keyword) = KEYWORDS.into_iter().find(|known| known.as_bytes() == first) else {
            return Err(self.fault("this is no line of a tree"));
        };

        let mut numbers = SmallVec::new();
        for word in words {
            numbers.push(parse_number(word).ok_or_else(|| self.fault("expected a number"))?);
        }
        Ok(Line { keyword, numbers })
    }

    /// Reads a line that must be just this one.
    pub fn expect(&mut self, keyword: &str, numbers: &[usize]) -> Checked {
        let line = self.next()?;
        let expected = numbers.iter().map(|&number| number as Number);
        if line.keyword == keyword && line.numbers.iter().copied().eq(expected) {
            return Ok(());
        }

        let numbers: String = numbers.iter().map(|number| format!(" {number}")).collect();
        Err(self.fault(format!("the case \"{keyword}{numbers}\" must come next")))
    }

    /// `number`, which must be below `count`.
    pub fn index(&self, number: Number, count: usize) -> Result<usize, AuditFailure> {
        let index = usize::try_from(number).ok().filter(|&index| index < count);
        index.ok_or_else(|| self.fault(format!("{number} is out of range")))
    }

    /// Fails with `fault` unless the condition holds.
    pub fn require(&self, condition: bool, fault: &str) -> Checked {
        if condition {
            Ok(())
        } else {
            Err(self.fault(fault))
        }
    }

    /// An error at the line that was read last.
    pub fn fault(&self, problem: impl Display) -> AuditFailure {
        invalid(format!("{}:{}: {problem}", self.place, self.lines))
    }

    /// The error for a line that may not stand where it does.
    pub fn misplaced(&self) -> AuditFailure {
        self.fault("this line does not belong here")
    }

    /// Returns the number of lines, if there are no more.
    pub fn finish(mut self) -> Result<u64, AuditFailure> {
        let lines = self.lines;
        if self.advance()? {
            return Err(self.fault("the tree has ended already"));
        }
        Ok(lines)
    }

    /// Returns whether there was another line.
    fn advance(&mut self) -> Result<bool, AuditFailure> {
        self.lines += 1;
        if self.lines.is_multiple_of(LINES_A_POLL) && (self.is_stopped)() {
            return Err(AuditFailure::Stopped);
        }

        self.text.clear();
        let mut line = self.input.by_ref().take(LONGEST_LINE_BYTES);
        match line.read_until(b'\n', &mut self.text) {
            Ok(length) => Ok(length > 0),
            Err(error) => Err(self.fault(error)),
        }
    }
}

fn parse_number(word: &[u8]) -> Option<Number> {
    let (sign, digits) = match word {
        [b'-', digits @ ..] => (-1, digits),
        digits => (1, digits),
    };

    let mut size: u64 = 0;
    for &digit in digits {
        let digit = char::from(digit).to_digit(10)?;
        size = size.checked_mul(10)?.checked_add(digit.into())?;
    }
    (!digits.is_empty()).then_some(sign * Number::from(size))
}
