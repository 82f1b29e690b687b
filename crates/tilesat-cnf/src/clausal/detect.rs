//! Telling the form of a proof from its start. A wrong guess can only refuse a proof, as both checkers are sound.

use std::io::{self, BufRead, BufReader, Read};

use crate::Size;

use super::steps::STRAY_DELETION;
use super::{Format, ProofError, Step, Steps};

const SNIFFED_BYTES: u64 = 1 << 16;
const SNIFFED_LEMMAS: u32 = 256;

/// The bytes that were taken from `proof`, its format, and whether it is binary.
pub(super) fn form_of(proof: &mut impl Read, size: Size) -> io::Result<(Vec<u8>, Format, bool)> {
    let mut start = Vec::new();
    proof.take(SNIFFED_BYTES).read_to_end(&mut start)?;
    let mut rest = Recorder {
        input: proof,
        taken: Vec::new(),
    };
    let is_binary = is_binary(&start);
    let is_lrat = reads_as_lrat(BufReader::new(start.chain(&mut rest)), is_binary, size)?;
    start.append(&mut rest.taken);
    Ok((
        start,
        if is_lrat { Format::Lrat } else { Format::Drat },
        is_binary,
    ))
}

/// One step can be longer than any sample, so a binary proof need not show a zero byte.
fn is_binary(start: &[u8]) -> bool {
    let is_text = |line: &[u8]| {
        line.trim_ascii().starts_with(b"c")
            || line
                .iter()
                .all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    };
    matches!(start, [b'a' | b'd', ..])
        && (start.contains(&0) || !start.split(|&byte| byte == b'\n').all(is_text))
}

/// DRAT read as LRAT takes a literal for the number of a lemma, and the next step for its hints. That soon shows.
fn reads_as_lrat(input: impl BufRead, is_binary: bool, size: Size) -> io::Result<bool> {
    let mut steps = Steps::in_form(input, Format::Lrat, is_binary);
    let (mut has_evidence, mut lemmas) = (false, 0);
    while lemmas < SNIFFED_LEMMAS {
        let mut step = Step {
            id: i64::MAX,
            ..Step::default()
        };
        match steps.read(&mut step) {
            Err(ProofError::Io(error)) => return Err(error),
            Err(ProofError::Step { problem, .. }) if problem == STRAY_DELETION => return Ok(false),
            _ if !step.deletes && step.id <= size.clauses as i64 => return Ok(false),
            Ok(true) if step.is_empty_clause() && step.ids.is_empty() => return Ok(false),
            Ok(true) => {}
            Ok(false) | Err(_) => break,
        }
        // A deletion with no number, as in binary, could be DRAT's; so could `0 d`, after the empty clause.
        has_evidence |= step.id != 0;
        lemmas += u32::from(!step.deletes);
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
        self.input
            .read(buffer)
            .inspect(|&count| self.taken.extend(&buffer[..count]))
    }
}
