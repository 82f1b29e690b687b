//! Look-ahead for a game: a beam for a quick win, then breadth first while memory lasts, then depth first.
//!
//! Positions are always compared in full, never by a hash alone. Games must have passed
//! [`check`](tilesat_prepare::game2048::check).

mod beam;
mod breadth;
mod depth;
mod rules;
mod table;

use std::cell::Cell;

use tilesat_model::{Game, Play};
use tilesat_prepare::Bound;

use breadth::Breadth;
pub use breadth::{Reachable, reachable};
use depth::Depth;
pub use depth::each_shortest_win;

/// Cells that a beam may write in one layer, for the one that goes first and the one tried before going depth first.
const NARROW_BEAM: usize = 1 << 15;
const WIDE_BEAM: usize = 1 << 21;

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

    /// Called once a *slice*, which is a millisecond or so.
    fn poll(&self) -> Result<(), Self::Error>;
}

/// A search that can pause.
pub struct Search<'a> {
    game: &'a Game,
    memory: usize,
    breadth: Option<Breadth<'a>>,
    depth: Option<Depth<'a>>,
}

impl<'a> Search<'a> {
    /// It will keep about `memory` bytes at most.
    pub fn new(game: &'a Game, memory: usize) -> Self {
        // Tables address their bytes with 32 bits.
        Self { game, memory: memory.min(1 << 31), breadth: None, depth: None }
    }

    /// The least memory limit that it can keep to within a fifth, as it may write two boards between polls.
    pub fn least_memory(game: &Game) -> u64 {
        10 * game.board.exponents.len() as u64
    }

    /// Searches for so many slices, but never pauses in a beam. Returns whether no play beats the referee's bound.
    pub fn advance<R: Referee>(&mut self, slices: u64, referee: &R) -> Result<bool, R::Error> {
        let left = Cell::new(slices.max(1));
        let poll = || {
            referee.poll()?;
            left.get().checked_sub(1).map(|fewer| left.set(fewer)).ok_or(Halt::Paused)
        };
        match self.run(referee, &poll) {
            Ok(()) => Ok(true),
            Err(Halt::Paused) => Ok(false),
            Err(Halt::Stopped(error)) => Err(error),
        }
    }

    fn run<R: Referee>(&mut self, referee: &R, poll: Poll<R::Error>) -> Result<(), Halt<R::Error>> {
        let (game, for_beam) = (self.game, self.memory / 4);
        if self.breadth.is_none() {
            beam::search(game, NARROW_BEAM, for_beam, referee)?;
        }
        let breadth = self.breadth.get_or_insert_with(|| Breadth::new(game, self.memory - for_beam));
        if self.depth.is_none() {
            if breadth.run(referee, poll)? {
                return Ok(());
            }
            beam::search(game, WIDE_BEAM, for_beam, referee)?;
        }
        self.depth.get_or_insert_with(|| Depth::new(game, breadth)).run(breadth, referee, poll)
    }

    /// The positions that were [kept](Referee::positions_to_keep).
    pub fn take_reachable(&mut self) -> Reachable {
        self.breadth.as_mut().map(|breadth| std::mem::take(&mut breadth.reachable)).unwrap_or_default()
    }
}

/// Why a search returns early. After a pause it goes on where it was.
enum Halt<E> {
    Paused,
    Stopped(E),
}

impl<E> From<E> for Halt<E> {
    fn from(error: E) -> Self {
        Self::Stopped(error)
    }
}

type Poll<'a, E> = &'a dyn Fn() -> Result<(), Halt<E>>;

/// Calls a poll once for every so many cells written.
struct Pacer {
    period: usize,
    left: usize,
}

impl Pacer {
    fn new(game: &Game) -> Self {
        Self { period: (1 << 18) / (game.board.exponents.len() + 32), left: 0 }
    }

    fn tick<E>(&mut self, poll: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        if self.left > 0 {
            self.left -= 1;
            return Ok(());
        }
        self.left = self.period;
        poll()
    }
}
