//! Which methods work on a game, on which lanes, and with what share of the work.
//!
//! With native search, one lane is enough: the solver has a short head start, and then the search,
//! which has threads of its own, takes nearly all the work. In a pure run the first lane deepens,
//! and the others take cubes of its hard questions.

use tilesat_model::Game;
use tilesat_search::game2048::Search;

use super::deepen::Deepening;
use super::loose::LooseBound;
use super::method::GameMethod;
use super::native_search::NativeSearch;
use super::notices::EndlessWarning;
use super::question::OpenQuestion;
use crate::engine::{Incumbent, Pace, Plan, Scheduled};
use crate::session::Session;
use crate::tuning::UNLIMITED;

pub(super) struct GamePlan<'a> {
    game: &'a Game,
    session: &'a Session,
    /// If given, no other method works.
    only: Option<GameMethod>,
    open_question: OpenQuestion,
    pub endless_warning: EndlessWarning<'a>,
}

impl<'a> GamePlan<'a> {
    pub fn new(game: &'a Game, session: &'a Session) -> Self {
        Self {
            game,
            session,
            only: None,
            open_question: OpenQuestion::default(),
            endless_warning: EndlessWarning::new(game),
        }
    }

    pub fn of_one_method(game: &'a Game, session: &'a Session, method: GameMethod) -> Self {
        Self {
            only: Some(method),
            ..Self::new(game, session)
        }
    }

    /// The methods of a lane, in the order of their turns.
    fn methods(&self, lane: usize) -> Vec<GameMethod> {
        let options = &self.session.options;
        let is_first = lane == 0;

        match self.only {
            Some(method) if is_first => vec![method],
            Some(_) => Vec::new(),
            None if is_first && options.pure => vec![GameMethod::Deepening, GameMethod::LooseBound],
            None if is_first => vec![GameMethod::NativeSearch, GameMethod::Deepening],
            None if options.pure && lane < options.tuning.most_formulas => {
                vec![GameMethod::Deepening]
            }
            None => Vec::new(),
        }
    }

    /// Whether the method's set-up stays within the memory limit. It cannot be stopped halfway.
    fn fits_in_memory(&self, method: GameMethod) -> bool {
        match method {
            GameMethod::Deepening | GameMethod::LooseBound => {
                // Setting up a row or a column takes about as much memory as holding a clause.
                let lines = self.game.board.rows + self.game.board.columns;
                self.session.can_hold(lines as u64)
            }
            GameMethod::NativeSearch => {
                let limit = self.session.stop.memory_limit();
                limit.is_none_or(|limit| Search::least_memory(self.game) <= limit)
            }
        }
    }

    fn schedule(&self, method: GameMethod, lane: usize) -> Scheduled<'_> {
        let tuning = self.session.tuning();
        match method {
            GameMethod::Deepening => {
                Scheduled::new(Box::new(self.deepening(lane)), tuning.usual_share)
            }
            GameMethod::LooseBound => {
                let stage = LooseBound::new(self.game, &self.endless_warning);
                Scheduled::new(Box::new(stage), tuning.usual_share).after(tuning.patience)
            }
            GameMethod::NativeSearch => {
                let stage = NativeSearch::new(self.game);
                Scheduled::new(Box::new(stage), tuning.game_search_share)
                    .after(tuning.game_head_start)
            }
        }
    }

    fn deepening(&self, lane: usize) -> Deepening<'_> {
        let options = &self.session.options;
        if lane > 0 {
            let most_clauses = options.tuning.clauses_to_split;
            return Deepening::follower(self.game, &self.open_question, most_clauses);
        }

        let most_clauses = if options.pure {
            None
        } else {
            Some(options.tuning.clauses_before_search)
        };
        Deepening::leader(self.game, &self.open_question, most_clauses)
    }
}

impl Plan for GamePlan<'_> {
    fn stages(&self, lane: usize) -> Vec<Scheduled<'_>> {
        self.methods(lane)
            .into_iter()
            .filter(|&method| method.applies_to(self.game) && self.fits_in_memory(method))
            .map(|method| self.schedule(method, lane))
            .collect()
    }

    fn is_answered(&self, incumbent: &Incumbent) -> bool {
        incumbent.is_settled()
    }

    fn pace(&self) -> Pace {
        let options = &self.session.options;
        let tuning = &options.tuning;
        if !options.pure {
            Pace {
                first_round: tuning.game_head_start,
                work_alone: UNLIMITED,
            }
        } else if options.threads == 1 {
            Pace {
                first_round: tuning.patience,
                work_alone: UNLIMITED,
            }
        } else {
            Pace {
                first_round: tuning.before_splitting,
                work_alone: tuning.before_splitting,
            }
        }
    }
}
