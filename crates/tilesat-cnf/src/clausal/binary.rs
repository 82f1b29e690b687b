//! Proofs in binary. A step is the byte `a` or `d`, and then lists of numbers that each end with a zero byte.
//!
//! A number is stored as twice its size, plus one if it is negative, in groups of seven bits with the lowest first. The
//! high bit of a byte says that more follow.

use std::io::BufRead;

use super::step::{CUT_SHORT, Fault};
use super::{Format, Place, Step};

pub(super) const MORE_FOLLOW: u8 = 0x80;
/// So many groups of seven bits fit in an `i64`.
const MOST_GROUPS: usize = 9;

pub(super) struct BinaryReader<R> {
    input: R,
    /// The bytes of the present step.
    record: Vec<u8>,
    steps_begun: u64,
}

impl<R: BufRead> BinaryReader<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            record: Vec::new(),
            steps_begun: 0,
        }
    }

    pub(super) fn place(&self) -> Place {
        Place::Step(self.steps_begun)
    }

    /// Reads the next step into `step`. Returns whether there was one.
    pub(super) fn read_step(&mut self, format: Format, step: &mut Step) -> Result<bool, Fault> {
        self.steps_begun += 1;
        self.record.clear();
        self.append_list()?;
        step.deletes = match self.record.first() {
            None => return Ok(false),
            Some(b'a') => false,
            Some(b'd') => true,
            Some(_) => return Err("expected the byte 'a' or 'd'".into()),
        };

        // A lemma of LRAT has a number in front, and a second list: its hints.
        let is_lrat_lemma = format == Format::Lrat && !step.deletes;
        if is_lrat_lemma {
            self.append_list()?;
        }

        let mut rest = self.record[1..].iter();
        let mut next_number = || decode(&mut rest);
        step.id = if is_lrat_lemma { next_number()? } else { 0 };
        step.read_lists(format, next_number)?;
        Ok(true)
    }

    fn append_list(&mut self) -> Result<(), Fault> {
        self.input
            .read_until(0, &mut self.record)
            .map_err(Fault::Io)?;
        Ok(())
    }
}

/// Takes the next number from `bytes`.
#[inline(always)]
fn decode(bytes: &mut std::slice::Iter<'_, u8>) -> Result<i64, Fault> {
    let mut code = 0;
    for group in 0..MOST_GROUPS {
        let Some(&byte) = bytes.next() else {
            return Err(CUT_SHORT.into());
        };
        code |= i64::from(byte & !MORE_FOLLOW) << (7 * group);
        if byte >= MORE_FOLLOW {
            continue;
        }

        // Zero ends a list, so it has only one spelling.
        let is_misspelt_zero = code < 2 && (group > 0 || byte != 0);
        if is_misspelt_zero {
            break;
        }
        return Ok(if code % 2 == 0 { code / 2 } else { -(code / 2) });
    }
    Err("a number is out of range".into())
}
