//! What is known about a puzzle so far: the best solution, the proved bound, and how to prove it again.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tilesat_cnf::Size;
use tilesat_encode::Recipe;
use tilesat_model::{Evidence, Game, Goal, Puzzle};
use tilesat_prepare::Bound;
use tilesat_prepare::bananagrams::Weighed;
use tilesat_prepare::game2048::count_moves;
use tilesat_runtime::Failure;
use tilesat_search::game2048::Reachable;
use tilesat_verify::Verified;

use crate::{Event, Session, SolveResult, Verdict};

/// What a refutation leaves for a certificate, so that nothing is searched or tried again to choose its formulas.
#[derive(Clone, Debug, Default)]
pub enum ProofHint {
    /// Nothing.
    #[default]
    None,
    /// This formula has no model.
    Refuted(Recipe),
    /// The positions that search went through.
    Reachable(Arc<Reachable>),
    /// The weights of the letters.
    Weighed(Arc<Weighed>),
}

/// Why some solutions do not exist.
#[derive(Clone, Debug)]
pub(crate) struct Refutation {
    pub evidence: Evidence,
    pub reason: String,
    pub hint: ProofHint,
}

impl Refutation {
    pub fn new(evidence: Evidence, reason: impl Into<String>) -> Self {
        Self {
            evidence,
            reason: reason.into(),
            hint: ProofHint::None,
        }
    }
}

/// The stage that did a piece of work, and the formulas that it took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub stage: &'static str,
    pub is_native: bool,
    pub size: Size,
}

/// Shared by all lanes. Costs and rewards are those of a [`Bound`].
pub(crate) struct Incumbent {
    is_game: bool,
    /// Whether the answer says if it is optimal.
    is_optimising: bool,
    is_maximising: bool,
    state: Mutex<State>,
}

#[derive(Clone)]
struct State {
    bound: Bound,
    best: Option<(Verified, Origin)>,
    /// No solution that costs less is better than `best`.
    floor: u64,
    /// What raised the floor last.
    refutation: Option<(Refutation, Origin)>,
    /// Whether native search has found a solution or raised the floor.
    lookahead: bool,
}

impl Incumbent {
    pub fn new(puzzle: &Puzzle) -> Self {
        let is_game = matches!(puzzle, Puzzle::Game2048(_));
        let is_minimising = matches!(puzzle, Puzzle::Bananagrams(hand) if hand.minimize.is_some() && hand.at_most.is_none());
        // The bound has taken the play of no moves into account.
        let state = State {
            bound: Bound::new(puzzle),
            best: None,
            floor: is_game.into(),
            refutation: None,
            lookahead: false,
        };
        let is_maximising = matches!(
            puzzle,
            Puzzle::Game2048(Game {
                goal: Goal::Maximize(_),
                ..
            })
        );
        Self {
            is_game,
            is_optimising: is_game || is_minimising,
            is_maximising,
            state: Mutex::new(state),
        }
    }

    pub fn bound(&self) -> Bound {
        self.state().bound
    }

    pub fn floor(&self) -> u64 {
        self.state().floor
    }

    pub fn best(&self) -> Option<Verified> {
        self.state().best.as_ref().map(|best| best.0.clone())
    }

    pub fn has_lookahead(&self) -> bool {
        self.state().lookahead
    }

    /// Whether every better solution is refuted.
    pub fn is_settled(&self) -> bool {
        let state = self.state();
        state.floor >= state.bound.cost_limit()
    }

    /// Whether it is known if some solution costs less than `limit`.
    pub fn has_decided(&self, limit: u64) -> bool {
        let state = self.state();
        state.floor >= limit || state.bound.best().is_some_and(|(_, cost)| cost < limit)
    }

    pub(super) fn offer(&self, solution: Verified, origin: Origin, session: &Session) {
        let (reward, cost) = match &solution {
            Verified::Grid(grid) => (0, grid.value().unwrap_or(0)),
            Verified::Play(play) => (
                play.value().unwrap_or(u128::MAX),
                play.play().moves.len() as u64,
            ),
        };
        let mut state = self.state();
        // The play of no moves is in the bound before it is offered.
        if state.bound.tighten(reward, cost) || state.best.is_none() {
            state.lookahead |= origin.is_native;
            state.best = Some((solution, origin));
            self.announce(&state, session);
        }
    }

    pub(super) fn raise_floor(
        &self,
        floor: u64,
        refutation: Refutation,
        origin: Origin,
        session: &Session,
    ) {
        let mut state = self.state();
        if floor > state.floor {
            state.lookahead |= origin.is_native;
            (state.floor, state.refutation) = (floor, Some((refutation, origin)));
            self.announce(&state, session);
        }
    }

    fn announce(&self, state: &State, session: &Session) {
        if let Some((solution, _)) = &state.best {
            session.report(Event::Improved {
                solution,
                bound: self.proved_bound(state),
                is_optimal: state.floor >= state.bound.cost_limit(),
                lookahead: state.lookahead,
            });
        }
    }

    /// What no solution beats: the reward where that is maximised, and else the cost.
    fn proved_bound(&self, State { bound, floor, .. }: &State) -> u128 {
        match self.is_maximising {
            true if *floor < bound.cost_limit() => bound.most_reward(),
            true => bound.best().map_or(0, |best| best.0),
            false => (*floor).min(bound.cost_limit()).into(),
        }
    }

    /// Takes a solution that `finder` came to, in place of any that is just as good.
    pub fn prefer(&self, solution: Verified, finder: &Self, session: &Session) {
        let Some((_, origin)) = finder.state().best else {
            return;
        };
        let mut state = self.state();
        state.bound.tighten(0, solution.value().unwrap_or(0) as u64);
        state.lookahead |= origin.is_native;
        state.best = Some((solution, origin));
        self.announce(&state, session);
    }

    /// The answer, once work has ended in this way. A limit leaves the best solution standing.
    pub fn conclude(
        &self,
        ending: Result<(), Failure>,
        session: &Session,
    ) -> Result<SolveResult, Failure> {
        let limit = ending
            .err()
            .map(|error| session.limit_reached(error))
            .transpose()?;
        let (is_settled, bound) = (self.is_settled(), self.proved_bound(&self.state()));
        let State {
            best,
            floor,
            refutation,
            lookahead,
            ..
        } = self.state().clone();
        let hint = refutation
            .as_ref()
            .map(|(refutation, _)| refutation.hint.clone())
            .unwrap_or_default();
        let (verdict, Origin { stage, size, .. }) = match (best, refutation) {
            (Some((solution, origin)), _) => (
                Verdict::Yes {
                    solution,
                    optimal: self.is_optimising.then_some(is_settled),
                },
                origin,
            ),
            (
                None,
                Some((
                    Refutation {
                        evidence, reason, ..
                    },
                    origin,
                )),
            ) if is_settled => (Verdict::No { evidence, reason }, origin),
            (None, _) => {
                let mut reason = limit.unwrap_or_else(|| "every stage has given up".into());
                reason
                    .extend(self.is_game.then(|| {
                        format!("; no solution within {}", count_moves(floor as u32 - 1))
                    }));
                (
                    Verdict::Unknown { reason },
                    Origin {
                        stage: "none",
                        is_native: false,
                        size: Size::default(),
                    },
                )
            }
        };
        Ok(SolveResult {
            verdict,
            bound,
            stage,
            lookahead,
            size,
            uncertified: None,
            hint,
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
