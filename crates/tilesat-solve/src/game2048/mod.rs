//! The stages of a game. The solver goes first; where it stalls, native search joins it.

mod arguments;
mod costs;
mod criterion;
mod deepen;
mod enumerate;
mod loose;
mod method;
mod native_search;
mod notices;
mod plan;
mod plays;
mod proof;
mod question;
mod real;
mod unrolled;

use tilesat_model::Game;
use tilesat_runtime::{Failure, Limit};

pub(crate) use arguments::offer_play_of_no_moves;
pub(crate) use criterion::criterion;
pub(crate) use enumerate::list_others;
pub use method::GameMethod;
use plan::GamePlan;
pub(crate) use proof::plan_proof;
pub use real::{RealVerdict, solve_real_game};

use crate::engine::{self, Incumbent};
use crate::result::SolveResult;
use crate::session::Session;
use crate::tuning::{UNLIMITED, Work};

pub(crate) fn solve(game: &Game, incumbent: &Incumbent, session: &Session) -> Result<(), Failure> {
    arguments::settle_without_search(game, incumbent, session)?;

    let plan = GamePlan::new(game, session);
    let ending = engine::run(&plan, incumbent, UNLIMITED, session);
    if session.options.pure && matches!(ending, Err(Failure::Stopped)) {
        plan.endless_warning.give_if_due(incumbent, session);
    }

    // Some stage goes on until there is an answer, unless it was left out.
    let is_answered = ending?;
    if is_answered {
        return Ok(());
    }
    match game.first_rule_beyond(GameMethod::Deepening.rules()) {
        Some(rule) => Err(Failure::Unsuitable(format!(
            "the solver cannot obey {}",
            rule.description()
        ))),
        None => Err(Failure::TooLarge(Limit::Memory.to_string())),
    }
}

impl GameMethod {
    /// What this method alone makes of a game with about so much work, and with no argument.
    pub fn run_alone(
        self,
        game: &Game,
        work: Work,
        session: &Session,
    ) -> Result<SolveResult, Failure> {
        let incumbent = Incumbent::new(criterion(game));
        offer_play_of_no_moves(game, &incumbent, session)?;

        let plan = GamePlan::of_one_method(game, session, self);
        let ending = engine::run(&plan, &incumbent, work, session);
        incumbent.conclude(ending.map(drop), session)
    }
}
