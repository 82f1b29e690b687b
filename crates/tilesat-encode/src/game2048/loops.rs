//! Clauses against going round in a circle, which no shortest win does.
//!
//! It is sound to forbid a return to any earlier board, and one *anchor* is enough. A turn that merges nothing leaves
//! packed rows in a staircase. From there the only move that is legal, is not dominated and merges nothing is a turn
//! with a flip, which permutes the tiles and so comes round. Holding the first staircase as the anchor therefore ends
//! every play, without comparing all pairs of boards.

use tilesat_cnf::Sink;
use tilesat_cnf::gates::{Gates, Wire};
use tilesat_runtime::Halted;

use super::frame::{Lines, zip_cells};
use super::own_clauses::counts_grow;
use super::play::PlayCircuit;
use super::tile::Tile;
use tilesat_prepare::game2048::{last_numbered_move, spawns_after};

/// How far the loops of a growing play have been forbidden.
#[derive(Default)]
pub(super) struct LoopCheck {
    /// An earlier board that must not come back.
    anchor: Lines,
    /// The boards after up to so many moves have their clauses.
    checked_moves: usize,
}

impl LoopCheck {
    /// Adds the clauses for the moves that have come since the last call.
    pub fn forbid_loops(
        &mut self,
        play: &mut PlayCircuit,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        sink.group("no loops");
        play.gates.group("no loops");
        if play.game.board.walls.is_empty() && play.named_moves < u32::MAX {
            self.forbid_return_to_anchor(play, sink)?;
        } else {
            self.forbid_all_repeats(play, sink)?;
        }
        self.checked_moves = play.moves() as usize;
        Ok(())
    }

    /// ```text
    /// staircase(t) = move t turned packed rows, and merged nothing
    /// staircase(t - 1) ∧ goes_on(t - 1) → board(t) ≠ anchor(t - 1)
    /// anchor(t)    = if staircase(t - 1) then anchor(t - 1) else board(t)
    /// ```
    fn forbid_return_to_anchor(
        &mut self,
        play: &mut PlayCircuit,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        let (gates, steps) = play.gates_and_steps();
        for time in (self.checked_moves + 1).max(2)..steps.len() {
            let before = &steps[time - 1];
            let board = &steps[time].frame.rows;
            let staircase = gates.and([
                Wire::constant(steps[time - 2].frame.is_packed()),
                !before.last_move.choice.keep,
                !before.last_move.merged,
            ]);

            let mut clause = differences(gates, &self.anchor, board);
            clause.extend([!staircase, !before.goes_on]);
            gates.clause(sink, clause)?;

            self.anchor = zip_cells(&self.anchor, board, |old, new| {
                Tile::ite(gates, staircase, old, new)
            });
        }
        Ok(())
    }

    /// Walls make no staircase, and nor does a board that is turned back after every move. So for each s < t since
    /// the last spawn or numbered move: goes_on(t - 1) → board(t) ≠ board(s) ∨ some count has grown.
    fn forbid_all_repeats(
        &self,
        play: &mut PlayCircuit,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        let game = play.game;
        let first_comparable = (last_numbered_move(game)..play.moves())
            .find(|&time| !spawns_after(game, time))
            .unwrap_or(play.moves());

        for time in self.checked_moves as u32 + 1..=play.moves() {
            for earlier in first_comparable..time {
                let (gates, steps) = play.gates_and_steps();
                let [before, now] = [earlier, time].map(|time| &steps[time as usize].frame.rows);

                let mut clause = differences(gates, before, now);
                clause.extend(counts_grow(play, earlier, time));
                clause.push(!play.lasts(time));
                play.gates.clause(sink, clause)?;
            }
        }
        Ok(())
    }
}

/// For each cell, whether two boards differ there.
fn differences(gates: &mut Gates, old: &Lines, new: &Lines) -> Vec<Wire> {
    zip_cells(old, new, |old, new| !old.equals(gates, new)).concat()
}
