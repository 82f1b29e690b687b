//! The writer that takes varisat's proof. By failing, it is the only way to end a solve early.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::rc::Rc;

use tilesat_cnf::clausal::DratWriter;
use tilesat_runtime::Stop;
use varisat_internal_proof::ProofStep;
use varisat_internal_proof::binary_format::Parser;

use super::from_varisat;

pub(super) type SharedProof = Rc<RefCell<DratWriter>>;

/// Takes the proof, and fails when the budget is spent, the stop is set, or DRAT can no longer be written.
pub(super) struct ProofMeter {
    pub stop: Stop,
    pub bytes_left: Rc<Cell<u64>>,
    /// `None` if nobody wants the proof.
    pub translator: Option<DratTranslator>,
}

impl Write for ProofMeter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes_left = self.bytes_left.get();
        let write_has_failed = self
            .translator
            .as_ref()
            .is_some_and(DratTranslator::has_failed);
        if bytes_left == 0 || self.stop.is_set() || write_has_failed {
            return Err(io::Error::other("stopped"));
        }

        self.bytes_left
            .set(bytes_left.saturating_sub(bytes.len() as u64));
        if let Some(translator) = &mut self.translator {
            translator.translate(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Turns the native proof into DRAT.
pub(super) struct DratTranslator {
    proof: SharedProof,
    /// The start of a step whose end has not come yet.
    unread: Vec<u8>,
}

impl DratTranslator {
    pub fn new(proof: SharedProof) -> Self {
        Self {
            proof,
            unread: Vec::new(),
        }
    }

    fn has_failed(&self) -> bool {
        self.proof.borrow().has_failed()
    }

    /// Writes every step that `bytes` complete.
    fn translate(&mut self, bytes: &[u8]) {
        self.unread.extend_from_slice(bytes);
        let mut parser = Parser::default();
        let mut proof = self.proof.borrow_mut();

        let mut rest = &self.unread[..];
        let mut translated = 0;
        while let Ok(step) = parser.parse_step(&mut rest) {
            match step {
                ProofStep::AtClause { clause, .. } => proof.add(from_varisat(clause)),
                ProofStep::DeleteClause { clause, .. } => proof.delete(from_varisat(clause)),
                ProofStep::UnitClauses { units } => {
                    for &(unit, _hash) in units {
                        proof.add(from_varisat(&[unit]));
                    }
                }
                _ => {}
            }
            translated = self.unread.len() - rest.len();
        }
        self.unread.drain(..translated);
    }
}
