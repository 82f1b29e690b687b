//! What a move must merge if the target is to be made in time.
//!
//! A tile at most doubles in a move. So with r moves left, only tiles of at least T / 2^r can become part of the target
//! T, and together with the spawns that come early enough they must sum to T. How many tiles of each value merge
//! depends only on the axis, so the sum after a move is known before its slide, and a failing move never needs one.

use std::ops::Range;

use tilesat_cnf::gates::{Gates, Wire};
use tilesat_model::{Game, Spawns};
use tilesat_prepare::game2048::listed;

use super::frame::{Frame, Meetings};
use super::tile::Code;

/// What the tiles must be like just after a slide.
pub(super) struct Deadline {
    /// The exponent of the tiles that are of use only if they merge in this slide. Smaller ones are of none.
    marginal: u8,
    /// The useful tiles sum to at least this.
    needed: u128,
    /// The others sum to at most this.
    slack: u128,
}

impl Deadline {
    /// For the first of the moves numbered `left`, by the end of which `2^target` is made. `None` if it cannot fail.
    pub fn new(game: &Game, left: Range<u32>, target: u8) -> Option<Self> {
        let least_useful = |made: u32| u32::from(target).saturating_sub(left.end - made) as u8;
        let marginal = least_useful(left.start);
        let spawned = |index: u32| listed(game, index).map(|spawn| spawn.exponent);
        let largest_spawn = |index: u32| {
            if game.spawns == Spawns::Best {
                Some(2)
            } else {
                spawned(index)
            }
        };
        if marginal == 0 {
            return None;
        }
        let in_time =
            |index: u32| largest_spawn(index).filter(|&tile| tile >= least_useful(index + 1));
        let needed = (1u128 << target).saturating_sub(total(left.clone().filter_map(in_time)));
        let start = || game.board.exponents.iter().copied();
        let before = total(start().chain((0..left.start).map_while(largest_spawn)))
            + 4 * u128::from(game.opening_spawns);
        let slack = before.saturating_sub(needed);
        // Tiles never shrink, so those of the start may be enough already.
        (total(start().filter(|&tile| tile > marginal)) < needed).then_some(Self {
            marginal,
            needed,
            slack,
        })
    }

    /// Holds if a move on `frame`, along the axis that `keep` picks, meets the deadline.
    pub fn met(&self, gates: &mut Gates, code: Code, frame: &Frame, keep: Wire) -> Wire {
        // The two sums say the same. Take the one with fewer values to add up.
        let useful_values = code.top.saturating_sub(self.marginal);
        let by_waste = (self.slack | 1).ilog2() < u32::from(useful_values);
        let [in_rows, in_columns] =
            frame
                .meetings(gates, code, self.marginal)
                .map(|meetings| match by_waste {
                    true => self.little_is_wasted(gates, code, frame, meetings),
                    false => self.enough_is_useful(gates, code, frame, meetings),
                });
        gates.ite(keep, in_rows, in_columns)
    }

    fn enough_is_useful(
        &self,
        gates: &mut Gates,
        code: Code,
        frame: &Frame,
        meetings: Meetings,
    ) -> Wire {
        let larger = terms(gates, code, frame, self.marginal + 1..code.top + 1);
        let larger = gates.sum(larger);
        let merged = meetings
            .pairs
            .into_iter()
            .map(|pair| (pair, usize::from(self.marginal) + 1));
        let useful = gates.sum(merged.chain(larger.terms()));
        gates.at_least(&useful, self.needed)
    }

    fn little_is_wasted(
        &self,
        gates: &mut Gates,
        code: Code,
        frame: &Frame,
        meetings: Meetings,
    ) -> Wire {
        let mut wasted = terms(gates, code, frame, 1..self.marginal.min(code.top + 1));
        wasted.extend(
            meetings
                .singles
                .into_iter()
                .map(|single| (single, self.marginal.into())),
        );
        let (affordable, forbidden): (Vec<_>, Vec<_>) = wasted
            .into_iter()
            .partition(|term| 1 << term.1 <= self.slack);
        let waste = gates.sum(affordable);
        let too_much = gates.at_least(&waste, self.slack + 1);
        !gates.or(forbidden.into_iter().map(|term| term.0).chain([too_much]))
    }
}

/// For each cell and each of `exponents`: whether it holds that tile, and the tile's place in a binary sum.
fn terms(gates: &mut Gates, code: Code, frame: &Frame, exponents: Range<u8>) -> Vec<(Wire, usize)> {
    let cases = exponents.flat_map(|exponent| frame.tiles().map(move |tile| (tile, exponent)));
    cases
        .map(|(tile, exponent)| (code.is(gates, tile, exponent), exponent.into()))
        .collect()
}

fn total(exponents: impl Iterator<Item = u8>) -> u128 {
    exponents
        .filter(|&exponent| exponent > 0)
        .map(|exponent| 1 << exponent)
        .sum()
}
