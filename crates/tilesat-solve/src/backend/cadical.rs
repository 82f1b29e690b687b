//! CaDiCaL, through `cadical-sys`.

use cadical_sys::{CaDiCal, ProofTracer, Terminator};
use tilesat_cnf::{Lit, Size};
use tilesat_encode::Branching;

use super::{Engine, SharedProof, Status};
use crate::{Session, SolveError, Stop};

/// With these, CaDiCaL always branches on the lowest free variable and never restarts. Shortening learnt clauses
/// then saves no conflicts, so it is off.
const IN_ORDER: [(&str, i32); 7] =
    [("bump", 0), ("reverse", 1), ("stabilize", 0), ("lucky", 0), ("restart", 0), ("shrink", 0), ("minimize", 0)];

pub(super) struct Cadical {
    solver: CaDiCal,
}

impl Cadical {
    pub(super) fn new(session: &Session, branching: Branching, proof: Option<SharedProof>) -> Self {
        let mut solver = CaDiCal::new();
        if branching != Branching::Default {
            solver.configure("plain");
        }
        // Factoring adds variables of its own, which would clash with those that encoders add later.
        solver.set("factor", 0);
        solver.set("seed", (session.options.seed % 2_000_000_000) as i32);
        match branching {
            Branching::Default => {}
            Branching::Light => _ = solver.set("lucky", 0),
            Branching::InOrder { first } => {
                IN_ORDER.into_iter().for_each(|(name, value)| _ = solver.set(name, value));
                solver.set("phase", first.into());
            }
        }
        if let Some(proof) = &proof {
            solver.connect_proof_tracer1(Tracer(proof.clone()), false, false);
        }
        solver.connect_terminator(Watchdog { stop: session.stop.clone(), proof });
        Self { solver }
    }
}

impl Engine for Cadical {
    fn add_clause(&mut self, clause: &[Lit]) {
        clause.iter().for_each(|lit| self.solver.add(lit.to_dimacs()));
        self.solver.add(0);
    }

    fn solve(&mut self, size: Size, assumptions: &[Lit], conflicts: Option<u64>) -> Result<Status, SolveError> {
        self.solver.resize(size.variables as i32);
        assumptions.iter().for_each(|lit| self.solver.assume(lit.to_dimacs()));
        if let Some(conflicts) = conflicts {
            self.solver.limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
        }
        Ok(match self.solver.solve() {
            cadical_sys::Status::SATISFIABLE => {
                let variables = (1..=size.variables).map(Lit::positive);
                Status::Satisfiable(variables.filter(|lit| self.solver.val(lit.to_dimacs()) > 0).collect())
            }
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

struct Watchdog {
    stop: Stop,
    proof: Option<SharedProof>,
}

impl Terminator for Watchdog {
    fn terminated(&mut self) -> bool {
        self.stop.is_set() || self.proof.as_ref().is_some_and(|proof| proof.borrow().has_failed())
    }
}

/// Passes on the two events that make up DRAT.
struct Tracer(SharedProof);

fn lits(clause: &[i32]) -> impl Iterator<Item = Lit> {
    clause.iter().filter_map(|&number| Lit::from_dimacs(number.into()))
}

impl ProofTracer for Tracer {
    fn add_derived_clause(&mut self, _: i64, _: bool, _: i32, clause: &[i32], _: &[i64]) {
        self.0.borrow_mut().add(lits(clause));
    }

    fn delete_clause(&mut self, _: i64, _: bool, clause: &[i32]) {
        self.0.borrow_mut().delete(lits(clause));
    }

    fn add_original_clause(&mut self, _: i64, _: bool, _: &[i32], _: bool) {}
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
