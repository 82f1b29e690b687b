//! Look-ahead for a game: ever wider beams for a quick win, in turns with an exact search that goes breadth first while
//! memory lasts and then depth first.
//!
//! The exact search compares positions in full, never by a hash alone. Games must have passed
//! [`check`](tilesat_prepare::game2048::check).

mod beam;
mod breadth;
mod crew;
mod depth;
mod rules;
mod slide;
mod table;

use tilesat_model::{Game, Measure, Play};
use tilesat_prepare::Bound;

use beam::Beam;
use breadth::Breadth;
pub use breadth::{Reachable, reachable};
use depth::Depth;
pub use depth::each_shortest_win;
use rules::Rules;

/// A proof that would take more slices than this, about an hour, is out of reach.
const MOST_SLICES: f64 = 3.6e6;
/// Growth slows as plays meet, so it is projected only from a length that took this many slices, and only so far.
const TELLING_SLICES: f64 = 100.0;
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

/// What one batch of a search came to.
#[derive(Default)]
struct Batch {
    /// The positions that it made.
    positions: usize,
    /// The best play that it found, and its value.
    win: Option<(Play, u128)>,
    /// It has finished with the plays of this many moves.
    finished: Option<u32>,
    /// No longer play is left to try.
    is_last: bool,
}

/// A search that can pause.
pub struct Search<'a> {
    rules: Rules<'a>,
    beam: Beam,
    breadth: Breadth,
    depth: Option<Depth>,
    /// The positions that beams may make before the exact search has its next turn.
    beam_credit: f64,
    /// The slices that each length has taken, the unfinished one last, and the last length that is finished.
    costs: Vec<f64>,
    finished: u32,
    positions: u64,
}

impl<'a> Search<'a> {
    /// It will keep about `memory` bytes at most, and work on up to so many threads.
    pub fn new(game: &'a Game, memory: usize, threads: usize) -> Self {
        // Tables address their bytes with 32 bits.
        let memory = memory.min(1 << 31);
        let rules = Rules::new(
            game,
            threads
                .min(memory / Self::least_memory(game) as usize)
                .max(1),
        );
        let (beam, breadth) = (
            Beam::new(&rules, memory / 2),
            Breadth::new(&rules, memory / 2),
        );
        Self {
            rules,
            beam,
            breadth,
            depth: None,
            beam_credit: 0.0,
            costs: vec![0.0],
            finished: 0,
            positions: 0,
        }
    }

    /// The least memory limit that it can keep to within a fifth, as it may write two boards between polls.
    pub fn least_memory(game: &Game) -> u64 {
        10 * game.board.exponents.len() as u64
    }

    /// Searches for so many slices. Returns whether no play beats the referee's bound.
    pub fn advance<R: Referee>(&mut self, slices: u64, referee: &R) -> Result<bool, R::Error> {
        let mut left = slices.max(1) as f64;
        while left > 0.0 {
            referee.poll()?;
            let bound = referee.bound();
            if bound
                .wanted(1u32)
                .is_none_or(|wanted| !self.rules.may_reach_from_start(wanted, bound.horizon()))
            {
                return Ok(true);
            }
            let is_exact = self.beam_credit < 0.0 || self.beam.is_spent();
            let batch = if is_exact {
                self.exact_batch(bound, referee)
            } else {
                self.beam.run(&self.rules, bound)
            };
            let slices = (batch.positions + 1) as f64 / self.rules.slice as f64;
            (left, self.positions) = (left - slices, self.positions + batch.positions as u64);
            if let Some((play, value)) = batch.win {
                referee.found(play, value)?;
            }
            if !is_exact {
                self.beam_credit -= slices;
                continue;
            }
            self.beam_credit = self.beam_credit.min(0.0) + slices * self.beam_share(&bound);
            self.costs
                .last_mut()
                .into_iter()
                .for_each(|cost| *cost += slices);
            if let Some(moves) = batch.finished {
                referee.refuted(moves);
                self.costs.push(0.0);
                self.finished = moves;
            }
            if batch.is_last {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn exact_batch(&mut self, bound: Bound, referee: &impl Referee) -> Batch {
        if self.breadth.is_full() {
            let depth = self
                .depth
                .get_or_insert_with(|| Depth::new(&self.rules, &self.breadth));
            return depth.run(&self.rules, &self.breadth, bound);
        }
        self.breadth
            .run(&self.rules, bound, referee.positions_to_keep())
    }

    /// The beams' work for each unit of the exact search's.
    fn beam_share(&self, bound: &Bound) -> f64 {
        match (bound.best(), self.is_out_of_reach(bound)) {
            (None, false) if !self.breadth.is_full() => 0.5,
            (None, _) => 8.0,
            (Some(_), true) => {
                if self.beam.has_stalled() {
                    1.0
                } else {
                    8.0
                }
            }
            (Some(_), false) => {
                if self.beam.has_stalled() {
                    0.03
                } else {
                    0.25
                }
            }
        }
    }

    /// Whether the exact search, at the rate at which it has grown, will not end while anyone waits.
    pub fn is_out_of_reach(&self, bound: &Bound) -> bool {
        let [.., earlier, _, last, unfinished] = self.costs[..] else {
            return false;
        };
        let needed = if bound.best().is_some() {
            bound.horizon()
        } else {
            self.rules.ideal.1
        };
        // The deadline leaves little choice in the last moves, in which the target's parts double.
        let forced = if self.rules.measure == Measure::Tile {
            self.rules.ideal.0.max(2).ilog2() / 2
        } else {
            0
        };
        let lengths = needed
            .saturating_sub(self.finished + forced)
            .min(FARTHEST_PROJECTION);
        last.max(unfinished) >= TELLING_SLICES
            && last * (last / earlier).sqrt().powi(lengths as i32) > MOST_SLICES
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
