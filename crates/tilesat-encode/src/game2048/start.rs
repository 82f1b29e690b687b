//! A start with unknown cells.

use tilesat_cnf::Sink;
use tilesat_cnf::gates::{Gates, Number, Wire};
use tilesat_model::Game;

use super::code::TileCode;
use super::map::StartVariables;
use super::tile::Tile;

/// Gives each unknown cell wires of its own. Returns their variables, and the rules that leave each
/// content one model:
///
/// ```text
/// any bit of the exponent → occupied
/// occupied → exponent ≤ largest_tile
/// ```
pub(super) fn choose_start(
    gates: &mut Gates,
    sink: &mut dyn Sink,
    game: &Game,
    cells: &mut [Tile],
) -> (Vec<StartVariables>, Vec<Vec<Wire>>) {
    sink.group("unknown cells");
    gates.group("unknown cells");
    let width = TileCode::up_to(game.largest_tile).width();

    let mut start = Vec::new();
    let mut rules = Vec::new();
    for &cell in &game.board.unknown {
        let variables = StartVariables {
            cell,
            occupied: sink.fresh(),
            bits: sink.fresh_many(width - 1),
        };

        let occupied = gates.input(variables.occupied);
        let bits: Vec<Wire> = variables.bits.iter().map(|&lit| gates.input(lit)).collect();
        cells[cell].set_occupied(occupied);
        cells[cell].wires[1..width].copy_from_slice(&bits);

        for &bit in &bits {
            rules.push(vec![!bit, occupied]);
        }

        // The bits hold the exponent less one.
        let is_too_large = gates.at_least(&Number { bits }, game.largest_tile.into());
        rules.push(vec![!occupied, !is_too_large]);
        start.push(variables);
    }
    (start, rules)
}
