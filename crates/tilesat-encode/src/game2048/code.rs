//! Which tiles a formula knows, and so how many wires a cell takes.

use tilesat_cnf::gates::{Gates, Wire};
use tilesat_model::{Game, Goal, Measure, Spawns};
use tilesat_prepare::game2048::{ceiling, ceiling_within, exponent_for};

use super::tile::Tile;

/// The tiles `2^1` to `2^top`. One that grows beyond is garbage.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileCode {
    pub top: u8,
}

impl TileCode {
    pub fn up_to(top: u8) -> Self {
        Self { top: top.max(1) }
    }

    /// Every tile that can ever appear.
    pub fn for_any_length(game: &Game) -> Self {
        let largest = ceiling(game, Measure::Tile, &game.board.exponents, 0..u32::MAX);
        Self::up_to(exponent_for(largest))
    }

    /// Every tile that can appear within the game's moves.
    pub fn within_max_moves(game: &Game) -> Self {
        let largest = ceiling_within(game, Measure::Tile, u32::MAX);
        Self::up_to(exponent_for(largest))
    }

    /// Every tile that matters before the goal is reached.
    pub fn until_goal(game: &Game) -> Self {
        let reachable = Self::within_max_moves(game);
        let Goal::Reach(Measure::Tile, target) = game.goal else {
            return reachable;
        };
        // Clauses, a final board and a chosen start may hold any tile.
        if !game.clauses.is_empty() || game.final_board.is_some() || game.has_unknown_cells() {
            return reachable;
        }

        // The target itself is needed only where tiles spawn.
        let largest_needed = if game.spawns == Spawns::NONE {
            exponent_for(target) - 1
        } else {
            exponent_for(target)
        };
        Self::up_to(reachable.top.min(largest_needed))
    }

    /// The number of wires in use.
    pub fn width(self) -> usize {
        1 + usize::from(self.top).next_power_of_two().ilog2() as usize
    }

    /// The tile `2^exponent`, or the top one if that is smaller; empty for 0.
    pub fn constant(self, exponent: u8) -> Tile {
        Tile::constant(exponent.min(self.top))
    }

    /// The [`constant`](Self::constant) for each of `exponents`.
    pub fn constants(self, exponents: &[u8]) -> Vec<Tile> {
        exponents
            .iter()
            .map(|&exponent| self.constant(exponent))
            .collect()
    }

    /// `tile`, doubled if it `grows`, which only an occupied cell does. Half adders add 1 to the exponent.
    pub fn doubled_if(self, gates: &mut Gates, grows: Wire, mut tile: Tile) -> Tile {
        let mut carry = grows;
        for bit in &mut tile.wires[1..self.width()] {
            let sum = gates.xor(*bit, carry);
            carry = gates.and([*bit, carry]);
            *bit = sum;
        }
        tile
    }

    /// The cell holds `2^exponent`.
    pub fn is(self, gates: &mut Gates, tile: Tile, exponent: u8) -> Wire {
        if (1..=self.top).contains(&exponent) {
            tile.equals(gates, Tile::constant(exponent))
        } else {
            Wire::FALSE
        }
    }
}
