//! Wires that say whether a play has reached its goal.

use tilesat_cnf::Sink;
use tilesat_cnf::gates::Wire;
use tilesat_model::Measure;
use tilesat_prepare::game2048::{exponent_for, listed, measure, spawns_after, starting_value};
use tilesat_runtime::Halted;

use super::pairing::pair_up;
use super::play::PlayCircuit;

/// After `time` moves the measure is at least `wanted`, and the board reads as any final board.
pub(super) fn meets_goal(play: &mut PlayCircuit, time: u32, wanted: u128) -> Wire {
    let has_value = has_value(play, time, wanted);
    let reads_right = reads_as_final_board(play, time);
    play.gates.and([has_value, reads_right])
}

/// ∧ over the cells that the final board gives: the cell reads so after `time` moves.
fn reads_as_final_board(play: &mut PlayCircuit, time: u32) -> Wire {
    let Some(end) = &play.game.final_board else {
        return Wire::TRUE;
    };

    let mut agreements = Vec::new();
    for (cell, &exponent) in end.exponents.iter().enumerate() {
        if !end.unknown.contains(&cell) {
            agreements.push(play.holds(time, cell, exponent));
        }
    }
    play.gates.and(agreements)
}

/// The measure is at least `wanted` after `time` moves, of which none is past the named ones.
pub(super) fn has_value(play: &mut PlayCircuit, time: u32, wanted: u128) -> Wire {
    let game = play.game;
    let code = play.code;
    let is_given_board = time == 0 && game.spawns_before_first_move() == 0;
    if is_given_board || wanted == 0 {
        return Wire::constant(starting_value(game) >= wanted);
    }

    let (gates, steps) = play.gates_and_steps();
    let step = &steps[time as usize];
    match measure(game) {
        Measure::Score | Measure::MergingMoves => gates.at_least(&step.total, wanted),
        Measure::Tile => {
            let mut large_tiles = Vec::new();
            for &tile in &step.cells {
                for exponent in exponent_for(wanted)..=code.top {
                    large_tiles.push(code.is(gates, tile, exponent));
                }
            }
            gates.or(large_tiles)
        }
    }
}

/// The last move brings the measure to `wanted`, given that no earlier one did. Asserts that move's rules if need be.
pub(super) fn first_reaches(
    play: &mut PlayCircuit,
    sink: &mut dyn Sink,
    wanted: u128,
) -> Result<Wire, Halted> {
    let time = play.moves();
    let target = exponent_for(wanted);
    if time == 0 && !play.game.has_unknown_cells() {
        return Ok(meets_goal(play, time, wanted));
    }

    let reaches = if time <= play.named_moves {
        meets_goal(play, time, wanted)
    } else if measure(play.game) != Measure::Tile {
        let (gates, steps) = play.gates_and_steps();
        gates.at_least(&steps[time as usize].total, wanted)
    } else if spawns_after(play.game, time - 1) {
        holds_target_after_spawn(play, target)
    } else {
        // A move that merges is legal, so this move needs neither its slide nor its rules.
        return Ok(merges_into_target(play, target));
    };
    play.enforce_rules(sink)?;
    Ok(reaches)
}

/// Two tiles `2^(target - 1)` meet on the axis of the last move.
fn merges_into_target(play: &mut PlayCircuit, target: u8) -> Wire {
    let time = play.moves() as usize;
    let code = play.code;
    let (gates, steps) = play.gates_and_steps();

    let pairings = pair_up(gates, code, &steps[time - 1].frame, target - 1);
    let in_rows = gates.or(pairings.rows.pairs);
    let in_columns = gates.or(pairings.columns.pairs);
    gates.ite(steps[time].last_move.choice.keep, in_rows, in_columns)
}

/// Some cell holds `2^target`. The first tile to reach the target is no larger, unless the spawn is sure to be enough.
fn holds_target_after_spawn(play: &mut PlayCircuit, target: u8) -> Wire {
    let time = play.moves();
    let least_spawn = listed(play.game, time - 1).map_or(1, |spawn| spawn.exponent);
    if least_spawn >= target {
        return Wire::TRUE;
    }

    let code = play.code;
    let (gates, steps) = play.gates_and_steps();
    let mut targets = Vec::new();
    for tile in steps[time as usize].frame.tiles() {
        targets.push(code.is(gates, tile, target));
    }
    gates.or(targets)
}
