//! Proofs as text, read a word at a time: steps may share lines or span them.

use std::io::BufRead;

use crate::dimacs::{Lines, ParseError, integer, quoted};

use super::step::{CUT_SHORT, Fault};
use super::{Format, Place, Step};

pub(super) const STRAY_DELETION: &str = "expected a number, found \"d\"";

pub(super) struct TextReader<R> {
    lines: Lines<R>,
    /// How many bytes of the line have been read.
    offset: usize,
}

impl<R: BufRead> TextReader<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            offset: 0,
        }
    }

    pub(super) fn place(&self) -> Place {
        Place::Line(self.lines.number())
    }

    /// Reads the next step into `step`. Returns whether there was one.
    pub(super) fn read_step(&mut self, format: Format, step: &mut Step) -> Result<bool, Fault> {
        if !self.find_word()? {
            return Ok(false);
        }

        // An LRAT deletion too starts with a number, which means nothing.
        if format == Format::Lrat {
            step.id = self.take_number()?;
        }
        step.deletes = self.find_word()? && self.word() == b"d";
        if step.deletes {
            self.offset += 1;
        }
        step.read_lists(format, || self.take_number())?;
        Ok(true)
    }

    /// Moves to the start of the next word. Returns whether there is one.
    fn find_word(&mut self) -> Result<bool, Fault> {
        loop {
            let rest = &self.lines.text()[self.offset..];
            if let Some(gap) = rest.iter().position(|byte| !byte.is_ascii_whitespace()) {
                self.offset += gap;
                return Ok(true);
            }

            self.offset = 0;
            match self.lines.advance() {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(ParseError::Io(error)) => return Err(Fault::Io(error)),
                Err(ParseError::Malformed { problem, .. }) => return Err(problem.into()),
            }

            // PicoSAT starts with a `%RUPD32` line.
            let is_comment = matches!(self.lines.text(), [b'c' | b'%', ..]);
            if is_comment {
                self.offset = self.lines.text().len();
            }
        }
    }

    /// The word that starts here.
    fn word(&self) -> &[u8] {
        let rest = &self.lines.text()[self.offset..];
        rest.split(u8::is_ascii_whitespace)
            .next()
            .unwrap_or_default()
    }

    fn take_number(&mut self) -> Result<i64, Fault> {
        if !self.find_word()? {
            return Err(CUT_SHORT.into());
        }

        let word = self.word();
        let number = integer(word).ok_or_else(|| match word {
            b"d" => STRAY_DELETION.into(),
            b"o" => "this is a FRAT proof; DRAT or LRAT is needed".into(),
            _ => format!("expected a number, found {}", quoted(word)),
        })?;
        self.offset += word.len();
        Ok(number)
    }
}
