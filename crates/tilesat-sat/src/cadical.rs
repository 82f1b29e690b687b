//! CaDiCaL, through `cadical-sys`.

use std::cell::RefCell;
use std::rc::Rc;

use cadical_sys::{CaDiCal, ProofTracer, Terminator};
use tilesat_cnf::clausal::{Format, LratWriter};
use tilesat_cnf::{Assignment, Branching, Cnf, Lit, Size};
use tilesat_runtime::{Failure, Stop};

use crate::{Incremental, NewProof, Setup, Status, refutes};

/// The tracer writes to it, and the terminator asks whether that has failed.
type SharedProof = Rc<RefCell<LratWriter>>;

/// CaDiCaL takes seeds up to this.
const SEED_LIMIT: u64 = 2_000_000_000;

/// With these, CaDiCaL always branches on the lowest free variable and never restarts. Shortening learnt clauses
/// then saves no conflicts, so it is off.
const IN_ORDER: [(&str, i32); 7] = [
    ("bump", 0),
    ("reverse", 1),
    ("stabilize", 0),
    ("lucky", 0),
    ("restart", 0),
    ("shrink", 0),
    ("minimize", 0),
];

pub(super) struct Cadical {
    solver: CaDiCal,
}

impl Cadical {
    pub(super) fn new(setup: &Setup, proof: Option<SharedProof>) -> Self {
        let mut solver = CaDiCal::new();
        if setup.branching != Branching::Default {
            solver.configure("plain");
        }
        // Factoring adds variables of its own, which would clash with those that encoders add later.
        solver.set("factor", 0);
        solver.set("seed", (setup.seed % SEED_LIMIT) as i32);

        match setup.branching {
            Branching::Default => {}
            Branching::Light => {
                solver.set("lucky", 0);
            }
            Branching::InOrder { first } => {
                for (name, value) in IN_ORDER {
                    solver.set(name, value);
                }
                solver.set("phase", first.into());
            }
        }

        if let Some(proof) = &proof {
            let tracer = LratTracer {
                proof: proof.clone(),
            };
            let with_antecedents = true;
            let finalize_clauses = false;
            solver.connect_proof_tracer1(tracer, with_antecedents, finalize_clauses);
        }
        solver.connect_terminator(StopCondition {
            stop: setup.stop.clone(),
            proof,
        });
        Self { solver }
    }

    /// The model that the last solve found.
    fn model(&mut self, variables: u32) -> Assignment {
        (1..=variables)
            .map(Lit::positive)
            .filter(|lit| self.solver.val(lit.to_dimacs()) > 0)
            .collect()
    }
}

impl Incremental for Cadical {
    fn add_clause(&mut self, clause: &[Lit]) {
        for lit in clause {
            self.solver.add(lit.to_dimacs());
        }
        self.solver.add(0);
    }

    fn solve(
        &mut self,
        size: Size,
        assumptions: &[Lit],
        conflicts: Option<u64>,
    ) -> Result<Status, Failure> {
        self.solver.resize(size.variables as i32);
        for lit in assumptions {
            self.solver.assume(lit.to_dimacs());
        }
        if let Some(conflicts) = conflicts {
            self.solver
                .limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
        }

        Ok(match self.solver.solve() {
            cadical_sys::Status::SATISFIABLE => Status::Satisfiable(self.model(size.variables)),
            cadical_sys::Status::UNSATISFIABLE => Status::Unsatisfiable,
            cadical_sys::Status::UNKNOWN => Status::OverBudget,
        })
    }

    fn conflicts(&self) -> Option<u64> {
        self.solver.get_statistic_value("conflicts").try_into().ok()
    }

    fn resumes(&self) -> bool {
        true
    }
}

/// See [`Backend::refute`](crate::Backend::refute). The proof is LRAT.
pub(super) fn refute(
    formula: &Cnf,
    conflicts: Option<u64>,
    setup: &Setup,
    proof: NewProof,
) -> Result<bool, Failure> {
    let writer = LratWriter::new(proof(Format::Lrat)?, formula.size().clauses);
    let proof = Rc::new(RefCell::new(writer));
    let solver = Cadical::new(setup, Some(proof.clone()));
    let outcome = refutes(solver, formula, conflicts, &setup.stop);

    // A failed write stops the solver, and is the better explanation.
    proof.borrow_mut().finish()?;
    outcome
}

/// Ends a solve when the stop is set, or the proof can no longer be written.
struct StopCondition {
    stop: Stop,
    proof: Option<SharedProof>,
}

impl Terminator for StopCondition {
    fn terminated(&mut self) -> bool {
        let has_failed = |proof: &SharedProof| proof.borrow().has_failed();
        self.stop.is_set() || self.proof.as_ref().is_some_and(has_failed)
    }
}

/// Passes on the events that make up LRAT.
struct LratTracer {
    proof: SharedProof,
}

impl ProofTracer for LratTracer {
    fn add_original_clause(&mut self, id: i64, _: bool, clause: &[i32], _: bool) {
        self.proof.borrow_mut().add_original(id, clause);
    }

    fn add_derived_clause(
        &mut self,
        id: i64,
        _: bool,
        _: i32,
        clause: &[i32],
        antecedents: &[i64],
    ) {
        self.proof.borrow_mut().add(id, clause, antecedents);
    }

    fn delete_clause(&mut self, id: i64, _: bool, _: &[i32]) {
        self.proof.borrow_mut().delete(id);
    }

    // LRAT has no use for the other events.
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
