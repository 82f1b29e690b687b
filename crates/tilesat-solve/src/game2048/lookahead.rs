//! The stage in which native search plays. A small set of positions with no win in it goes to the solver to confirm.

use std::sync::Arc;

use tilesat_cnf::Size;
use tilesat_encode::game2048::suits_lines;
use tilesat_model::{Evidence, Game, Play};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::{Positions, count_moves};
use tilesat_search::game2048::{Referee, Search};

use super::proof::{closure, positions_for_proof};
use super::{next_length, solve_recipe, verify};
use crate::engine::{Progress, Refutation, Searcher, Stage, Turn};
use crate::{ProofHint, Session, SolveError, Status, Work};

const STAGE: &str = "look-ahead";

pub(super) struct Lookahead<'a> {
    game: &'a Game,
    search: Search<'a>,
}

impl<'a> Lookahead<'a> {
    pub fn new(game: &'a Game, session: &Session) -> Self {
        Self { game, search: Search::new(game, session.search_memory()) }
    }

    /// Has the solver show that `positions` are an inductive invariant.
    fn confirm(&self, positions: Positions, within: &str, turn: Turn) -> Result<(), SolveError> {
        let count = positions.parents.len() + 1;
        turn.report(&format!("{count} positions"));
        let recipe = closure(self.game, positions, turn.session);
        let (status, size, encoded) = solve_recipe(self.game, recipe.clone(), None, turn.session)?;
        if status != Status::Unsatisfiable || !encoded.complete {
            return Err(SolveError::SolverFailed(
                "the solver does not confirm the positions that look-ahead reached".into(),
            ));
        }
        let reason = format!("no win is among the positions that can be reached{within}: {count} in all");
        let hint = ProofHint::Refuted(tilesat_encode::Recipe::Game2048(recipe));
        turn.refuted(u64::MAX, Refutation { evidence: Evidence::Solver, reason, hint }, size);
        Ok(())
    }
}

impl Stage for Lookahead<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, SolveError> {
        let (game, session, judge) = (self.game, turn.session, Judge { game: self.game, turn });
        turn.report(&count_moves(next_length(turn.incumbent)));
        let slices = (work / session.options.tuning.search_slice) as u64;
        if !session.timed(STAGE, || self.search.advance(slices, &judge))? {
            return Ok(Progress::Paused);
        }
        let within = game.max_moves.map_or(String::new(), |moves| format!(" within {}", count_moves(moves)));
        let reachable = self.search.take_reachable();
        // A certificate's own refutation will confirm them better.
        if !session.options.wants_proof
            && judge.positions_to_keep() > 0
            && let Some(positions) = reachable.within(game.max_moves)
        {
            self.confirm(positions, &within, turn.named("closure"))
                .or_else(|error| session.limit_reached(error).map(drop))?;
        }
        let (reason, hint) = (format!("no play wins{within}"), ProofHint::Reachable(Arc::new(reachable)));
        turn.refuted(u64::MAX, Refutation { evidence: Evidence::Search, reason, hint }, Size::default());
        Ok(Progress::Spent)
    }
}

struct Judge<'a> {
    game: &'a Game,
    turn: &'a Turn<'a>,
}

impl Referee for Judge<'_> {
    type Error = SolveError;

    fn bound(&self) -> Bound {
        self.turn.incumbent.bound()
    }

    fn found(&self, play: Play, _: u128) -> Result<(), SolveError> {
        self.turn.found(self.turn.session.timed("verify", || verify(self.game, play))?, Size::default());
        Ok(())
    }

    fn refuted(&self, moves: u32) {
        // The last length waits for the end of the search, which brings the positions with it.
        if moves < self.bound().horizon() {
            let reason = format!("no play wins within {}", count_moves(moves));
            self.turn.refuted(u64::from(moves) + 1, Refutation::new(Evidence::Search, reason), Size::default());
            self.turn.report(&count_moves(next_length(self.turn.incumbent)));
        }
    }

    fn positions_to_keep(&self) -> usize {
        let (options, tuning, bound) = (&self.turn.session.options, &self.turn.session.options.tuning, self.bound());
        let quick_cells = if suits_lines(self.game) { tuning.quick_over_lines } else { tuning.quick_over_cells };
        match (options.wants_proof, bound.best()) {
            (true, _) => positions_for_proof(self.game, bound.horizon(), tuning),
            (false, None) => tuning.quick_positions.min(quick_cells / self.game.board.exponents.len()),
            (false, Some(_)) => 0,
        }
    }

    fn poll(&self) -> Result<(), SolveError> {
        self.turn.session.check()
    }
}
