//! The rules of 2048.

mod boards;
mod facts;
mod fault;
mod moves;
mod positions;
mod strategy;

use tilesat_model::{Board, Game, Goal, Measure, Play, Solution, StatedAnswer};

use crate::clauses;
pub(crate) use boards::check_stated_start;
use boards::{check_final_board, chosen_start};
use facts::Facts;
pub use fault::PlayFault;
pub use moves::{Step, opened, replay};
use moves::{make_move, place_opening};
pub use strategy::{VerifiedStrategy, chances_without_a_win};

/// A legal line of play that meets its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifiedPlay {
    play: Play,
    value: Option<u128>,
    /// The board that the play chose, if the game leaves any cells unknown.
    start: Option<Board>,
    unknown_cells: usize,
    opening: usize,
}

impl VerifiedPlay {
    /// Judges `play`.
    pub fn new(game: &Game, play: Play) -> Result<Self, PlayFault> {
        // No field is left out with `..`, so that a new rule does not compile until it is judged
        // here.
        let Game {
            board,
            goal,
            final_board,
            // `chosen_start` applies this rule.
            largest_tile: _,
            max_moves,
            spawns,
            title: _,
            play_on,
            opening_spawns,
            clauses,
        } = game;

        // `make_move` applies the other kinds.
        if spawns.are_unforeseen() {
            return Err(PlayFault::NeedsStrategy);
        }

        let played = play.moves.len();
        if let Some(allowed) = *max_moves
            && played > allowed as usize
        {
            return Err(PlayFault::TooManyMoves { played, allowed });
        }

        // To the clauses, a play ends when it first reaches its goal, unless the game plays on.
        let mut facts = Facts::new(clauses);
        let end_at_goal = |facts: &mut Facts, state: &PlayState| {
            if !play_on && !facts.is_finished() && state.has_reached(*goal, final_board.as_ref()) {
                facts.finish();
            }
        };

        let mut state = PlayState {
            board: chosen_start(game, &play)?,
            score: 0,
            merging_moves: 0,
        };
        let start = game.has_unknown_cells().then(|| state.board.clone());
        facts.observe(&state.board, &[]);
        place_opening(&mut state.board, game, &play)?;
        end_at_goal(&mut facts, &state);

        let mut spawns = play.spawns[..game.spawns_before_first_move()].to_vec();
        spawns.sort_by_key(|spawn| spawn.cell);
        for index in 0..played {
            let (points, spawn) = make_move(&mut state.board, game, &play, index)?;
            state.add_points(points);
            spawns.extend(spawn);
            facts.observe(&state.board, &play.moves[..=index]);
            end_at_goal(&mut facts, &state);
        }
        let unknown_cells = board.unknown.len();
        if play.spawns.len() > unknown_cells && play.spawns.len() != spawns.len() {
            return Err(PlayFault::SpawnCount {
                listed: play.spawns.len() - unknown_cells,
                expected: spawns.len() - unknown_cells,
            });
        }

        if let Some(final_board) = final_board {
            check_final_board(final_board, &state.board)?;
        }
        let value = state.judge(*goal)?;
        clauses::check(clauses, |name| facts.is_true(name))?;

        let play = Play {
            moves: play.moves,
            spawns,
        };
        Ok(Self {
            play,
            value,
            start,
            unknown_cells,
            opening: *opening_spawns as usize,
        })
    }

    /// The answer that gives this play and its value.
    pub fn stated(&self) -> StatedAnswer {
        StatedAnswer {
            value: self.value,
            start: self.start.clone(),
            unknown_cells: self.unknown_cells,
            opening: self.opening,
            ..Solution::Play(self.play.clone()).into()
        }
    }

    /// The moves, and the spawns that happened, those of the opening in reading order.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The quantity reached, if the game asks to maximise one.
    pub fn value(&self) -> Option<u128> {
        self.value
    }
}

/// Where a play has got to.
struct PlayState {
    board: Board,
    score: u128,
    merging_moves: u128,
}

impl PlayState {
    fn add_points(&mut self, points: u128) {
        self.score += points;
        if points > 0 {
            self.merging_moves += 1;
        }
    }

    fn measure(&self, measure: Measure) -> u128 {
        match measure {
            Measure::Tile => match self.board.exponents.iter().max() {
                Some(&exponent) if exponent > 0 => 1 << exponent,
                _ => 0,
            },
            Measure::Score => self.score,
            Measure::MergingMoves => self.merging_moves,
        }
    }

    /// A game that maximises has no point at which its goal is reached.
    fn has_reached(&self, goal: Goal, final_board: Option<&Board>) -> bool {
        if final_board.is_some_and(|wanted| check_final_board(wanted, &self.board).is_err()) {
            return false;
        }
        match goal {
            Goal::Reach(measure, wanted) => self.measure(measure) >= wanted,
            Goal::Maximize(_) => false,
        }
    }

    /// Whether a play may end here, and its value if the game maximises one.
    fn judge(&self, goal: Goal) -> Result<Option<u128>, PlayFault> {
        match goal {
            Goal::Maximize(measure) => Ok(Some(self.measure(measure))),
            Goal::Reach(..) if self.has_reached(goal, None) => Ok(None),
            Goal::Reach(measure, wanted) => Err(PlayFault::GoalMissed {
                measure,
                reached: self.measure(measure),
                wanted,
            }),
        }
    }
}
