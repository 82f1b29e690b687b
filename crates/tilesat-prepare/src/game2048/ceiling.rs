//! What tiles could achieve if geometry were no obstacle: every move merges every pair of equal tiles.

use std::ops::Range;

use tilesat_model::{Game, Measure, Spawns};

use super::{largest, listed};

/// More than any exponent that play can reach.
const LEVELS: usize = 127;

/// No play of the moves numbered `moves` (from 0), starting from `tiles`, ends with a larger tile than this, or adds
/// more to the score or the merging moves.
pub fn ceiling(game: &Game, measure: Measure, tiles: &[u8], moves: Range<u32>) -> u128 {
    Pile::of(tiles).ceiling(game, measure, moves)
}

/// The [`ceiling`] of the whole game, if it is cut off after `moves`.
pub fn ceiling_within(game: &Game, measure: Measure, moves: u32) -> u128 {
    Pile::at_start(game).ceiling(
        game,
        measure,
        0..moves.min(game.max_moves.unwrap_or(u32::MAX)),
    )
}

#[derive(Clone)]
pub(super) struct Pile {
    counts: [u64; LEVELS],
    top: usize,
    score: u128,
    merges: u64,
}

impl Pile {
    fn of(tiles: &[u8]) -> Self {
        let mut pile = Self {
            counts: [0; LEVELS],
            top: largest(tiles).into(),
            score: 0,
            merges: 0,
        };
        // Most of a huge board may be empty, and a stretch is skipped far faster than it is counted.
        for stretch in tiles.chunks(64).filter(|stretch| largest(stretch) > 0) {
            stretch
                .iter()
                .for_each(|&exponent| pile.counts[usize::from(exponent)] += 1);
        }
        pile
    }

    pub fn at_start(game: &Game) -> Self {
        let mut pile = Self::of(&game.board.exponents);
        (game.opening_spawns > 0).then(|| pile.spawn(game, 0..game.opening_spawns));
        pile
    }

    pub fn ceiling(mut self, game: &Game, measure: Measure, moves: Range<u32>) -> u128 {
        // All but the last moves are taken at once, as if they had all the time they need.
        let timed = moves.end.saturating_sub(LEVELS as u32).max(moves.start);
        if timed > moves.start {
            self.spawn(game, moves.start..timed);
            while self.merge_all_pairs() {}
        }
        for index in timed..moves.end {
            if !(self.merge_all_pairs() | self.spawn(game, index..index + 1)) {
                break;
            }
        }
        match measure {
            Measure::Tile => u128::from(self.top > 0) << self.top,
            Measure::Score => self.score,
            Measure::MergingMoves => self.merges.min(moves.len() as u64).into(),
        }
    }

    fn add(&mut self, exponent: usize, count: u64) {
        self.counts[exponent] += count;
        self.top = self.top.max(exponent);
    }

    fn credit(&mut self, exponent: usize, merges: u64) {
        self.add(exponent, merges);
        self.score += u128::from(merges) << exponent;
        self.merges += merges;
    }

    /// Returns whether there was a pair.
    fn merge_all_pairs(&mut self) -> bool {
        let before = self.merges;
        for exponent in (1..=self.top).rev() {
            let pairs = self.counts[exponent] / 2;
            if pairs > 0 {
                self.counts[exponent] %= 2;
                self.credit(exponent + 1, pairs);
            }
        }
        self.merges > before
    }

    /// Returns whether a tile appeared.
    fn spawn(&mut self, game: &Game, moves: Range<u32>) -> bool {
        if game.spawns == Spawns::Best {
            // A 4 that is paid for like a merge is as good as either choice.
            self.credit(2, moves.len() as u64);
            return true;
        }
        moves
            .map_while(|index| listed(game, index))
            .map(|spawn| self.add(spawn.exponent.into(), 1))
            .count()
            > 0
    }
}
