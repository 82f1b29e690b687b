//! varisat, which has no way to be interrupted but a failing proof writer.
//!
//! Its DRAT writer panics on assumptions and on clauses added after a solve. So it always writes its native proof
//! format, which is translated when DRAT is wanted.

mod meter;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use tilesat_cnf::clausal::{DratWriter, Format};
use tilesat_cnf::{Cnf, Lit, Sink, Size};
use tilesat_runtime::{Failure, Stop};
use varisat::{ExtendFormula, ProofFormat};

use crate::{CLAUSES_BETWEEN_POLLS, Incremental, NewProof, Setup, Status, refutes};
use meter::{DratTranslator, ProofMeter, SharedProof};

/// varisat does not count conflicts for us, so a budget is measured in proof bytes, which is as repeatable.
const PROOF_BYTES_PER_CONFLICT: u64 = 400;

/// The proof also names each variable, and records the model.
const PROOF_BYTES_PER_VARIABLE: u64 = 16;

pub(super) struct Varisat {
    /// An interrupted solver is spent, so the clauses are kept to start another.
    formula: Cnf,
    /// The solver, unless none has started or the last was interrupted.
    live: Option<LiveSolver>,
    stop: Stop,
    /// The budget, which the solver's [`ProofMeter`] counts down.
    bytes_left: Rc<Cell<u64>>,
    conflicts: u64,
    proof: Option<SharedProof>,
}

struct LiveSolver {
    solver: varisat::Solver<'static>,
    clauses_seen: usize,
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

    fn start(&self) -> LiveSolver {
        let meter = ProofMeter {
            stop: self.stop.clone(),
            bytes_left: self.bytes_left.clone(),
            translator: self.proof.clone().map(DratTranslator::new),
        };
        let mut solver = varisat::Solver::new();
        solver.write_proof(meter, ProofFormat::Varisat);
        LiveSolver {
            solver,
            clauses_seen: 0,
        }
    }

    /// A solver that has seen every clause, unless the stop comes first.
    fn take_loaded_solver(&mut self) -> Option<LiveSolver> {
        let mut live = self.live.take().unwrap_or_else(|| self.start());
        // Loading writes to the proof too, and is not charged to any budget.
        self.bytes_left.set(u64::MAX);

        let mut converted = Vec::new();
        for (index, clause) in self.formula.clauses().skip(live.clauses_seen).enumerate() {
            if index % CLAUSES_BETWEEN_POLLS == 0 && self.stop.is_set() {
                return None;
            }
            converted.clear();
            converted.extend(clause.iter().map(to_varisat));
            live.solver.add_clause(&converted);
        }
        live.clauses_seen = self.formula.size().clauses as usize;
        Some(live)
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
    ) -> Result<Status, Failure> {
        let Some(mut live) = self.take_loaded_solver() else {
            return Ok(Status::OverBudget);
        };
        let assumptions: Vec<_> = assumptions.iter().map(to_varisat).collect();
        live.solver.assume(&assumptions);

        let budget = budget_in_bytes(size, conflicts);
        self.bytes_left.set(budget);
        let result = live.solver.solve();
        self.conflicts += (budget - self.bytes_left.get()) / PROOF_BYTES_PER_CONFLICT;

        let Ok(is_satisfiable) = result else {
            return Ok(Status::OverBudget);
        };
        let status = match live.solver.model() {
            Some(model) if is_satisfiable => Status::Satisfiable(from_varisat(&model).collect()),
            _ => Status::Unsatisfiable,
        };
        self.live = Some(live);
        Ok(status)
    }

    fn conflicts(&self) -> Option<u64> {
        Some(self.conflicts)
    }
}

/// The bytes of proof that so many conflicts are worth. Never 0.
fn budget_in_bytes(size: Size, conflicts: Option<u64>) -> u64 {
    let for_conflicts = conflicts
        .unwrap_or(u64::MAX)
        .saturating_mul(PROOF_BYTES_PER_CONFLICT);
    let for_variables = u64::from(size.variables) * PROOF_BYTES_PER_VARIABLE;
    for_conflicts.saturating_add(for_variables + 1)
}

/// See [`Backend::refute`](crate::Backend::refute). The proof is DRAT.
pub(super) fn refute(
    formula: &Cnf,
    conflicts: Option<u64>,
    setup: &Setup,
    proof: NewProof,
) -> Result<bool, Failure> {
    let writer = DratWriter::new(proof(Format::Drat)?);
    let proof = Rc::new(RefCell::new(writer));
    let solver = Varisat::new(setup, Some(proof.clone()));
    let outcome = refutes(solver, formula, conflicts, &setup.stop);

    // A failed write stops the solver, and is the better explanation.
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
