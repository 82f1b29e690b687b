//! One try for any win within a bound far above the length reached. Such wins are many, so one is
//! likely to be in hand if time runs out.

use tilesat_encode::VariableMap;
use tilesat_encode::game2048::{Recipe, clauses_per_move};
use tilesat_model::{Game, Goal, Puzzle};
use tilesat_runtime::Failure;
use tilesat_sat::Status;

use super::costs::cost_of_conflict;
use super::notices::{EndlessWarning, warn_of_hopeless_proof};
use super::plays::{next_length, verify};
use crate::engine::{Progress, Searcher, Stage, Turn};
use crate::solver::SessionSolver;
use crate::tuning::Work;

pub(super) struct LooseBound<'a> {
    game: &'a Game,
    endless_warning: &'a EndlessWarning<'a>,
}

impl<'a> LooseBound<'a> {
    pub fn new(game: &'a Game, endless_warning: &'a EndlessWarning<'a>) -> Self {
        Self {
            game,
            endless_warning,
        }
    }

    /// Offers a win of up to `moves` moves if the solver soon finds one, and says whether it did.
    fn find_win(&self, moves: u32, turn: &Turn) -> Result<bool, Failure> {
        let session = turn.session;
        let tuning = session.tuning();
        let puzzle = Puzzle::Game2048(self.game.clone());
        let recipe = tilesat_encode::Recipe::Game2048(Recipe::Bounded { moves });

        let mut solver = SessionSolver::new(session, recipe.branching(&puzzle));
        let encoded = session.timed("encode", || {
            tilesat_encode::encode(&puzzle, &recipe, &mut solver)
        })?;

        let conflicts = (tuning.loose_work / cost_of_conflict(self.game, tuning)) as u64;
        let Status::Satisfiable(model) = solver.solve(&[], Some(conflicts))? else {
            return Ok(false);
        };
        let Some(VariableMap::Game2048(map)) = encoded.map else {
            return Ok(false);
        };

        let play = map.play(&model, self.game.board.columns);
        turn.found(verify(self.game, play)?, solver.size());
        Ok(true)
    }
}

impl Stage for LooseBound<'_> {
    fn name(&self) -> &'static str {
        "loose bound"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, _: Work, turn: &Turn) -> Result<Progress, Failure> {
        let incumbent = turn.incumbent;
        let tuning = turn.tuning();
        self.endless_warning.give_if_due(incumbent, turn.session);

        let shortest = next_length(incumbent);
        let affordable = (tuning.loose_clauses / clauses_per_move(self.game)) as u32;
        let generous = tuning.looseness.saturating_mul(shortest);
        let moves = generous.min(incumbent.bound().horizon()).min(affordable);

        // Deepening comes to the next two lengths soon enough.
        let is_loose = moves > shortest.saturating_add(1);
        if !is_loose || matches!(self.game.goal, Goal::Maximize(_)) {
            return Ok(Progress::Spent);
        }

        let has_won = self.find_win(moves, turn)?;
        if has_won && incumbent.bound().horizon() > shortest + tuning.hopeless_gap {
            warn_of_hopeless_proof(self.game, turn);
        }
        Ok(Progress::Spent)
    }
}
