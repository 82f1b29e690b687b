//! What tiles could achieve if geometry were no obstacle: every move merges every pair of equal tiles.
//!
//! By induction on the moves, no real play has made more tiles of any value by any time. So this relaxation gives an
//! upper bound, the *ceiling*, on every measure.

use std::ops::Range;

use tilesat_model::{Game, Measure};

use super::{largest, listed, tile_value};

/// More than any exponent that play can reach.
const LEVELS: usize = 127;

/// No play of the moves numbered `moves` (from 0), starting from `tiles`, ends with a larger tile than this, or adds
/// more to the score or the merging moves.
pub fn ceiling(game: &Game, measure: Measure, tiles: &[u8], moves: Range<u32>) -> u128 {
    Pile::of(tiles).ceiling(game, measure, moves)
}

/// The [`ceiling`] of the whole game, if it is cut off after `moves`.
pub fn ceiling_within(game: &Game, measure: Measure, moves: u32) -> u128 {
    let moves = moves.min(game.max_moves.unwrap_or(u32::MAX));
    Pile::at_start(game).ceiling(game, measure, 0..moves)
}

/// Tiles without places, and what their merges have earned.
#[derive(Clone)]
pub(super) struct Pile {
    /// How many tiles have each exponent.
    counts: [u64; LEVELS],
    /// The exponent of the largest tile, or 0.
    largest: usize,
    score: u128,
    merges: u64,
}

impl Pile {
    fn of(tiles: &[u8]) -> Self {
        let mut pile = Self {
            counts: [0; LEVELS],
            largest: largest(tiles).into(),
            score: 0,
            merges: 0,
        };
        // Most of a huge board may be empty, and a stretch is skipped far faster than it is counted.
        for stretch in tiles.chunks(64).filter(|stretch| largest(stretch) > 0) {
            for &exponent in stretch {
                pile.counts[usize::from(exponent)] += 1;
            }
        }
        pile
    }

    pub fn at_start(game: &Game) -> Self {
        let mut pile = Self::of(&game.board.exponents);
        // One of every tile is at least as good as whichever an unknown cell holds.
        for exponent in 1..=game.largest_tile {
            pile.add(exponent.into(), game.board.unknown.len() as u64);
        }

        if game.opening_spawns > 0 {
            pile.spawn(game, 0..game.opening_spawns);
        }
        pile
    }

    /// See [`ceiling`].
    pub fn ceiling(mut self, game: &Game, measure: Measure, moves: Range<u32>) -> u128 {
        // All but the last moves are taken at once, as if they had all the time they need.
        let first_single_move = moves.end.saturating_sub(LEVELS as u32).max(moves.start);
        if first_single_move > moves.start {
            self.spawn(game, moves.start..first_single_move);
            while self.merge_all_pairs() {}
        }

        for time in first_single_move..moves.end {
            let has_merged = self.merge_all_pairs();
            let has_spawned = self.spawn(game, time..time + 1);
            if !has_merged && !has_spawned {
                break;
            }
        }

        match measure {
            Measure::Tile => tile_value(self.largest as u8),
            Measure::Score => self.score,
            Measure::MergingMoves => self.merges.min(moves.len() as u64).into(),
        }
    }

    fn add(&mut self, exponent: usize, count: u64) {
        self.counts[exponent] += count;
        self.largest = self.largest.max(exponent);
    }

    /// Adds the tiles that so many merges make, and what those earn.
    fn add_merged(&mut self, exponent: usize, merges: u64) {
        self.add(exponent, merges);
        self.score += u128::from(merges) << exponent;
        self.merges += merges;
    }

    /// Returns whether there was a pair.
    fn merge_all_pairs(&mut self) -> bool {
        let before = self.merges;
        for exponent in (1..=self.largest).rev() {
            let pairs = self.counts[exponent] / 2;
            if pairs > 0 {
                self.counts[exponent] %= 2;
                self.add_merged(exponent + 1, pairs);
            }
        }
        self.merges > before
    }

    /// Adds the tiles that follow these moves. Returns whether there was one.
    fn spawn(&mut self, game: &Game, moves: Range<u32>) -> bool {
        if !game.spawns.are_listed() {
            // A 4 that is paid for like a merge is as good as either choice.
            self.add_merged(2, moves.len() as u64);
            return true;
        }

        let mut has_spawned = false;
        for spawn in moves.map_while(|time| listed(game, time)) {
            self.add(spawn.exponent.into(), 1);
            has_spawned = true;
        }
        has_spawned
    }
}
