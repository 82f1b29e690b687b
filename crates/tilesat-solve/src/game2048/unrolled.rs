//! A game's moves in a solver, to be asked whether a play of exactly so many reaches a value.

use tilesat_cnf::{Assignment, Lit, Sink};
use tilesat_encode::game2048::{Keep, Unrolling, branching_for};
use tilesat_model::{Game, Play};
use tilesat_runtime::Failure;

use crate::session::Session;
use crate::solver::SessionSolver;

/// A solver that holds the first moves of a game.
pub(super) struct Unrolled<'a> {
    game: &'a Game,
    pub solver: SessionSolver,
    pub unrolling: Unrolling<'a>,
}

impl<'a> Unrolled<'a> {
    pub fn new(game: &'a Game, keep: Keep, session: &Session) -> Self {
        Self {
            game,
            solver: SessionSolver::new(session, branching_for(game)),
            unrolling: Unrolling::new(game, keep),
        }
    }

    /// The assumptions that ask for `wanted` after `moves` moves, which no shorter play may reach.
    /// The first is the goal itself.
    pub fn pose(
        &mut self,
        moves: u32,
        wanted: u128,
        session: &Session,
    ) -> Result<[Lit; 2], Failure> {
        let sink: &mut dyn Sink = &mut self.solver;
        session.timed("encode", || {
            self.unrolling.extend_to(sink, moves)?;
            Ok([
                self.unrolling.reaches(sink, wanted)?,
                self.unrolling.on_course(sink, wanted)?,
            ])
        })
    }

    pub fn play(&self, model: &Assignment) -> Play {
        self.unrolling.map().play(model, self.game.board.columns)
    }
}
