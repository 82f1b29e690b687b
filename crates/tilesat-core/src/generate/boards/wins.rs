//! Finds the shortest win of a drawn board, and whether it is unique.
//!
//! Most boards are rejected, and native search rejects them far sooner than a SAT solver. So search
//! is called directly here, unless the session is pure and forbids it.

use std::cell::Cell;

use tilesat_model::{Game, Goal, Play, Puzzle, Solution};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::initial_bound;
use tilesat_runtime::Failure;
use tilesat_search::game2048::{Referee, Search, each_shortest_win};
use tilesat_solve::Session;
use tilesat_verify::{VerifiedPlay, Violation};

use crate::generate::sampling::{count_is, find_solution};

/// The most memory that one search may take, in bytes.
const MAX_SEARCH_MEMORY: u64 = 256 << 20;
/// The last merge of a win works in both directions, so a unique win is counted twice.
const PLAYS_OF_A_UNIQUE_WIN: u64 = 2;

/// A tile, and the fewest moves that make it.
pub struct Win {
    pub tile: u128,
    pub moves: u32,
}

/// The shortest way to the game's target or, if the game maximises, to the largest possible tile.
pub fn shortest_win(game: &Game, session: &Session) -> Result<Option<Win>, Failure> {
    if session.options.pure {
        shortest_win_by_solver(game, session)
    } else {
        shortest_win_by_search(game, session)
    }
}

fn shortest_win_by_solver(game: &Game, session: &Session) -> Result<Option<Win>, Failure> {
    let Some(solution) = find_solution(&Puzzle::Game2048(game.clone()), session)? else {
        return Ok(None);
    };
    let Solution::Play(play) = solution.to_solution() else {
        return Ok(None);
    };

    let tile = match game.goal {
        Goal::Reach(_, target) => Some(target),
        Goal::Maximize(_) => solution.value(),
    };
    let moves = play.moves.len() as u32;
    Ok(tile.map(|tile| Win { tile, moves }))
}

fn shortest_win_by_search(game: &Game, session: &Session) -> Result<Option<Win>, Failure> {
    let memory = match session.stop.memory_limit() {
        Some(limit) => MAX_SEARCH_MEMORY.min(limit / 3),
        None => MAX_SEARCH_MEMORY,
    };
    let threads = 1;
    let best_play = BestPlay {
        game,
        bound: Cell::new(initial_bound(game)),
        session,
    };
    Search::new(game, memory as usize, threads).advance(u64::MAX, &best_play)?;

    let Some(best) = best_play.bound.get().best() else {
        return Ok(None);
    };
    Ok(Some(Win {
        tile: best.reward,
        moves: best.cost as u32,
    }))
}

/// Whether there is one shortest win, but for the direction of its last move.
pub fn has_unique_win(game: &Game, session: &Session) -> Result<bool, Failure> {
    if session.options.pure {
        let puzzle = Puzzle::Game2048(game.clone());
        return count_is(&puzzle, PLAYS_OF_A_UNIQUE_WIN, session);
    }

    let Some(win) = shortest_win_by_search(game, session)? else {
        return Ok(false);
    };
    if win.moves == 0 {
        return Ok(false);
    }

    let mut plays = 0;
    let count_play = |play| {
        VerifiedPlay::new(game, play).map_err(Violation::from)?;
        plays += 1;
        let should_go_on = plays <= PLAYS_OF_A_UNIQUE_WIN;
        Ok(should_go_on)
    };
    each_shortest_win(game, win.tile, win.moves, || session.check(), count_play)?;
    Ok(plays == PLAYS_OF_A_UNIQUE_WIN)
}

/// Verifies each play that a search finds, and keeps the value and length of the best.
struct BestPlay<'a> {
    game: &'a Game,
    bound: Cell<Bound>,
    session: &'a Session,
}

impl Referee for BestPlay<'_> {
    type Error = Failure;

    fn bound(&self) -> Bound {
        self.bound.get()
    }

    fn found(&self, play: Play, value: u128) -> Result<(), Failure> {
        let verified = VerifiedPlay::new(self.game, play).map_err(Violation::from)?;
        let value = verified.value().unwrap_or(value);
        let moves = verified.play().moves.len() as u32;

        let mut bound = self.bound.get();
        bound.tighten(value, moves);
        self.bound.set(bound);
        Ok(())
    }

    // The search always runs to its end, so the bounds that it proves on the way are not needed.
    fn refuted(&self, _moves: u32) {}

    fn poll(&self) -> Result<(), Failure> {
        self.session.check()
    }
}
