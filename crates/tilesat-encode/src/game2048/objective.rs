//! The objective of a game in MaxSAT: first the maximised value, if there is one, and then the length.
//!
//! Each move costs 1, and each unit by which the value falls short costs more than all the moves.

use tilesat_cnf::gates::Wire;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Goal, Measure};
use tilesat_prepare::game2048::ceiling_within;
use tilesat_runtime::Failure;

use super::goal::has_value;
use super::play::PlayCircuit;

/// MaxSAT solvers take weights that sum to less than this.
const WEIGHT_LIMIT: u128 = 1 << 63;

struct Cost {
    weight: u128,
    /// The weight is paid if this holds.
    wire: Wire,
}

/// Weights, each with the literal that incurs it.
pub(super) fn costs(
    play: &mut PlayCircuit,
    sink: &mut dyn Sink,
) -> Result<Vec<(u64, Lit)>, Failure> {
    play.gates.group("objective");
    let mut costs = Vec::new();
    for time in 1..=play.moves() {
        costs.push(Cost {
            weight: 1,
            wire: play.lasts(time),
        });
    }

    let unit = u128::from(play.moves()) + 1;
    match play.game.goal {
        Goal::Reach(..) => {}
        Goal::Maximize(Measure::Tile) => costs.extend(missed_tiles(play, unit)),
        Goal::Maximize(measure) => costs.extend(missed_bits(play, measure, unit)),
    }

    let total_weight = costs
        .iter()
        .map(|cost| cost.weight)
        .fold(0, u128::saturating_add);
    if total_weight >= WEIGHT_LIMIT {
        return Err(Failure::TooLarge(
            "the scores of this board are too large for MaxSAT's weights".into(),
        ));
    }

    let mut weighted = Vec::new();
    for cost in costs {
        weighted.push((cost.weight as u64, play.gates.lit(sink, cost.wire)?));
    }
    Ok(weighted)
}

/// One `unit` for each value of a tile that the last board does not reach.
fn missed_tiles(play: &mut PlayCircuit, unit: u128) -> Vec<Cost> {
    let mut costs = Vec::new();
    for exponent in 1..=play.code.top {
        let reached = at_the_end(play, |play, time| has_value(play, time, 1 << exponent));
        costs.push(Cost {
            weight: unit,
            wire: !reached,
        });
    }
    costs
}

/// `unit · 2^place` for each bit of the last total that is 0.
fn missed_bits(play: &mut PlayCircuit, measure: Measure, unit: u128) -> Vec<Cost> {
    let ceiling = ceiling_within(play.game, measure, u32::MAX);
    let places = u128::BITS - ceiling.leading_zeros();

    let mut costs = Vec::new();
    for place in 0..places as usize {
        let bit = at_the_end(play, |play, time| play.step(time).total.bit(place));
        costs.push(Cost {
            weight: unit.saturating_mul(1 << place),
            wire: !bit,
        });
    }
    costs
}

/// The value that `wire_at` has after the play's last move.
fn at_the_end(play: &mut PlayCircuit, wire_at: impl Fn(&mut PlayCircuit, u32) -> Wire) -> Wire {
    let mut latest = wire_at(play, 0);
    for time in 1..=play.moves() {
        let now = wire_at(play, time);
        let has_lasted = play.lasts(time);
        latest = play.gates.ite(has_lasted, now, latest);
    }
    latest
}
