//! What tiles could achieve if geometry were no obstacle: every move merges every pair of equal tiles.

use std::ops::Range;

use tilesat_model::{Game, Goal, Measure, Spawns};

use super::{largest, listed, may_stay, starting_value};

/// More than any exponent that play can reach.
const LEVELS: usize = 127;

/// No play of the moves numbered `moves` (from 0), starting from `tiles`, ends with a larger tile than this, or adds
/// more to the score or the merging moves.
pub fn ceiling(game: &Game, measure: Measure, tiles: &[u8], moves: Range<u32>) -> u128 {
    let mut pile = Pile { counts: [0; LEVELS], top: 0, score: 0, merges: 0 };
    // Most of a huge board may be empty, and a stretch is skipped far faster than it is counted.
    for stretch in tiles.chunks(64).filter(|stretch| largest(stretch) > 0) {
        stretch.iter().for_each(|&exponent| pile.counts[usize::from(exponent)] += 1);
    }
    pile.top = largest(tiles).into();
    // All but the last moves are taken at once, as if they had all the time they need.
    let timed = moves.end.saturating_sub(LEVELS as u32).max(moves.start);
    if timed > moves.start {
        pile.spawn(game, moves.start..timed);
        while pile.merge_all_pairs() {}
    }
    for index in timed..moves.end {
        if !(pile.merge_all_pairs() | pile.spawn(game, index..index + 1)) {
            break;
        }
    }
    match measure {
        Measure::Tile => u128::from(pile.top > 0) << pile.top,
        Measure::Score => pile.score,
        Measure::MergingMoves => pile.merges.min(moves.len() as u64).into(),
    }
}

/// The [`ceiling`] of the whole game, if it is cut off after `moves`.
pub fn ceiling_within(game: &Game, measure: Measure, moves: u32) -> u128 {
    ceiling(game, measure, &game.board.exponents, 0..moves.min(game.max_moves.unwrap_or(u32::MAX)))
}

struct Pile {
    counts: [u64; LEVELS],
    top: usize,
    score: u128,
    merges: u64,
}

impl Pile {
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
        moves.map_while(|index| listed(game, index)).map(|spawn| self.add(spawn.exponent.into(), 1)).count() > 0
    }
}

/// Says why the goal is above the ceiling, if it is.
pub fn impossible_by_argument(game: &Game) -> Option<String> {
    super::check(game).ok()?;
    if game.max_moves == Some(0) && !may_stay(game) {
        return Some("no move is allowed, and making none breaks a clause".into());
    }
    let Goal::Reach(measure, wanted) = game.goal else { return None };
    if starting_value(game) >= wanted && !game.play_on && !may_stay(game) {
        return Some("the goal is reached before any move, which ends the play, and that breaks a clause".into());
    }
    let most = ceiling_within(game, measure, u32::MAX);
    if most >= wanted {
        return None;
    }
    let sum: u128 = game.board.exponents.iter().filter(|&&exponent| exponent > 0).map(|&exponent| 1 << exponent).sum();
    let reached = match measure {
        Measure::Tile if game.spawns == Spawns::NONE && sum < wanted => {
            return Some(format!(
                "the tiles sum to {sum}, which is less than {wanted}, and moves never change the sum"
            ));
        }
        Measure::Tile => format!("no tile would exceed {most}"),
        Measure::Score => format!("the score would be at most {most}"),
        Measure::MergingMoves => format!("at most {most} of the moves could merge"),
    };
    let within = game.max_moves.map_or(String::new(), |moves| format!(" within {}", super::count_moves(moves)));
    Some(format!("even if equal tiles always met, {reached}{within}"))
}
