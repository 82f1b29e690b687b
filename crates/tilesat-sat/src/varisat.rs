//! varisat, which has no way to be interrupted but a failing proof writer.
//!
//! Its DRAT writer panics on assumptions and on clauses added after a solve. So it always writes its native proof
//! format, which is translated when DRAT is wanted.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::rc::Rc;

use tilesat_cnf::clausal::{DratWriter, Format};
use tilesat_cnf::{Cnf, Lit, Sink, Size};
use varisat::{ExtendFormula, ProofFormat};
use varisat_internal_proof::ProofStep;
use varisat_internal_proof::binary_format::Parser;

use crate::{Incremental, NewProof, SatError, Setup, Status, Stop, refutes};

type SharedProof = Rc<RefCell<DratWriter>>;

/// varisat does not count conflicts for us, so a budget is measured in proof bytes, which is as repeatable.
const PROOF_BYTES_PER_CONFLICT: u64 = 400;

/// The proof also names each variable, and records the model.
const PROOF_BYTES_PER_VARIABLE: u64 = 16;

pub(super) struct Varisat {
    /// An interrupted solver is spent, so the clauses are kept to start another.
    formula: Cnf,
    /// The solver, and how many clauses it has seen.
    live: Option<(varisat::Solver<'static>, usize)>,
    stop: Stop,
    bytes_left: Rc<Cell<u64>>,
    conflicts: u64,
    proof: Option<SharedProof>,
}

impl Varisat {
    pub(super) fn new(setup: &Setup, proof: Option<SharedProof>) -> Self {
        Self {
            formula: Cnf::default(),
            live: None,
            stop: setup.stop.clone(),
            bytes_left: Rc::default(),
            conflicts: 0,
            proof,
        }
    }

    fn start(&self) -> varisat::Solver<'static> {
        let translator = self.proof.clone().map(|proof| Translator {
            proof,
            unread: Vec::new(),
        });
        let meter = Meter {
            stop: self.stop.clone(),
            bytes_left: self.bytes_left.clone(),
            translator,
        };
        let mut solver = varisat::Solver::new();
        solver.write_proof(meter, ProofFormat::Varisat);
        solver
    }

    /// A solver that has seen every clause, unless the stop comes first.
    fn loaded(&mut self) -> Option<varisat::Solver<'static>> {
        let (mut solver, seen) = self.live.take().unwrap_or_else(|| (self.start(), 0));
        self.bytes_left.set(u64::MAX);
        let mut converted = Vec::new();
        for (index, clause) in self.formula.clauses().skip(seen).enumerate() {
            if index % 4096 == 0 && self.stop.is_set() {
                return None;
            }
            converted.clear();
            converted.extend(clause.iter().map(to_varisat));
            solver.add_clause(&converted);
        }
        Some(solver)
    }
}

impl Incremental for Varisat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.push_clause(clause);
    }

    fn solve(
        &mut self,
        size: Size,
        assumptions: &[Lit],
        conflicts: Option<u64>,
    ) -> Result<Status, SatError> {
        let Some(mut solver) = self.loaded() else {
            return Ok(Status::OverBudget);
        };
        solver.assume(&assumptions.iter().map(to_varisat).collect::<Vec<_>>());
        let budget = conflicts
            .unwrap_or(u64::MAX)
            .saturating_mul(PROOF_BYTES_PER_CONFLICT);
        let bytes = budget.saturating_add(u64::from(size.variables) * PROOF_BYTES_PER_VARIABLE + 1);
        self.bytes_left.set(bytes);
        let result = solver.solve();
        self.conflicts += (bytes - self.bytes_left.get()) / PROOF_BYTES_PER_CONFLICT;
        let Ok(satisfiable) = result else {
            return Ok(Status::OverBudget);
        };
        let status = match solver.model().filter(|_| satisfiable) {
            Some(model) => Status::Satisfiable(from_varisat(&model).collect()),
            None => Status::Unsatisfiable,
        };
        self.live = Some((solver, self.formula.size().clauses as usize));
        Ok(status)
    }

    fn conflicts(&self) -> Option<u64> {
        Some(self.conflicts)
    }
}

pub(super) fn refute(
    formula: &Cnf,
    conflicts: Option<u64>,
    setup: &Setup,
    proof: NewProof,
) -> Result<bool, SatError> {
    let proof = Rc::new(RefCell::new(DratWriter::new(proof(Format::Drat)?)));
    let outcome = refutes(
        Varisat::new(setup, Some(proof.clone())),
        formula,
        conflicts,
        &setup.stop,
    );
    proof.borrow_mut().finish()?;
    outcome
}

fn to_varisat(lit: &Lit) -> varisat::Lit {
    varisat::Lit::from_dimacs(lit.to_dimacs() as isize)
}

fn from_varisat(lits: &[varisat::Lit]) -> impl Iterator<Item = Lit> {
    lits.iter()
        .filter_map(|lit| Lit::from_dimacs(lit.to_dimacs() as i64))
}

/// Takes the proof, and fails when the budget is spent or the stop is set.
struct Meter {
    stop: Stop,
    bytes_left: Rc<Cell<u64>>,
    translator: Option<Translator>,
}

impl Write for Meter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let disk_is_full = self
            .translator
            .as_ref()
            .is_some_and(|translator| translator.proof.borrow().has_failed());
        if self.bytes_left.get() == 0 || self.stop.is_set() || disk_is_full {
            return Err(io::Error::other("stopped"));
        }
        self.bytes_left
            .set(self.bytes_left.get().saturating_sub(bytes.len() as u64));
        self.translator
            .iter_mut()
            .for_each(|translator| translator.take(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Turns the native proof into DRAT.
struct Translator {
    proof: SharedProof,
    /// The start of a step whose end has not come yet.
    unread: Vec<u8>,
}

impl Translator {
    fn take(&mut self, bytes: &[u8]) {
        self.unread.extend_from_slice(bytes);
        let (mut parser, mut proof) = (Parser::default(), self.proof.borrow_mut());
        let (mut rest, mut read) = (&self.unread[..], 0);
        while let Ok(step) = parser.parse_step(&mut rest) {
            match step {
                ProofStep::AtClause { clause, .. } => proof.add(from_varisat(clause)),
                ProofStep::UnitClauses { units } => units
                    .iter()
                    .for_each(|unit| proof.add(from_varisat(&[unit.0]))),
                ProofStep::DeleteClause { clause, .. } => proof.delete(from_varisat(clause)),
                _ => {}
            }
            read = self.unread.len() - rest.len();
        }
        self.unread.drain(..read);
    }
}
