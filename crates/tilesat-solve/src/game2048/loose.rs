//! A bound far above the length reached, under which wins are many, so that one is in hand if time runs out.

use tilesat_encode::VariableMap;
use tilesat_encode::game2048::{Recipe, clauses_per_move};
use tilesat_model::Goal;
use tilesat_runtime::Failure;

use super::{
    GamePlan, cost_of_conflict, next_length, solve_recipe, verify, warn_of_hopeless_proof,
};
use crate::engine::{Progress, Searcher, Stage, Turn};
use crate::{Status, Work};

/// It has one try.
pub(super) struct LooseBound<'a>(pub &'a GamePlan<'a>);

impl Stage for LooseBound<'_> {
    fn name(&self) -> &'static str {
        "loose bound"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, _: Work, turn: &Turn) -> Result<Progress, Failure> {
        self.0.warn_if_endless(turn.incumbent);
        let (game, tuning, next) = (
            self.0.game,
            &turn.session.options.tuning,
            next_length(turn.incumbent),
        );
        let affordable = (tuning.loose_clauses / clauses_per_move(game)) as u32;
        let moves = tuning
            .looseness
            .saturating_mul(next)
            .min(turn.incumbent.bound().horizon())
            .min(affordable);
        if matches!(game.goal, Goal::Reach(..)) && moves > next.saturating_add(1) {
            let conflicts = (tuning.loose_work / cost_of_conflict(game, turn.session)) as u64;
            let (status, size, encoded) = solve_recipe(
                game,
                Recipe::Bounded { moves },
                Some(conflicts),
                turn.session,
            )?;
            if let (Status::Satisfiable(model), Some(VariableMap::Game2048(map))) =
                (status, encoded.map)
            {
                turn.found(verify(game, map.play(&model, game.board.columns))?, size);
                (turn.incumbent.bound().horizon() > next + tuning.hopeless_gap)
                    .then(|| warn_of_hopeless_proof(game, turn));
            }
        }
        Ok(Progress::Spent)
    }
}
