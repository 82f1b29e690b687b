//! Telling the user that a run is unlikely to end by itself.

use std::sync::Once;

use tilesat_encode::MAX_CLAUSES;
use tilesat_encode::game2048::clauses_per_move;
use tilesat_model::{Game, Goal};
use tilesat_prepare::game2048::count_moves;

use super::plays::next_length;
use crate::engine::{Incumbent, Turn};
use crate::session::Session;

/// Tells a user who has a solution not to wait for its proof.
pub(super) fn warn_of_hopeless_proof(game: &Game, turn: &Turn) {
    let Some(best) = turn.incumbent.bound().best() else {
        return;
    };
    let value = best.reward;
    let moves = count_moves(best.cost as u32);
    let refuted = count_moves(next_length(turn.incumbent).saturating_sub(1));

    let state = match game.goal {
        Goal::Reach(..) => format!(
            "a win of {moves} is in hand, and none within {refuted} exists; \
             proving which is the shortest"
        ),
        Goal::Maximize(_) => {
            format!("a play of {moves} reaches {value}; proving which play is the best")
        }
    };
    turn.session.notice(&format!(
        "{state} looks out of reach, so take it with Ctrl-C, or set --timeout"
    ));
}

/// Says, at most once, that a pure run cannot unroll as many moves as the game allows.
pub(super) struct EndlessWarning<'a> {
    game: &'a Game,
    once: Once,
}

impl<'a> EndlessWarning<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            once: Once::new(),
        }
    }

    pub fn give_if_due(&self, incumbent: &Incumbent, session: &Session) {
        let most_moves = (MAX_CLAUSES / clauses_per_move(self.game)) as u32;
        if incumbent.bound().horizon() <= most_moves {
            return;
        }

        self.once.call_once(|| {
            session.notice(&format!(
                "a pure run cannot list the reachable boards, so unless \
                 it finds a win, it ends in a proof only if every play dies out within {}; \
                 set a lower max_moves, or allow look-ahead",
                count_moves(most_moves)
            ));
        });
    }
}
