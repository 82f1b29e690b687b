//! Reading the steps of a proof.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use crate::dimacs::{Lines, ParseError, integer, quoted};
use crate::{Lit, Size};

use super::{ProofError, detect};

const CUT_SHORT: &str = "the step is cut short";
pub(super) const STRAY_DELETION: &str = "expected a number, found \"d\"";

/// A kind of proof. Each has a text form and a binary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Lemmas and deletions alone.
    Drat,
    /// Numbered lemmas, each with the numbers of the clauses that it follows from.
    Lrat,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 2] = [Self::Drat, Self::Lrat];

    /// What the name of such a file ends in.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Drat => "drat",
            Self::Lrat => "lrat",
        }
    }
}

/// A position in a proof, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Place {
    /// In text.
    #[error("line {0}")]
    Line(u64),
    /// In a binary file.
    #[error("step {0}")]
    Step(u64),
}

/// A lemma or a deletion.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// Whether this is a deletion.
    pub deletes: bool,
    /// The lemma; in DRAT, also the clause to delete.
    pub clause: Vec<Lit>,
    /// In LRAT, the lemma's number.
    pub id: i64,
    /// In LRAT, the lemma's hints or the numbers of the clauses to delete.
    pub ids: Vec<i64>,
}

impl Step {
    /// Whether this step ends the proof.
    pub fn is_empty_clause(&self) -> bool {
        !self.deletes && self.clause.is_empty()
    }

    /// Fills in the literals and the numbers of clauses.
    fn fill(
        &mut self,
        format: Format,
        mut next: impl FnMut() -> Result<i64, Fault>,
    ) -> Result<(), Fault> {
        self.clause.clear();
        self.ids.clear();
        if format == Format::Drat || !self.deletes {
            while let number @ (..=-1 | 1..) = next()? {
                self.clause.push(
                    Lit::from_dimacs(number).ok_or_else(|| format!("{number} is not a literal"))?,
                );
            }
        }
        if format == Format::Lrat {
            while let id @ (..=-1 | 1..) = next()? {
                self.ids.push(id);
            }
        }
        Ok(())
    }
}

/// An error that has yet to be given its place.
enum Fault {
    Io(io::Error),
    Malformed(String),
}

impl<T: Into<String>> From<T> for Fault {
    fn from(problem: T) -> Self {
        Self::Malformed(problem.into())
    }
}

enum Source<R> {
    Text(Words<R>),
    Binary {
        input: R,
        record: Vec<u8>,
        count: u64,
    },
}

/// Streams the steps of a proof.
pub struct Steps<R> {
    format: Format,
    source: Source<R>,
}

impl<R: Read> Steps<BufReader<Chain<Cursor<Vec<u8>>, R>>> {
    /// Opens a proof about a formula of this size, and tells its format from its start.
    pub fn new(mut proof: R, size: Size) -> io::Result<Self> {
        let (start, format, is_binary) = detect::form_of(&mut proof, size)?;
        Ok(Self::in_form(
            BufReader::with_capacity(1 << 16, Cursor::new(start).chain(proof)),
            format,
            is_binary,
        ))
    }
}

impl<R: BufRead> Steps<R> {
    pub(super) fn in_form(input: R, format: Format, is_binary: bool) -> Self {
        let source = match is_binary {
            true => Source::Binary {
                input,
                record: Vec::new(),
                count: 0,
            },
            false => Source::Text(Words {
                lines: Lines::new(input),
                taken: 0,
            }),
        };
        Self { format, source }
    }

    /// The kind of proof that this is.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Reads the next step into `step`, if there is one.
    pub fn read(&mut self, step: &mut Step) -> Result<bool, ProofError> {
        let outcome = match &mut self.source {
            Source::Text(words) => words.read_step(self.format, step),
            Source::Binary {
                input,
                record,
                count,
            } => {
                *count += 1;
                read_binary_step(input, record, self.format, step)
            }
        };
        outcome.map_err(|fault| match fault {
            Fault::Io(error) => ProofError::Io(error),
            Fault::Malformed(problem) => self.error(problem),
        })
    }

    /// An error at the step last read.
    pub(super) fn error(&self, problem: String) -> ProofError {
        let place = match &self.source {
            Source::Text(words) => Place::Line(words.lines.number()),
            Source::Binary { count, .. } => Place::Step(*count),
        };
        ProofError::Step { place, problem }
    }
}

/// The words of a text proof. Steps may share lines or span them.
struct Words<R> {
    lines: Lines<R>,
    /// How many bytes of the line are behind us.
    taken: usize,
}

impl<R: BufRead> Words<R> {
    fn read_step(&mut self, format: Format, step: &mut Step) -> Result<bool, Fault> {
        if !self.has_more()? {
            return Ok(false);
        }
        // An LRAT deletion starts with a number that means nothing.
        if format == Format::Lrat {
            step.id = self.number()?;
        }
        step.deletes = self.has_more()? && self.word() == b"d";
        self.taken += usize::from(step.deletes);
        step.fill(format, || self.number()).map(|()| true)
    }

    /// Moves to the start of the next word, if there is one.
    fn has_more(&mut self) -> Result<bool, Fault> {
        loop {
            if let Some(gap) = self.lines.text()[self.taken..]
                .iter()
                .position(|byte| !byte.is_ascii_whitespace())
            {
                self.taken += gap;
                return Ok(true);
            }
            self.taken = 0;
            match self.lines.advance() {
                // PicoSAT starts with a `%RUPD32` line.
                Ok(true) if matches!(self.lines.text(), [b'c' | b'%', ..]) => {
                    self.taken = self.lines.text().len()
                }
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(ParseError::Io(error)) => return Err(Fault::Io(error)),
                Err(ParseError::Malformed { problem, .. }) => return Err(problem.into()),
            }
        }
    }

    fn word(&self) -> &[u8] {
        self.lines.text()[self.taken..]
            .split(u8::is_ascii_whitespace)
            .next()
            .unwrap_or_default()
    }

    fn number(&mut self) -> Result<i64, Fault> {
        let word = if self.has_more()? {
            self.word()
        } else {
            return Err(CUT_SHORT.into());
        };
        let number = integer(word).ok_or_else(|| match word {
            b"d" => STRAY_DELETION.into(),
            b"o" => "this is a FRAT proof; DRAT or LRAT is needed".into(),
            _ => format!("expected a number, found {}", quoted(word)),
        })?;
        self.taken += word.len();
        Ok(number)
    }
}

fn read_binary_step(
    input: &mut impl BufRead,
    record: &mut Vec<u8>,
    format: Format,
    step: &mut Step,
) -> Result<bool, Fault> {
    record.clear();
    if input.read_until(0, record).map_err(Fault::Io)? == 0 {
        return Ok(false);
    }
    step.deletes = match record[0] {
        marker @ (b'a' | b'd') => marker == b'd',
        _ => return Err("expected the byte 'a' or 'd'".into()),
    };
    let is_numbered = format == Format::Lrat && !step.deletes;
    if is_numbered {
        input.read_until(0, record).map_err(Fault::Io)?;
    }
    let mut numbers = binary_numbers(&record[1..]);
    let mut next = || numbers.next().unwrap_or_else(|| Err(CUT_SHORT.into()));
    step.id = if is_numbered { next()? } else { 0 };
    step.fill(format, next).map(|()| true)
}

/// Each number is twice its size, plus one if it is negative, in groups of seven bits with the lowest first.
fn binary_numbers(bytes: &[u8]) -> impl Iterator<Item = Result<i64, Fault>> {
    bytes.split_inclusive(|&byte| byte < 0x80).map(|groups| {
        let code = groups
            .iter()
            .rev()
            .take(9)
            .fold(0, |code, &group| code << 7 | i64::from(group & 0x7F));
        match groups {
            [.., 0x80..=0xFF] => Err(CUT_SHORT.into()),
            _ if groups.len() > 9 || (code < 2 && groups != [0]) => {
                Err("a number is out of range".into())
            }
            _ => Ok(if code % 2 == 0 { code / 2 } else { -(code / 2) }),
        }
    })
}
