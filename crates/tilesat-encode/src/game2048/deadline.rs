//! Redundant constraints that say what a move must merge if the goal is to be reached in time.
//!
//! A tile at most doubles in a move. So with r moves left, only tiles of at least T / 2^r can become part of the target
//! T, and together with the spawns that come early enough they must sum to T. How many tiles of each value merge
//! depends only on the axis, so the sum after a move is known before its slide, and a failing move never needs one.

use std::ops::Range;

use tilesat_cnf::gates::{Gates, Wire};
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Game, Measure, Spawns};
use tilesat_prepare::game2048::{exponent_for, listed, measure};
use tilesat_runtime::Halted;

use super::code::TileCode;
use super::frame::Frame;
use super::pairing::{Pairing, pair_up};
use super::play::PlayCircuit;

/// The literal for: ∧ over all moves but the last, played → the move leaves `wanted` within reach.
///
/// For n merging moves that means at least n - r so far, with r moves left. A score has no deadline.
pub(super) fn on_course(
    play: &mut PlayCircuit,
    sink: &mut dyn Sink,
    wanted: u128,
) -> Result<Lit, Halted> {
    sink.group("deadline");
    play.gates.group("deadline");
    let game = play.game;
    let code = play.code;
    let end = play.moves();
    let (gates, steps) = play.gates_and_steps();

    let mut conditions = Vec::new();
    for time in 0..end.saturating_sub(1) {
        sink.checkpoint()?;
        let before = &steps[time as usize];
        let after = &steps[time as usize + 1];
        let in_time = match measure(game) {
            Measure::Tile => match Deadline::new(game, time..end, exponent_for(wanted)) {
                Some(deadline) => {
                    deadline.is_met(gates, code, &before.frame, after.last_move.choice.keep)
                }
                None => Wire::TRUE,
            },
            Measure::MergingMoves => {
                let moves_left = end - time - 1;
                gates.at_least(&after.total, wanted.saturating_sub(moves_left.into()))
            }
            Measure::Score => Wire::TRUE,
        };
        conditions.push(gates.or([!before.goes_on, in_time]));
    }

    let all_in_time = gates.and(conditions);
    gates.lit(sink, all_in_time)
}

/// What the tiles must be like just after a slide.
struct Deadline {
    /// The exponent of the tiles that are of use only if they merge in this slide. Smaller ones are of none.
    marginal: u8,
    /// The useful tiles sum to at least this.
    needed: u128,
    /// The others sum to at most this.
    slack: u128,
}

impl Deadline {
    /// For the first of `moves_left`, by the end of which `2^target` is made. `None` if it cannot fail.
    fn new(game: &Game, moves_left: Range<u32>, target: u8) -> Option<Self> {
        let least_useful_at =
            |time: u32| u32::from(target).saturating_sub(moves_left.end - time) as u8;
        let marginal = least_useful_at(moves_left.start);
        if marginal == 0 {
            return None;
        }

        let useful_spawns = moves_left.clone().filter_map(|time| {
            largest_spawn(game, time).filter(|&exponent| exponent >= least_useful_at(time + 1))
        });
        let needed = (1u128 << target).saturating_sub(tile_sum(useful_spawns));

        // Tiles never shrink, so those of the start may be enough already.
        let given = game.board.exponents.iter().copied();
        if tile_sum(given.clone().filter(|&exponent| exponent > marginal)) >= needed {
            return None;
        }

        let earlier_spawns = (0..moves_left.start).map_while(|time| largest_spawn(game, time));
        let opening_sum = 4 * u128::from(game.opening_spawns);
        let unknown_sum =
            game.board.unknown.len() as u128 * tile_sum([game.largest_tile].into_iter());
        let mut most_on_board = tile_sum(given.chain(earlier_spawns)) + opening_sum + unknown_sum;

        // The sum never falls, so it is never above that of the end.
        if let Some(end) = &game.final_board
            && end.unknown.is_empty()
        {
            most_on_board = most_on_board.min(tile_sum(end.exponents.iter().copied()));
        }
        Some(Self {
            marginal,
            needed,
            slack: most_on_board.saturating_sub(needed),
        })
    }

    /// Holds if a move on `frame`, along the axis that `keep` picks, meets the deadline.
    fn is_met(&self, gates: &mut Gates, code: TileCode, frame: &Frame, keep: Wire) -> Wire {
        // The two sums say the same. Take the one with fewer values to add up.
        let useful_values = code.top.saturating_sub(self.marginal);
        let affordable_values = self.slack.max(1).ilog2();
        let is_met_by = if affordable_values < u32::from(useful_values) {
            Self::little_is_wasted
        } else {
            Self::enough_is_useful
        };

        let pairings = pair_up(gates, code, frame, self.marginal);
        let along_rows = is_met_by(self, gates, code, frame, pairings.rows);
        let along_columns = is_met_by(self, gates, code, frame, pairings.columns);
        gates.ite(keep, along_rows, along_columns)
    }

    /// Σ tiles above the marginal value + Σ marginal pairs ≥ needed
    fn enough_is_useful(
        &self,
        gates: &mut Gates,
        code: TileCode,
        frame: &Frame,
        pairing: Pairing,
    ) -> Wire {
        let larger_tiles = tile_terms(gates, code, frame, self.marginal + 1..code.top + 1);
        let larger_sum = gates.sum(larger_tiles);

        let pair_place = usize::from(self.marginal) + 1;
        let pairs = pairing.pairs.into_iter().map(|pair| (pair, pair_place));
        let useful_sum = gates.sum(pairs.chain(larger_sum.terms()));
        gates.at_least(&useful_sum, self.needed)
    }

    /// Σ tiles below the marginal value + Σ marginal tiles that stay single ≤ slack
    fn little_is_wasted(
        &self,
        gates: &mut Gates,
        code: TileCode,
        frame: &Frame,
        pairing: Pairing,
    ) -> Wire {
        let mut wasted = tile_terms(gates, code, frame, 1..self.marginal.min(code.top + 1));
        for single in pairing.singles {
            wasted.push((single, self.marginal.into()));
        }

        // A tile that alone exceeds the slack needs no adder.
        let mut affordable = Vec::new();
        let mut failures = Vec::new();
        for (wire, place) in wasted {
            if 1 << place <= self.slack {
                affordable.push((wire, place));
            } else {
                failures.push(wire);
            }
        }

        let waste = gates.sum(affordable);
        failures.push(gates.at_least(&waste, self.slack + 1));
        !gates.or(failures)
    }
}

/// The exponent of the largest tile that can follow the move made at `time`.
fn largest_spawn(game: &Game, time: u32) -> Option<u8> {
    if game.spawns == Spawns::Best {
        Some(2)
    } else {
        listed(game, time).map(|spawn| spawn.exponent)
    }
}

/// For each of `exponents` and each cell: whether it holds that tile, and the tile's place in a binary sum.
fn tile_terms(
    gates: &mut Gates,
    code: TileCode,
    frame: &Frame,
    exponents: Range<u8>,
) -> Vec<(Wire, usize)> {
    let mut terms = Vec::new();
    for exponent in exponents {
        for tile in frame.tiles() {
            terms.push((code.is(gates, tile, exponent), exponent.into()));
        }
    }
    terms
}

fn tile_sum(exponents: impl Iterator<Item = u8>) -> u128 {
    exponents
        .filter(|&exponent| exponent > 0)
        .map(|exponent| 1 << exponent)
        .sum()
}
