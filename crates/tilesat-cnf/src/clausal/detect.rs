//! Telling the form of a proof from its start. A wrong guess can only refuse a proof, as both checkers are sound.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use crate::Size;

use super::step::{Form, Notation};
use super::text::STRAY_DELETION;
use super::{Format, ProofError, Step, Steps};

const BUFFER_BYTES: usize = 1 << 16;
const SAMPLED_BYTES: u64 = 1 << 16;
const SAMPLED_LEMMAS: u32 = 256;

impl<R: Read> Steps<BufReader<Chain<Cursor<Vec<u8>>, R>>> {
    /// Opens a proof about a formula of this size, and tells its format from its start.
    pub fn new(mut proof: R, size: Size) -> io::Result<Self> {
        let (form, start) = form_of(&mut proof, size)?;
        let whole = Cursor::new(start).chain(proof);
        Ok(Self::in_form(
            BufReader::with_capacity(BUFFER_BYTES, whole),
            form,
        ))
    }
}

/// The form of `proof`, and the bytes that were taken from it to find that out.
fn form_of(proof: &mut impl Read, size: Size) -> io::Result<(Form, Vec<u8>)> {
    let mut start = Vec::new();
    proof.take(SAMPLED_BYTES).read_to_end(&mut start)?;
    let notation = if is_binary(&start) {
        Notation::Binary
    } else {
        Notation::Text
    };

    let mut rest = Recorder {
        input: proof,
        taken: Vec::new(),
    };
    let is_lrat = reads_as_lrat(BufReader::new(start.chain(&mut rest)), notation, size)?;
    let format = if is_lrat { Format::Lrat } else { Format::Drat };

    start.append(&mut rest.taken);
    Ok((Form { format, notation }, start))
}

/// One step can be longer than any sample, so a binary proof need not show a zero byte.
fn is_binary(start: &[u8]) -> bool {
    let starts_like_a_step = matches!(start, [b'a' | b'd', ..]);
    let mut lines = start.split(|&byte| byte == b'\n');
    starts_like_a_step && (start.contains(&0) || !lines.all(is_text))
}

/// A comment may hold any bytes.
fn is_text(line: &[u8]) -> bool {
    let is_printable = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    line.trim_ascii().starts_with(b"c") || line.iter().all(is_printable)
}

/// DRAT read as LRAT takes a literal for the number of a lemma, and the next step for its hints. That soon shows.
fn reads_as_lrat(input: impl BufRead, notation: Notation, size: Size) -> io::Result<bool> {
    let mut steps = Steps::in_form(
        input,
        Form {
            format: Format::Lrat,
            notation,
        },
    );
    let mut has_evidence = false;
    let mut lemmas = 0;
    while lemmas < SAMPLED_LEMMAS {
        // A step may fail after its number has been read. This one passes the test below if none is.
        let mut step = Step {
            id: i64::MAX,
            ..Step::default()
        };
        let outcome = steps.read(&mut step);

        let is_numbered_too_low = !step.deletes && step.id <= size.clauses as i64;
        match outcome {
            Err(ProofError::Io(error)) => return Err(error),
            Err(ProofError::Step { problem, .. }) if problem == STRAY_DELETION => return Ok(false),
            _ if is_numbered_too_low => return Ok(false),
            Ok(false) | Err(_) => break,
            Ok(true) => {}
        }
        let is_empty_clause_without_hints = step.is_empty_clause() && step.ids.is_empty();
        if is_empty_clause_without_hints {
            return Ok(false);
        }

        // A deletion with no number, as in binary, could be DRAT's; so could `0 d`, after the empty clause.
        if step.id != 0 {
            has_evidence = true;
        }
        if !step.deletes {
            lemmas += 1;
        }
    }
    Ok(has_evidence)
}

/// Keeps what is read through it.
struct Recorder<R> {
    input: R,
    taken: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.taken.extend(&buffer[..count]);
        Ok(count)
    }
}
