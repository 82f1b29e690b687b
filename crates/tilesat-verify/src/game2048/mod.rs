//! The rules of 2048.

mod facts;
mod fault;
mod moves;

use tilesat_model::{Board, Game, Goal, Measure, Play};

use crate::clauses;
use facts::Facts;
pub use fault::PlayFault;
pub use moves::{Step, opened, replay};
use moves::{make_move, place_opening};

/// A legal line of play that meets its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifiedPlay {
    play: Play,
    value: Option<u128>,
}

impl VerifiedPlay {
    /// Judges `play`.
    pub fn new(game: &Game, play: Play) -> Result<Self, PlayFault> {
        // No field is left out with `..`, so that a new rule does not compile until it is judged
        // here.
        let Game {
            board,
            goal,
            max_moves,
            // `make_move` applies this rule.
            spawns: _,
            play_on,
            opening_spawns,
            clauses,
        } = game;

        let played = play.moves.len();
        if let Some(allowed) = *max_moves
            && played > allowed as usize
        {
            return Err(PlayFault::TooManyMoves { played, allowed });
        }

        // To the clauses, a play ends when it first reaches its goal, unless the game plays on.
        let mut facts = Facts::new(clauses);
        let mut observe = |state: &PlayState, moves_made: usize| {
            facts.observe(&state.board, &play.moves[..moves_made]);
            if !play_on && !facts.is_finished() && state.has_reached(*goal) {
                facts.finish();
            }
        };

        let mut state = PlayState {
            board: board.clone(),
            score: 0,
            merging_moves: 0,
        };
        observe(&state, 0);
        place_opening(&mut state.board, game, &play)?;
        observe(&state, 0);

        let mut spawns = play.spawns[..*opening_spawns as usize].to_vec();
        spawns.sort_by_key(|spawn| spawn.cell);
        for index in 0..played {
            let (points, spawn) = make_move(&mut state.board, game, &play, index)?;
            state.add_points(points);
            spawns.extend(spawn);
            observe(&state, index + 1);
        }
        if !play.spawns.is_empty() && play.spawns.len() != spawns.len() {
            return Err(PlayFault::SpawnCount {
                listed: play.spawns.len(),
                expected: spawns.len(),
            });
        }

        let value = state.judge(*goal)?;
        clauses::check(clauses, |name| facts.is_true(name))?;

        let play = Play {
            moves: play.moves,
            spawns,
        };
        Ok(Self { play, value })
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
    fn has_reached(&self, goal: Goal) -> bool {
        match goal {
            Goal::Reach(measure, wanted) => self.measure(measure) >= wanted,
            Goal::Maximize(_) => false,
        }
    }

    /// Whether a play may end here, and its value if the game maximises one.
    fn judge(&self, goal: Goal) -> Result<Option<u128>, PlayFault> {
        match goal {
            Goal::Maximize(measure) => Ok(Some(self.measure(measure))),
            Goal::Reach(..) if self.has_reached(goal) => Ok(None),
            Goal::Reach(measure, wanted) => Err(PlayFault::GoalMissed {
                measure,
                reached: self.measure(measure),
                wanted,
            }),
        }
    }
}
