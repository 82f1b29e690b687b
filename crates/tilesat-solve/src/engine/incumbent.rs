//! What is known about a puzzle so far: the best solution, the proved bound, and how to prove it
//! again.
//!
//! Two numbers close in on each other. Solutions lower the [cost limit](Bound::cost_limit), below
//! which any better solution must be. Refutations raise the *floor*, below which there is none. The
//! puzzle is settled when they meet.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tilesat_cnf::Size;
use tilesat_model::Evidence;
use tilesat_prepare::{Bound, Merit};
use tilesat_runtime::Failure;
use tilesat_verify::Verified;

use super::criterion::{Criterion, Optimised};
use crate::report::Report;
use crate::result::{ProofHint, SolveResult, Verdict};
use crate::session::Session;

/// Why some solutions do not exist.
#[derive(Clone, Debug)]
pub(crate) struct Refutation {
    evidence: Evidence,
    reason: String,
    hint: ProofHint,
}

impl Refutation {
    pub fn new(evidence: Evidence, reason: impl Into<String>) -> Self {
        Self {
            evidence,
            reason: reason.into(),
            hint: ProofHint::None,
        }
    }

    pub fn with_hint(self, hint: ProofHint) -> Self {
        Self { hint, ..self }
    }
}

/// The stage that did a piece of work, and the size of the formulas that it took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Provenance {
    pub stage: &'static str,
    pub is_native: bool,
    pub size: Size,
}

/// The best solution so far, and the proved bound. All lanes share it.
pub(crate) struct Incumbent {
    criterion: Criterion,
    state: Mutex<IncumbentState>,
}

struct IncumbentState {
    bound: Bound,
    best: Option<(Verified, Provenance)>,
    /// No solution that costs less is better than `best`.
    floor: u64,
    /// What raised the floor last.
    refutation: Option<(Refutation, Provenance)>,
    /// Whether native search has found a solution or raised the floor.
    used_native_search: bool,
}

impl IncumbentState {
    fn is_settled(&self) -> bool {
        self.floor >= self.bound.cost_limit()
    }
}

impl Incumbent {
    pub fn new(criterion: Criterion) -> Self {
        let state = IncumbentState {
            bound: criterion.initial_bound,
            best: None,
            floor: criterion.initial_floor,
            refutation: None,
            used_native_search: false,
        };
        Self {
            criterion,
            state: Mutex::new(state),
        }
    }

    pub fn bound(&self) -> Bound {
        self.state().bound
    }

    /// No solution that costs less than this is better than the best so far.
    pub fn floor(&self) -> u64 {
        self.state().floor
    }

    pub fn best(&self) -> Option<Verified> {
        let state = self.state();
        state.best.as_ref().map(|(solution, _)| solution.clone())
    }

    pub fn has_solution(&self) -> bool {
        self.bound().best().is_some()
    }

    pub fn used_native_search(&self) -> bool {
        self.state().used_native_search
    }

    /// Whether every better solution is refuted.
    pub fn is_settled(&self) -> bool {
        self.state().is_settled()
    }

    /// Whether it is known if some solution costs less than `limit`.
    pub fn has_decided(&self, limit: u64) -> bool {
        let state = self.state();
        state.floor >= limit || state.bound.best().is_some_and(|best| best.cost < limit)
    }

    /// Keeps `solution` if it is the best so far.
    pub(super) fn offer(&self, solution: Verified, provenance: Provenance, session: &Session) {
        let Merit { reward, cost } = (self.criterion.merit)(&solution);
        let mut state = self.state();

        // The initial bound may have counted a solution before it is offered.
        let is_better = state.bound.tighten(reward, cost);
        if is_better || state.best.is_none() {
            state.used_native_search |= provenance.is_native;
            state.best = Some((solution, provenance));
            self.announce(&state, session);
        }
    }

    /// Takes a solution in place of any that is just as good. It is credited to the stage that
    /// found the best solution of `finder`.
    pub fn prefer(&self, solution: Verified, finder: &Self, session: &Session) {
        let Some((_, provenance)) = finder.state().best else {
            return;
        };
        let Merit { reward, cost } = (self.criterion.merit)(&solution);

        let mut state = self.state();
        state.bound.tighten(reward, cost);
        state.used_native_search |= provenance.is_native;
        state.best = Some((solution, provenance));
        self.announce(&state, session);
    }

    pub(super) fn raise_floor(
        &self,
        floor: u64,
        refutation: Refutation,
        provenance: Provenance,
        session: &Session,
    ) {
        let mut state = self.state();
        if floor > state.floor {
            state.used_native_search |= provenance.is_native;
            state.floor = floor;
            state.refutation = Some((refutation, provenance));
            self.announce(&state, session);
        }
    }

    /// The answer, once work has ended in this way. A limit leaves the best solution standing.
    pub fn conclude(
        &self,
        ending: Result<(), Failure>,
        session: &Session,
    ) -> Result<SolveResult, Failure> {
        let why_ended = match ending {
            Ok(()) => "every stage has given up".into(),
            Err(failure) => session.limit_reached(failure)?,
        };

        let state = self.state();
        let (verdict, provenance) = self.verdict(&state, why_ended);
        let hint = match &state.refutation {
            Some((refutation, _)) => refutation.hint.clone(),
            None => ProofHint::None,
        };

        Ok(SolveResult {
            verdict,
            bound: self.proved_bound(&state),
            stage: provenance.map_or("none", |provenance| provenance.stage),
            lookahead: state.used_native_search,
            size: provenance.map_or(Size::default(), |provenance| provenance.size),
            uncertified: None,
            hint,
            count_hint: ProofHint::None,
        })
    }

    /// The verdict, and where a `yes` or a `no` came from.
    fn verdict(&self, state: &IncumbentState, why_ended: String) -> (Verdict, Option<Provenance>) {
        if let Some((solution, provenance)) = &state.best {
            let is_optimising = self.criterion.optimised != Optimised::Nothing;
            let verdict = Verdict::Yes {
                solution: solution.clone(),
                optimal: is_optimising.then_some(state.is_settled()),
            };
            return (verdict, Some(*provenance));
        }

        if let Some((refutation, provenance)) = &state.refutation
            && state.is_settled()
        {
            let verdict = Verdict::No {
                evidence: refutation.evidence,
                reason: refutation.reason.clone(),
            };
            return (verdict, Some(*provenance));
        }

        let reason = match self.criterion.describe_floor {
            Some(describe) => format!("{why_ended}; {}", describe(state.floor)),
            None => why_ended,
        };
        (Verdict::Unknown { reason }, None)
    }

    fn announce(&self, state: &IncumbentState, session: &Session) {
        if let Some((solution, _)) = &state.best {
            session.report(Report::Improved {
                solution,
                bound: self.proved_bound(state),
                is_optimal: state.is_settled(),
                lookahead: state.used_native_search,
            });
        }
    }

    /// What no solution beats: a reward where that is maximised, and else a cost.
    fn proved_bound(&self, state: &IncumbentState) -> u128 {
        let bound = state.bound;
        match self.criterion.optimised {
            Optimised::Reward if state.is_settled() => bound.best().map_or(0, |best| best.reward),
            Optimised::Reward => bound.most_reward(),
            Optimised::Cost | Optimised::Nothing => state.floor.min(bound.cost_limit()).into(),
        }
    }

    fn state(&self) -> MutexGuard<'_, IncumbentState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
