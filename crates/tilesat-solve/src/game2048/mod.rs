//! The stages of a game. The solver goes first; where it stalls, look-ahead joins it.

mod deepen;
mod enumerate;
mod lookahead;
mod loose;
mod proof;
mod unrolled;

use tilesat_cnf::Size;
use tilesat_encode::game2048::{Recipe, clauses_per_move};
use tilesat_encode::{Encoded, MAX_CLAUSES};
use tilesat_model::{Evidence, Game, Goal, Play, Puzzle};
use tilesat_prepare::game2048::{Ceiling, count_moves, impossible_by_argument, play_of_no_moves};
use tilesat_runtime::{Failure, Limit};
use tilesat_search::game2048::Search;
use tilesat_verify::{Verified, VerifiedPlay, Violation};

use deepen::{Deepening, OpenQuestion};
pub(crate) use enumerate::list_others;
use lookahead::Lookahead;
use loose::LooseBound;
pub(crate) use proof::plan_proof;

use crate::engine::{self, Incumbent, Plan, Refutation, Scheduled, Turn};
use crate::tuning::UNLIMITED;
use crate::{Event, Session, Solver, Status, Work};

pub(crate) fn solve(game: &Game, incumbent: &Incumbent, session: &Session) -> Result<(), Failure> {
    if let Some(reason) = impossible_by_argument(game) {
        let turn = Turn::without_search("argument", incumbent, session);
        turn.refuted(
            u64::MAX,
            Refutation::new(Evidence::Argument, reason),
            Size::default(),
        );
    } else if incumbent.bound().best().is_some() {
        Turn::without_search("start", incumbent, session)
            .found(verify(game, play_of_no_moves(game))?, Size::default());
    } else if let Goal::Reach(_, wanted) = game.goal {
        let fewest = Ceiling::new(game).fewest_moves(wanted);
        let reason = format!(
            "even if equal tiles always met, a win would take {}",
            count_moves(fewest)
        );
        let turn = Turn::without_search("argument", incumbent, session);
        turn.refuted(
            fewest.into(),
            Refutation::new(Evidence::Argument, reason),
            Size::default(),
        );
    }
    let plan = GamePlan {
        game,
        session,
        open: OpenQuestion::default(),
        warning: std::sync::Once::new(),
    };
    let result = engine::run(&plan, incumbent, UNLIMITED, session);
    if session.options.pure && matches!(result, Err(Failure::Stopped)) {
        plan.warn_if_endless(incumbent);
    }
    // Some stage goes on until there is an answer, unless it was left out for lack of room.
    if result? {
        Ok(())
    } else {
        Err(Failure::TooLarge(Limit::Memory.to_string()))
    }
}

struct GamePlan<'a> {
    game: &'a Game,
    session: &'a Session,
    open: OpenQuestion,
    warning: std::sync::Once,
}

impl Plan for GamePlan<'_> {
    fn stages(&self, lane: usize) -> Vec<Scheduled<'_>> {
        let (game, options, tuning) = (
            self.game,
            &self.session.options,
            &self.session.options.tuning,
        );
        // Both set up a whole board between two looks at the stop. To the solver a line is as dear as a clause.
        let solver_fits = self
            .session
            .can_hold((game.board.rows + game.board.columns) as u64);
        let search_fits = self
            .session
            .stop
            .memory_limit()
            .is_none_or(|limit| Search::least_memory(game) <= limit);
        let deepening = |most_clauses| {
            solver_fits.then(|| {
                Scheduled::new(Deepening::new(game, most_clauses, &self.open, lane == 0), 8)
            })
        };
        let loose_bound =
            || solver_fits.then(|| Scheduled::new(LooseBound(self), 8).after(tuning.patience));
        let lookahead = || {
            search_fits
                .then(|| Scheduled::new(Lookahead::new(game), 512).after(tuning.game_head_start))
        };
        let stages = match (options.pure, lane) {
            (true, 0) => [deepening(u64::MAX), loose_bound()],
            (true, _) if lane < tuning.most_formulas => [deepening(tuning.clauses_to_split), None],
            // Search has threads of its own.
            (false, 0) => [lookahead(), deepening(tuning.clauses_before_search)],
            _ => [None, None],
        };
        stages.into_iter().flatten().collect()
    }

    fn is_answered(&self, incumbent: &Incumbent) -> bool {
        incumbent.is_settled()
    }

    fn pace(&self) -> (Work, Work) {
        let (options, tuning) = (&self.session.options, &self.session.options.tuning);
        match (options.pure, options.threads) {
            (true, 1) => (tuning.patience, UNLIMITED),
            (true, _) => (tuning.before_splitting, tuning.before_splitting),
            (false, _) => (tuning.game_head_start, UNLIMITED),
        }
    }
}

/// Tells a user who has a solution not to wait for its proof.
fn warn_of_hopeless_proof(game: &Game, turn: &Turn) {
    let Some((value, moves)) = turn.incumbent.bound().best() else {
        return;
    };
    let (moves, refuted) = (
        count_moves(moves as u32),
        count_moves(next_length(turn.incumbent) - 1),
    );
    let state = match game.goal {
        Goal::Reach(..) => {
            format!(
                "a win of {moves} is in hand, and none within {refuted} exists; proving which is the shortest"
            )
        }
        Goal::Maximize(_) => {
            format!("a play of {moves} reaches {value}; proving which play is the best")
        }
    };
    turn.session.report(Event::Notice(&format!(
        "{state} looks out of reach, so take it with Ctrl-C, or set --timeout"
    )));
}

impl GamePlan<'_> {
    fn warn_if_endless(&self, incumbent: &Incumbent) {
        let most = (MAX_CLAUSES / clauses_per_move(self.game)) as u32;
        if incumbent.bound().horizon() > most {
            self.warning.call_once(|| {
                self.session.report(Event::Notice(&format!(
                    "a pure run, as any with clauses is, cannot list the reachable boards, so unless it finds a win, it ends in a proof only if \
                     every play dies out within {}; set a lower max_moves, or allow look-ahead",
                    count_moves(most)
                )));
            });
        }
    }
}

fn verify(game: &Game, play: Play) -> Result<Verified, Violation> {
    Ok(Verified::Play(VerifiedPlay::new(game, play)?))
}

/// The length of the shortest play that is not refuted.
fn next_length(incumbent: &Incumbent) -> u32 {
    incumbent.floor().try_into().unwrap_or(u32::MAX)
}

/// Solves one formula.
fn solve_recipe(
    game: &Game,
    recipe: Recipe,
    conflicts: Option<u64>,
    session: &Session,
) -> Result<(Status, Size, Encoded), Failure> {
    let (puzzle, recipe) = (
        Puzzle::Game2048(game.clone()),
        tilesat_encode::Recipe::Game2048(recipe),
    );
    let mut solver = Solver::new(session, recipe.branching());
    let encoded = session.timed("encode", || {
        tilesat_encode::encode(&puzzle, &recipe, &mut solver)
    })?;
    Ok((solver.solve(&[], conflicts)?, solver.size(), encoded))
}

/// What a conflict costs in a formula of this game's moves.
fn cost_of_conflict(game: &Game, session: &Session) -> Work {
    (clauses_per_move(game) / session.options.tuning.move_clauses_a_conflict) as Work + 1
}
