//! Native search for a game: ever wider beams for a quick win, in turns with an exact search that goes breadth first
//! while memory lasts and then depth first.
//!
//! Each of the three works in *batches* of a few milliseconds, so that the whole can pause. Work is counted in *slices*:
//! as many positions as take about a millisecond to make. No clock is read.
//!
//! The exact search compares positions in full, never by a hash alone. Games must have passed
//! [`check`](tilesat_prepare::game2048::check).

mod advice;
mod arena;
mod beam;
mod breadth;
mod depth;
mod dive;
mod evaluation;
mod monitor;
mod pool;
mod promise;
pub mod real;
mod rules;
mod slide;
mod successors;
mod threads;
mod visited;

use tilesat_model::{Game, GameRule, Measure, Play};
use tilesat_prepare::Bound;

pub use advice::advise;
use beam::BeamSearch;
use breadth::BreadthFirst;
pub use breadth::{Reachable, reachable};
use depth::DepthFirst;
pub use dive::each_shortest_win;
use rules::Rules;

/// Arenas address their bytes with 32 bits.
const MOST_MEMORY: usize = 1 << 31;
/// A proof that would take more slices than this, about an hour, is out of reach.
const MOST_SLICES: f64 = 3.6e6;
/// Growth slows as plays meet, so it is projected only from a length that took this many slices.
const LEAST_SLICES_TO_PROJECT: f64 = 100.0;
/// For the same reason, it is projected over only so many more moves.
const FARTHEST_PROJECTION: u32 = 20;

/// Knows the best play so far, hears of progress, and may stop the search.
pub trait Referee {
    /// Why the search must stop.
    type Error;

    /// What a play must do to be better than any so far. It only ever tightens.
    fn bound(&self) -> Bound;

    /// Takes a play whose last move brings the measure to `value`.
    fn found(&self, play: Play, value: u128) -> Result<(), Self::Error>;

    /// No play of up to `moves` moves beats the bound.
    fn refuted(&self, moves: u32);

    /// Up to how many positions nothing is to be pruned, so that they can serve as an inductive invariant.
    fn positions_to_keep(&self) -> usize {
        0
    }

    /// Called every few *slices*, each of which is a millisecond or so.
    fn poll(&self) -> Result<(), Self::Error>;
}

/// A play, and the value of the measure at its end.
struct Win {
    play: Play,
    value: u128,
}

/// What one batch of a search came to.
#[derive(Default)]
struct Batch {
    /// The positions that it made.
    positions: usize,
    /// The best play that it found.
    win: Option<Win>,
    /// It has finished with the plays of this many moves.
    finished_length: Option<u32>,
    /// No longer play is left to try.
    is_last: bool,
}

impl Batch {
    /// The batch of a search that has nothing left to try.
    fn exhausted() -> Self {
        Self {
            is_last: true,
            ..Self::default()
        }
    }
}

/// A search that can pause.
pub struct Search<'a> {
    rules: Rules<'a>,
    beam: BeamSearch,
    breadth: BreadthFirst,
    /// It starts when `breadth` is full.
    depth: Option<DepthFirst>,
    /// The slices that beams may take before the exact search has its next turn.
    beam_credit: f64,
    /// The slices that the exact search took for each length that it has finished.
    finished_costs: Vec<f64>,
    /// The slices that it has spent on the present length.
    current_cost: f64,
    finished_length: u32,
    /// The positions made since [`Search::take_count`].
    positions: u64,
}

impl<'a> Search<'a> {
    /// The rules that it plays by, as does [`each_shortest_win`].
    pub const RULES: &'static [GameRule] = &[
        GameRule::ScoreGoal,
        GameRule::MergingGoal,
        GameRule::Maximize,
        GameRule::MoveLimit,
        GameRule::Walls,
        GameRule::ListedSpawns,
        GameRule::ChosenSpawns,
        GameRule::OpeningSpawns,
        GameRule::Clauses,
        GameRule::PlayOn,
        GameRule::FinalBoard,
    ];

    /// It will keep about `memory` bytes at most, and work on up to so many threads.
    pub fn new(game: &'a Game, memory: usize, threads: usize) -> Self {
        let memory = memory.min(MOST_MEMORY);
        let threads_that_fit = memory / Self::least_memory(game) as usize;
        let rules = Rules::new(game, threads.min(threads_that_fit).max(1));
        Self {
            beam: BeamSearch::new(&rules, memory / 2),
            breadth: BreadthFirst::new(&rules, memory / 2),
            depth: None,
            rules,
            beam_credit: 0.0,
            finished_costs: Vec::new(),
            current_cost: 0.0,
            finished_length: 0,
            positions: 0,
        }
    }

    /// The least memory limit that it can keep to within a fifth, as it may write two boards between polls.
    pub fn least_memory(game: &Game) -> u64 {
        10 * game.board.exponents.len() as u64
    }

    /// Searches for so many slices. Returns whether no play beats the referee's bound.
    pub fn advance<R: Referee>(&mut self, slices: u64, referee: &R) -> Result<bool, R::Error> {
        let mut slices_left = slices.max(1) as f64;
        while slices_left > 0.0 {
            referee.poll()?;
            let bound = referee.bound();
            if !self.may_beat(&bound) {
                return Ok(true);
            }

            let is_beams_turn = self.beam_credit >= 0.0 && !self.beam.is_spent();
            let batch = if is_beams_turn {
                self.beam.run_batch(&self.rules, bound)
            } else {
                self.run_exact_batch(bound, referee)
            };
            let spent = (batch.positions + 1) as f64 / self.rules.slice as f64;
            slices_left -= spent;
            self.positions += batch.positions as u64;
            if let Some(win) = batch.win {
                referee.found(win.play, win.value)?;
            }

            if is_beams_turn {
                self.beam_credit -= spent;
                continue;
            }
            self.beam_credit = self.beam_credit.min(0.0) + spent * self.beam_share(&bound);
            self.current_cost += spent;
            if let Some(moves) = batch.finished_length {
                referee.refuted(moves);
                self.finished_length = moves;
                self.finished_costs.push(self.current_cost);
                self.current_cost = 0.0;
            }
            if batch.is_last {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// False if the ceiling alone shows that no play beats `bound`.
    fn may_beat(&self, bound: &Bound) -> bool {
        let wanted = bound.wanted(1u32);
        wanted.is_some_and(|wanted| self.rules.may_reach_from_start(wanted, bound.horizon()))
    }

    fn run_exact_batch(&mut self, bound: Bound, referee: &impl Referee) -> Batch {
        if !self.breadth.is_full() {
            return self
                .breadth
                .run_batch(&self.rules, bound, referee.positions_to_keep());
        }
        let depth = self
            .depth
            .get_or_insert_with(|| DepthFirst::new(&self.rules, &self.breadth));
        depth.run_batch(&self.rules, &self.breadth, bound)
    }

    /// The beams' work for each unit of the exact search's. They get more where it is unlikely to end.
    fn beam_share(&self, bound: &Bound) -> f64 {
        let has_win = bound.best().is_some();
        let is_out_of_reach = self.is_out_of_reach(bound);
        let has_stalled = self.beam.has_stalled();

        if !has_win {
            if is_out_of_reach || self.breadth.is_full() {
                8.0
            } else {
                0.5
            }
        } else if is_out_of_reach {
            if has_stalled { 1.0 } else { 8.0 }
        } else if has_stalled {
            0.03
        } else {
            0.25
        }
    }

    /// Whether the exact search, at the rate at which it has grown, will not end while anyone waits.
    pub fn is_out_of_reach(&self, bound: &Bound) -> bool {
        let [.., two_before_last, _, last] = self.finished_costs[..] else {
            return false;
        };
        if last.max(self.current_cost) < LEAST_SLICES_TO_PROJECT {
            return false;
        }

        let ideal = self.rules.ideal;
        let needed_length = if bound.best().is_some() {
            bound.horizon()
        } else {
            ideal.moves
        };
        // The deadline leaves little choice in the last moves, in which the target's parts double.
        let forced_moves = if self.rules.measure == Measure::Tile {
            ideal.value.max(2).ilog2() / 2
        } else {
            0
        };
        let moves_to_go = needed_length
            .saturating_sub(self.finished_length + forced_moves)
            .min(FARTHEST_PROJECTION);

        let growth_per_move = (last / two_before_last).sqrt();
        last * growth_per_move.powi(moves_to_go as i32) > MOST_SLICES
    }

    /// How many positions it has made since it was last asked.
    pub fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.positions)
    }

    /// The positions that were [kept](Referee::positions_to_keep).
    pub fn take_reachable(&mut self) -> Reachable {
        std::mem::take(&mut self.breadth.reachable)
    }
}
